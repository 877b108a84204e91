"""An `rvc` table of [plugins.karaoke], or a voice's `filter` of the kind "rvc"."""

from typing import Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from greenroom import Settings, WebAddress
from greenroom_karaoke.paths import beside_the_config

SOUND_KEYS = {"pitch", "index_rate", "protect"}


class RvcSettings(Settings):
    server: WebAddress | None = None
    exclusive: bool = False  #: whether only Greenroom loads models on that server
    model: str = Field(min_length=1)  #: a .pth file or its folder; on a server, its name there
    index: str | None = Field(None, min_length=1)
    pitch: int = Field(0, ge=-24, le=24)
    index_rate: float = Field(0.75, ge=0, le=1)
    protect: float = Field(0.33, ge=0, le=0.5)
    device: str = Field("auto", pattern=r"^(auto|cpu|onnx|mps|directml|coreml|(cuda|xpu)(:\d+)?)$")
    threads: int | None = Field(None, ge=1, le=256)

    @field_validator("model", "index")
    @classmethod
    def _local_file(cls, value: str | None, info: ValidationInfo) -> str | None:
        local = value and not info.data.get("server")
        return str(beside_the_config(value, info)) if value and local else value

    @model_validator(mode="after")
    def _only_what_applies(self) -> Self:
        if self.server and (local := self.model_fields_set & {"index", "device", "threads"}):
            raise ValueError(f"has a server, which chooses its own {min(local)}. Remove that key")
        if self.exclusive and not self.server:
            raise ValueError("has `exclusive`, which is for a server. Remove that key")
        return self
