"""The library's features. Each takes a diacritizer and a text, and gives the call to time."""

from collections.abc import Callable
from functools import cache, partial

from afad import Diacritizer
from afad.documents import Format, diacritize_bytes
from timing.documents import DOCUMENTS

Work = Callable[[], object]
Feature = Callable[[Diacritizer, str], Work]

_OPTIONS = (
    ("style", "light"),
    ("style", "ambiguous"),
    ("style", "tashkeela"),
    ("endings", "none"),
    ("endings", "pausal"),
    ("min_confidence", 0.9),
    ("restore_hamzas", True),
    ("spell_numbers", True),
)


def styled(**options: object) -> Feature:
    return lambda afad, text: partial(afad.diacritize, text, **options)


def document(format: Format) -> Feature:
    return lambda afad, text: partial(
        diacritize_bytes, DOCUMENTS[format](text), format=format, diacritizer=afad
    )


@cache
def _cascade() -> Diacritizer:
    return Diacritizer(mode="cascade")


PLAIN = styled()
AT_HALF_RATE: dict[str, Feature] = {
    "`analyze`": lambda afad, text: partial(afad.analyze, text),
    **{f"`{format}` document": document(format) for format in DOCUMENTS},
}
FEATURES: dict[str, Feature] = {
    "`diacritize`": PLAIN,
    "`diacritize_many`, by lines": lambda afad, text: (
        lambda: list(afad.diacritize_many(text.splitlines()))
    ),
    "`diacritize_stream`, by 4,096 characters": lambda afad, text: (
        lambda: list(afad.diacritize_stream(text[i : i + 4096] for i in range(0, len(text), 4096)))
    ),
    "`mode='cascade'`": lambda _, text: PLAIN(_cascade(), text),
    **{f"`{name}={value!r}`": styled(**{name: value}) for name, value in _OPTIONS},
    "`discard_marks=True`, on vocalized text": lambda afad, text: partial(
        afad.diacritize, afad.diacritize(text), discard_marks=True
    ),
    **AT_HALF_RATE,
}
