"""Reads settings files, and says what is wrong with them in words that name the fix."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from greenroom.core.errors import UserError, suggest
from greenroom.core.files import read_text
from greenroom.core.settings import ShowSettings

M = TypeVar("M", bound=BaseModel)
Location = Sequence[str | int]

DEFAULT_CONFIG = Path("greenroom.toml")

_WINDOWS_PATH_FIX = (
    "A backslash between double quotes starts an escape. "
    r"Put a Windows path in single quotes, as in 'C:\voices\amy.onnx', or use forward slashes."
)
# What a line that TOML rejects may look like, and the likely fix.
_SYNTAX_FIXES = (
    (r'"[^"]*\\', _WINDOWS_PATH_FIX),
    (r"[\xa0\u200b]", "Retype the spaces on that line: one was pasted from a web page."),
    (r"[“”‘’]", 'Replace the curly quotes with straight ones (").'),
    (r"=\s*(True|False|TRUE|FALSE|yes|no|on|off)\b", "Write true or false, in lower case."),
    (r"=\s*\d+,\d", "Write decimals with a point, as in 2.5."),
    (r"=\s*[^\W\d]", 'Put text in quotes, as in kind = "openai".'),
    (r"^\s*\w+\s*:", "Write key = value, with an equals sign."),
    (r"^\s*\[", "Give each [table] once, and each character her own [[cast]]."),
    (r"", "Each line is key = value, and each key is given once."),
)
# TOML accepts "C:\temp\new.onnx", and makes a tab and a line break of it.
_MANGLED_PATH = re.compile(r"(?s)^[A-Za-z]:[\b\t\n\f\r]|[\b\t\n\f\r].*\.(gguf|onnx|svg|ya?ml)$")
_EXPECTED = {
    "tuple_type": 'should be a list, as in ["one", "two"], or [[double brackets]] for a table',
    "model_type": "should be a table, with [brackets] around its name",
    "missing": "is missing. Add it",
}


def load_config(path: Path | None) -> ShowSettings:
    """The named file, else greenroom.toml if there is one, else the defaults."""
    if path is None and not DEFAULT_CONFIG.exists():
        return ShowSettings()
    path = path or DEFAULT_CONFIG
    text = read_text(path)
    try:
        data = tomllib.loads(text)
        strings = list(_strings(data, ()))
    except ValueError as error:  # TOMLDecodeError is one, and so is a number of endless digits
        raise UserError(f"{path}: {error}. {_syntax_fix(text, str(error))}") from None
    except RecursionError:
        raise UserError(
            f"{path}: its brackets or keys are nested too deeply. Flatten them."
        ) from None
    for location, value in strings:
        if _MANGLED_PATH.search(value):
            raise UserError(f"{path}: {_dotted(location)}: {_WINDOWS_PATH_FIX}")
    return validated(ShowSettings, data, path)


def validated(model: type[M], data: object, file: Path, under: Location = ()) -> M:
    """`data` as a `model`, or a UserError with a line for each mistake in `file`."""
    try:
        return model.model_validate(data, context={"folder": file.parent})
    except ValidationError as error:
        mistakes = (
            f"{file}: {_dotted([*under, *each['loc']])} {_explain(model, each)}"
            for each in error.errors()[:10]
        )
        raise UserError("\n".join(mistakes)) from None


def _syntax_fix(text: str, message: str) -> str:
    number = re.search(r"line (\d+)", message)
    line = text.split("\n")[int(number[1]) - 1 if number else -1]
    return next(fix for pattern, fix in _SYNTAX_FIXES if re.search(pattern, line))


def _explain(model: type[BaseModel], error: ErrorDetails) -> str:
    if error["type"] == "extra_forbidden":
        *table, key = error["loc"]
        return f"is not a known key. {suggest(str(key), _model_at(model, table).model_fields)}"
    message = re.sub(r"^(Value error,|Input|String|Tuple) ", "", error["msg"])
    return f"{_EXPECTED.get(error['type'], message)}."


def _model_at(model: type[BaseModel], location: Location) -> type[BaseModel]:
    for key in location:
        if isinstance(key, str) and key in model.model_fields:
            annotation = model.model_fields[key].annotation
            options: tuple[Any, ...] = (annotation, *get_args(annotation))
            model = next((o for o in options if o and hasattr(o, "model_fields")), model)
    return model


def _strings(value: Any, location: Location) -> Iterator[tuple[Location, str]]:
    if isinstance(value, str):
        yield location, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(inner, [*location, key])


def _dotted(location: Location) -> str:
    parts = (f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in location)
    return "".join(parts).lstrip(".") or "the file"
