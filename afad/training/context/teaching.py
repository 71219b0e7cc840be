"""Lets the teacher label plain text, for the shipped network to learn from.

The teacher sees the text's own marks as hints and chooses among the lexicon's readings. Its two
best readings and their odds are kept, so that the student learns its doubts too.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from afad import models
from afad.ragged import Ragged
from afad.ranking.batch import Batch
from afad.ranking.collocations import Collocations
from afad.ranking.context import ContextRanker, ContextRanking
from afad.script.marks import UNKNOWN
from afad.script.passages import split
from afad.stages.lexical import Lexical
from afad.training import checkpoints, corpus
from afad.training.context.batches import Example, Words, lay_out
from afad.training.context.trainer import ROW, restore
from afad.training.devices import Progress, as_tensors, mixed_precision
from afad.word_types import Line, WordTypes
from lexicon_db.lexicon import Lexicon
from lexicon_db.ngrams import read_collocations

_SHARD = 4000  # sentences
_ROWS = 16
_SHORTEST = 4  # words
_SENTENCE_ENDS = frozenset(".!?؟")
_FILLER = Example(".", b"\0", bytes([UNKNOWN]))


class Teaching:
    def __init__(self, folder: Path, lexicon: Lexicon, device: str) -> None:
        saved = checkpoints.load(folder)
        self._network = restore(saved["vocabulary"], saved["settings"]["advisor"], [saved])
        self._network.to(device).eval()
        self._vocabulary = {entry: number for number, entry in enumerate(saved["vocabulary"])}
        self._words = Words(Lexical(lexicon))
        self.types = WordTypes([Lexical(lexicon)])
        self.collocations = Collocations(read_collocations(lexicon.path.parent))
        self._device = device

    def rank(self, lines: Sequence[Line]) -> ContextRanking:
        """Lines are at most ROW tokens long."""
        rows = _fill_rows(lines)
        found: dict[int, NDArray[np.float32]] = {}
        for start in range(0, len(rows), _ROWS):
            found |= self._read(lines, rows[start : start + _ROWS])
        in_order = np.concatenate([found[number] for number in range(len(lines))])
        return ContextRanking(Batch.of(lines), in_order, self.collocations)

    @torch.no_grad()
    def _read(self, lines: Sequence[Line], rows: list[list[int]]) -> dict[int, NDArray[np.float32]]:
        laid: list[tuple[int, list[Example]]] = []
        for row in rows:
            for number in row:
                tokens = [word.token for word in lines[number]]
                laid.append(
                    (number, [Example(x.letters, x.hints, bytes(len(x.hints))) for x in tokens])
                )
            laid += [(-1, [_FILLER])] * (ROW - sum(len(lines[number]) for number in row))
        numbers, examples = zip(*laid, strict=True)
        batch = lay_out(examples, len(rows), self._words, self._vocabulary)
        batch |= self._network.extra_inputs(examples, len(rows))
        with mixed_precision(self._device):
            logits = self._network(as_tensors(batch, self._device))
        ends = np.cumsum([sum(len(x.letters) for x in line) for line in examples])
        return dict(
            zip(numbers, np.split(logits.float().log_softmax(1).cpu().numpy(), ends), strict=False)
        )

    def label(self, lines: Sequence[Line], path: Path) -> corpus.Text:
        ranking = self.rank(lines)
        words = enumerate(chain.from_iterable(lines))
        numbers: dict[corpus.Form, int] = {}
        tokens, doubts = [], []
        for line in lines:
            doubt = b""
            for i, word in islice(words, len(line)):
                letters = word.token.letters
                best = ranking.alternatives(i)[:2] if word.token.editable else []
                reading = (
                    best[0][0] if best else bytes([UNKNOWN]) * len(letters) * word.token.is_word
                )
                tokens.append(numbers.setdefault((letters, reading), len(numbers)))
                share = round(255 * best[1][1] / (best[0][1] + best[1][1])) if best[1:] else 0
                doubt += (
                    bytes(x for label in best[1][0] for x in (label, share))
                    if share
                    else bytes(2 * len(letters))
                )
            doubts.append(doubt)
        starts = np.cumsum([0, *map(len, lines)])
        return corpus.Text(path, list(numbers), np.array(tokens, np.int32), starts, doubts)


def teach(
    teaching: Teaching,
    files: Sequence[Path],
    folder: Path,
    *,
    corpus_folder: Path | None = None,
    tokens: int | None,
    share: float = 1.0,
    seed: int,
    progress: Progress,
) -> None:
    """Label the files' sentences in random order, a shard at a time. Finished shards are kept.

    Only the `share` of the sentences that the shipped network doubts most is labelled.
    """
    lines = [line for path in files for line in corpus.read_lines(path, corpus_folder)]
    shuffled = (lines[number] for number in np.random.default_rng(seed).permutation(len(lines)))
    sentences = _sentences(shuffled)
    total = tokens or math.ceil(share * sum(line.count(" ") + 1 for line in lines))
    done = 0
    folder.mkdir(parents=True, exist_ok=True)
    student = ContextRanker(models.SHIPPED / "context", teaching.collocations)
    for number, pool in enumerate(iter(lambda: list(islice(sentences, _SHARD)), [])):
        path = folder / f"{number:05}{corpus.LABELS}"
        if not path.exists():
            chosen = _most_doubtful(teaching.types.lines(pool), student, share)
            corpus.save(teaching.label(chosen, path), path)
        done += len(corpus.load(path).tokens)
        progress(min(done, total), total, None)
        if tokens and done >= tokens:
            break


def _most_doubtful(lines: list[Line], student: ContextRanker, share: float) -> list[Line]:
    """Unknown words do not count: the teacher can only guess at them too."""
    if share == 1:
        return lines
    lines = sorted(lines, key=len, reverse=True)
    ranking = student.rank(lines)
    doubts = [
        1 - ranking.alternatives(i)[0][1] if word.candidates.lemma else 0
        for i, word in enumerate(chain.from_iterable(lines))
    ]
    places = Ragged.of(lines)
    by_line = np.bincount(places.row, doubts) / (places.sizes + _SHORTEST)
    return [lines[i] for i in np.argsort(-by_line)[: math.ceil(share * len(lines))]]


def _sentences(lines: Iterable[str]) -> Iterator[list[str]]:
    """Those that fit a row: a sentence cut short would be labelled badly."""
    for line in lines:
        tokens, start = split(line)[1::2], 0
        for end, token in enumerate(tokens, 1):
            if token in _SENTENCE_ENDS or end == len(tokens):
                if _SHORTEST < end - start <= ROW:
                    yield tokens[start:end]
                start = end


def _fill_rows(lines: Sequence[Line]) -> list[list[int]]:
    """Line numbers in rows of at most ROW tokens: the longest first, each in the fullest row."""
    by_room: list[list[list[int]]] = [[] for _ in range(ROW + 1)]
    for number in sorted(range(len(lines)), key=lambda i: -len(lines[i])):
        size = len(lines[number])
        room = next((x for x in range(size, ROW) if by_room[x]), ROW)
        row = by_room[room].pop() if room < ROW else []
        by_room[room - size].append([*row, number])
    return list(chain.from_iterable(by_room))
