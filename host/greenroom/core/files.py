"""Reading files as people save them, and writing so that a crash leaves no half file."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import platformdirs

from greenroom.core.errors import UserError

MAX_TEXT_BYTES = 2_000_000


def bundled(folder: str) -> Path:
    """A folder of content that is installed with Greenroom, such as "overlays"."""
    return Path(str(files("greenroom_content") / folder))


def data_folder(chosen: Path | None = None) -> Path:
    """Where the user's own things are kept."""
    folder = chosen or platformdirs.user_data_path("greenroom", appauthor=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"{folder}: {error.strerror}. Choose another folder with --data.") from None
    return folder


def read_text(path: Path) -> str:
    """The text of a file saved as UTF-8 or UTF-16, with or without a BOM."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    except ValueError as error:
        raise UserError(f"{str(path)!r} is no path ({error}). Retype it.") from None
    if len(data) > MAX_TEXT_BYTES:
        raise UserError(f"{path}: larger than {MAX_TEXT_BYTES:,} bytes. Is it the right file?")
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        # Guessing a code page could silently turn a blocklist into other words.
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}: line {line} is in an old encoding. Save it as UTF-8.") from None


def save_private(path: Path, text: str) -> None:
    """Write a token or a key, for its owner alone to read."""
    with atomically(path) as scratch:
        scratch.unlink(missing_ok=True)
        scratch.touch(0o600)
        scratch.write_text(text, encoding="utf-8")


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Yields a scratch path, which replaces `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f"{path.name}.part")
    try:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
