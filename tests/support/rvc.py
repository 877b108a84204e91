"""RVC's files as torch and faiss lay them out, with no weights in them; and the real engine."""

import io
import os
import pickle
import struct
import subprocess
import sys
import tempfile
import types
import zipfile
from collections import OrderedDict
from pathlib import Path
from unittest import mock

import numpy as np

from greenroom_karaoke.rvc.environment import Environment

RATE = 48_000


def tone(frames):
    return 0.1 * np.sin(np.arange(frames, dtype=np.float32) * (2 * np.pi * 220 / RATE))


def hertz(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def _rebuild_tensor_v2(*_):
    raise NotImplementedError("only its name is saved")


class HalfStorage:
    pass


_rebuild_tensor_v2.__module__, HalfStorage.__module__ = "torch._utils", "torch"
_TORCH = {
    "torch": types.SimpleNamespace(HalfStorage=HalfStorage),
    "torch._utils": types.SimpleNamespace(_rebuild_tensor_v2=_rebuild_tensor_v2),
}


class Tensor:
    def __init__(self, *shape):
        self.shape = shape

    def __reduce__(self):
        return _rebuild_tensor_v2, (HalfStorage(), 0, self.shape, (1,), False, OrderedDict())


class _Pickler(pickle.Pickler):
    def persistent_id(self, thing):
        return ("storage", HalfStorage, "0", "cpu", 1) if isinstance(thing, HalfStorage) else None


def save_pth(path, saved):
    with mock.patch.dict(sys.modules, _TORCH):
        _Pickler(data := io.BytesIO(), 2).dump(saved)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("voice/data.pkl", data.getvalue())
        archive.writestr("voice/data/0", b"\0\0")
    return path


def make_model(path, width=768, layers=("flow.a", "dec.b", "emb_g.weight"), **fields):
    weight = OrderedDict({name: Tensor(1) for name in layers})
    weight["enc_p.emb_phone.weight"] = Tensor(192, width)
    saved = {"weight": weight, "config": [0] * 17 + [40_000], "f0": 1, "version": "v2"}
    return save_pth(path, OrderedDict(saved | fields))


def two_faced(path, shown, hidden):
    """A zip with two directories: Python's reader finds one pickle, and torch's the other."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in {"data.pkl": shown, "version": b"3", "data.xxx": hidden}.items():
            archive.writestr(f"voice/{name}", content)
    body, first, version, last = path.read_bytes()[:-22].split(entry := b"PK\1\2")
    theirs = entry + last.replace(b".xxx", b".pkl") + entry + version
    shift = len(theirs) + 22  # Python takes this from each offset, and torch does not
    ours = b""
    for each in (first, version):
        offset = int.from_bytes(each[38:42], "little") + shift
        ours += entry + each[:38] + offset.to_bytes(4, "little") + each[42:]
    end = struct.pack("<4H2IH", 0, 0, 2, 2, len(ours), len(body) + shift, len(theirs))
    path.write_bytes(body + ours + b"PK\5\6" + end + theirs)


def make_index(path, width=768, vectors=10):
    path.write_bytes(struct.pack("<4siq", b"IwFl", width, vectors) + bytes(4 * width * vectors))
    return path


def real_engine():
    """A data folder with rvc-next installed, and random voices in random/{v1,v2,spoken}.

    It takes minutes and gigabytes, so it is kept: in GREENROOM_RVC_DATA, or the temporary folder.
    """
    default = Path(tempfile.gettempdir(), "greenroom-rvc")
    data = Path(os.environ.get("GREENROOM_RVC_DATA", default))
    environment = Environment(data)
    environment.install()
    done, script = data / "random" / "done", Path(__file__).with_name("rvc_weights.py")
    if not done.exists() or done.read_bytes() != script.read_bytes():
        subprocess.run(
            [environment.interpreter, "-P", script, environment.assets, done.parent], check=True
        )
        done.write_bytes(script.read_bytes())
    return data
