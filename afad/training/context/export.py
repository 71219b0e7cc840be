"""Writes a trained context network as the model folder that `Diacritizer` loads."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from afad.models import save_model
from afad.ranking.features import EncoderInput
from afad.training.context.lean import LeanSentenceModel
from afad.training.context.network import BOUND, ContextNetwork, WordEncoder
from afad.training.onnx_export import quantize, to_onnx

_STEP = BOUND / 127


def export_context(
    network: ContextNetwork, vocabulary: list[str], sample: dict[str, Tensor], folder: Path
) -> None:
    """`sample` is a training batch, from which the activations get their ranges."""
    word_inputs = {name: sample[name] for name in EncoderInput._fields}
    with torch.no_grad():
        words = network.encoder(*word_inputs.values())[0][sample["layout"]]
        lean = LeanSentenceModel(network.sentence, words, sample["edges"])
        encoder = _Encoder(network.encoder, lean.narrow_words).eval()
        words, letters = encoder(*word_inputs.values())
    line_inputs = {
        "words": words[sample["layout"]],
        "edges": sample["edges"],
        "letters": letters[sample["letters"]],
        "slots": sample["slots"],
    }
    sentence = to_onnx(
        _Sentence(lean),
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
    def __init__(self, encoder: WordEncoder, narrow: nn.Linear) -> None:
        super().__init__()
        self.encoder, self.narrow = encoder, narrow

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        words, letters = self.encoder(*inputs)
        outputs = self.narrow(words).clamp(-BOUND, BOUND), letters
        return tuple((x * (1 / _STEP)).round().to(torch.int8) for x in outputs)


class _Sentence(nn.Module):
    def __init__(self, model: LeanSentenceModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, words: Tensor, edges: Tensor, letters: Tensor, slots: Tensor) -> Tensor:
        logits: Tensor = self.model(words.float() * _STEP, edges, letters.float() * _STEP, slots)
        return logits.log_softmax(1)


def _take_lengths(model: onnx.ModelProto) -> None:
    """Let lines of different lengths share a batch."""
    lengths = onnx.helper.make_tensor_value_info("lengths", onnx.TensorProto.INT32, ["lines"])
    model.graph.input.append(lengths)
    for node in model.graph.node:
        if node.op_type == "LSTM":
            node.input[4] = lengths.name
