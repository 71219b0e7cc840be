"""Gets an answer for each word of a reference, from afad or from a text, and judges it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import NamedTuple

from afad.diacritizer import Diacritizer, StrPath, checked
from afad.errors import InputError
from afad.evaluation.alignment import ReferenceLine, aligned
from afad.evaluation.judging import judge
from afad.evaluation.report import JudgedWord, Report
from afad.files import decoded, opened
from afad.script.tokens import Token, parse
from afad.stages.lexical import Lexical
from lexicon_db.lexicon import SHIPPED_LEXICON, Lexicon

Source = str | os.PathLike[str] | Iterable[str]
"""A text, the path of a file, or lines."""

_LINE_END = re.compile("\r\n?|\n")


class _Answer(NamedTuple):
    token: Token | None
    stage: str | None = None
    known: bool | None = None


def evaluate(
    reference: Source,
    output: Source | None = None,
    *,
    strict: bool = False,
    allow_changes: bool = False,
    diacritizer: Diacritizer | None = None,
    lexicon: StrPath = SHIPPED_LEXICON,
) -> Report:
    """Score `output` against `reference`, line for line. With no output, score the `diacritizer`.

    `strict` compares marks, not pronunciation. With `allow_changes`, a word that the output
    changed or lost is wrong instead of an error. The words of `lexicon` are the known ones.
    """
    lines = list(map(ReferenceLine.of, _lines(reference)))
    if not any(any(word[0].hints) for line in lines for word in line.words):
        named = isinstance(reference, str) and os.path.isfile(reference)  # noqa: PTH113
        advice = " Give a file as a Path, not a string." * named
        raise InputError(f"The reference has no vocalized Arabic word.{advice}")
    if output is None:
        answers = _own_answers(lines, diacritizer or Diacritizer(), Lexicon(Path(lexicon)))
    elif diacritizer is None:
        found = aligned(lines, _lines(output), allow_changes=allow_changes)
        answers = list(map(_Answer, chain.from_iterable(found)))
    else:
        raise InputError("Give an output or a diacritizer to score, not both.")
    return Report.of(list(_judged(lines, iter(answers), strict)), strict=strict)


def _lines(source: Source) -> list[str]:
    if isinstance(source, os.PathLike):
        with opened(Path(source)) as stream:
            source = "".join(decoded(stream, str(source)))
    if isinstance(source, str | bytes) or not isinstance(source, Iterable):
        source = _LINE_END.split(checked(source))
    lines = list(map(checked, source))
    while lines and not lines[-1].strip():
        lines.pop()
    return lines


def _own_answers(
    lines: Sequence[ReferenceLine], diacritizer: Diacritizer, lexicon: Lexicon
) -> list[_Answer]:
    words = diacritizer.analyze("\n".join(line.question for line in lines))
    tokens = {text: parse(text) for text in {word.diacritized for word in words}}
    known = Lexical(lexicon).propose({token.letters for token in tokens.values()})
    by_span = {
        (word.start, word.end): _Answer(
            token, word.stage, word.stage == "user" or token.letters in known
        )
        for word in words
        for token in [tokens[word.diacritized]]
    }
    # By place, not by count: without its marks a word can become part of an address.
    offsets = accumulate((len(line.question) + 1 for line in lines), initial=0)
    return [
        by_span.get((offset + start, offset + end), _Answer(None))
        for line, offset in zip(lines, offsets, strict=False)
        for start, end in line.spans
    ]


def _judged(
    lines: Sequence[ReferenceLine], answers: Iterator[_Answer], strict: bool
) -> Iterator[JudgedWord]:
    for number, (words, *_) in enumerate(lines, 1):
        for i, (token, stage, known) in enumerate(islice(answers, len(words))):
            before_wasl = i + 1 < len(words) and words[i + 1][0].letters[0] == "ا"
            verdict = judge(words[i], token, strict=strict, before_wasl=before_wasl)
            expected = "/".join(x.text for x in words[i])
            yield JudgedWord(number, expected, token.text if token else None, verdict, stage, known)
