"""Which of a word's analyses explains the reading that it was given."""

from collections.abc import Iterable, Sequence
from operator import ne

from afad.morphology import tags
from afad.morphology.stems import Analysis
from afad.script.codec import ends_closed
from afad.script.marks import NONE
from afad.script.tokens import Token

_LISTED = tags.BY_USER | tags.BY_CLOSED_LIST
# A name's frequency is that of its spelling, which includes the common noun's: الْمُسْتَقْبَل.
_NAME_DISCOUNT = 0.2
_MOST_DIFFERENCES = 1


def fitting(token: Token, reading: bytes, analyses: Iterable[Analysis]) -> list[Analysis]:
    """Those with this reading or, failing that, with its stem in another case. The best first."""
    found = [x for x in analyses if reading.startswith(x.reading[: -x.suffix_length - 1])]
    if exact := [x for x in found if x.reading == reading]:
        found = exact
    elif looks_foreign(token, reading):
        found = [x for x in found if x.tags & tags.NAME]
    return sorted(found, key=_weight, reverse=True)


def nearest(reading: bytes, analyses: Sequence[Analysis]) -> Analysis | None:
    """The likeliest analysis whose stem is read almost the same."""
    near = (x for x in analyses if sum(map(ne, x.reading[:-1], reading)) <= _MOST_DIFFERENCES)
    return max(near, key=_weight, default=None)


def looks_foreign(token: Token, reading: bytes) -> bool:
    """Whether afad gave the word the final sukun of a name that has no cases."""
    letters = token.letters
    has_sukun = reading[-1] == NONE and letters[-1] not in "اوىي" and not token.hints[-1]
    return has_sukun and not ends_closed(letters, reading)


def _weight(analysis: Analysis) -> tuple[int, float]:
    discount = _NAME_DISCOUNT if analysis.tags & tags.NAME else 1
    return analysis.tags & _LISTED, analysis.probability * discount
