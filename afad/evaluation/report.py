"""Adds the verdicts on single words up to error rates."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from afad.evaluation.judging import Verdict
from afad.script.marks import HINT_COUNT, TYPED_SHADDA, TYPED_VOWEL

# For each way to count: whether a word's last letter counts, and whether bare letters do.
_VARIANTS = {
    "all": (True, True),
    "no_case_ending": (False, True),
    "marked": (True, False),
    "marked_no_case_ending": (False, False),
}
_VOWELS = ("none", "fatha", "damma", "kasra", "fathatan", "dammatan", "kasratan", "sukun")
_MARK_NAMES = {
    hint: ("shadda+" * (hint >= TYPED_SHADDA) + _VOWELS[hint & TYPED_VOWEL]).removesuffix("+none")
    for hint in range(HINT_COUNT)
}


class JudgedWord(NamedTuple):
    line: int
    expected: str
    got: str | None
    verdict: Verdict
    stage: str | None
    known: bool | None


@dataclass(frozen=True)
class Rates:
    """The percentages of wrong letters, words and sentences, and how many letters counted."""

    der: float
    wer: float
    ser: float
    letters: int


@dataclass(frozen=True)
class Group:
    words: int
    wrong: int
    wer: float


@dataclass(frozen=True)
class Mistake:
    line: int
    word: int
    """Its place among all the reference's words, from 0."""
    expected: str
    got: str | None
    stage: str | None


@dataclass(frozen=True)
class Report:
    strict: bool
    sentences: int
    words: int
    words_changed_or_lost: int
    rates: dict[str, Rates]
    by_stage: dict[str, Group]
    by_vocabulary: dict[str, Group]
    confusion: dict[str, dict[str, int]]
    """For the marks that the reference has, those that were given and how often."""
    mistakes: list[Mistake]

    @property
    def der(self) -> float:
        return self.rates["all"].der

    @property
    def wer(self) -> float:
        return self.rates["all"].wer

    @property
    def ser(self) -> float:
        return self.rates["all"].ser

    @classmethod
    def of(cls, words: Sequence[JudgedWord], *, strict: bool) -> "Report":
        lines: dict[Verdict, list[int]] = defaultdict(list)
        for word in words:
            lines[word.verdict].append(word.line)
        numbered = {i: x for i, x in enumerate(words) if any(letter.wrong for letter in x.verdict)}
        wrong = numbered.values()
        return cls(
            strict=strict,
            sentences=len({word.line for word in words}),
            words=len(words),
            words_changed_or_lost=sum(word.got is None for word in wrong),
            rates={name: _rates(lines, *variant) for name, variant in _VARIANTS.items()},
            by_stage=_groups((x.stage for x in words), (x.stage for x in wrong)),
            by_vocabulary=_groups(map(_vocabulary, words), map(_vocabulary, wrong)),
            confusion=_confusion(lines, strict),
            mistakes=[Mistake(x.line, i, x.expected, x.got, x.stage) for i, x in numbered.items()],
        )


def _percent(part: int, whole: int) -> float:
    return 100 * part / max(whole, 1)


def _rates(lines: dict[Verdict, list[int]], last_letter: bool, bare_letters: bool) -> Rates:
    letters = wrong_letters = wrong_words = 0
    wrong_lines: set[int] = set()
    for verdict, places in lines.items():
        counted = verdict if last_letter else verdict[:-1]
        faults = [letter.wrong for letter in counted if bare_letters or letter.wanted]
        letters += len(faults) * len(places)
        if any(faults):
            wrong_letters += sum(faults) * len(places)
            wrong_words += len(places)
            wrong_lines.update(places)
    return Rates(
        der=_percent(wrong_letters, letters),
        wer=_percent(wrong_words, sum(map(len, lines.values()))),
        ser=_percent(len(wrong_lines), len(set().union(*lines.values()))),
        letters=letters,
    )


def _vocabulary(word: JudgedWord) -> str | None:
    return None if word.known is None else "known" if word.known else "unknown"


def _groups(of_all: Iterable[str | None], of_wrong: Iterable[str | None]) -> dict[str, Group]:
    wrong = Counter(of_wrong)
    return {
        name: Group(count, wrong[name], _percent(wrong[name], count))
        for name, count in Counter(of_all).most_common()
        if name
    }


def _confusion(lines: dict[Verdict, list[int]], strict: bool) -> dict[str, dict[str, int]]:
    counts: Counter[tuple[int, int]] = Counter()
    for verdict, places in lines.items():
        for wanted, given, wrong in verdict:
            if given is not None and (wanted or strict):
                counts[wanted, given if wrong else wanted] += len(places)
    table: dict[str, dict[str, int]] = {}
    for (wanted, given), count in sorted(counts.items()):
        table.setdefault(_MARK_NAMES[wanted], {})[_MARK_NAMES[given]] = count
    return table
