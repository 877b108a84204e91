import pytest

from greenroom import UserError
from greenroom.core.config import validated
from greenroom_mic import checks
from greenroom_mic.settings import HotkeySettings, MicSettings


@pytest.mark.parametrize(
    ("model", "table", "message"),
    [
        (MicSettings, {"talk_key": "ctl+k"}, "no key called 'ctl'. Did you mean 'ctrl'"),
        (HotkeySettings, {"kill": "ctrl+k", "skip": "shift+ctrl+k"}, "skip, which would kill"),
        (HotkeySettings, {"kill": ""}, "no key called ''"),
        (MicSettings, {"base_url": "http://127.0.0.1:1/v1"}, "name of the server's model"),
        (MicSettings, {"api_key_env": "PATH"}, "no base_url"),
        (MicSettings, {"folder": "nowhere"}, "model.bin and tokenizer.json"),
        (MicSettings, {"language": "English"}, "a code such as"),
    ],
)
def test_a_mistake_is_named(model, table, message, tmp_path):
    with pytest.raises(UserError, match=message):
        validated(model, table, tmp_path / "greenroom.toml")


def test_a_talk_key_starts_it_muted_unless_told_otherwise():
    tables = [{}, {"talk_key": "F9"}, {"talk_key": "f9", "muted": False}, {"muted": True}]
    assert [MicSettings(**table).starts_muted for table in tables] == [False, True, False, True]


async def test_the_doctor_finds_a_folder_beside_the_config_and_downloads_nothing(tmp_path):
    (tmp_path / "ears").mkdir()
    for name in ("model.bin", "tokenizer.json"):
        (tmp_path / "ears" / name).touch()
    settings = validated(MicSettings, {"folder": "ears"}, tmp_path / "greenroom.toml")
    assert await checks.transcription(settings, tmp_path) == "ears is ready"
    found = await checks.transcription(MicSettings(language="de"), tmp_path)
    assert found.startswith("openai/whisper-small will be downloaded")
