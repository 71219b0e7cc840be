"""Word error rates on references: by mode, with each stage off, with hints, and calibration.

python benchmarks/accuracy.py REFERENCE... [--teacher RUN]
"""

import argparse
import re
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from afad import Diacritizer, models, strip
from afad.evaluation import evaluate
from afad.evaluation.alignment import ReferenceLine
from afad.morphology import tags
from afad.pipeline import Pipeline
from afad.ranking.collocations import Collocations
from afad.ranking.context import ContextRanker
from afad.ranking.ranker import Ranker
from afad.script import passages
from afad.script.marks import LETTERS, MARKS
from afad.stages.attention import Attention, AttentionModel
from afad.stages.candidates import Candidates, Proposal, Stage
from afad.stages.lexical import Lexical
from afad.styles import rewrite
from afad.styles.options import Style
from afad.training.corpus import read_lines
from afad.word_types import WordTypes
from lexicon_db.lexicon import SHIPPED_LEXICON, Lexicon
from lexicon_db.ngrams import read_collocations

MARKED_LETTER = re.compile(f"([{LETTERS}])[{MARKS}]+")
ANSWERS = re.compile(f"([{LETTERS}{MARKS}]+)(?:/[{LETTERS}{MARKS}]+)+")


class Without:
    """The lexicon's stages, less what one of them adds: its tag, or else the counts."""

    def __init__(self, lexical: Lexical, stage: int) -> None:
        self.lexical, self.stage = lexical, stage

    def propose(self, words: Collection[str]) -> dict[str, Candidates]:
        found = self.lexical.propose(words)
        return {word: Candidates.pack(self.rest(x), x.lemma) for word, x in found.items()}

    def rest(self, candidates: Candidates) -> Iterator[Proposal]:
        for x in candidates.unpack():
            if not self.stage:
                x = x._replace(seen=0)
            elif x.tags & (tags.BY_CLOSED_LIST | tags.BY_MORPHOLOGY) == self.stage:
                x = x._replace(tags=0, probability=0)
            if x.seen or x.probability:
                yield x


class Assembled(WordTypes):
    """A diacritizer of any stages and ranker, without a user lexicon."""

    def __init__(self, stages: list[Stage], ranker: Ranker) -> None:
        super().__init__(stages)
        self.types, self.pipeline = self, Pipeline(self, ranker)

    def diacritize(self, text: str) -> str:
        return "".join(
            x for batch in passages.batches([text]) for x in rewrite(batch, self.pipeline, Style())
        )


def with_hints(reference: list[str], share: float) -> str:
    """The question, with the marks of a random share of its letters typed."""
    random = Random(0)
    text = ANSWERS.sub(
        lambda x: x[1] if len(set(strip(x[0]).split("/"))) == 1 else x[0], "\n".join(reference)
    )
    return MARKED_LETTER.sub(lambda x: x[0] if random.random() < share else x[1], text)


def calibration(reference: list[str], diacritizer: Diacritizer) -> tuple[float, float]:
    """The expected calibration error over ten bins, and the least confident tenth's errors."""
    report = evaluate(reference, diacritizer=diacritizer)
    words = diacritizer.analyze("\n".join(ReferenceLine.of(line).question for line in reference))
    confidence = np.array([word.confidence for word in words])
    right = np.ones(len(words))
    right[[mistake.word for mistake in report.mistakes]] = 0
    gaps = np.bincount(np.minimum(10 * confidence, 9).astype(int), right - confidence)
    doubtful = np.argsort(confidence)[: len(words) // 10]
    return 100 * np.abs(gaps).sum() / len(words), 100 * (1 - right[doubtful]).sum() / (
        1 - right
    ).sum()


def figures(reference: list[str], user_db: Path, teacher: Path | None) -> dict[str, float]:
    question = "\n".join(ReferenceLine.of(line).question for line in reference)
    lexical, attention = Lexical(Lexicon()), Attention(AttentionModel(models.SHIPPED / "attention"))
    collocations = Collocations(read_collocations(SHIPPED_LEXICON.parent))
    ranker, unaided = (
        ContextRanker(models.SHIPPED / "context", x) for x in (collocations, Collocations())
    )
    default = Diacritizer(user_db=user_db)
    systems = {
        "default": default,
        "closed lists off": Assembled([Without(lexical, tags.BY_CLOSED_LIST), attention], ranker),
        "morphology off": Assembled([Without(lexical, tags.BY_MORPHOLOGY), attention], ranker),
        "corpus counts off": Assembled([Without(lexical, 0), attention], unaided),
        "collocations off": Assembled([lexical, attention], unaided),
        "attention model off": Assembled([lexical], ranker),
        "context network off (cascade)": Diacritizer(user_db=user_db, mode="cascade"),
    }
    outputs = {name: system.diacritize(question) for name, system in systems.items()}
    for share in (0.05, 0.2):
        outputs[f"{share:.0%} of the marks typed"] = default.diacritize(
            with_hints(reference, share)
        )
    if teacher:
        from afad.training.context.teaching import Teaching
        from afad.training.context.trainer import ROW

        system = Assembled([lexical, attention], Teaching(teacher, Lexicon(), "cpu"))
        with patch.object(passages, "LONGEST_PASSAGE", ROW):
            outputs["teacher"] = system.diacritize(question)
    found = {name: evaluate(reference, output).wer for name, output in outputs.items()}
    names = "expected calibration error", "errors in the least confident tenth"
    return found | dict(zip(names, calibration(reference, default), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("references", type=Path, nargs="+")
    parser.add_argument("--corpus", type=Path, help="the folder that stand-off marks refer to")
    parser.add_argument("--teacher", type=Path, help="also score this run of a teacher")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        columns = [
            figures(read_lines(path, arguments.corpus), Path(folder, "none"), arguments.teacher)
            for path in arguments.references
        ]
    print(f"| % | {' | '.join(path.stem for path in arguments.references)} |")
    print("|---" * (len(columns) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(f'{column[name]:.1f}' for column in columns)} |")


if __name__ == "__main__":
    main()
