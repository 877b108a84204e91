"""The real engine on onnxruntime, against itself on PyTorch. No accelerator is here."""

import functools
from pathlib import Path

import numpy as np
import pytest

from greenroom_karaoke.rvc import engine
from greenroom_karaoke.rvc.environment import Environment
from greenroom_karaoke.rvc.model import read_model
from greenroom_karaoke.rvc.settings import RvcSettings
from support.rvc import real_engine

pytestmark = pytest.mark.slow

RIGGED = Path(__file__).parents[1] / "support" / "rvc_rigged_worker.py"
STEP = 1 / (1 << 15)  # the least that 16-bit sound can differ by


@pytest.fixture(autouse=True)
def rigged(monkeypatch):
    monkeypatch.setattr(engine, "_WORKER", RIGGED)


def line(seconds):
    """A glide that breaks into a hiss twice a second."""
    time = np.arange(round(seconds * 16_000)) / 16_000
    hiss = np.random.default_rng(0).normal(0, 0.05, len(time))
    return np.where(time % 0.5 < 0.4, 0.2 * np.sin(2 * np.pi * (200 + 20 * time) * time), hiss)


def converted(voice, lengths, device):
    data = real_engine()
    model = read_model(data / "random" / voice)
    settings = RvcSettings(model=str(model.path), device=device, threads=1)
    with engine.local_engine(model, settings, data, False) as convert:
        return [convert(line(seconds))[0] for seconds in lengths]


on_torch = functools.cache(functools.partial(converted, device="cpu"))


def assert_as_on_torch(voice, lengths, device):
    for found, right in zip(
        converted(voice, lengths, device), on_torch(voice, lengths), strict=True
    ):
        assert found.shape == right.shape
        assert right.std() > 50 * STEP
        assert np.abs(found - right).max() <= STEP


@pytest.mark.parametrize(
    ("voice", "lengths"), [("v2", (0.06, 0.3, 1.04, 4.37)), ("v1", (1.2,)), ("spoken", (1.2,))]
)
def test_the_graphs_sound_as_pytorch_does(voice, lengths, capsys):
    assert_as_on_torch(voice, lengths, "onnx")
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("provider", "name"),
    [("DmlExecutionProvider", "DirectML"), ("CoreMLExecutionProvider", "CoreML")],
)
def test_an_accelerator_is_taken_where_present(provider, name, monkeypatch, capsys):
    monkeypatch.setenv("RVC_CARD", provider)
    assert engine.best_device(real_engine()) == f"{name}, through onnxruntime"
    assert_as_on_torch("v1", (1.2,), "auto")
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("libraries", "its driver or libraries did not load"),
        ("arithmetic", "its result is not PyTorch's"),
        ("memory", "out of memory"),
    ],
)
def test_a_failing_accelerator_gives_way_and_says_why_once(fault, reason, monkeypatch, capsys):
    monkeypatch.setenv("RVC_CARD", f"DmlExecutionProvider {fault}")
    assert_as_on_torch("v2", (0.3, 0.3), "directml")
    [warning] = capsys.readouterr().err.splitlines()
    assert warning.startswith("RVC left DirectML")
    assert f"for PyTorch on the CPU: ContentVec, decoder ({reason})" in warning


def test_a_graph_is_exported_once_whatever_a_stopped_export_left():
    folder = Environment(real_engine()).graphs
    folder.mkdir(exist_ok=True)
    for path in folder.glob("decoder-*"):
        path.unlink()
    (folder / "export.part").write_bytes(b"half a graph")
    written = []
    for _ in range(2):
        converted("v2", (), "onnx")
        written.append({path: path.stat().st_mtime_ns for path in folder.glob("decoder-*")})
    assert len(written[0]) == 1
    assert written[0] == written[1]
    assert not (folder / "export.part").exists()
