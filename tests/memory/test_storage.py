import asyncio
import random
import sqlite3
import subprocess
import sys
import textwrap

import pytest

from greenroom.core.errors import UserError
from greenroom.core.viewer import Viewer
from greenroom.memory import database, notes
from greenroom.memory.database import StorageError, opened

ANN = Viewer("twitch:1", "Ann")

WRITER = """
    import asyncio, itertools, pathlib, sys
    from greenroom.core.events import Events
    from greenroom.core.viewer import Viewer
    from greenroom.memory import Memory
    from greenroom.memory.embedding import by_words

    async def write(memory, name):
        for number in itertools.count():
            text = f"{sys.argv[2]} {name} {number} " + "padding " * (number % 300)
            id = await memory.remember("fact", text, viewer=Viewer.named(name), source="operator")
            print(id, text.strip(), flush=True)

    async def main():
        data = pathlib.Path(sys.argv[1])
        memory = Memory({}, data, data, None, None, Events(), by_words)
        async with memory.running():
            await asyncio.gather(*(write(memory, name) for name in "abc"))

    asyncio.run(main())
"""


@pytest.mark.parametrize("kills", [2, pytest.param(20, marks=pytest.mark.slow)])
def test_a_kill_while_writing_loses_nothing_that_was_acknowledged(tmp_path, kills):
    chance, acknowledged = random.Random(9), {}
    for life in range(kills):
        command = [sys.executable, "-c", textwrap.dedent(WRITER), tmp_path, str(life)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            lines = [writer.stdout.readline() for _ in range(chance.randint(1, 150))]
            writer.kill()
            lines += [line for line in writer.stdout if line.endswith("\n")]
        acknowledged |= dict(line.strip().split(" ", 1) for line in lines)
    with opened(tmp_path / "memory.db") as db:
        assert acknowledged.items() <= {str(n.id): n.text for n in notes.search(db)}.items()
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        db.execute("INSERT INTO words (words, rank) VALUES ('integrity-check', 1)")
        [(vectors, rows)] = db.execute("SELECT (SELECT count(*) FROM vectors), count(*) FROM notes")
        assert vectors == rows >= len(acknowledged) >= kills
    print(f"{len(acknowledged)} writes were acknowledged")


def test_a_migration_is_all_or_nothing_and_a_newer_file_is_refused(tmp_path, monkeypatch):
    path, first = tmp_path / "memory.db", database.MIGRATIONS
    with opened(path) as db, db:
        notes.add(db, notes.Draft("memo", "Keep me"))
    step = "ALTER TABLE notes ADD COLUMN weight REAL;\n"
    monkeypatch.setattr(database, "MIGRATIONS", [*first, f"{step}SELECT nonsense;"])
    with pytest.raises(StorageError), opened(path):
        pass
    monkeypatch.setattr(database, "MIGRATIONS", [*first, step])
    with opened(path) as db:
        assert db.execute("SELECT text, weight FROM notes").fetchall() == [("Keep me", None)]
    monkeypatch.undo()
    before = path.read_bytes()
    with (
        pytest.raises(UserError, match=r"memory\.db: was written by a newer.*Upgrade"),
        opened(path),
    ):
        pass
    assert path.read_bytes() == before


async def test_a_newer_file_stops_the_show_from_starting(studio):
    with opened(studio.data / "memory.db") as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(UserError, match="newer Greenroom"):
        await studio.running().__aenter__()


def garbage(path):
    path.write_bytes(b"not a database " * 999)


def torn(path):
    with opened(path) as db, db:
        notes.add(db, notes.Draft("memo", "Bees"))
    whole = path.read_bytes()
    path.write_bytes(whole[:4096].ljust(len(whole), b"\xff"))


def foreign(path):
    (db := sqlite3.connect(path)).execute("CREATE TABLE recipes (name)")
    db.close()


@pytest.mark.parametrize("damage", [garbage, torn, foreign])
async def test_a_damaged_file_is_reported_once_and_left_as_it_is(studio, damage):
    damage(path := studio.data / "memory.db")
    before = path.read_bytes()
    async with studio.running() as memory:
        for _ in range(3):
            studio.chat(ANN, "I keep bees")
            assert await memory.recall("Wren", "bees", ANN) == []
            await asyncio.sleep(5)
        with pytest.raises(StorageError, match=r"memory\.db.*Move it away"):
            await memory.remember("memo", "Bees")
    assert (len(studio.errors), path.read_bytes()) == (1, before)


async def test_on_a_full_disk_recall_goes_on_and_writing_resumes(studio):
    async with studio.running() as memory:
        await memory.remember("memo", "Feed the bees")
        await memory.clerk.do(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
        with pytest.raises(StorageError, match="Free some disk space"):
            for _ in range(9):
                await memory.remember("memo", "wasps " * 600)
        assert await memory.recall("Wren", "bees", None) == ["Feed the bees"]
        assert "full" in studio.events.health["memory"]
        await memory.clerk.do(lambda db: db.execute("PRAGMA max_page_count = 9999").fetchall())
        await memory.remember("memo", "wasps " * 600)
        assert studio.events.health["memory"] is None


def test_one_viewers_memories_are_found_without_reading_everyones():
    def casefold(text):
        folded.append(text)
        return text.casefold()

    folded = []
    with opened(":memory:") as db:
        for name in ["Ann", "Bob"] * 50:
            notes.add(db, notes.Draft("fact", "Keeps bees", Viewer.named(name)))
        db.create_function("casefold", 1, casefold)
        assert [each.user for each in notes.search(db, user="ANN")] == ["Ann"] * 50
    assert len(folded) <= 4
