"""Which texts to learn from, and how much each counts."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from afad.errors import InputError
from afad.training import corpus

_SECTIONS = ("corpus", "local")


@dataclass(frozen=True)
class Source:
    text: corpus.Text
    weight: float = 1.0
    """How often one of its lines is drawn, and how much one of its words counts."""


def load_sources(
    paths: Sequence[Path], *, corpus_folder: Path | None = None, cache: Path | None = None
) -> list[Source]:
    """Files and folders count alike. A `.toml` recipe names files and gives each a weight."""
    weights: dict[Path, float] = {}
    for path in paths:
        if path.suffix == ".toml":
            weights |= _read_recipe(path, corpus_folder)
        else:
            weights |= dict.fromkeys(corpus.find_files([path]), 1.0)
    return [
        Source(corpus.load(path, corpus=corpus_folder, cache=cache), weight)
        for path, weight in weights.items()
        if weight > 0
    ]


def _read_recipe(path: Path, corpus_folder: Path | None) -> dict[Path, float]:
    """Patterns under [corpus] are in the corpus folder, those under [local] beside the recipe.

    A later pattern overrides an earlier one.
    """
    try:
        recipe = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the recipe {path}: {error}") from error
    if wrong := [x for x in recipe if x not in _SECTIONS or not isinstance(recipe[x], dict)]:
        raise InputError(f"{path}: a recipe has only [corpus] and [local], not this {wrong[0]}.")
    weights: dict[Path, float] = {}
    for section, folder in zip(_SECTIONS, (corpus_folder, path.parent), strict=True):
        for pattern, weight in recipe.get(section, {}).items():
            if folder is None:
                raise InputError(f"The recipe {path} needs a corpus folder: give --corpus.")
            try:
                files = sorted(folder.glob(pattern))
            except (IndexError, NotImplementedError, OSError, ValueError) as error:
                raise InputError(f"{path}: {pattern!r} is no pattern within {folder}.") from error
            if not files or not isinstance(weight, int | float) or not 0 <= weight < 2**63:
                raise InputError(f"{path}: {pattern} needs a weight, and files in {folder}.")
            weights |= dict.fromkeys(files, float(weight))
    return weights
