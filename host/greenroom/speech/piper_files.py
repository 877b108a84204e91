"""Finds a Piper voice, and splits its graph so that the decoder can run a little at a time."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from greenroom.core.errors import UserError
from greenroom.core.files import read_text
from greenroom.core.models import derived, download

REPO = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(x_low|low|medium|high)")
_ADVICE = (
    'Name a Piper voice, such as "en_US-ljspeech-medium" or "en_US-john-medium" '
    f"(all are listed at huggingface.co/{REPO}), a [voices.NAME] table, or an .onnx file."
)


@dataclass(frozen=True)
class VoiceFiles:
    config: dict[str, Any]
    encoder: Path  #: phoneme ids to a latent, and the frames that each id lasts
    decoder: Path  #: any stretch of the latent to samples
    stem: str  #: for whatever else is derived from this very model


def voice_files(voice: str) -> VoiceFiles:
    model, config = _locate(voice)
    stat = model.stat()
    stamp = hashlib.sha256(f"{model}{stat.st_size}{stat.st_mtime_ns}".encode()).hexdigest()[:8]
    try:
        settings = json.loads(read_text(config))
    except ValueError as error:
        raise UserError(f"{config}: not valid JSON ({error}). Download it again.") from None
    stem = f"{model.stem}-{stamp}"
    encoder, decoder = (
        derived(f"{stem}-{half}.onnx", partial(_extract, model, half))
        for half in ("encoder", "decoder")
    )
    return VoiceFiles(settings, encoder, decoder, stem)


def source_of(voice: str) -> Path | str:
    """The user's own file, or the name of one in the repository."""
    if voice.lower().endswith(".onnx"):
        for path in (voice, f"{voice}.json"):
            if not Path(path).is_file():
                raise UserError(
                    f"{path}: no such file. A voice is an .onnx file with its .onnx.json beside "
                    "it. Correct `voice` under [[cast]]."
                )
        return Path(voice)
    if not (name := _NAME.fullmatch(voice)):
        raise UserError(f"There is no voice called {voice!r}. {_ADVICE}")
    locale, language, speaker, quality = name.groups()
    return f"{language}/{locale}/{speaker}/{quality}/{voice}.onnx"


def _locate(voice: str) -> tuple[Path, Path]:
    if isinstance(path := source_of(voice), Path):
        return path, Path(f"{path}.json")
    try:
        config = download(REPO, f"{path}.json")
    except UserError as error:
        raise UserError(f"The voice {voice!r} was not found. {_ADVICE}\n{error}") from None
    return download(REPO, path), config


def _extract(path: Path, half: str, out: Path) -> None:
    import onnx
    from google.protobuf.message import DecodeError  # type: ignore[import-untyped]

    try:
        model = onnx.load(path)
        graph = model.graph
        latent = next(n for n in graph.node if any("dec.conv_pre" in i for i in n.input)).input[0]
        frames = next(n for n in graph.node if n.op_type == "Ceil").output[0]
    except (DecodeError, StopIteration):
        raise UserError(f"{path}: this is not a Piper voice. {_ADVICE}") from None
    for name in (latent, frames):
        graph.value_info.append(
            onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)
        )
    inputs = [each.name for each in graph.input]
    if half == "encoder":
        ends = inputs, [latent, frames]
    else:  # a voice with several speakers tells the decoder which one, too
        ends = [latent, *(name for name in inputs if name == "sid")], [graph.output[0].name]
    out.write_bytes(onnx.utils.Extractor(model).extract_model(*ends).SerializeToString())
