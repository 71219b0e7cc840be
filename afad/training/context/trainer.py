"""Trains the context network, alone or as the teacher, resumably."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from afad.stages.lexical import Lexical
from afad.training import checkpoints
from afad.training.context.batches import Sampler, Words, choose_vocabulary, forget, lay_out
from afad.training.context.export import export_context
from afad.training.context.network import ContextNetwork
from afad.training.devices import Progress, as_tensors, mixed_precision
from afad.training.recipe import Source
from lexicon_db.lexicon import Lexicon

ROW = 64  # tokens
_WARM_UP = 40  # steps
_LANGUAGE_MODEL_RATE = 1e-4
_SECONDS_BETWEEN_SAVES = 120

Advisor = tuple[str, int]
"""A pretrained language model's name or folder, and how many of its layers to use."""


@dataclass(frozen=True)
class Schedule:
    tokens: int
    batch: int
    rate: float
    decay: float
    """The last share of the run, over which the rate falls to zero."""
    seed: int

    @property
    def rows(self) -> int:
        return self.batch // ROW

    @property
    def steps(self) -> int:
        return max(self.tokens // (self.rows * ROW), 1)

    def factor(self, step: int) -> float:
        return min((step + 1) / _WARM_UP, 1, (1 - step / self.steps) / max(self.decay, 1e-9))


def train_context(
    sources: Sequence[Source],
    lexicon: Lexicon,
    folder: Path,
    schedule: Schedule,
    *,
    advisor: Advisor | None = None,
    start_from: Sequence[Path] = (),
    device: str = "cpu",
    progress: Progress,
) -> None:
    """Run the schedule, or the rest of it if `folder` holds a checkpoint, and export the result.

    With an `advisor` this trains the teacher, which stays a checkpoint.
    """
    words = Words(Lexical(lexicon))
    sampler = Sampler(sources, words)
    settings = asdict(schedule) | {"advisor": advisor}
    resumed = checkpoints.resume(folder, settings)
    earlier = [resumed] if resumed else [checkpoints.load(path) for path in start_from]
    vocabulary = earlier[-1]["vocabulary"] if earlier else choose_vocabulary(sources, words)
    numbers = {entry: number for number, entry in enumerate(vocabulary)}
    torch.manual_seed(schedule.seed)
    network = restore(vocabulary, advisor, earlier).to(device).train()
    network.sentence.silence_sentinels()
    optimizers = _optimizers(network, schedule.rate)
    for optimizer, state in zip(optimizers, resumed.get("optimizers", ()), strict=False):
        optimizer.load_state_dict(state)

    def draw(step: int, rows: int) -> dict[str, Tensor]:
        random = np.random.default_rng([schedule.seed, step])
        torch.manual_seed(random.integers(2**63))
        lines = sampler.draw(rows * ROW, random)
        batch = lay_out(lines, rows, words, numbers)
        forget(batch, random)
        return as_tensors(batch | network.extra_inputs(lines, rows), device)

    last_save = time.monotonic()
    for step in range(resumed.get("step", 0), schedule.steps):
        batch = draw(step, schedule.rows)
        with mixed_precision(device):
            logits = network(batch)
        loss = _cross_entropy(logits, batch["targets"])
        _descend(loss, network, optimizers, schedule.factor(step))
        if step + 1 == schedule.steps or time.monotonic() - last_save > _SECONDS_BETWEEN_SAVES:
            frozen = {name for name, x in network.named_parameters() if not x.requires_grad}
            checkpoints.save(
                folder,
                settings=settings,
                step=step + 1,
                vocabulary=vocabulary,
                network={x: y for x, y in network.state_dict().items() if x not in frozen},
                optimizers=[optimizer.state_dict() for optimizer in optimizers],
            )
            last_save = time.monotonic()
        progress(step + 1, schedule.steps, loss.item())
    if not advisor:
        sample = {name: x.cpu() for name, x in draw(schedule.steps, 256).items()}
        export_context(network.cpu().eval(), vocabulary, sample, folder)
        # Small enough to share, and all that `start_from` needs.
        weights = {name: x.half() for name, x in network.state_dict().items()}
        checkpoints.save(folder / "start", vocabulary=vocabulary, network=weights)


def restore(
    vocabulary: list[str], advisor: Advisor | None, saved: Sequence[dict[str, Any]]
) -> ContextNetwork:
    """A network with the weights of the checkpoints; a later one overrides an earlier one."""
    if advisor:
        from afad.training.context.teacher import Teacher

        network: ContextNetwork = Teacher(len(vocabulary), *advisor)
    else:
        network = ContextNetwork(len(vocabulary))
    for checkpoint in saved:
        network.load_state_dict(checkpoint["network"], strict=False)
    return network


def _cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    return -(logits.float().log_softmax(-1) * targets).sum() / targets.sum().clamp(min=1)


def _optimizers(network: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices: it needs fewer tokens than Adam for the same loss."""
    sparse, pretrained, matrices, others = [], [], [], []
    for name, parameter in network.named_parameters():
        if not parameter.requires_grad:
            continue
        if "language_model" in name:
            pretrained.append(parameter)
        elif "embed_entry" in name:
            sparse.append(parameter)
        elif parameter.ndim == 2 and "embed" not in name and "to_labels" not in name:
            matrices.append(parameter)
        else:
            others.append(parameter)
    groups: list[dict[str, Any]] = [
        {"params": others},
        {"params": pretrained, "lr": _LANGUAGE_MODEL_RATE},
    ]
    optimizers = [
        torch.optim.SparseAdam(sparse, lr=3 * rate),
        torch.optim.Muon(
            matrices,
            rate,
            weight_decay=0.1,
            momentum=0.93,
            ns_steps=4,
            adjust_lr_fn="match_rms_adamw",
        ),
        torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), weight_decay=0.0, fused=True),
    ]
    for optimizer in optimizers:
        for group in optimizer.param_groups:
            group["peak_lr"] = group["lr"]
    return optimizers


def _descend(
    loss: Tensor, network: nn.Module, optimizers: list[torch.optim.Optimizer], factor: float
) -> None:
    torch.autograd.backward(loss)
    dense = [x for x in network.parameters() if x.grad is not None and not x.grad.is_sparse]
    nn.utils.clip_grad_norm_(dense, 1.0)
    for optimizer in optimizers:
        for group in optimizer.param_groups:
            group["lr"] = group["peak_lr"] * factor
        optimizer.step()
        optimizer.zero_grad()
