"""Where each of many files goes, settled before anything is written."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from afad.documents.formats import EXTENSIONS
from afad.errors import InputError


def destinations(sources: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """Each file's path in the output folder. The files of a folder keep their subfolders."""
    targets: dict[Path, Path] = {}
    for source in sources:
        if not source.is_dir():
            targets[source] = folder / source.name
        elif found := list(_documents(source, folder.resolve())):
            targets |= {path: folder / path.relative_to(source) for path in found}
        else:
            raise InputError(f"{source} holds no file that ends in {', '.join(EXTENSIONS)}.")
    _check_clashes(targets)
    return targets


def _documents(folder: Path, output: Path) -> Iterator[Path]:
    """Hidden files, Word's lock files and the results of an earlier run are left out."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):
            continue
        if path.is_dir():
            if not path.is_symlink() and path.resolve() != output:
                yield from _documents(path, output)
        elif path.suffix.lower() in EXTENSIONS:
            yield path


def _check_clashes(targets: dict[Path, Path]) -> None:
    inputs = set(map(_identity, targets))
    writers: dict[str, Path] = {}
    for source, target in targets.items():
        place = _identity(target)
        if (first := writers.setdefault(place, source)) != source:
            raise InputError(f"{first} and {source} would both be written to {target}.")
        if place in inputs and place != _identity(source):
            raise InputError(f"The result of {source} would replace another input, {target}.")


def _identity(path: Path) -> str:
    return os.path.realpath(path).casefold()  # as on the disks of Windows and macOS
