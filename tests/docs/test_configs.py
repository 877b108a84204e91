"""Each config in the manual is read as a show reads it, and then a show is run with it."""

import sys
import tomllib

import pytest

from docs.studio import CONFIGS, KEYS, Studio, chat_until, furnish
from greenroom.core.config import load_config
from greenroom.core.events import Events
from greenroom.stage.plugins import installed_plugins
from greenroom.stage.show import Show
from live_show import free_port, until
from support import manual, minecraft, needs
from support.twitch import CLIENT_ID

SETTINGS = {"kind": "setting", "but": ['*"..."', "*, ... }"]}
SERVER = 'kind = "openai"\nbase_url = "http://example.invalid/v1"\nmodel = "some-model"'
#: What comes before a setting that a sentence gives alone, by how the setting starts.
TABLES = {
    ("edit_lines", "inner_life"): "[floor]",
    ("output", "delay"): "[broadcast]",
    ("enabled",): "[memory]",
    ("avatar",): '[[cast]]\nname = "Wren"',
    ("extra = { reasoning",): f"[brain]\n{SERVER}",
    ("extra",): f'[[cast]]\nname = "Wren"\nvoice = "v"\n[voices.v]\n{SERVER}\nvoice = "coral"',
    ("show",): "[plugins.director]",
    ("rvc",): "[plugins.karaoke.cast.Wren]",
    ("pitch", "steps"): '[plugins.karaoke]\nsinger = "Hana"\n[plugins.karaoke.bank]',
    ("device",): '[plugins.karaoke.rvc]\nmodel = "voices/wren.pth"',
    ("exclusive",): '[plugins.karaoke.rvc]\nserver = "http://example.invalid"\nmodel = "wren"',
    ("login",): "[plugins.minecraft]",
    ("read_ahead", "engine", "voices"): '[plugins.novel]\ntitle = "The Question"',
    ("turn_based",): "[plugins.neuro]",
    ("vote", "improvise"): "[plugins.tabletop]",
    ("post", "redemptions"): '[plugins.twitch]\nchannel = "somebody"',
}
UNHEARD = "No page is playing it. Add the overlay to OBS, or click on the overlay in your browser."
ANOTHER_PARTY = ['device = "coreml"', 'login = "microsoft"']  # Apple's hardware; an account


def whole(example):
    if example.kind == "toml":
        return example.text
    table = next((table for starts, table in TABLES.items() if example.text.startswith(starts)), "")
    assert table, "Add its table to TABLES"
    return f"{table}\n{example.text}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    furnish(made := tmp_path_factory.mktemp("streamer"))
    return made


@pytest.fixture
def check(folder, monkeypatch):
    def check(example):
        (path := folder / "greenroom.toml").write_text(whole(example), encoding="utf-8")
        settings = load_config(path)
        show = Show(settings, installed_plugins(), Events(), folder / "data", config=path)
        assert {*settings.activities, *settings.plugins} <= show.activities.status.keys()

    for name, key in KEYS.items():
        monkeypatch.setenv(name, key)
    return check


@manual.covers(**CONFIGS)
async def test_a_config_passes_a_shows_checks(example, check):
    check(example)


@manual.covers(**SETTINGS)
async def test_a_setting_in_a_sentence_passes_them_too(example, check):
    check(example)


async def answers_chat(example, folder):
    """The studio, after a show with that config has answered a viewer and ended."""
    config = tomllib.loads(whole(example))
    activities = [*config.get("plugins", {})]
    async with Studio(folder) as studio:
        studio.plug_in_sound()
        studio.plug_in_screen()
        if ".pth" in whole(example):
            studio.install_rvc()
        await studio.configure(config)
        if example.text.startswith("post"):
            await studio.log_in_to_twitch(["twitch", "login", "--client-id", CLIENT_ID])
        async with studio.on_air(["run", *activities]) as show:
            await chat_until(show, lambda: "Okay." in [each["text"] for each in show.of("aired")])
            statuses = (await show.state())["activities"]
        assert {statuses[name] for name in activities + config.get("activities", [])} <= {"running"}
    return studio


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers(**CONFIGS)
async def test_a_show_runs_with_a_config_and_answers_chat(example, tmp_path):
    assert (await answers_chat(example, tmp_path)).faults() == []


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers(kind="setting", but=[*SETTINGS["but"], *ANOTHER_PARTY])
async def test_a_show_runs_with_a_setting_and_answers_chat(example, tmp_path):
    studio = await answers_chat(example, tmp_path)
    unheard = [UNHEARD] if '"overlay"' in example.text else []  # no page is open
    assert studio.faults() == unheard
    if extra := tomllib.loads(example.text).get("extra"):
        sent = studio.speech if "voices" in example.page else studio.model
        assert extra.items() <= sent.requests[-1].items()


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers(ANOTHER_PARTY[0], kind="setting")
async def test_coreml_is_asked_for(example, tmp_path):
    async with Studio(tmp_path) as studio:
        studio.install_rvc()
        await studio.configure(tomllib.loads(whole(example)))
        singing = ["sing", "twinkle", "--lines=1", "--vocal-only", "-oout.wav"]
        await studio.run(singing, status=0 if sys.platform == "darwin" else 2)
    assert (tmp_path / "out.wav").exists() or "no device 'coreml'" in studio.stderr


@pytest.mark.slow
@pytest.mark.realtime
@manual.covers(ANOTHER_PARTY[1], kind="setting")
async def test_a_microsoft_login_waits_for_its_server(example, tmp_path):
    """She signs in only once a server answers, so Microsoft is never contacted."""
    needs.program("node")
    async with Studio(tmp_path) as studio:
        (studio.data / "minecraft").symlink_to(minecraft.data() / "minecraft")
        await studio.configure(minecraft=tomllib.loads(example.text) | {"port": free_port()})
        async with studio.on_air(["run", "minecraft"]) as show:
            await until(lambda: "Waiting for the server" in str(show.of("error")), 60)
