"""Marks only where a reader could go wrong, as publishers do.

A reader expects a word's common readings. Where the chosen one is not clearly the commonest, it
gets the fewest marks that rule its rivals out. Case endings are left to the reader.
"""

from collections import Counter

from afad.morphology import tags
from afad.script.marks import FATHATAN, IS_DOUBLED, SHADDA, VOWEL_OF
from afad.script.writer import full_marks
from afad.stages.candidates import Candidates, Proposal
from afad.styles import endings, light

_RIVAL_SHARE = 0.5  # of the chosen reading's frequency


def marks(letters: str, reading: bytes, candidates: Candidates) -> list[str]:
    proposals = candidates.unpack()
    ending = endings.place(letters, reading, candidates)
    if all(x.tags & tags.BY_ATTENTION for x in proposals):
        written = light.marks(letters, reading)  # no dictionary has it, so nor has the reader
        endings.drop(written, ending)
        return written
    full = full_marks(letters, reading)
    written = [""] * len(letters)
    if len(letters) > 2 and VOWEL_OF[reading[-2]] == FATHATAN:
        written[-2] = full[-2]  # publishers always write it before its alef
    frequencies: Counter[frozenset[int]] = Counter()
    for other, frequency in zip(proposals, _frequencies(proposals), strict=True):
        places = ending, endings.place(letters, other.reading, candidates)
        end = min((x for x in places if x is not None), default=len(letters))
        frequencies[_differences(reading, other.reading, end)] += frequency
    floor = _RIVAL_SHARE * frequencies.pop(frozenset(), 0)
    rivals = [places for places, frequency in frequencies.items() if frequency > floor]
    while votes := Counter(
        i for places in rivals if not any(written[i] for i in places) for i in places if full[i]
    ):
        # A shadda or a vowel says more than a sukun.
        i = max(votes, key=lambda i: (votes[i], IS_DOUBLED[reading[i]], bool(reading[i]), -i))
        written[i] = SHADDA * IS_DOUBLED[reading[i]] if i == ending else full[i]
        rivals = [places for places in rivals if i not in places]
    return written


def _frequencies(proposals: list[Proposal]) -> list[int]:
    """Sightings, in thousandths. The analyses together count as one more."""
    total = sum(x.probability for x in proposals) or 1
    return [round(1000 * (x.seen + x.probability / total)) for x in proposals]


def _differences(reading: bytes, other: bytes, end: int) -> frozenset[int]:
    """Where two readings differ. From the ending on, only a shadda counts."""
    return frozenset(
        i
        for i, (x, y) in enumerate(zip(reading, other, strict=True))
        if (x != y if i < end else IS_DOUBLED[x] != IS_DOUBLED[y])
    )
