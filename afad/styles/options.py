"""The options that say how a result is written. Python, the commands and the server share them."""

from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from afad.errors import InputError

Marks = Literal["full", "light", "ambiguous", "tashkeela"]
Endings = Literal["all", "none", "pausal"]
_CHOICES = {"style": get_args(Marks), "endings": get_args(Endings)}


class StyleOptions(TypedDict, total=False):
    style: Marks
    endings: Endings
    min_confidence: float
    discard_marks: bool
    restore_hamzas: bool
    spell_numbers: bool


@dataclass(frozen=True)
class Style:
    style: Marks = "full"
    endings: Endings = "all"
    min_confidence: float = 0.0
    discard_marks: bool = False
    restore_hamzas: bool = False
    spell_numbers: bool = False

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
        if not isinstance(self.min_confidence, int | float) or not 0 <= self.min_confidence <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {self.min_confidence!r}.")
