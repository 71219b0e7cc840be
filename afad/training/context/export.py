"""Writes a trained context network as the model folder that `Diacritizer` loads."""

import copy
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from afad.models import save_model
from afad.ranking.features import EncoderInput
from afad.training.context.network import BOUND, ContextNetwork, SentenceModel, WordEncoder
from afad.training.onnx_export import quantize, to_onnx

_STEP = BOUND / 127


def export_context(
    network: ContextNetwork, vocabulary: list[str], sample: dict[str, Tensor], folder: Path
) -> None:
    """`sample` is a training batch, from which the activations get their ranges."""
    encoder = _Encoder(network.encoder).eval()
    word_inputs = {name: sample[name] for name in EncoderInput._fields}
    with torch.no_grad():
        words, letters = encoder(*word_inputs.values())
    line_inputs = {
        "words": words[sample["layout"]],
        "edges": sample["edges"],
        "letters": letters[sample["letters"]],
        "slots": sample["slots"],
    }
    sentence = to_onnx(
        _Sentence(network.sentence),
        line_inputs,
        ["log_probabilities"],
        free_axes=2,
    )
    _take_lengths(sentence)
    width, rows = sample["layout"].shape
    files = {
        "encoder.onnx": quantize(to_onnx(encoder, word_inputs, ["words", "letters"]), word_inputs),
        "sentence.onnx": quantize(
            sentence, line_inputs | {"lengths": torch.full([rows], width, dtype=torch.int32)}
        ),
        "vocabulary.txt": "\n".join(vocabulary).encode(),
    }
    save_model(folder, "context", files)


class _Encoder(nn.Module):
    def __init__(self, encoder: WordEncoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple((x * (1 / _STEP)).round().to(torch.int8) for x in self.encoder(*inputs))


class _Sentence(nn.Module):
    def __init__(self, model: SentenceModel) -> None:
        super().__init__()
        self.model = copy.deepcopy(model)
        self.model.add_module("lower", _FixedRangeLSTM(model.lower, BOUND))
        self.model.add_module("upper", _FixedRangeLSTM(model.upper, 1.0))

    def forward(self, words: Tensor, edges: Tensor, letters: Tensor, slots: Tensor) -> Tensor:
        logits: Tensor = self.model(words.float() * _STEP, edges, letters.float() * _STEP, slots)
        return logits.log_softmax(1)


class _FixedRangeLSTM(nn.Module):
    """The same LSTM with two more inputs and two more units, which always hold the extremes.

    ONNX Runtime's int8 LSTM takes its scales from the extremes of the whole batch and cannot be
    given fixed ones. With these sentinels the scales are the same for every batch.
    """

    def __init__(self, lstm: nn.LSTM, bound: float) -> None:
        super().__init__()
        self.bound, self.width = bound, lstm.hidden_size
        self.lstm = nn.LSTM(lstm.input_size + 2, self.width + 2, bidirectional=True)
        # The input, forget and output gates stay open; the cell climbs in one, falls in the other.
        sentinel_bias = 20 * torch.tensor([[1, 1], [1, 1], [1, -1], [1, 1]])
        state = {}
        for name, weights in lstm.state_dict().items():
            gates = weights.unflatten(0, (4, self.width))
            if name.startswith("bias"):
                state[name] = torch.cat([gates, sentinel_bias], 1).flatten()
            else:
                state[name] = functional.pad(gates, (0, 2, 0, 2)).flatten(0, 1)
        self.lstm.load_state_dict(state)

    def forward(self, inputs: Tensor) -> tuple[Tensor, None]:
        extremes = torch.tensor([self.bound, -self.bound]).expand(*inputs.shape[:2], 2)
        outputs = self.lstm(torch.cat([inputs, extremes], 2))[0]
        return torch.cat([outputs[..., : self.width], outputs[..., self.width + 2 : -2]], 2), None


def _take_lengths(model: onnx.ModelProto) -> None:
    """Let lines of different lengths share a batch."""
    lengths = onnx.helper.make_tensor_value_info("lengths", onnx.TensorProto.INT32, ["lines"])
    model.graph.input.append(lengths)
    for node in model.graph.node:
        if node.op_type == "LSTM":
            node.input[4] = lengths.name
