"""Reads what a .pth file holds, without torch and without running anything in it.

Such a file is a zip around a pickle, and a pickle may call any function that it can name. Here it
can name only the few that rebuild tensors, and gets harmless ones in their place.

This is for a clear message. The engine does not rely on it, and loads with `weights_only`.
"""

import io
import mmap
import pickle
import pickletools
import re
import struct
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import Any, NamedTuple

from greenroom import UserError

LARGEST_PICKLE = 4_000_000  # bytes; a voice's has about 60,000, since the weights are not in it
_STORAGE = re.compile(r"torch\.[A-Za-z0-9]+Storage")
# The records that end a zip. Each has its directory's count of entries, size and place.
_END, _END_64 = struct.Struct("<4s6xHII2x"), struct.Struct("<4s28xQQQ")
_LOCATOR = struct.Struct("<4s4xQ4x")  # comes between the two, and gives the place of the longer


class Tensor(NamedTuple):
    shape: tuple[int, ...]


class _CodeError(Exception):
    pass


class _AmbiguousError(Exception):
    pass


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        match f"{module}.{name}":
            case "collections.OrderedDict":
                return OrderedDict
            case "torch._utils._rebuild_tensor_v2":
                return lambda storage, offset, shape, *_: Tensor(tuple(map(int, shape)))
            case "torch._utils._rebuild_parameter":
                return lambda tensor, *_: tensor
            case wanted if _STORAGE.fullmatch(wanted):
                return None
            case wanted:
                raise _CodeError(f"it would call {wanted[:80]!r}")

    def persistent_load(self, pid: object) -> None:
        """The weights stay on disk."""


def read_checkpoint(path: Path) -> object:
    """The saved object, with a `Tensor` for each tensor."""
    try:
        with path.open("rb") as file:
            return _unpickled(_pickle_in(file))
    except _CodeError as error:
        raise UserError(
            f"{path}: holds code as well as weights ({error}), so it is refused. A voice needs "
            "none. Get another copy from its author, and do not open this one in other programs."
        ) from None
    except _AmbiguousError:
        raise UserError(
            f"{path}: shows different contents to different programs, which can hide code, so it "
            "is refused. Get another copy from its author, and do not open this one elsewhere."
        ) from None
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    except Exception:  # a damaged pickle can raise anything
        raise UserError(
            f"{path}: is not a PyTorch model, or is damaged. Download it again, and unzip it if "
            "it came as a zip."
        ) from None


def _unpickled(data: bytes) -> object:
    # The unpickler makes room for the largest number that an object is saved under.
    for opcode, number, _ in pickletools.genops(data):
        if opcode.name.endswith("PUT") and int(number or 0) > len(data):
            raise ValueError
    return _DataOnly(io.BytesIO(data)).load()


def _pickle_in(file: io.BufferedReader) -> bytes:
    # torch goes by the first bytes, and zipfile by the last.
    if (opening := file.read(4)) != b"PK\x03\x04":
        _unpickled(opening + file.read(LARGEST_PICKLE))  # to name any code
        raise ValueError
    with zipfile.ZipFile(file) as archive:
        entries = archive.infolist()
        pickles = [each for each in entries if each.filename.lower().endswith(".pkl")]
        if not _has_one_directory(file, len(entries)):
            raise _AmbiguousError
        if len(pickles) > 1:
            raise _CodeError("it has more than one pickle, as a TorchScript program does")
        [entry] = pickles
        wanted = f"{entries[0].orig_filename.partition('/')[0]}/data.pkl"
        if entry.orig_filename.lower() != wanted.lower() or entry.file_size > LARGEST_PICKLE:
            raise ValueError
        return archive.read(entry)


def _has_one_directory(file: io.BufferedReader, entries: int) -> bool:
    """torch looks where the zip says its directory is, and zipfile just before the end records."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = data.rfind(b"PK\5\6")
        _, count, size, start = _END.unpack_from(data, end)
        mark, place = _LOCATOR.unpack_from(data, end - _LOCATOR.size)
        if mark == b"PK\6\7":
            end -= _LOCATOR.size + _END_64.size
            mark, count, size, start = _END_64.unpack_from(data, end)
            if (mark, place) != (b"PK\6\6", end):
                return False
    return (start + size, count) == (end, entries)
