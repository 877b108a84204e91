"""rvc-next and PyTorch, in an environment of their own in the user's data folder."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from greenroom import UserError, atomically, download

TORCH = "torch==2.13.0"
PACKAGES = (
    "rvc-next==0.2.16",  # exact, since the scripts call into its engine
    "psutil",
    "onnx>=1.18",
    "onnxruntime-directml>=1.23; sys_platform == 'win32'",
    "onnxruntime>=1.23; sys_platform != 'win32'",  # on macOS it has CoreML
)
ASSETS_REPOSITORY = "lj1995/VoiceConversionWebUI"
CONTENTVEC = tuple(
    f"hubert_base/{name}"
    for name in ("config.json", "preprocessor_config.json", "pytorch_model.bin")
)


class Environment:
    def __init__(self, data: Path) -> None:
        self.folder = data.absolute() / "rvc"
        self.assets = self.folder / "assets"
        self.graphs = self.folder / "graphs"
        self._venv = self.folder / "env"
        self.interpreter = self._venv / (
            "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
        )
        self._stamp = self._venv / "installed"  # names the packages, and is written last

    @property
    def ready(self) -> bool:
        return self._installed() and all((self.assets / name).is_file() for name in CONTENTVEC)

    def require(self) -> None:
        if not self.ready:
            raise UserError(
                f"{self.folder}: RVC is not set up for this version of Greenroom. Run "
                "`greenroom rvc setup`, with the same --data if you use one."
            )

    def install(self, torch_index: str | None = None) -> None:
        """Does only what is left to do, unless another build of PyTorch is asked for."""
        with FileLock(self.folder / "setup.lock"):
            if torch_index or not self._installed():
                self._stamp.unlink(missing_ok=True)
                self._run([sys.executable, "-m", "venv", "--clear", str(self._venv)])
                pip = [str(self.interpreter), "-m", "pip", "install", "--disable-pip-version-check"]
                if torch_index:
                    self._run([*pip, "--index-url", torch_index, TORCH])
                elif sys.platform == "win32" and shutil.which("nvidia-smi") and shutil.which("uv"):
                    # pip's PyTorch for Windows has no CUDA, and uv finds the one for the driver.
                    uv = ["uv", "pip", "install", "--python", str(self.interpreter)]
                    self._run([*uv, "--torch-backend", "auto", TORCH])
                self._run([*pip, TORCH, *PACKAGES])
                self._stamp.write_text(" ".join(PACKAGES))

    def fetch(self, assets: Iterable[str]) -> None:
        for name in assets:
            if not (path := self.assets / name).is_file():
                try:
                    source = download(ASSETS_REPOSITORY, name)
                except UserError as error:
                    raise UserError(f"{error} Or copy it from an RVC install to {path}.") from None
                with atomically(path) as scratch:
                    shutil.copyfile(source, scratch)

    def _installed(self) -> bool:
        found = self.interpreter.exists() and self._stamp.is_file()
        return found and self._stamp.read_text() == " ".join(PACKAGES)

    def _run(self, command: list[str]) -> None:
        if subprocess.run(command, stdout=sys.__stderr__).returncode:
            raise UserError(
                f"{self._venv}: RVC was not installed, for the reason above. Check the network "
                "and that 8 GB is free, then run the command again."
            )
