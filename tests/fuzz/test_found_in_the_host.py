"""Settings, schemas and voices that once crashed the host, or held it up for seconds."""

import json

import pytest

from fuzz.readers import refusal
from greenroom import UserError, download
from greenroom.speech.piper import PiperVoice
from greenroom.speech.piper_files import REPO, source_of
from greenroom.stage.defaults import PROPOSALS, proposals


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        pytest.param("greenroom.toml", "a = " + "9" * 5000, "digits", id="digits"),
        pytest.param("greenroom.toml", "a." * 2000 + "b = 1", "nested too deeply", id="keys"),
        ("greenroom.toml", r'cast = [{file = "a\u0000.yaml"}]', "is no path"),
        ("game.yaml", r'goal: "\UFFFFFFFF"', "not valid YAML"),
        ("game.yaml", r'goal: "\U00110000"', "not valid YAML"),
    ],
)
def test_it_is_refused(name, text, message, tmp_path):
    assert message in refusal(name, text, tmp_path)


def test_yaml_pasted_from_a_web_page_is_read(tmp_path):
    assert refusal("game.yaml", "goal:\xa0Win\ndeny:\n\xa0\xa0- quit", tmp_path) is None


def test_a_schema_that_nothing_fits_is_soon_given_up():
    two_from_one = {"items": {"enum": ["ace"]}, "minItems": 2, "uniqueItems": True}
    assert len(list(proposals({"anyOf": [{"const": 1}, two_from_one]}))) < PROPOSALS / 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"inference": None}, "not a Piper voice's settings"),
        ({"audio": {"sample_rate": 0}}, "sample_rate"),
        ({"phoneme_id_map": {}}, "phoneme_id_map"),
        ({"phoneme_type": "pinyin"}, "takes pinyin phonemes"),
    ],
)
def test_a_piper_voices_settings_are_checked(change, message, tmp_path, monkeypatch):
    source = source_of("en_US-ljspeech-medium")
    model, config = (
        download(REPO, source),
        json.loads(download(REPO, f"{source}.json").read_bytes()),
    )
    (spoilt := tmp_path / "voice.json").write_text(json.dumps(config | change))
    monkeypatch.setattr("greenroom.speech.piper_files._locate", lambda voice: (model, spoilt))
    with pytest.raises(UserError, match=message):
        PiperVoice("voice")
