"""The settings in greenroom.toml. docs/configuration.md describes each."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from greenroom.core.files import bundled

_FILE_TYPES = (".charx", ".gguf", ".json", ".onnx", ".png", ".sf2", ".svg", ".yaml", ".yml")


def _beside_the_file(value: str, info: ValidationInfo) -> str:
    """A value with a file's extension is a path, relative to the file that names it."""
    if not value.lower().endswith(_FILE_TYPES):
        return value
    return _path(value, info)


def _avatar(value: str, info: ValidationInfo) -> str:
    """A bundled avatar's name, or else a file or a folder."""
    path, drawn = _path(value, info), bundled("overlays") / "avatars" / f"{value.lower()}.svg"
    is_name = value.isalnum() and (os.path.isfile(drawn) or not os.path.isdir(path))  # noqa: PTH112, PTH113
    return value if is_name else str(Path(path).absolute())


def _path(value: str, info: ValidationInfo) -> str:
    folder = (info.context or {}).get("folder", Path())
    return str(folder / os.path.expanduser(value))  # noqa: PTH111 (Path's own can raise)


def _web_address(value: str) -> str:
    try:
        HttpUrl(value)
    except ValidationError:
        raise ValueError('should be an address such as "http://127.0.0.1:11434/v1"') from None
    return value


def _variable_name(value: str) -> str:
    # The value is never repeated in a message: it may be the key itself, and terminals get seen.
    if value not in os.environ:
        raise ValueError(
            "should be the name of an environment variable that holds the key, and no variable "
            "of that name is set. Set it, and keep the key itself out of this file"
        )
    return value


NameOrFile = Annotated[str, Field(min_length=1), AfterValidator(_beside_the_file)]
AvatarName = Annotated[str, Field(min_length=1), AfterValidator(_avatar)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
KeyVariable = Annotated[str, AfterValidator(_variable_name)]
LISTENED_ON = object()
#: One to listen on, which `greenroom doctor` tries to bind.
Port = Annotated[int, Field(ge=0, le=65535), LISTENED_ON]
Lowered = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


class Settings(BaseModel):
    """The base of every settings table: a key that it does not know is a mistake."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        str_strip_whitespace=True,
        allow_inf_nan=False,
        defer_build=True,  # every command imports every plugin's settings, and uses few
    )


class ServiceSettings(Settings):
    base_url: WebAddress | None = None
    api_key_env: KeyVariable | None = None

    @property
    def api_key(self) -> str | None:
        return os.environ[self.api_key_env].strip() if self.api_key_env else None


class SocketSettings(Settings):
    """Where another program's WebSocket listens. A subclass gives `port` its default."""

    host: str = "127.0.0.1"
    port: int

    @field_validator("host")
    @classmethod
    def _bare(cls, host: str) -> str:
        if not re.fullmatch(r"[\w.-]+", host):
            raise ValueError('should be a name or an address alone, such as "127.0.0.1"')
        return host

    @property
    def url(self) -> str:
        return f"ws://{self.host}:{self.port}"


class BrainSettings(ServiceSettings):
    kind: Annotated[str, Lowered] = "embedded"
    model: str | None = None
    fallback: "BrainSettings | None" = None
    patience: float = Field(2.0, gt=0, le=120)
    token_budget: int | None = Field(None, gt=0)
    max_tokens: int = Field(800, gt=0)
    prompt_tokens: int | None = Field(None, ge=600)
    temperature: float | None = Field(None, ge=0, le=2)
    starts_in_reasoning: bool = False
    threads: int | None = Field(None, gt=0, le=256)
    extra: dict[str, Any] = Field(default_factory=dict)

    @field_validator("model")
    @classmethod
    def _local_model(cls, model: str | None, info: ValidationInfo) -> str | None:
        # A server's model name can end in .gguf too, and is no path here.
        embedded = info.data.get("kind") == "embedded"
        return _beside_the_file(model, info) if model and embedded else model

    @field_validator("fallback", mode="before")
    @classmethod
    def _named_fallback(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        if value.lower() not in {"none", "embedded"}:
            raise ValueError('should be "none", "embedded" or a table like [brain]')
        return {} if value.lower() == "embedded" else None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind == "embedded" and self.base_url:
            raise ValueError(
                'has a base_url, which the embedded model ignores. Add kind = "openai"'
            )
        if self.kind in {"openai", "anthropic"}:
            if not self.model:
                raise ValueError('needs the name of a model. Add model = "..."')
            if not (self.base_url or self.api_key_env):
                raise ValueError("needs a base_url for your server, or an api_key_env for a key")
        return self

    @property
    def tiny(self) -> bool:
        """One of the SmolLM2s, which can write a line and little else."""
        return self.kind == "embedded" and not (self.model or "").lower().endswith(".gguf")

    def chain(self) -> list["BrainSettings"]:
        return [self, *(self.fallback.chain() if self.fallback else [])]


class VoiceSettings(ServiceSettings):
    kind: Annotated[str, Lowered] = "piper"
    voice: str = Field(min_length=1)
    model: str = Field("tts-1", min_length=1)
    fallback: NameOrFile = "en_US-ljspeech-medium"
    patience: float = Field(3.0, gt=0, le=60)
    extra: dict[str, Any] = Field(default_factory=dict)
    filter: dict[str, Any] | None = None
    whispers: NameOrFile = "effect"
    shouts: NameOrFile = "effect"

    @field_validator("voice")
    @classmethod
    def _local_voice(cls, voice: str, info: ValidationInfo) -> str:
        return _beside_the_file(voice, info) if info.data.get("kind") == "piper" else voice

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for_servers = {"base_url", "api_key_env", "model", "fallback", "extra"}
        if self.kind == "piper" and (idle := sorted(for_servers & self.model_fields_set)):
            raise ValueError(f'has {idle[0]}, which a Piper voice ignores. Add kind = "openai"')
        if self.kind == "openai" and not (self.base_url or self.api_key_env):
            raise ValueError("needs a base_url for your server, or an api_key_env for a key")
        return self

    @property
    def piper(self) -> str:
        """The Piper voice that it is, or falls back on."""
        return self.voice if self.kind == "piper" else self.fallback

    @property
    def deliveries(self) -> dict[str, str | None]:
        """For each tag that is not left to its effect, the second voice, or None for no change."""
        chosen = {"whispers": self.whispers, "shouts": self.shouts}
        return {
            tag: None if voice.lower() == "none" else voice
            for tag, voice in chosen.items()
            if voice.lower() != "effect"
        }


class CastSettings(Settings):
    name: str | None = Field(None, min_length=1, max_length=40)
    file: NameOrFile | None = None
    voice: NameOrFile | None = None
    avatar: AvatarName | None = None
    colour: str | None = None
    personality: str | None = None

    @model_validator(mode="after")
    def _someone(self) -> Self:
        if not (self.name or self.file):
            raise ValueError('needs a name or a file. Add name = "Wren"')
        return self


class FloorSettings(Settings):
    idle_chatter: bool = True
    banter: bool = True
    edit_lines: bool = True
    inner_life: bool = True
    manner: Annotated[Literal["auto", "show", "hangout"], Lowered] = "auto"


class ModeratorSettings(ServiceSettings):
    kind: Annotated[Literal["endpoint", "judge"], Lowered]
    model: str = Field(min_length=1)
    timeout: float = Field(2.5, gt=0, le=30)


class SafetySettings(Settings):
    blocklist: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    level: Annotated[Literal["mild", "strong", "severe"], Lowered] = "strong"
    classifier: bool = True
    moderator: ModeratorSettings | None = None


class BroadcastSettings(Settings):
    delay: float = Field(3.0, ge=0, le=60)
    output: str = Field("speakers", min_length=1)
    monitor: str | None = Field(None, min_length=1)
    driver: Annotated[Literal["miniaudio", "pyaudio"], Lowered] = "miniaudio"

    @field_validator("monitor")
    @classmethod
    def _no_monitor(cls, monitor: str) -> str | None:
        return None if monitor.lower() == "none" else monitor

    @model_validator(mode="after")
    def _private_monitor(self) -> Self:
        if self.monitor and self.monitor.lower() in {self.output.lower(), "overlay"}:
            raise ValueError(
                "has a monitor that the audience would hear. Name a device of its own, from "
                "`greenroom devices`"
            )
        if self.monitor and self.driver == "pyaudio":
            raise ValueError(
                "has a monitor, and PyAudio cannot tell whether two names are one device. "
                "Remove `driver`"
            )
        return self


class WebSettings(Settings):
    host: str = "127.0.0.1"
    port: Port = 8750


class ShowSettings(Settings):
    activities: tuple[str, ...] = ()
    brain: BrainSettings = Field(default_factory=BrainSettings)
    chooser: BrainSettings | None = None
    cast: tuple[CastSettings, ...] = Field((), max_length=3)
    voices: dict[str, VoiceSettings] = Field(default_factory=dict, max_length=20)
    floor: FloorSettings = Field(default_factory=FloorSettings)
    safety: SafetySettings = Field(default_factory=SafetySettings)
    broadcast: BroadcastSettings = Field(default_factory=BroadcastSettings)
    web: WebSettings = Field(default_factory=WebSettings)
    memory: dict[str, Any] = Field(default_factory=dict)
    plugins: dict[str, dict[str, Any]] = Field(default_factory=dict)

    def voice(self, name: str) -> VoiceSettings:
        """The table of that name. Any other name is a Piper voice's."""
        tables = {each.lower(): table for each, table in self.voices.items()}
        return tables.get(name.lower()) or VoiceSettings.model_construct(voice=name)

    def voices_for(self, names: Iterable[str]) -> dict[str, VoiceSettings]:
        """These voices, and the ones that whisper and shout for them."""
        named = {name: self.voice(name) for name in names}
        seconds = [name for each in named.values() for name in each.deliveries.values() if name]
        return named | {name: self.voice(name) for name in seconds}

    def services(self) -> list[ServiceSettings]:
        brains = [*self.brain.chain(), *(self.chooser.chain() if self.chooser else [])]
        return [each for each in [*brains, self.safety.moderator, *self.voices.values()] if each]

    def keys_in_use(self) -> set[str]:
        """Every configured secret, so that the gate can keep it off the air."""
        return {key for service in self.services() if (key := service.api_key)}
