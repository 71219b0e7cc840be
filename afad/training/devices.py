"""Where PyTorch computes, and at what precision."""

import gc
from collections.abc import Callable, Mapping
from typing import Any

import torch
from numpy.typing import NDArray

from afad.errors import InputError

Progress = Callable[[int, int, float | None], None]
"""Told the steps done, the steps in all and the latest loss, if there is one."""


def prepare(device: str, threads: int) -> None:
    if device != "cpu" and not (device.startswith("cuda") and torch.cuda.is_available()):
        raise InputError(f"PyTorch finds no device {device!r} here. Use --device cpu.")
    torch.set_num_threads(threads)
    gc.set_threshold(100_000, 50, 100)  # a corpus is millions of tuples, and none is garbage


def as_tensors(arrays: Mapping[str, NDArray[Any]], device: str) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(x).contiguous().to(device) for name, x in arrays.items()}


def mixed_precision(device: str) -> torch.autocast:
    """bfloat16 where the hardware has it; elsewhere it would be slower than float32."""
    if device == "cpu":
        return torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported())
    return torch.autocast("cuda", torch.bfloat16, torch.cuda.is_bf16_supported())
