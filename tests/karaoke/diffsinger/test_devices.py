"""The choice of an accelerator. None is here, so CPU sessions stand in for one."""

import onnxruntime
import pytest

from greenroom_karaoke.diffsinger import graph
from support.voicebank_sound import line, rises

CUDA = "CUDAExecutionProvider"


@pytest.fixture
def card(monkeypatch):
    """Installs an accelerator with a fault, and returns the graphs that were offered to it."""

    def install(provider=CUDA, fault=None):
        offered, open_onnx = [], graph.open_onnx

        def fail(*_):
            raise RuntimeError("[ONNXRuntimeError] : 1 : FAIL : out of memory")

        def opened(path, threads, accelerator=None):
            session = open_onnx(path, threads)
            if accelerator:
                offered.append((path.parent.name, accelerator[0]))
                if fault == "loading":
                    fail()
                if fault != "libraries":
                    session.get_providers = lambda: [accelerator[0]]
                if fault == "running" and path.stem == "acoustic":
                    session.run = fail
            return session

        monkeypatch.setattr(graph, "open_onnx", opened)
        monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [provider])
        monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: None)
        return offered

    return install


@pytest.mark.parametrize(
    ("provider", "name"),
    [(CUDA, "CUDA"), ("DmlExecutionProvider", "DirectML"), ("CoreMLExecutionProvider", "CoreML")],
)
def test_an_accelerator_takes_all_but_the_duration_model(bank, singer, card, provider, name):
    offered = card(provider)
    assert f"sings on {name}." in singer(bank(), device="auto").notice
    folders = ("bank", "dsvocoder", "dspitch", "dsvariance")
    assert set(offered) == {(folder, provider) for folder in folders}


def test_the_cpu_can_be_asked_for(bank, singer, card):
    offered, path = card(), bank()
    assert "sings on the CPU." in singer(path, device="cpu").notice
    assert "(this onnxruntime has no DirectML)" in singer(path, device="directml").notice
    assert not offered
    with (path / "dsvocoder" / "vocoder.yaml").open("a") as config:
        config.write("force_on_cpu: true")
    singer(path, device="cuda")
    assert offered
    assert ("dsvocoder", CUDA) not in offered


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("loading", "out of memory"), ("running", "out of memory"), ("libraries", "did not load")],
)
def test_a_failing_accelerator_gives_way_and_says_why(bank, singer, card, fault, reason):
    card(fault=fault)
    voice = singer(bank(), device="auto")
    assert rises(voice.sing(line("go on"), None))[0] == pytest.approx(0, abs=0.01)
    assert "CUDA, but on the CPU for acoustic.onnx" in voice.notice
    assert voice.notice.count(reason) == 1


def test_a_missing_driver_is_tried_once(bank, singer, card):
    offered = card(fault="libraries")
    singer(bank(), device="auto").sing(line("go on"), None)
    assert len(offered) == 1
