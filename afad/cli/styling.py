"""The style options as one parameter. Typer has no groups of options."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from afad.cli import options
from afad.styles.options import Style

_OPTIONS = {
    "style": options.Marks,
    "endings": options.Endings,
    "min_confidence": options.MinConfidence,
    "discard_marks": options.DiscardMarks,
    "restore_hamzas": options.RestoreHamzas,
    "spell_numbers": options.SpellNumbers,
}


def with_style_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command offers each option, and receives them together as `style_options`."""

    @wraps(command)
    def gathering(**given: Any) -> None:
        style_options = {name: given.pop(name) for name in _OPTIONS}
        command(**given, style_options=style_options)

    own = dict(inspect.signature(command).parameters)
    gathered = own.pop("style_options")
    each = [
        gathered.replace(name=name, annotation=kind, default=getattr(Style, name))
        for name, kind in _OPTIONS.items()
    ]
    gathering.__signature__ = inspect.Signature([*own.values(), *each])  # type: ignore[attr-defined]
    return gathering
