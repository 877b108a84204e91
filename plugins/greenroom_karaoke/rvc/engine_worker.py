"""Converts lines with rvc-next. It runs in that package's environment, which has no Greenroom."""

# mypy: disable-error-code="import-not-found"

import base64
import os
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from greenroom import UserError, answer_calls

FRAMES_A_SECOND = 100


def prepare(launch: dict[str, Any]) -> Callable[[str], object]:
    # The libraries read these when they are first imported.
    os.environ.update(
        OMP_NUM_THREADS=str(launch["threads"]),
        OMP_WAIT_POLICY="PASSIVE",
        OPENBLAS_NUM_THREADS="1",
        PYTORCH_ENABLE_MPS_FALLBACK="1",
        HF_HUB_OFFLINE="1",
    )
    import numpy as np
    from rvc_next.engine.convert.offline import OfflineConverter
    from rvc_next.engine.convert.params import VoiceParams

    runtime, onnx = _devices(launch)
    name = f"{onnx.name or 'the CPU'}, through onnxruntime" if onnx else runtime.choice.name
    if not launch["model"]:
        return lambda _: name
    voice = _loaded(runtime.voice, launch["model"])
    index = launch["index"] and _loaded(runtime.index, launch["index"])
    # Only rvc-next records a median, and it trains with a pitch in the unvoiced frames too.
    unvoiced = "protect" if "f0_median" in voice.small.extra else "zero"
    params = VoiceParams(f0_method="pm", unvoiced=unvoiced, **launch["params"])
    converter = OfflineConverter(runtime)
    if onnx:
        from greenroom_karaoke.rvc.graphs import move_to_onnx

        padding = converter.x_pad * FRAMES_A_SECOND
        move_to_onnx(runtime.hubert(), voice.net_g.dec, padding, onnx, Path(launch["graphs"]))

    def answer(sound: str) -> object:
        """From float32 at 16 kHz to int16 at the model's rate, with that rate and any warning."""
        samples = np.frombuffer(base64.b64decode(sound), "<f4")
        converted, rate = converter.convert(samples, voice, params, index=index)
        failures = onnx and onnx.failures
        warning = failures and f"RVC left {name}, for PyTorch on the CPU: {failures}."
        return base64.b64encode(converted.astype("<i2").tobytes()).decode(), rate, warning

    # The first conversion loads the rest, which would make the first line late.
    converter.convert(np.sin(np.arange(1600, dtype=np.float32) / 10), voice, params, index=index)
    return answer


def _devices(launch: dict[str, Any]) -> tuple[Any, Any]:
    """rvc-next's runtime; and onnxruntime's device, unless PyTorch is to do it all."""
    from rvc_next.engine.runtime import Runtime, mps_available

    from greenroom_karaoke.accelerators import Device

    wanted = "mps" if launch["device"] == "auto" and mps_available() else launch["device"]
    runtime = Runtime(launch["assets"], wanted)  # on the CPU, for a name that it does not know
    if wanted.startswith(runtime.choice.kind) or (
        wanted == "auto" and runtime.choice.kind != "cpu"
    ):
        return runtime, None
    onnx = Device(wanted, launch["threads"])
    if onnx.name or wanted in ("auto", "onnx"):
        return runtime, onnx
    raise UserError(f'RVC finds no device {wanted!r}. Set device = "auto", or see docs/rvc.md.')


def _loaded(load: Callable[[str], Any], path: str) -> Any:
    try:
        return load(path)
    except Exception as error:
        cause = " ".join(str(error).split())[:200]
        raise UserError(f"{path}: RVC cannot load it ({cause}). Download it again.") from None


if __name__ == "__main__":
    # The plugin's own __init__ needs Greenroom, and the modules that are used here do not.
    plugin = sys.modules["greenroom_karaoke"] = types.ModuleType("greenroom_karaoke")
    plugin.__path__ = [str(Path(__file__).parents[1])]
    answer_calls(prepare)
