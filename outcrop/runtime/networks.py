"""Neural networks. Each is exported to ONNX once, so that workers start without PyTorch.

A CPU runs them compressed, on OpenVINO; a GPU runs them as exported, on ONNX Runtime.
"""

import hashlib
import importlib
import importlib.util
import os
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from outcrop.errors import BadInput, DownloadFailed, OutcropError
from outcrop.runtime.cache import cached
from outcrop.runtime.processes import follow_parent, python_command
from outcrop.settings import Settings

_FIRST_RUN = threading.Lock()
"""Two threads that hand OpenVINO their first arrays at once can wait for each other for ever."""


def hub_model(cache_folder: Path, repository: str, revision: str = "main") -> Path:
    """The folder of a model from huggingface.co, unless `repository` is a folder itself."""
    if Path(repository, "config.json").exists():
        return Path(repository).resolve()
    name = repository.replace("/", "--")
    by_hand = cache_folder / "supplied" / name
    if by_hand.is_dir():
        return by_hand

    def download(folder: Path) -> None:
        from huggingface_hub import constants, snapshot_download

        # Its HTTP client overflows on the huge values that people set to mean "never time out".
        constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)
        try:
            wanted = ["*.json", "vocab.txt", "merges.txt", "model.safetensors"]
            snapshot_download(
                repository, revision=revision, local_dir=folder, allow_patterns=wanted
            )
            (folder / "model.safetensors").stat()
        except Exception as error:
            raise DownloadFailed(
                f"The model {repository} could not be downloaded: {error}.",
                f"Check the network, or put the files of https://huggingface.co/{repository}"
                f"/tree/{revision} into {by_hand}.",
            ) from error

    return cached(cache_folder / "hub" / f"{name}-{revision[:8]}", repository, download)


@cache
def uses_gpu(device: str) -> bool:
    if device == "cpu":
        return False
    usable = False
    if Path("/dev/nvidiactl").exists() and importlib.util.find_spec("onnxruntime"):
        import onnxruntime

        usable = "CUDAExecutionProvider" in onnxruntime.get_available_providers()
    if device == "cuda" and not usable:
        raise BadInput(
            'The setting device = "cuda" needs an NVIDIA GPU and onnxruntime-gpu.',
            'Install Outcrop with its `gpu` extra, or set device = "auto".',
        )
    return usable


class Network(ABC):
    name: str
    """Changes whenever its results cannot be compared with earlier ones."""
    conversion = ""
    """Changes, with the cache entry, when the same weights are compressed in another way."""
    description: str

    def __init__(self, cache_folder: Path, gpu: bool = False, variant: str = "") -> None:
        """A `variant` names other weights than the built-in ones."""
        self.cache, self.gpu, self.variant = cache_folder, gpu, variant
        if variant:
            self.name = f"variant-{hashlib.sha256(variant.encode()).hexdigest()[:12]}"
        target = "gpu" if gpu else f"cpu{self.conversion}"
        self.folder = cache_folder / "models" / f"{self.name}-{target}"
        self._lock = threading.Lock()

    @classmethod
    def of(cls, settings: Settings, variant: str = "") -> Any:
        return _shared(cls, settings.cache, uses_gpu(settings.device), variant)

    def download(self) -> Path | None:
        """Fetches what `export` reads."""
        return None

    @abstractmethod
    def export(self, target: Path) -> None:
        """Writes the network as ONNX, and beside it any other file that it needs."""

    def compress(self, model: Any) -> Any:
        """The OpenVINO model for a CPU: by default, with 8-bit weights."""
        import nncf

        return nncf.compress_weights(model, mode=nncf.CompressWeightsMode.INT8_SYM)

    def prepare(self) -> Path:
        return cached(self.folder, self.variant or self.description, self._convert_in_child)

    def run(self, *inputs: np.ndarray) -> np.ndarray:
        with self._lock, nullcontext() if "_session" in vars(self) else _FIRST_RUN:
            return self._session(inputs)

    def _convert_in_child(self, folder: Path) -> None:
        # Converting takes gigabytes, which a process of its own gives back.
        self.download()
        arguments = [
            type(self).__module__,
            type(self).__name__,
            str(self.cache),
            str(self.gpu),
            self.variant,
        ]
        done = subprocess.run(
            python_command(__name__, str(os.getpid()), *arguments), capture_output=True, text=True
        )
        if done.returncode:
            raise OutcropError(
                f"Setting up {self.description} failed: {done.stderr[-1500:]}",
                f"Check that {self.cache} has 6 GB free and the machine 4 GB of memory.",
            )

    def convert(self) -> None:
        exported = self.folder / "model.onnx"
        self.export(exported)
        if not self.gpu:
            import openvino

            model = self.compress(openvino.Core().read_model(exported))
            openvino.save_model(model, self.folder / "model.xml", compress_to_fp16=False)
            for file in self.folder.glob("model.onnx*"):
                file.unlink()

    @cached_property
    def _session(self) -> Callable[[Sequence[np.ndarray]], np.ndarray]:
        folder = self.prepare()
        if self.gpu:
            import onnxruntime

            onnxruntime.disable_telemetry_events()
            if "CUDAExecutionProvider" in onnxruntime.get_available_providers():
                onnxruntime.preload_dlls()
            providers = ["CUDAExecutionProvider", "CPUExecutionProvider"]
            session = onnxruntime.InferenceSession(folder / "model.onnx", providers=providers)
            names = [entry.name for entry in session.get_inputs()]
            return lambda inputs: session.run(None, dict(zip(names, inputs)))[0]
        import openvino

        # One thread: there is a worker for each core. A new input shape costs as much as
        # several runs, so all shapes met are kept.
        config = {
            "INFERENCE_NUM_THREADS": 1,
            "ENABLE_CPU_PINNING": False,
            "CPU_RUNTIME_CACHE_CAPACITY": 20_000,
        }
        model = openvino.Core().compile_model(folder / "model.xml", "CPU", config)
        request = model.create_infer_request()
        return lambda inputs: request.infer(list(inputs), share_inputs=True)[0]


@cache
def _shared(network: type[Network], cache_folder: Path, gpu: bool, variant: str) -> Network:
    return network(cache_folder, gpu, variant)


def export_torch(
    forward: Callable[..., Any], weights: Any, example: tuple[Any, ...], target: Path, **more: Any
) -> None:
    """Exports `forward`, a function of tensors that uses the module `weights`."""
    import torch

    class Exported(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.weights = weights

        def forward(self, *inputs: Any) -> Any:
            return forward(*inputs)

    torch.onnx.export(Exported().eval(), example, target, verbose=False, **more)


if __name__ == "__main__":
    parent, module, class_name, cache_path, on_gpu, chosen = sys.argv[1:]
    follow_parent(int(parent))
    os.environ["YOLO_CONFIG_DIR"] = cache_path
    network_class = getattr(importlib.import_module(module), class_name)
    network_class(Path(cache_path), on_gpu == "True", chosen).convert()
