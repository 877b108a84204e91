"""Loads a whole voicebank, or says everything that is wrong with it."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from greenroom import UserError, suggest
from greenroom_karaoke.accelerators import Device
from greenroom_karaoke.diffsinger import archive
from greenroom_karaoke.diffsinger.character import licence_in, read_character
from greenroom_karaoke.diffsinger.config import PartConfig, read_config
from greenroom_karaoke.diffsinger.dictionary import Dictionaries
from greenroom_karaoke.diffsinger.files import CONFIG, Faults, Folder, configs_in, zips_in
from greenroom_karaoke.diffsinger.part import CURVES, Part, short_name, speaker_like
from greenroom_karaoke.diffsinger.settings import BankSettings
from greenroom_karaoke.diffsinger.vocoder import Vocoder

_SOUNDING = (".onnx", ".yaml", ".json", ".txt", ".emb")


class Bank:
    def __init__(self, path: Path, data: Path, settings: BankSettings) -> None:
        root, top = _locate(path, data)
        self.folder, self.settings = Folder(root.parent, top), settings
        self.config = read_config(PartConfig, root)
        self.character = read_character(self.folder)
        self.device = Device(settings.device, settings.threads)
        faults = Faults()
        self.speaker = faults.attempt(self._choose_speaker, root)
        acoustic = faults.attempt(Part, root, top, "acoustic", self.device, self.speaker)
        vocoder = faults.attempt(Vocoder, root, top, self.config, data, self.device)
        self.dur = faults.attempt(self._part, "dur")
        self.pitch = faults.attempt(self._part, "pitch") if settings.pitch == "bank" else None
        self.curves = [curve for curve in CURVES if acoustic and acoustic.takes(curve)]
        self.variance = faults.attempt(self._variance, root) if self.curves else None
        self.dictionaries = Dictionaries(self.folder)
        faults.attempt(self.dictionaries.of, "en")
        faults.raise_any()
        assert acoustic and vocoder
        self.acoustic, self.vocoder = acoustic, vocoder
        self.licence = licence_in(self.folder)
        terms = licence_in(vocoder.folder)
        self.vocoder_licence = terms if terms != self.licence else None
        self.fingerprint = self.present_fingerprint()

    def present_fingerprint(self) -> str:
        """Changes with any file or setting that bears on the sound."""
        tops = {self.folder.top, self.vocoder.folder.top}
        files = (file for top in tops for file in top.rglob("*") if file.is_file())
        stats = [(file.name, file.stat()) for file in files if file.suffix.lower() in _SOUNDING]
        content = sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)
        manner = self.settings.model_dump(exclude={"device", "threads"})
        return hashlib.sha256(repr([content, manner]).encode()).hexdigest()[:16]

    def _choose_speaker(self, root: Path) -> str | None:
        """OpenUtau starts with the colour that sorts first. A shared model lists others too."""
        names, wanted, colours = self.config.speakers, self.settings.speaker, self.character.colours
        if wanted is None:
            usual = colours[min(colours)] if colours else ""
            return speaker_like(usual, names) or next(iter(names), None)
        if not names:
            raise UserError(f"{root}: has only one voice. Remove the setting `speaker`.")
        if found := speaker_like(colours.get(wanted.casefold(), wanted), names):
            return found
        known = [*map(short_name, names), *filter(None, colours)]
        raise UserError(f"{root}: has no speaker {wanted!r}. {suggest(wanted, known)}")

    def _part(self, kind: str) -> Part | None:
        """Early voicebanks name these models in the root config."""
        in_root = getattr(self.config, kind) and self.config.linguistic
        path = self.folder.find(f"ds{kind}/{CONFIG}") or (in_root and self.folder.find(CONFIG))
        return Part(path, self.folder.top, kind, self.device, self.speaker) if path else None

    def _variance(self, root: Path) -> Part:
        part = self._part("variance")
        given = part.graphs["variance"].outputs if part else []
        lacking = [curve for curve in self.curves if f"{curve}_pred" not in given]
        if lacking or not part:
            raise UserError(
                f"{root}: its acoustic model needs {' and '.join(lacking)}, which no model in a "
                "dsvariance folder predicts. Download the voicebank again."
            )
        return part


_in_use: WeakValueDictionary[tuple[Path, Path, BankSettings], Bank] = WeakValueDictionary()


def shared_bank(path: Path, data: Path, settings: BankSettings) -> Bank:
    """A bank takes about a gigabyte, so characters who sing with the same one share it."""
    key = (_locate(path, data)[0], data, settings)
    bank = _in_use.get(key)
    if bank is None or bank.fingerprint != bank.present_fingerprint():
        bank = _in_use[key] = Bank(path, data, settings)
    return bank


def _locate(path: Path, data: Path) -> tuple[Path, Path]:
    """The root config, and the folder that the bank's files must stay inside."""
    if not path.exists():
        raise UserError(f"{path}: does not exist. Name a voicebank's folder or zip.")
    if path.name == CONFIG:
        path = path.parent
    top = (path if path.is_dir() else archive.unpacked(path, data)).resolve()
    if not configs_in(top) and (zips := zips_in(top)):
        top = archive.unpacked(_only(zips, path), data).resolve()
    parts = ("dsdur", "dspitch", "dsvariance")
    roots = [each for each in configs_in(top) if each.parent.name.lower() not in parts]
    if not roots:
        raise UserError(
            f"{path}: holds no {CONFIG} for an acoustic model. Name a whole DiffSinger voicebank; "
            "classic UTAU and ENUNU voices are of another kind."
        )
    return _only(roots, path), top


def _only(banks: Sequence[Path], named: Path) -> Path:
    if len(banks) > 1:
        names = ", ".join(str(each.parent if each.name == CONFIG else each) for each in banks[:5])
        raise UserError(f"{named}: holds {len(banks)} voicebanks. Name one of {names}.")
    return banks[0]
