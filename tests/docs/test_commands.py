"""The commands that end by themselves, typed as the manual has them."""

import json
import re
import shutil

import pytest
import soundfile

from docs import surface
from docs.studio import DEVICES, Studio, block
from greenroom.core.config import load_config
from greenroom.testing import rehearsal
from greenroom_karaoke.formats import read_song
from support import manual, needs, renpy
from support.twitch import CLIENT_ID

pytestmark = pytest.mark.realtime

WORDS = ["Good morning, chat!", "I read your notes."]
NAMES = [f"greenroom {name}" for name in ("cast", "neuro", "roll", "sing", "twitch")]


def sketched(example, record):
    return set(record) in manual.shapes(example.page)


@manual.covers(*NAMES)
def test_a_command_that_is_only_named_exists(example):
    assert tuple(example.arguments()) in surface.commands()


@manual.covers("greenroom roll *")
async def test_roll(example, tmp_path):
    async with Studio(tmp_path) as studio:
        lines = (await studio.run(arguments := example.arguments())).splitlines()
    assert len(lines) == (int(arguments[-1]) if "--times" in arguments else 1)
    if "--json" in arguments:
        roll = json.loads(lines[0])
        assert all(f"`{key}`" in manual.text(example.page) for key in roll)
        assert sketched(example, roll["dice"][0])
    elif " = " in example.comment:

        def form(line):
            return re.sub(r"~?\d+~?|success|failure", "_", line)

        assert form(lines[0]) == form(example.comment)


@manual.covers("greenroom init")
async def test_init_takes_the_end_of_its_input_for_enter(example, tmp_path):
    async with Studio(tmp_path) as studio:
        await studio.run(example.arguments())
    assert load_config(tmp_path / "greenroom.toml").brain.kind == "embedded"


@manual.covers("greenroom devices")
async def test_devices(example, tmp_path):
    async with Studio(tmp_path) as studio:
        studio.plug_in_sound()
        assert "output = " in await studio.run(example.arguments())
        listed = json.loads(await studio.run([*example.arguments(), "--json"]))
    assert sketched(example, listed) and {*DEVICES} <= {*listed["outputs"]}


@manual.covers("greenroom moderate")
async def test_moderate(example, tmp_path):
    async with Studio(tmp_path) as studio:
        printed = await studio.run(example.arguments(), "Nice hat!\nVisit example.com\n")
    verdicts = [*map(json.loads, printed.splitlines())]
    assert [each["allowed"] for each in verdicts] == [True, False]
    assert set(verdicts[0]) in manual.shapes("docs/running.md")


@manual.covers("greenroom cast show FILE")
async def test_cast_show(example, tmp_path):
    async with Studio(tmp_path) as studio:
        printed = await studio.run(example.arguments(FILE="mo.yaml"))
    assert "Your parrot is called Tax." in printed and "tokens" in printed + studio.stderr


@manual.covers("greenroom director check *")
async def test_director_check(example, tmp_path):
    async with Studio(tmp_path) as studio:
        printed = await studio.run(example.arguments())
    assert all(each in printed for each in re.findall(r"segment: (\w+)", block("yaml", "director")))


@manual.covers("greenroom tabletop check *")
async def test_tabletop_check(example, tmp_path):
    file = shutil.copy(needs.REPOSITORY / "games/adventures/toll-bridge.yaml", tmp_path)
    async with Studio(tmp_path) as studio:
        assert "bridge" in await studio.run(example.arguments(FILE=file, ADVENTURE="toll-bridge"))


@manual.covers("greenroom songs list")
async def test_songs_list(example, tmp_path):
    async with Studio(tmp_path) as studio:
        listed = (await studio.run(example.arguments())).splitlines()
    assert len(listed) == len([*needs.REPOSITORY.glob("songs/*.song")])


@manual.covers("greenroom songs check SONG")
async def test_songs_check(example, tmp_path):
    async with Studio(tmp_path) as studio:
        song = json.loads(await studio.run([*example.arguments(SONG="morning.song"), "--json"]))
    assert sketched(example, song) and song["lines"] == WORDS


@manual.covers("greenroom songs export *")
async def test_songs_export(example, tmp_path):
    async with Studio(tmp_path) as studio:
        await studio.run(example.arguments(SONG="morning.song", OUT="out"))
    assert "morning" in " ".join(each.text for each in read_song(tmp_path / "out.ustx").phrases)


@manual.covers("greenroom singers check *")
async def test_singers_check(example, tmp_path):
    async with Studio(tmp_path) as studio:
        printed = await studio.run(example.arguments(PATH="Hana"))
    assert ("RVC" if ".pth" in example.text else "soft") in printed


@pytest.mark.slow
@manual.covers("greenroom sing *", but=["* --rvc *"])
async def test_sing(example, tmp_path):
    async with Studio(tmp_path) as studio:
        arguments = example.arguments(SONG="morning.song", OUT="out")
        await studio.run([*arguments, "--notes", "notes.json"])
    notes = json.loads((tmp_path / "notes.json").read_text(encoding="utf-8"))
    sound, rate = soundfile.read(tmp_path / arguments[arguments.index("-o") + 1])
    assert set(notes[0]) in manual.shapes("docs/karaoke.md")
    assert sound[round(notes[0]["start"] * rate) : round(notes[-1]["end"] * rate)].std() > 0.01


@pytest.mark.slow
@manual.covers_together("greenroom rvc setup", "greenroom sing * --rvc *")
async def test_rvc(examples, tmp_path):
    setup, sing = (each.arguments() for each in examples)
    async with Studio(tmp_path) as studio:
        studio.install_rvc()
        assert "RVC is ready" in await studio.run(setup)
        await studio.run([*sing, "--lines=1", "--vocal-only"])
    assert soundfile.read(tmp_path / sing[sing.index("-o") + 1])[0].std() > 0.01


@pytest.mark.slow
@manual.covers("greenroom songs bake*")
async def test_songs_bake(example, tmp_path):
    async with Studio(tmp_path) as studio:
        await studio.configure(karaoke={"set_list": ["twinkle"]})
        assert "real time" in await studio.run(example.arguments(TITLE="daisy"))
    assert any((studio.data / "cache/vocals").iterdir())


@manual.covers("greenroom neuro install-renpy *")
async def test_install_renpy(example, tmp_path):
    *arguments, _ = example.arguments()  # its path is from another system
    game = renpy.copy_game(renpy.THE_QUESTION, tmp_path)
    async with Studio(tmp_path) as studio:
        await studio.run([*arguments, game])
        assert any((game / "game/greenroom_mod").iterdir())
        await studio.run([*arguments, game, "--remove"])
        assert not (game / "game/greenroom_mod").exists()


@manual.covers_together("greenroom twitch login *", "greenroom twitch logout")
async def test_twitch_login_and_logout(examples, tmp_path):
    login, logout = (each.arguments(ID=CLIENT_ID) for each in examples)
    async with Studio(tmp_path) as studio:
        await studio.configure()
        printed = await studio.log_in_to_twitch(login)
        assert "ABCDEFGH" in printed and (studio.data / "twitch-login.json").exists()
        await studio.run(logout)
        assert not studio.twitch.logins.connected
        assert not (studio.data / "twitch-login.json").exists()


@manual.covers_together(
    *(f"greenroom memory {name}*" for name in ("add", "edit", "merges", "decline", "approve")),
    *(f"greenroom memory {name}*" for name in ("list [", "list --", "export", "backup")),
    *(f"greenroom memory {name}*" for name in ("delete", "forget")),
)
async def test_memory(examples, tmp_path):
    add, edit, merges, decline, approve, search, diary, export, backup, delete, forget = examples
    async with Studio(tmp_path) as studio:

        async def run(example, *more, **values):
            return await studio.run([*example.arguments(**values), *more])

        for text in ("I keep bees", "I keep bees!", "I live in Leeds", "I live in Leeds!"):
            await run(add, "--user=Ann", TEXT=text)
        async with rehearsal(data=studio.data) as show:  # merges are proposed during a show
            await show.stage.hear("Bo", "Hello")
        first, second = (each["id"] for each in json.loads(await run(merges, "--json")))
        await run(decline, N=first)
        await run(approve, N=second)
        assert len((await run(search, WORD="I")).splitlines()) == 3
        await run(edit, ID=2, TEXT="I keep wasps")
        assert "wasps" not in await run(diary)
        await run(backup, FILE="copy.db")
        assert b"wasps" in (tmp_path / "copy.db").read_bytes()
        await run(delete, ID=2)
        await run(export, FILE="all.csv")
        assert "Leeds" in (table := (tmp_path / "all.csv").read_text()) and "wasps" not in table
        await run(forget, NAME_OR_ID="Ann")
        assert b"Leeds" not in (studio.data / "memory.db").read_bytes()
