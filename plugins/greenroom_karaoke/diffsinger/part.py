"""A folder of a voicebank with a dsconfig.yaml. Each has its own ids, speakers and frame rate."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from greenroom import UserError
from greenroom_karaoke.accelerators import Device
from greenroom_karaoke.diffsinger.config import PartConfig, read_config, read_ids
from greenroom_karaoke.diffsinger.files import Faults, Folder
from greenroom_karaoke.diffsinger.graph import Graph, Tensor

CURVES = ("energy", "breathiness", "voicing", "tension")
_SAMPLED = ("spk_embed", "steps", "speedup")
# fmt: off
#: What each kind of graph may take, by the key that names it in a config.
INPUTS = {
    "linguistic": ("tokens", "languages", "word_div", "word_dur", "ph_dur"),
    "dur": ("encoder_out", "x_masks", "ph_midi", "word_div", "word_dur", "spk_embed"),
    "pitch": ("encoder_out", "ph_dur", "note_midi", "note_dur", "note_rest", "note_glide", "pitch",
              "expr", "retake", *_SAMPLED),
    "variance": ("encoder_out", "ph_dur", "pitch", *CURVES, "retake", *_SAMPLED),
    "acoustic": ("tokens", "languages", "durations", "f0", *CURVES, "gender", "velocity", "depth",
                 *_SAMPLED),
}
# fmt: on


def short_name(speaker: str) -> str:
    """Each folder names a speaker after its own model and place, as in `embeds/acoustic.soft`."""
    return re.split(r"[/\\]|(?<!\d)\.|\.(?!\d)", speaker.removesuffix(".emb"))[-1].casefold()


def speaker_like(wanted: str, names: Sequence[str]) -> str | None:
    alike = (name for name in names if short_name(name) == short_name(wanted))
    return wanted if wanted in names else next(alike, None)


class Part:
    def __init__(
        self, path: Path, top: Path, kind: str, device: Device, speaker: str | None
    ) -> None:
        self.path, self.folder = path, Folder(path.parent, top)
        self.config = read_config(PartConfig, path)
        self.graphs: dict[str, Graph] = {}
        self.ids: dict[str, int] = {}
        self.languages: dict[str, int] = {}
        self._embedding: Tensor = np.zeros(0, np.float32)
        faults = Faults()
        for key in [kind] if kind == "acoustic" else ["linguistic", kind]:
            faults.attempt(self._load_graph, key, device, kind != "dur")
        faults.attempt(self._load_phonemes)
        if self.takes("languages"):
            faults.attempt(self._load_languages)
        if self.takes("spk_embed"):
            faults.attempt(self._load_speaker, speaker)
        faults.raise_any()

    def takes(self, name: str) -> bool:
        return any(name in graph.inputs for graph in self.graphs.values())

    def spelt(self, phonemes: Sequence[str]) -> dict[str, list[int]]:
        """The inputs that say which phonemes these are."""
        if unknown := [phoneme for phoneme in phonemes if phoneme not in self.ids]:
            raise UserError(
                f"{self.path}: {self.config.phonemes} has no phoneme {unknown[0]!r}. "
                "Give the word a hint without it, or use a voicebank for this language."
            )
        return {
            "tokens": [self.ids[phoneme] for phoneme in phonemes],
            "languages": [self.languages.get(each.rpartition("/")[0], 0) for each in phonemes],
        }

    def speaker(self, length: int) -> Tensor:
        return np.broadcast_to(self._embedding, (length, len(self._embedding)))

    def _file(self, key: str) -> Path:
        return self.folder.need(getattr(self.config, key), key, self.path)

    def _load_graph(self, key: str, device: Device, accelerate: bool) -> None:
        graph = Graph(self._file(key), INPUTS[key], device, accelerate=accelerate)
        if key == "linguistic" and not {"encoder_out", "x_masks"} <= set(graph.outputs):
            raise UserError(f"{graph.path}: is no linguistic encoder. Correct {self.path}.")
        self.graphs[key] = graph

    def _load_phonemes(self) -> None:
        self.ids = read_ids(path := self._file("phonemes"))
        if "SP" not in self.ids:
            raise UserError(f"{path}: has no SP, for silence. Is it the list of phonemes?")

    def _load_languages(self) -> None:
        self.languages = read_ids(self._file("languages"))

    def _load_speaker(self, wanted: str | None) -> None:
        """As in OpenUtau, a folder that lacks the speaker uses its first."""
        names = self.config.speakers
        name = speaker_like(wanted or "", names) or next(iter(names), None)
        path = self.folder.need(name and f"{name.removesuffix('.emb')}.emb", "speakers", self.path)
        graph = next(graph for graph in self.graphs.values() if "spk_embed" in graph.inputs)
        size = next(reversed(graph.inputs["spk_embed"].shape), None)
        size = size if isinstance(size, int) else self.config.hidden_size
        if path.stat().st_size != 4 * size:
            raise UserError(
                f"{path}: holds {path.stat().st_size // 4} numbers, but {graph.path.name} takes "
                f"{size}. Use the .emb file that was exported with it."
            )
        self._embedding = np.fromfile(path, "<f4")
