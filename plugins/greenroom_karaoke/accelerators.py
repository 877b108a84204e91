"""Which of onnxruntime's accelerators runs a graph, and why if none does.

RVC's worker uses it too, in an environment that has no Greenroom, so it imports none.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

Accelerator = tuple[str, dict[str, str]]

#: Each one's name, execution provider and options.
ACCELERATORS: dict[str, Accelerator] = {
    # By default cuDNN would time every algorithm again for each new length of line.
    "CUDA": ("CUDAExecutionProvider", {"cudnn_conv_algo_search": "HEURISTIC"}),
    # By default it would take the display's adapter, which in a laptop is the weaker one.
    "DirectML": (
        "DmlExecutionProvider",
        {"device_filter": "gpu", "performance_preference": "high_performance"},
    ),
    "CoreML": (
        "CoreMLExecutionProvider",
        {"ModelFormat": "NeuralNetwork", "RequireStaticInputShapes": "1"},
    ),
}


class Device:
    def __init__(self, wanted: str, threads: int) -> None:
        import onnxruntime  # only now, when the host has turned its telemetry off

        self.threads = threads
        names = [name for name in ACCELERATORS if wanted in ("auto", name.lower())]
        present = onnxruntime.get_available_providers()
        self.name = next((name for name in names if ACCELERATORS[name][0] in present), None)
        self._lacking = f" (this onnxruntime has no {' or '.join(names)})" if names else ""
        self._failures: dict[str, list[str]] = {}  # the graphs that had each
        self._driver_loads = True
        self.accelerator = ACCELERATORS[self.name] if self.name else None
        if self.name == "CUDA":
            onnxruntime.preload_dlls()  # finds the libraries that pip installs

    def open(self, path: Path, opener: Callable[[Path, int, Accelerator | None], Any]) -> Any:
        """A session on this device. It raises where onnxruntime would quietly take the CPU."""
        if self._driver_loads:  # each further try would print the same pair of errors
            session = opener(path, self.threads, self.accelerator)
            if not self.accelerator or self.accelerator[0] in session.get_providers():
                return session
            self._driver_loads = False
        raise RuntimeError("its driver or libraries did not load")

    def note_failure(self, graph: str, error: Exception) -> None:
        self._failures.setdefault(reason(error), []).append(graph)

    @property
    def failures(self) -> str:
        return " and ".join(f"{', '.join(names)} ({why})" for why, names in self._failures.items())

    def __str__(self) -> str:
        if not self.name:
            return f"the CPU{self._lacking}"
        return f"{self.name}, but on the CPU for {self.failures}" if self.failures else self.name


def reason(error: Exception) -> str:
    """Without the codes that onnxruntime puts first."""
    return " ".join(str(error).rpartition(" : ")[2].split())[:300].rstrip(".")
