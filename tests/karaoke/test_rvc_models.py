import os
import pickle
import struct
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom import UserError
from greenroom_karaoke.rvc.conversion import check_for_singing
from greenroom_karaoke.rvc.model import read_index, read_model
from greenroom_karaoke.rvc.settings import RvcSettings
from support.rvc import Tensor, make_index, make_model, save_pth, two_faced


class MakesAFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_a_model_is_read_with_the_index_beside_it(tmp_path):
    make_model(tmp_path / "Wren_e200.pth")
    make_index(tmp_path / "trained_IVF1_wren.index", vectors=0)
    added = make_index(tmp_path / "added_IVF1_wren.index")
    model = read_model(tmp_path)
    assert (model.version, model.rate, model.sings, model.index.path) == ("v2", 40_000, True, added)
    assert read_index(tmp_path / "trained_IVF1_wren.index").path == added


def test_among_many_models_an_index_goes_by_its_name(tmp_path):
    ann, anna, bob = (make_model(tmp_path / f"{name}.pth") for name in ("Ann", "Anna", "Bob"))
    hers = make_index(tmp_path / "added_IVF1_Flat_anna_v2.index")
    make_index(tmp_path / "bob.index")
    make_index(tmp_path / "added_bob_v2.index")
    assert (read_model(ann).index, read_model(anna).index.path) == (None, hers)
    with pytest.raises(UserError, match="Set `index` to one"):
        read_model(bob)
    with pytest.raises(UserError, match=r"3 \.pth files"):
        read_model(tmp_path)


@pytest.mark.parametrize(
    ("index", "message"),
    [
        ({"width": 256}, "index of an RVC v1 voice, and voice.pth is v2"),
        ({"width": 512}, "not an RVC index"),
        ({"vectors": 0}, "is empty"),
    ],
)
def test_an_index_that_does_not_fit_is_refused(tmp_path, index, message):
    make_index(tmp_path / "voice.index", **index)
    with pytest.raises(UserError, match=rf"voice\.index: .*{message}"):
        read_model(make_model(tmp_path / "voice.pth"))


def test_a_download_that_stopped_short_is_refused(tmp_path):
    for path, read in (
        (make_model(tmp_path / "voice.pth"), read_model),
        (make_index(tmp_path / "voice.index"), read_index),
    ):
        path.write_bytes(path.read_bytes()[:300])
        with pytest.raises(UserError, match="Download it again"):
            read(path)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"version": "v1"}, "marked v1, but takes 768 features"),
        ({"width": 256}, "marked v2, but takes 256 features"),
        ({"layers": ["flow.a", "emb_g.weight"]}, "lacks some"),
        ({"layers": ["dec.mel_conv.weight"]}, "Applio's own vocoders"),
        ({"embedder_model": "spin"}, "another embedder"),
        ({"config": []}, "not RVC's"),
        ({"weight": None, "model": {"dec.a": Tensor(1)}}, "checkpoint from training"),
        ({"weight": 3}, "not an RVC voice"),
        ({"f0": 0}, "cannot sing"),
    ],
)
def test_a_model_that_cannot_be_used_says_why(tmp_path, fields, message):
    settings = RvcSettings(model=str(make_model(tmp_path / "voice.pth", **fields)))
    with pytest.raises(UserError, match=rf"voice\.pth: .*{message}"):
        check_for_singing(settings, tmp_path)


@pytest.mark.parametrize("where", ["inside", "before the zip", "in a second pickle"])
def test_code_in_a_model_is_named_and_never_run(tmp_path, where):
    code = MakesAFolder(tmp_path / "ran")
    path = make_model(tmp_path / "voice.pth", info=code if where == "inside" else "")
    if where == "before the zip":
        path.write_bytes(pickle.dumps(code) + path.read_bytes())
    elif where == "in a second pickle":
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr("voice/DATA.PKL", pickle.dumps(code))
    with pytest.raises(UserError, match=r"voice\.pth: holds code .*(mkdir|more than one pickle)"):
        read_model(path)
    assert not (tmp_path / "ran").exists()


def as_zip64(data, miscount=0, misplace=0):
    """With the longer end record and its locator, as torch writes them."""
    body, end = data[:-22], data[-22:]
    count, size, start = struct.unpack("<10xHII2x", end)
    counts = [count + miscount] * 2
    record = struct.pack("<4sQ2H2I4Q", b"PK\6\6", 44, 45, 45, 0, 0, *counts, size, start)
    return body + record + struct.pack("<4sIQI", b"PK\6\7", 0, len(body) + misplace, 1) + end


def test_a_zip_may_end_as_torch_or_an_archiver_ends_it(tmp_path):
    plain = (path := make_model(tmp_path / "voice.pth")).read_bytes()
    for data in (as_zip64(plain), plain[:-2] + b"\2\0hi"):
        path.write_bytes(data)
        assert read_model(path).version == "v2"


@pytest.mark.parametrize("trick", ["two directories", "two zips", "count", "locator"])
def test_a_zip_that_torch_would_read_otherwise_is_refused(tmp_path, trick):
    plain = (path := make_model(tmp_path / "voice.pth")).read_bytes()
    with zipfile.ZipFile(path) as archive:
        shown = archive.read("voice/data.pkl")
    two_faced(path, shown, pickle.dumps(MakesAFolder(tmp_path / "ran")))
    crafted = {
        "two directories": path.read_bytes(),
        "two zips": plain + plain,
        "count": as_zip64(plain, miscount=-1),
        "locator": as_zip64(plain, misplace=-56),
    }
    path.write_bytes(crafted[trick])
    # A newer zipfile refuses a false locator by itself.
    message = "shows different contents" + ("|is damaged" if trick == "locator" else "")
    with pytest.raises(UserError, match=message):
        read_model(path)


def test_the_pickle_must_be_the_one_that_torch_opens(tmp_path):
    path = make_model(tmp_path / "voice.pth")
    path.write_bytes(path.read_bytes().replace(b"data.pkl", b"atad.pkl"))
    with pytest.raises(UserError, match="not a PyTorch model"):
        read_model(path)


def test_a_few_bytes_cannot_ask_for_much_memory(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "voice.pth", "w") as archive:
        slot = pickle.LONG_BINPUT + (1 << 24).to_bytes(4, "little")
        archive.writestr("voice/data.pkl", pickle.NONE + slot + pickle.STOP)
    with pytest.raises(UserError, match="damaged"):
        read_model(path)


values = st.recursive(
    st.none() | st.integers() | st.text(max_size=3) | st.builds(Tensor),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.integers(), inner, max_size=2),
    max_leaves=4,
)


@given(st.sampled_from(["weight", "config", "f0", "version", "embedder_model"]), values)
def test_an_odd_value_gives_a_model_or_a_message(tmp_path_factory, key, value):
    folder = tmp_path_factory.getbasetemp() / "odd"
    for path in (make_model(folder / "a.pth", **{key: value}), save_pth(folder / "b.pth", value)):
        try:
            assert read_model(path).version == "v2"
        except UserError as error:
            assert str(error).startswith(str(path))
