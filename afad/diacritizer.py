"""The facade: text to passages, stages propose readings, a ranker picks, a style writes marks."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack, get_args

from sqlalchemy import URL

from afad import models, workers
from afad.analysis import Describer, Word
from afad.errors import InputError, NotTextError
from afad.learning.layer import TaughtGrammar, UserLayer
from afad.learning.lexicon import Correction, UserLexicon
from afad.morphology.entries import Entry
from afad.pipeline import Pipeline
from afad.ranking.collocations import Collocations
from afad.ranking.context import ContextRanker
from afad.ranking.hmm import HmmRanker
from afad.script.marks import bare
from afad.script.passages import Passage, batches, batches_by_chunk, grouped, passages, with_offsets
from afad.stages.attention import Attention, AttentionModel
from afad.stages.lexical import Lexical
from afad.styles import rewrite
from afad.styles.options import Style, StyleOptions
from lexicon_db.lexicon import SHIPPED_LEXICON, Lexicon
from lexicon_db.ngrams import read_collocations
from lexicon_db.user_location import locate

if TYPE_CHECKING:
    from afad.learning.corrections import Corrector

Mode = Literal["context", "cascade"]
StrPath = str | os.PathLike[str]


class Diacritizer:
    """Restores vowel marks. One instance serves any number of texts and threads.

    `user_db` is the path or URL of your entries and corrections, `mode` chooses the ranker, and
    `threads` is how many cores share a long text. `lexicon` and the two model folders replace
    the shipped ones with your own.
    """

    def __init__(
        self,
        *,
        user_db: StrPath | URL | None = None,
        mode: Mode = "context",
        threads: int = 1,
        lexicon: StrPath = SHIPPED_LEXICON,
        context_model: StrPath = models.SHIPPED / "context",
        attention_model: StrPath = models.SHIPPED / "attention",
    ) -> None:
        user_db = locate(user_db)
        self._settings = {name: x for name, x in locals().items() if name != "self"}
        if mode not in get_args(Mode):
            raise InputError(f"mode must be one of {', '.join(get_args(Mode))}, not {mode!r}.")
        if not isinstance(threads, int) or threads < 1:
            raise InputError(f"threads must be a whole number from 1, not {threads!r}.")
        self._threads = threads
        self.user_lexicon = UserLexicon(user_db)
        shipped = Lexicon(Path(lexicon))
        self._lexical = lexical = Lexical(shipped)
        attention = Attention(AttentionModel(Path(attention_model)))
        stages = UserLayer(self.user_lexicon, shipped, lexical, attention)
        if mode == "context":
            collocations = Collocations(read_collocations(Path(lexicon).parent))
            ranker = ContextRanker(Path(context_model), collocations)
            self._pipeline = Pipeline(stages, ranker)
        else:
            self._pipeline = Pipeline(stages, HmmRanker(Path(lexicon).parent))
        self._describer = Describer(TaughtGrammar(lexical.grammar, stages))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Diacritizer, **self._settings), ()

    def diacritize(self, text: str, **options: Unpack[StyleOptions]) -> str:
        """The text with marks inserted, and nothing else changed."""
        return "".join(self.diacritize_stream([text], **options))

    def diacritize_stream(
        self, chunks: Iterable[str], **options: Unpack[StyleOptions]
    ) -> Iterator[str]:
        """Diacritize one text that arrives in pieces of any size, in flat memory."""
        style = Style(**options)

        def rewritten(batch: list[Passage]) -> str:
            return "".join(rewrite(batch, self._pipeline, style))

        # No thread waits for the next chunk, whose sender may be waiting for this one's result.
        arriving = batches_by_chunk(map(checked, chunks))
        return chain.from_iterable(workers.each(rewritten, x, self._threads) for x in arriving)

    def diacritize_many(
        self, texts: Iterable[str], **options: Unpack[StyleOptions]
    ) -> Iterator[str]:
        """Diacritize separate texts: lazily, in batches and in order."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise NotTextError(f"Expected several strings, not one {type(texts).__name__}.")
        style, groups = Style(**options), grouped(map(checked, texts))

        def rewrite_each(group: list[str]) -> list[str]:
            if len(group) == 1:
                return [self.diacritize(group[0], **options)]
            split = list(map(passages, group))
            results = iter(rewrite(list(chain.from_iterable(split)), self._pipeline, style))
            return ["".join(islice(results, len(parts))) for parts in split]

        return chain.from_iterable(workers.each(rewrite_each, groups, self._threads))

    def analyze(self, text: str) -> list[Word]:
        """A `Word` for each Arabic word, with the reading that `diacritize` gives it."""

        def described(placed: tuple[list[Passage], int]) -> list[Word]:
            return self._describer.words(self._pipeline.read(placed[0]), placed[1])

        placed = with_offsets(batches([checked(text)]))
        return list(chain.from_iterable(workers.each(described, placed, self._threads)))

    def add_entry(
        self,
        diacritized: str,
        *,
        pos: str | None = None,
        root: str | None = None,
        pattern: str | None = None,
    ) -> Entry:
        """Teach a vocalized word or phrase. It applies at once, with clitics and endings."""
        return self.user_lexicon.add_entries([Entry(diacritized, pos, root, pattern)])[0]

    def correct(self, text: str, index: int, diacritized: str) -> Correction:
        """Teach how a word of this text is read. Words are counted from 0, as `analyze` does."""
        return self._corrector().correct(checked(text), index, diacritized)

    def learn(self, proofread: str) -> list[Correction]:
        """Teach a whole vocalized text: one correction for each sentence, all or none."""
        return self._corrector().learn(checked(proofread))

    def corrected_sentences(self) -> Iterator[str]:
        """Each sentence that has corrections, vocalized with them: text to train on."""
        texts = dict.fromkeys(bare(x.text) for x in self.user_lexicon.corrections())
        return self.diacritize_many(texts)

    def _corrector(self) -> "Corrector":
        from afad.learning.corrections import Corrector

        return Corrector(self.user_lexicon, self._pipeline, self._lexical)


def checked(text: object) -> str:
    if not isinstance(text, str):
        advice = " Decode it first." if isinstance(text, bytes | bytearray) else ""
        raise NotTextError(f"Expected a string, not {type(text).__name__}.{advice}")
    return text
