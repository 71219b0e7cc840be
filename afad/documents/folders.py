"""Where each of many files goes, settled before anything is written."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from afad.documents.formats import EXTENSIONS
from afad.errors import InputError


class Selection(NamedTuple):
    """Which of a folder's files are taken."""

    endings: tuple[str, ...]
    described: str
    """The endings, for a message."""
    hidden: tuple[str, ...]
    """How the names start that are left out."""
    follows_links: bool = False
    """Whether links to other folders are searched."""


DOCUMENTS = Selection(tuple(EXTENSIONS), ", ".join(EXTENSIONS), (".", "~$"))  # ~$: Word's locks


def destinations(
    sources: Sequence[Path], folder: Path, wanted: Selection = DOCUMENTS, *, in_place: bool = True
) -> dict[Path, Path]:
    """Each file's path in the output folder. The files of a folder keep their subfolders.

    `in_place` says whether a result may replace its own input.
    """
    targets: dict[Path, Path] = {}
    for source in sources:
        if not source.is_dir():
            targets[source] = folder / source.name
        elif found := list(_files(source, wanted, folder.resolve(), [])):
            targets |= {path: folder / path.relative_to(source) for path in found}
        else:
            raise InputError(f"{source} holds no file that ends in {wanted.described}.")
    _check_clashes(targets, in_place)
    return targets


def _files(folder: Path, wanted: Selection, output: Path, above: list[Path]) -> Iterator[Path]:
    """The results of an earlier run are left out, and so is a link that leads back up."""
    above = [*above, folder.resolve()]
    for path in sorted(folder.iterdir()):
        if path.name.startswith(wanted.hidden):
            continue
        if not path.is_dir():
            if path.name.lower().endswith(wanted.endings):
                yield path
        elif wanted.follows_links or not path.is_symlink():
            place = path.resolve()
            if place != output and not any(x.is_relative_to(place) for x in above):
                yield from _files(path, wanted, output, above)


def _check_clashes(targets: dict[Path, Path], in_place: bool) -> None:
    inputs = set(map(_identity, targets))
    writers: dict[str, Path] = {}
    for source, target in targets.items():
        place = _identity(target)
        if place in inputs and not in_place:
            raise InputError(f"{target} is an input. Write the results to another folder.")
        if (first := writers.setdefault(place, source)) != source:
            raise InputError(f"{first} and {source} would both be written to {target}.")
        if place in inputs and place != _identity(source):
            raise InputError(f"The result of {source} would replace another input, {target}.")


def _identity(path: Path) -> str:
    return os.path.realpath(path).casefold()  # as on the disks of Windows and macOS
