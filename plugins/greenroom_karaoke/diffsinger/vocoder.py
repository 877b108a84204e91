"""The vocoder, which makes sound of a spectrogram. Most voicebanks name a shared one."""

import contextlib
import math
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from greenroom import UserError
from greenroom_karaoke.accelerators import Device
from greenroom_karaoke.diffsinger import archive
from greenroom_karaoke.diffsinger.config import (
    Fields,
    MelSpec,
    PartConfig,
    VocoderConfig,
    parse_config,
    read_config,
)
from greenroom_karaoke.diffsinger.files import VOCODER_CONFIG, Folder
from greenroom_karaoke.diffsinger.graph import Graph, Tensor

_LOGARITHMS = {"e": 1.0, "10": math.log(10)}


class _Package(Fields):
    id: str | None = None
    name: str | None = None


class Vocoder:
    def __init__(self, bank: Path, top: Path, acoustic: PartConfig, data: Path, device: Device):
        """`bank` is the root dsconfig.yaml."""
        if path := Folder(bank.parent, top).find(f"dsvocoder/{VOCODER_CONFIG}"):
            self.folder = Folder(path.parent, top)
        else:
            path = _shared(acoustic.vocoder, bank, data)
            self.folder = Folder(path.parent, path.parent)
        config = read_config(VocoderConfig, path)
        if differences := [
            f"{key} is {getattr(config, key)}, not {getattr(acoustic, key)}"
            for key in MelSpec.model_fields
            if key != "mel_base" and getattr(config, key) != getattr(acoustic, key)
        ]:
            raise UserError(
                f"{path}: its mel spectrogram differs from that of {bank} "
                f"({'; '.join(differences)}). Use the vocoder that the voicebank was made for."
            )
        model = self.folder.need(config.model, "model", path)
        self.graph = Graph(model, ("mel", "f0"), device, accelerate=not config.force_on_cpu)
        self._rebase = _LOGARITHMS[acoustic.mel_base] / _LOGARITHMS[config.mel_base]

    def sound(self, mel: Tensor, hertz: Tensor) -> Tensor:
        return self.graph.first(mel=mel * self._rebase, f0=hertz).ravel()


def _shared(name: str | None, bank: Path, data: Path) -> Path:
    ours = data / "dependencies"
    if name is None:
        raise UserError(f"{bank}: has no `vocoder`, and no dsvocoder folder beside it. Add one.")
    if re.search(r"[/\\:]|^\.+$", name):
        raise UserError(f"{bank}: `vocoder` is {name!r}. Give a package's name, and not a path.")
    for folder in (ours, *_openutau_folders(bank)):
        if folder.is_dir() and (found := Folder(folder, folder).find(f"{name}/{VOCODER_CONFIG}")):
            return found
    for package in (*sorted(ours.glob("*.oudep")), *sorted(bank.parent.glob("*.oudep"))):
        if name.casefold() in (package.stem.casefold(), _id_of(package).casefold()):
            folder = archive.unpacked(package, data)
            if found := Folder(folder, folder).find(VOCODER_CONFIG):
                return found
            raise UserError(f"{package}: holds no {VOCODER_CONFIG}. Is it a vocoder?")
    raise UserError(
        f"{bank}: needs the vocoder {name!r}, which is not installed. Download its .oudep file "
        f"(see github.com/openvpi/vocoders) into {ours}, or install it in OpenUtau."
    )


def _openutau_folders(bank: Path) -> Iterator[Path]:
    for folder in bank.absolute().parents:
        if folder.name == "Singers":  # a portable OpenUtau keeps everything beside itself
            yield folder.with_name("Dependencies")
    if sys.platform == "win32":
        home = platformdirs.user_documents_path()
    elif sys.platform == "darwin":
        home = Path.home() / "Library"
    else:
        home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    yield home / "OpenUtau" / "Dependencies"


def _id_of(package: Path) -> str:
    """Empty if it cannot be read: a broken package of something else is no matter here."""
    with (
        contextlib.suppress(UserError, KeyError),
        archive.opened(package) as files,
        files.open("oudep.yaml") as file,
    ):
        fields = parse_config(_Package, file.read(100_000).decode("utf-8-sig"), package)
        return fields.id or fields.name or ""
    return ""
