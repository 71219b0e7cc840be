"""Trains an attention model until its held-out loss stops falling, and exports the best epoch."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from afad.errors import InputError
from afad.models import save_model
from afad.ragged import joined
from afad.script.marks import UNKNOWN
from afad.stages.attention import letter_numbers
from afad.training import checkpoints
from afad.training.attention.network import AttentionNetwork
from afad.training.corpus import Form
from afad.training.devices import Progress, mixed_precision
from afad.training.onnx_export import to_onnx

_PATIENCE = 3  # epochs
_HELD_OUT = 0.03
_LETTERS_IN_BATCH = 2400
_RATE = 0.004

Batch = tuple[Tensor, Tensor]


def train_attention(
    examples: Sequence[Form],
    folder: Path,
    variant: str,
    *,
    width: int,
    epochs: int,
    seed: int = 0,
    device: str = "cpu",
    progress: Progress,
) -> None:
    """Run the training, or the rest of it if `folder` holds a checkpoint."""
    if len(examples) < 2:
        raise InputError("There is too little vocalized Arabic of this kind to learn from.")
    shuffled = [examples[i] for i in np.random.default_rng(seed).permutation(len(examples))]
    split = max(round(_HELD_OUT * len(examples)), 1)
    held_out = _batches(shuffled[:split], np.random.default_rng(seed), device)
    torch.manual_seed(seed)
    network = AttentionNetwork(variant, width).to(device)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    settings = {"variant": variant, "width": width, "epochs": epochs, "seed": seed}
    state = checkpoints.resume(folder, settings)
    if state:
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
    curve: list[float] = state.get("curve", [])  # the training loss of each step
    losses: list[float] = state.get("losses", [])  # the held-out loss of each epoch
    best = state.get("best")

    while len(losses) < epochs and _since_best(losses) < _PATIENCE:
        epoch = len(losses)
        random = np.random.default_rng([seed, epoch])
        torch.manual_seed(random.integers(2**63))
        batches = _batches(shuffled[split:], random, device)
        network.train()
        for done, batch in enumerate(batches, epoch * len(batches)):
            optimizer.param_groups[0]["lr"] = _RATE * min(1, 2 - 2 * done / (epochs * len(batches)))
            with mixed_precision(device):
                loss = _loss(network, batch)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            curve.append(loss.item())
            progress(done + 1, epochs * len(batches), loss.item())
        losses.append(_held_out_loss(network, held_out))
        if not _since_best(losses):
            best = copy.deepcopy(network.state_dict())
        checkpoints.save(
            folder,
            settings=settings,
            network=network.state_dict(),
            optimizer=optimizer.state_dict(),
            curve=curve,
            losses=losses,
            best=best,
        )
    network.load_state_dict(best or {})
    letters, labels = max(
        _batches(shuffled, np.random.default_rng(seed), "cpu"), key=lambda x: x[0].numel()
    )
    save_model(
        folder,
        "attention",
        _export(network.cpu().eval(), letters, labels),
        variant=variant,
    )


def _batches(examples: Sequence[Form], random: np.random.Generator, device: str) -> list[Batch]:
    """Batches of one length each, so that nothing needs padding or masks."""
    by_length = defaultdict(list)
    for number in random.permutation(len(examples)):
        by_length[len(examples[number][0])].append(examples[number])
    batches = []
    for length, alike in by_length.items():
        size = max(_LETTERS_IN_BATCH // length, 1)
        for start in range(0, len(alike), size):
            texts, readings = zip(*alike[start : start + size], strict=True)
            labels = torch.tensor(joined(readings), dtype=torch.long).view(-1, length)
            batches.append((torch.from_numpy(letter_numbers(texts)).to(device), labels.to(device)))
    return [batches[number] for number in random.permutation(len(batches))]


def _loss(network: AttentionNetwork, batch: Batch) -> Tensor:
    """Per letter of a full batch, so that a small batch of a rare length weighs little."""
    logits, labels = network(*batch)[0].flatten(0, 1).float(), batch[1].flatten()
    total = nn.functional.cross_entropy(logits, labels, ignore_index=UNKNOWN, reduction="sum")
    return total / _LETTERS_IN_BATCH


@torch.no_grad()
def _held_out_loss(network: AttentionNetwork, batches: list[Batch]) -> float:
    network.eval()
    total = sum(_loss(network, batch).item() for batch in batches)
    return total * _LETTERS_IN_BATCH / sum(letters.numel() for letters, _ in batches)


def _since_best(losses: list[float]) -> int:
    return losses[::-1].index(min(losses)) if losses else 0


class _Method(nn.Module):
    def __init__(self, network: AttentionNetwork, name: str) -> None:
        super().__init__()
        self.network, self.name = network, name

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        outputs: tuple[Tensor, Tensor] = getattr(self.network, self.name)(*inputs)
        return outputs


@torch.no_grad()
def _export(network: AttentionNetwork, letters: Tensor, labels: Tensor) -> dict[str, bytes]:
    memory, keys = network.encode(letters)
    inputs = {
        "memory": memory,
        "keys": keys,
        "time": torch.tensor([0]),
        "previous": labels[:, :2],
        "states": torch.zeros(*labels[:, :2].shape, memory.shape[2]),
    }
    encoder = to_onnx(
        _Method(network, "encode"), {"letters": letters}, ["memory", "keys"], free_axes=2
    )
    step = to_onnx(
        _Method(network, "step"), inputs, ["log_probabilities", "next_states"], free_axes=2
    )
    return {"encoder.onnx": encoder.SerializeToString(), "step.onnx": step.SerializeToString()}
