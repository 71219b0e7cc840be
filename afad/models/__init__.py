"""Model folders: ONNX files with a manifest that gives their format and checksums."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from afad.errors import ModelError

SHIPPED = Path(__file__).parent
FORMAT_VERSION = 1
_MANIFEST = "manifest.json"


class Network:
    def __init__(self, model: bytes) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # whole batches run side by side instead
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # it would keep a plan for every shape of input
        options.enable_cpu_mem_arena = False  # no faster, and it never gives memory back
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def __call__(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, inputs)
        return outputs


class ModelFolder:
    def __init__(self, path: Path, kind: str) -> None:
        self.path = path
        try:
            self.manifest: dict[str, Any] = json.loads((path / _MANIFEST).read_bytes())
            found = self.manifest["kind"], self.manifest["format"]
            self._checksums = dict(self.manifest["checksums"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self._damaged(_MANIFEST) from error
        if found != (kind, FORMAT_VERSION):
            raise ModelError(
                f"{path} holds a {found[0]} model of format {found[1]}, but a {kind} model of"
                f" format {FORMAT_VERSION} is needed."
            )

    def read(self, name: str) -> bytes:
        try:
            content = (self.path / name).read_bytes()
        except OSError as error:
            raise self._damaged(name) from error
        if zlib.crc32(content) != self._checksums.get(name):
            raise self._damaged(name)
        return content

    def network(self, name: str) -> Network:
        return Network(self.read(name))

    def _damaged(self, name: str) -> ModelError:
        remedy = "Reinstall afad" if SHIPPED in self.path.parents else "Copy or train it again"
        return ModelError(f"The model file {self.path / name} is missing or damaged. {remedy}.")


def save_model(path: Path, kind: str, files: Mapping[str, bytes], **settings: Any) -> None:
    path.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (path / name).write_bytes(content)
    checksums = {name: zlib.crc32(content) for name, content in files.items()}
    manifest = {"kind": kind, "format": FORMAT_VERSION, **settings, "checksums": checksums}
    (path / _MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
