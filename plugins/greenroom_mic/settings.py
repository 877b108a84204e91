"""The [plugins.mic] and [plugins.hotkey] tables. docs/microphone.md describes each setting."""

import sys
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from greenroom import ServiceSettings, Settings, require_extra
from greenroom_mic.keys.chords import checked_chord, keys_of

DEFAULT_MODEL = "openai/whisper-base.en"
DEFAULT_MULTILINGUAL_MODEL = "openai/whisper-small"

Chord = Annotated[str, AfterValidator(checked_chord)]


class MicSettings(ServiceSettings):
    name: str = Field("Streamer", min_length=1, max_length=40)
    device: str | None = Field(None, min_length=1)
    talk_key: Chord | None = None
    muted: bool | None = None
    interrupt: Literal["at once", "after the sentence", "never"] = "at once"
    pause: float = Field(0.7, ge=0.2, le=5)
    quietest: float = Field(-50, ge=-90, le=0)
    language: str = "en"
    model: str | None = Field(None, min_length=1)
    folder: Path | None = None
    threads: int = Field(2, gt=0, le=256)
    timeout: float = Field(15, gt=0, le=120)

    @property
    def starts_muted(self) -> bool:
        return bool(self.talk_key) if self.muted is None else self.muted

    @property
    def model_name(self) -> str:
        default = DEFAULT_MODEL if self.language == "en" else DEFAULT_MULTILINGUAL_MODEL
        return self.model or default

    @field_validator("language")
    @classmethod
    def _is_a_code(cls, language: str) -> str:
        if not (language.isalpha() and len(language) in {2, 3}):
            raise ValueError('should be a code such as "en", "de" or "ja"')
        return language.lower()

    @field_validator("folder")
    @classmethod
    def _holds_a_model(cls, folder: Path, info: ValidationInfo) -> Path:
        folder = Path((info.context or {}).get("folder", "")) / folder.expanduser()
        if not all((folder / name).is_file() for name in ("model.bin", "tokenizer.json")):
            raise ValueError(
                "should hold the model.bin and tokenizer.json of a faster-whisper model"
            )
        return folder

    @model_validator(mode="after")
    def _one_transcriber(self) -> Self:
        if self.base_url and not self.model:
            raise ValueError('needs the name of the server\'s model. Add model = "whisper-1"')
        if self.api_key_env and not self.base_url:
            raise ValueError("has an api_key_env, and no base_url to use it with. Add one")
        if self.folder and self.model:
            raise ValueError("has both a folder and a model. Remove one")
        return self


class HotkeySettings(Settings):
    kill: Chord = "ctrl+shift+f12"
    dump: Chord | None = None
    skip: Chord | None = None

    @model_validator(mode="after")
    def _only_kill_kills(self) -> Self:
        for name, chord in (("dump", self.dump), ("skip", self.skip)):
            if chord and keys_of(self.kill) <= keys_of(chord):
                raise ValueError(
                    f"has all of kill's keys in {name}, which would kill too. Change one"
                )
        return self


def require_whisper() -> None:
    require_extra("mic", "faster_whisper")


def require_keys() -> None:
    require_extra("hotkey", "Xlib" if sys.platform == "linux" else "pynput")
