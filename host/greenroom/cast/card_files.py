"""Gets a Character Card's JSON out of the file that holds it."""

import base64
import io
import json
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from greenroom.core.errors import UserError

SUFFIXES = {".json", ".png", ".apng", ".charx"}
LARGEST_CARD = 50_000_000  # bytes of JSON; some cards carry their pictures in it
MOST_CHUNKS = 200_000

_PNG = b"\x89PNG\r\n\x1a\n"
_RESAVED = "An editor or a chat app may have saved it afresh. Download the original card again."


def read_card(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            if file.read(len(_PNG)) == _PNG:
                data = _from_png(file)
            elif zipfile.is_zipfile(file):
                data = _from_zip(file)
            elif path.suffix.lower() == ".json":
                file.seek(0)
                data = file.read(LARGEST_CARD + 1)
            else:
                raise ValueError(f"it is not a {path.suffix[1:].upper()} file. {_RESAVED}")
        if len(data) > LARGEST_CARD:
            raise ValueError(
                f"the card is larger than {LARGEST_CARD:,} bytes. Is it the right file?"
            )
        card = json.loads(data, strict=False)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path}: the card is in an old encoding. Save it as UTF-8.") from None
    except (json.JSONDecodeError, RecursionError) as error:
        raise UserError(f"{path}: not valid JSON ({error}). Export the card again.") from None
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise UserError(f"{path}: it is damaged or locked ({error}). Export it again.") from None
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None
    if not isinstance(card, dict):
        raise UserError(f"{path}: it holds no character card. Export one character by itself.")
    return card


def _from_zip(file: BinaryIO) -> bytes:
    with zipfile.ZipFile(file) as archive:
        if "card.json" not in archive.namelist():
            raise ValueError("there is no card.json at the top of it. Export the card again.")
        # Only deflate can be unpacked a bounded piece at a time.
        if archive.getinfo("card.json").compress_type > zipfile.ZIP_DEFLATED:
            raise ValueError("it is packed in a way that cards do not use. Export it again.")
        with archive.open("card.json") as card:
            return card.read(LARGEST_CARD + 1)


def _from_png(file: BinaryIO) -> bytes:
    chunks = {keyword: (kind, body) for kind, keyword, body in _card_chunks(file)}
    if not (found := chunks.get(b"ccv3") or chunks.get(b"chara")):
        raise ValueError(f"this picture has no character in it. {_RESAVED}")
    kind, text = found
    compressed = kind == b"zTXt" or (kind == b"iTXt" and text[:1] == b"\1")
    if kind == b"zTXt":
        text = text[1:]
    elif kind == b"iTXt":
        text = text[2:].split(b"\0", 2)[-1]  # after the language and the translated keyword
    if compressed:
        text = zlib.decompressobj().decompress(text, 2 * LARGEST_CARD)
    try:
        return text if text.lstrip().startswith(b"{") else base64.b64decode(text + b"==")
    except ValueError:
        raise ValueError(f"the card in it is cut short. {_RESAVED}") from None


def _card_chunks(file: BinaryIO) -> Iterator[tuple[bytes, bytes, bytes]]:
    for _ in range(MOST_CHUNKS):
        if len(header := file.read(8)) < 8:
            return
        length, kind = struct.unpack(">I4s", header)
        body = file.read(min(length, 2 * LARGEST_CARD)) if kind.endswith((b"EXt", b"TXt")) else b""
        keyword, text = body.partition(b"\0")[::2]
        if keyword.lower() in {b"chara", b"ccv3"}:
            yield kind, keyword.lower(), text
        file.seek(length - len(body) + 4, io.SEEK_CUR)
