"""What months of streaming leave in the data folder."""

import contextlib
import json
import sqlite3
from datetime import UTC, datetime

from greenroom import bundled
from greenroom.core import journal
from greenroom.core.viewer import Viewer
from greenroom.memory import notes
from greenroom.memory.database import FILE, opened
from greenroom.memory.embedding import SIZE
from greenroom_director.logbook import Logbook, Mark, Sample, Spell
from greenroom_tabletop.adventure import read_adventure
from greenroom_tabletop.store import Entry, begin_campaign
from scale import words

MERGES = 20


def write_memories(data, chance, count, viewers):
    """Half are viewers' facts. The vectors are random, which costs a search what true ones do."""
    with opened(data / FILE) as db, db:
        for number in range(count):
            viewer = Viewer.named(viewers[number // 2 % len(viewers)]) if number % 2 else None
            kind = "fact" if viewer else "experience"
            draft = notes.Draft(kind, words.sentence(chance), viewer, source=notes.CHAT)
            id = notes.add(db, draft, [(f"past:{number}", viewer and viewer.id)])
            row = id, "minilm", chance.randbytes(SIZE)
            db.execute("INSERT INTO vectors (note, embedder, vector) VALUES (?, ?, ?)", row)
        pairs = [(count - 2 * n - 1, count - 2 * n) for n in range(MERGES)]
        db.executemany("INSERT INTO merges (older, newer) VALUES (?, ?)", pairs)


def write_log(data, chance, size, viewers):
    def lines():
        for turn in range(size):
            user, text = chance.choice(viewers), words.sentence(chance)
            common = {"version": 1, "time": "2027-01-01T20:00:00.000+00:00", "run": "past"}
            heard = {"user": user, "text": words.message(chance), "viewer": Viewer.named(user).id}
            said = {"piece": turn, "character": "Wren", "text": text, "spoken": text}
            for kind, fields in {
                "heard": heard,
                "queued": said,
                "aired": said,
                "ended": {},
            }.items():
                yield json.dumps(common | {"type": kind, "turn": turn} | fields) + "\n"

    entries = lines()
    for number in reversed(range(-(-size // journal.FILE_BYTES))):
        with (data / f"{journal.FILE}{f'.{number}' if number else ''}").open("w") as file:
            room = min(size, journal.FILE_BYTES)
            while room > 0:
                room -= file.write(next(entries))


def write_campaigns(data, chance, count, entries):
    adventure = read_adventure(bundled("games") / "adventures" / "lighthouse.yaml")
    log = (
        Entry(id=id, kind="speech", who="Wren", text=words.sentence(chance))
        for id in range(entries)
    )
    rows = [(entry.id, entry.model_dump_json()) for entry in log]
    for number in range(count):
        path = begin_campaign(data, "lighthouse", adventure)
        with contextlib.closing(sqlite3.connect(path)) as db, db:
            last = number == count - 1
            db.executemany("INSERT INTO log VALUES (?, ?)", rows if last else rows[:500])


def write_stream(data, chance, seconds):
    samples, messages, support = [], 0, 0
    for at in range(0, seconds + 1, 10):
        messages, support = messages + chance.randrange(60), support + (chance.random() < 0.05)
        viewers = chance.randint(80, 120)
        samples.append(Sample(at=at, messages=messages, support=support, viewers=viewers))
    segments = ["talk", "karaoke", "tabletop", "heist"]
    spells = [
        Spell(segment=chance.choice(segments), by="autopilot", why="", start=at, end=at + 480)
        for at in range(0, seconds, 480)
    ]
    marks = [Mark(at=at, activity="heist", weight=1) for at in range(0, seconds, 300)]
    began = datetime(2027, 1, 1, tzinfo=UTC)
    log = Logbook(began=began, samples=samples, spells=spells, marks=marks)
    (data / "retrospectives").mkdir()
    (data / "retrospectives" / "2027-01-01-000000.json").write_text(log.model_dump_json())
