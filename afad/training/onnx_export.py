"""From PyTorch to int8 ONNX whose result for one input never depends on its batch."""

import io
import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from afad.models import Network


def to_onnx(
    module: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], *, free_axes: int = 1
) -> onnx.ModelProto:
    """Trace the module. The first `free_axes` axes of its inputs may have any size."""
    axes = {name: list(range(min(free_axes, x.ndim))) for name, x in inputs.items()}
    axes |= {name: list(range(free_axes)) for name in outputs}
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return onnx.load_from_string(buffer.getvalue())


def quantize(model: onnx.ModelProto, sample: Mapping[str, Tensor]) -> bytes:
    """Quantize the weights, and fix each activation's range at what the sample shows."""
    logging.disable(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory() as folder:
            # Seven-bit weights cannot saturate on processors without VNNI.
            quantize_dynamic(model, Path(folder, "model"), per_channel=True, reduce_range=True)
            quantized = onnx.load_from_string(Path(folder, "model").read_bytes())
    finally:
        logging.disable(logging.NOTSET)
    _fix_ranges(quantized, sample)
    _quantize_before_gathering(quantized.graph)
    serialized: bytes = quantized.SerializeToString()
    return serialized


def _fix_ranges(model: onnx.ModelProto, sample: Mapping[str, Tensor]) -> None:
    graph = model.graph
    dynamic = [node for node in graph.node if node.op_type == "DynamicQuantizeLinear"]
    ranges = [name for node in dynamic for name in node.output[1:]]
    results = len(graph.output)
    graph.output.extend(onnx.ValueInfoProto(name=name) for name in ranges)
    values = Network(model.SerializeToString())({x: y.numpy() for x, y in sample.items()})
    del graph.output[results:]
    graph.initializer.extend(map(numpy_helper.from_array, values[results:], ranges))
    # As inputs with defaults, the scales escape constant folding, which would hide from ONNX
    # Runtime the pattern that it fuses into one kernel.
    graph.input.extend(
        onnx.helper.make_tensor_value_info(node.output[1], onnx.TensorProto.FLOAT, [])
        for node in dynamic
    )
    for node in dynamic:
        node.op_type = "QuantizeLinear"
        node.input.extend(node.output[1:])
        del node.output[1:]


def _quantize_before_gathering(graph: onnx.GraphProto) -> None:
    """A convolution's windows repeat each letter: as bytes, they are a quarter of the copying."""
    nodes = list(graph.node)
    makers = {name: node for node in nodes for name in node.output}
    for node in [x for x in nodes if x.op_type == "QuantizeLinear"]:
        reshape = makers.get(node.input[0])
        gather = makers.get(reshape.input[0]) if reshape and reshape.op_type == "Reshape" else None
        if reshape and gather and gather.op_type == "Gather":
            freed = reshape.output[0]
            node.input[0], gather.input[0] = gather.input[0], freed
            reshape.output[0], node.output[0] = node.output[0], freed
            nodes.remove(node)
            nodes.insert(nodes.index(gather), node)
    graph.ClearField("value_info")
    graph.ClearField("node")
    graph.node.extend(nodes)
