import asyncio
import errno
import re
import signal
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pytest

from director import MODELS, Channel, stream
from greenroom.testing import run
from greenroom_director.bandit import Evidence
from greenroom_director.director import Director
from greenroom_director.logbook import Logbook, Sample, Spell
from greenroom_director.pulse import Pulse
from greenroom_director.retrospective import render
from greenroom_director.settings import DirectorSettings
from live_show import live_show, until
from scripted_model import ScriptedModel
from support.commands import greenroom
from support.scenes import ZORP

TWO_MINUTES = {"shortest": "100 s", "longest": "100 s", "allow": ["rounds", "silent"]}


def pages(data):
    return sorted((data / "retrospectives").glob("*.html"))


def locked(file):
    """As by a backup program on Windows."""
    read = Path.read_bytes

    def read_bytes(path):
        if path == file:
            raise PermissionError(errno.EACCES, "Permission denied")
        return read(path)

    return read_bytes


def logbook(*rows, segment="talk"):
    samples = [Sample(at=at, messages=m, support=s, viewers=None) for at, m, s in rows]
    spell = Spell(segment=segment, by="operator", why="", start=0, end=rows[-1][0])
    return Logbook(began="2027-01-02T20:00:00Z", samples=samples, spells=[spell])


async def test_a_stream_leaves_counts_and_reasons_but_nobodys_name_or_words(directed, tmp_path):
    async def referee(line):
        return "it contradicts the dice (Quillon missed)"

    async with directed(config=ZORP) as booth:
        stage = booth.show.stage
        await asyncio.sleep(10)
        stage.hear("Quillon", "my ferret is called Biscuit", "donation")
        stage.hear("Vexmoor", "you zorp")
        stage.highlight("Quillon rolled a twenty")
        stage.narrate("A miss.", "Tell it.", check=referee)
        await asyncio.sleep(10)
    page = pages(tmp_path)[0].read_text(encoding="utf-8")
    assert "Blocklist" in page
    assert "It contradicts the dice" in page
    assert "A subscription, gift or donation. Test marked a highlight." in page
    assert "Rehearsal" not in page
    for path in [*(tmp_path / "retrospectives").iterdir(), *(tmp_path / "director").iterdir()]:
        assert not re.search("(?i)quillon|ferret|biscuit|vexmoor|zorp", path.read_text("utf-8"))


async def test_what_one_stream_learns_the_next_one_believes(directed):
    async with directed(**TWO_MINUTES) as booth:
        while len(booth.played) < 2 or booth.now() < booth.segments[1][0] + 100:
            await asyncio.sleep(5)
            if booth.on_stage == "rounds":
                booth.show.stage.audience.messages += 5
    async with directed(**TWO_MINUTES) as booth:
        beliefs = {each["segment"]: each["belief"] for each in booth.state["segments"]}
        assert beliefs["rounds"]["mean"] > 0 > beliefs["silent"]["mean"]


ABSURD = '{"segment": "talk", "against": "qa", "chat": 1e308, "support": 1e308, "viewers": 0}'


@pytest.mark.parametrize(
    "text",
    [
        '{"version": 2, "streams": []}',
        '{"streams": [[{"seg',
        "\0\0",
        f'{{"streams": [[{ABSURD}]]}}',
    ],
)
async def test_evidence_that_cannot_be_read_is_kept_and_the_show_goes_on(directed, tmp_path, text):
    (folder := tmp_path / "director").mkdir()
    (folder / "evidence.json").write_text(text)
    async with directed() as booth:
        await asyncio.sleep(10)
        assert booth.played
        assert "learns afresh" in booth.warnings
    assert (folder / "evidence.unread.json").read_text() == text


async def test_evidence_that_cannot_be_opened_is_never_written_over(directed, tmp_path):
    (folder := tmp_path / "director").mkdir()
    (evidence := folder / "evidence.json").write_text(kept := '{"streams":  []}')
    with mock.patch.object(Path, "read_bytes", autospec=True, side_effect=locked(evidence)):
        async with directed() as booth:
            await asyncio.sleep(10)
            assert booth.played
            assert "evidence.json cannot be opened" in booth.warnings
    assert evidence.read_text() == kept
    assert pages(tmp_path)


async def test_a_folder_that_cannot_be_written_is_reported_once(directed, tmp_path):
    (tmp_path / "retrospectives").touch()
    async with directed() as booth:
        await asyncio.sleep(70)
        assert booth.warnings.count("cannot be saved") == 1
        assert len(booth.played) > 1


async def test_a_crash_leaves_a_page(directed, tmp_path, monkeypatch):
    async with directed():
        await asyncio.sleep(10)
        assert not pages(tmp_path)
        monkeypatch.setattr(Director, "_is_due", lambda self: 1 / 0)
        await asyncio.sleep(1)
        assert pages(tmp_path)


def test_the_best_moments_are_the_burst_of_chat_and_the_support():
    chat = [5] * 40
    chat[10], rows, gifts = 40, [(0, 0, 0)], {30: 4}
    for step, count in enumerate(chat):
        rows.append((30 * (step + 1), rows[-1][1] + count, rows[-1][2] + gifts.get(step, 0)))
    moments = [(each.at, each.reasons) for each in Pulse(logbook(*rows)).best_moments()]
    assert moments == [
        (315, ["Chat ran at 8.0× its pace"]),
        (915, ["4 subscriptions, gifts or donations"]),
    ]


def test_the_page_stands_alone_and_its_charts_are_well_formed():
    _, full = run(stream(Channel(3), Evidence(), MODELS["takes the advice"], DirectorSettings()))
    for log in full, logbook((0, 0, 0)), logbook((0, 0, 0), (9, 0, 0), segment="<script>"):
        page = render(log)
        assert not re.search(r"(?i)<script|src=|href=|url\(|\bnan\b", page)
        timeline, *_ = map(ElementTree.fromstring, re.findall("(?s)<svg.*?</svg>", page))
        assert len(timeline.findall("g/title")) == len(log.spells)


def test_the_command_draws_the_last_stream_or_a_named_one(tmp_path):
    def retrospective(*arguments):
        options = "--no-browser", "--data", tmp_path
        return greenroom(tmp_path, "director", "retrospective", *arguments, *options)

    assert "holds no stream" in retrospective().stderr
    (folder := tmp_path / "retrospectives").mkdir()
    (folder / "2027-01-01-200000.json").write_text("{")
    (folder / "2027-01-02-200000.json").write_text(logbook((0, 0, 0)).model_dump_json())
    assert retrospective().stdout.strip() == str(pages(tmp_path)[0])
    damaged = retrospective("2027-01-01")
    assert (damaged.returncode, "damaged" in damaged.stderr) == (2, True)


@pytest.mark.slow
@pytest.mark.realtime
@pytest.mark.parametrize(("command", "how"), [("rehearse", "SIGINT"), ("run", "SIGKILL")])
async def test_the_real_command_leaves_a_page_however_it_ends(tmp_path, command, how):
    data, tables = tmp_path / "data", {"safety": {"classifier": False}}
    tables["plugins"] = {"director": {"allow": ["talk"]}}
    async with (
        ScriptedModel().running() as model,
        live_show(tmp_path, command, "director", brain=model.settings, **tables) as show,
    ):
        await until(lambda: pages(data) if how == "SIGKILL" else show.of("segment"), 120)
        show.process.send_signal(getattr(signal, how))
        await show.process.wait()
    (page,) = pages(data)
    rehearsed = command == "rehearse"
    assert ("<b>Rehearsal.</b>" in page.read_text(encoding="utf-8")) == rehearsed
    assert page.stem.endswith("-rehearsal") == rehearsed
    assert (data / "director" / "evidence.json").exists() != rehearsed
