"""The trained sentence model, rebuilt for ONNX Runtime.

Most of the time goes on the LSTMs' input weights, so each LSTM reads a narrower projection of its
input: the one that keeps most of what its gates saw in a sample.

ONNX Runtime's int8 LSTM takes its scales from the extremes of the whole batch and cannot be given
fixed ones. So two inputs and two units, the sentinels, always hold the extremes, and the scales
are the same for every batch.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from afad.training.context.network import (
    BOUND,
    CONTEXT_WIDTH,
    LETTER_WIDTH,
    SENTINELS,
    SentenceModel,
)

LOWER_INPUTS = 160
UPPER_INPUTS = 256


class LeanSentenceModel(nn.Module):
    """It reads words that have been through `narrow_words`."""

    @torch.no_grad()
    def __init__(self, model: SentenceModel, words: Tensor, edges: Tensor) -> None:
        super().__init__()
        inputs = model.placed(words, edges)
        self.narrow_words, self.lower = _narrowed(model.lower, inputs, LOWER_INPUTS)
        narrow, self.upper = _narrowed(model.upper, model.lower(inputs)[0], UPPER_INPUTS)
        self.narrow_states = _ignoring_sentinels(narrow)
        self.to_slots = _ignoring_sentinels(model.to_slots)
        self.edges = nn.Parameter(model.embed_edge.weight @ self.narrow_words.weight.T)
        self.model = model

    def forward(self, words: Tensor, edges: Tensor, letters: Tensor, slots: Tensor) -> Tensor:
        lower = self.lower((words + self.edges[edges]).clamp(-BOUND, BOUND))[0]
        context = lower + self.upper(self.narrow_states(lower).clamp(-BOUND, BOUND))[0]
        by_slot = self.to_slots(context).view(-1, LETTER_WIDTH)
        return self.model.label(letters + by_slot.index_select(0, slots))


def _narrowed(lstm: nn.LSTM, sample: Tensor, width: int) -> tuple[nn.Linear, nn.LSTM]:
    """A projection to `width`, and an LSTM that makes of it nearly what `lstm` made of all."""
    state = lstm.state_dict()
    weights = torch.cat([state["weight_ih_l0"], state["weight_ih_l0_reverse"]])
    sample = sample.flatten(0, 1)
    mean, rank = sample.mean(0), width - SENTINELS
    spread = torch.linalg.cholesky(sample.T.cov() + 1e-4 * torch.eye(len(mean)))
    basis = torch.linalg.svd(weights @ spread, full_matrices=False)[0][:, :rank]
    # A rotation evens out the components, which all share one scale as bytes.
    random = torch.randn(rank, rank, generator=torch.Generator().manual_seed(0))
    basis = basis @ torch.linalg.qr(random)[0]
    projection = basis.T @ weights
    scales = 1.1 * ((sample - mean) @ projection.T).std(0)
    projection /= scales[:, None]
    narrow = _linear(
        functional.pad(projection, (0, 0, 0, SENTINELS)),
        torch.cat([-projection @ mean, torch.tensor([BOUND, -BOUND])]),
    )
    for side, part, bias in zip(
        ("", "_reverse"), (basis * scales).chunk(2), (weights @ mean).chunk(2), strict=True
    ):
        state[f"weight_ih_l0{side}"] = functional.pad(part, (0, SENTINELS))
        state[f"bias_ih_l0{side}"] = state[f"bias_ih_l0{side}"] + bias
    narrowed = nn.LSTM(width, CONTEXT_WIDTH, bidirectional=True)
    narrowed.load_state_dict({name: _with_sentinels(name, x) for name, x in state.items()})
    return narrow, narrowed


def _with_sentinels(name: str, weights: Tensor) -> Tensor:
    gates = weights.reshape(4, CONTEXT_WIDTH, -1).clone()
    gates[:, -SENTINELS:] = 0
    if name.startswith("bias"):
        # The input, forget and output gates stay open; the cell climbs in one, falls in the other.
        gates[:, -SENTINELS:, 0] = 20 * torch.tensor([[1, 1], [1, 1], [1, -1], [1, 1]])
    elif name.startswith("weight_hh"):
        gates[..., -SENTINELS:] = 0
    return gates.view_as(weights)


def _ignoring_sentinels(layer: nn.Linear) -> nn.Linear:
    by_side = layer.weight.view(-1, 2, CONTEXT_WIDTH).clone()
    by_side[..., -SENTINELS:] = 0
    return _linear(by_side.flatten(1), layer.bias)


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0])
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer
