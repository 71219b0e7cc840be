"""Neighbours that grammar forbids.

The context network labels each word on its own. Torn between فُتِحَ الْبَابُ and فَتْحُ الْبَابِ, it
can take one word from each.
"""

import numpy as np
from numpy.typing import NDArray

from afad.morphology import tags as t

Tags = NDArray[np.uint32]

_JOINED = t.CONJUNCTION | t.PREPOSITION
_OTHER_CLASSES = t.NOMINAL | t.VERB | t.PARTICLE | t.PRONOUN | t.NAME
_NOUN_FORM = _OTHER_CLASSES | t.ANY_CASE | _JOINED


def clash(first: Tags, second: Tags) -> NDArray[np.bool_]:
    """Whether a reading with the second tags cannot follow one with the first."""
    kind, form = first & _OTHER_CLASSES, second & _NOUN_FORM
    is_verb = (kind & t.VERB == kind) & (kind > 0)
    awaits_owner = first & (_OTHER_CLASSES | t.ANY_STATE | t.SUFFIXED) == t.NOMINAL | t.CONSTRUCT
    is_subject, is_object = form == t.NOMINAL | t.NOMINATIVE, form == t.NOMINAL | t.ACCUSATIVE
    found: NDArray[np.bool_] = (
        is_verb & (form == t.NOMINAL | t.GENITIVE)
        | (kind == t.IMPERATIVE) & is_subject
        | awaits_owner & (is_subject | is_object)
    )
    return found
