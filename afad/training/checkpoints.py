"""A run's checkpoint. It is replaced in one step, so a killed run always leaves a whole one."""

import pickle
from pathlib import Path
from typing import Any

import torch

from afad.errors import InputError, ModelError

_NAME = "checkpoint.pt"


def resume(folder: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """The folder's checkpoint, which must be of the same run; empty if there is none."""
    if not (folder / _NAME).exists():
        return {}
    state = load(folder)
    if state["settings"] != settings:
        raise InputError(
            f"{folder} holds a run with other settings: {state['settings']}. Repeat those to"
            " resume it, or choose another folder."
        )
    return state


def save(folder: Path, **state: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{_NAME}.partial"
    torch.save(state, partial)
    partial.replace(folder / _NAME)


def load(folder: Path) -> dict[str, Any]:
    try:
        state: dict[str, Any] = torch.load(folder / _NAME, map_location="cpu")
    except (OSError, RuntimeError, EOFError, pickle.UnpicklingError) as error:
        raise ModelError(f"Cannot read the checkpoint in {folder}: {error}") from error
    return state
