"""One ONNX graph, fed by the inputs that it declares, on the best device that will run it."""

import threading
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from greenroom import UserError, open_onnx
from greenroom_karaoke.accelerators import Device, reason

Tensor = NDArray[Any]

TIMESTEPS = 1000  # of a diffusion model
_TYPES = {"tensor(float)": np.float32, "tensor(int64)": np.int64, "tensor(bool)": np.bool_}


class Graph:
    def __init__(
        self, path: Path, known: Collection[str], device: Device, *, accelerate: bool = True
    ) -> None:
        self.path, self._device = path, device
        self._accelerated = accelerate and bool(device.accelerator)
        self._turn = threading.Lock()  # DirectML runs a session on one thread at a time
        self._session = self._open()
        self.inputs = {each.name: each for each in self._session.get_inputs()}
        self.outputs = [each.name for each in self._session.get_outputs()]
        for name, declared in self.inputs.items():
            if name not in known or declared.type not in _TYPES:
                raise UserError(
                    f"{path}: takes {name!r} as {declared.type}, which Greenroom cannot give it. "
                    "Check that the config names the right file."
                )

    def run(self, **values: ArrayLike) -> dict[str, Tensor]:
        """Values and results have no batch axis. What the graph does not take is left out."""
        feeds = {}
        for name, declared in self.inputs.items():
            value: Tensor = np.asarray(values[name], _TYPES[declared.type], order="C")
            feeds[name] = value[None] if value.ndim else value.reshape([1] * len(declared.shape))
        with self._turn:
            results = self._run(feeds)
        if not all(np.isfinite(result).all() for result in results):
            raise UserError(f"{self.path}: gave values that are no numbers. Download it again.")
        return {name: result[0] for name, result in zip(self.outputs, results, strict=True)}

    def first(self, **values: ArrayLike) -> Tensor:
        return self.run(**values)[self.outputs[0]]

    def sampling(self, steps: int, depth: float = 1.0, deepest: float = -1) -> dict[str, float]:
        """Older graphs take a stride through the timesteps, and count the depth in timesteps."""
        if "depth" not in self.inputs:
            strides = range(max(1, TIMESTEPS // steps), 0, -1)
            return {"steps": steps, "speedup": next(n for n in strides if TIMESTEPS % n == 0)}
        if "speedup" not in self.inputs:
            return {"steps": steps, "depth": depth if deepest < 0 else min(depth, deepest)}
        timesteps = round(min(depth * TIMESTEPS, TIMESTEPS if deepest < 0 else deepest))
        stride = max(1, timesteps // steps)
        return {"steps": steps, "speedup": stride, "depth": timesteps // stride * stride}

    # onnxruntime's errors have no base class of their own.

    def _open(self) -> Any:
        if self._accelerated:
            try:
                return self._device.open(self.path, open_onnx)
            except Exception as error:
                self._leave_accelerator(error)
        try:
            return open_onnx(self.path, self._device.threads)
        except Exception as error:
            raise UserError(
                f"{self.path}: is no model that onnxruntime can load ({reason(error)}). "
                "Download it again."
            ) from None

    def _run(self, feeds: dict[str, Tensor]) -> list[Tensor]:
        try:
            return list(self._session.run(None, feeds))
        except Exception as error:
            if not self._accelerated:
                raise UserError(
                    f"{self.path}: failed ({reason(error)}). "
                    "Check that the files which its config names were exported with it."
                ) from None
            self._leave_accelerator(error)  # a game may have taken the card's memory
        self._session = self._open()
        return self._run(feeds)

    def _leave_accelerator(self, error: Exception) -> None:
        self._device.note_failure(self.path.name, error)
        self._accelerated = False
