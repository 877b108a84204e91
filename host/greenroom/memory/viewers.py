"""Who has been here, how often, and what they have given."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from greenroom.core.errors import UserError
from greenroom.core.viewer import Viewer
from greenroom.memory.database import Db

ABSENCE = 4 * 3600  # seconds; a message after this long begins another visit
LARGEST_AMOUNT = 10**9
#: SQL for a row of viewers whose name or id is the `key` that is given.
IS_CALLED = "? IN (casefold(name), casefold(id))"

#: How each kind of support is told: once, and more often.
_SUPPORT = {
    "subscription": ("subscribed", "subscribed {} times"),
    "gift": ("gifted a subscription", "gifted {} subscriptions"),
    "bits": ("cheered a bit", "cheered {} bits"),
    "donation": ("donated", "donated {} times"),
    "raid": ("raided us", "raided us {} times"),
}


@dataclass(slots=True)
class Sighting:
    """What a viewer has done since the file was last written."""

    viewer: Viewer
    at: float = field(default_factory=time.time)
    support: dict[str, int] = field(default_factory=dict)

    def count(self, standing: str, amount: int) -> None:
        if standing in _SUPPORT:
            worth = min(max(amount, 1), LARGEST_AMOUNT) if standing in {"gift", "bits"} else 1
            self.support[standing] = self.support.get(standing, 0) + worth


def key(name: str) -> str:
    return " ".join(name.casefold().split())


def enrol(db: Db, viewer: Viewer) -> str:
    db.execute(
        "INSERT OR IGNORE INTO viewers (id, name, first_seen) VALUES (?, ?, ?)",
        (viewer.id, viewer.name, time.time()),
    )
    return viewer.id


def record(db: Db, sightings: Iterable[Sighting]) -> None:
    for each in sightings:
        db.execute(
            "INSERT INTO viewers VALUES (:id, :name, :now, :now, 1) ON CONFLICT (id) DO UPDATE "
            "SET name = :name, first_seen = min(first_seen, :now), last_seen = :now, "
            "visits = visits + (:now - last_seen > :absence)",
            {"id": each.viewer.id, "name": each.viewer.name, "now": each.at, "absence": ABSENCE},
        )
        db.executemany(
            "INSERT INTO support VALUES (?, ?, ?) "
            "ON CONFLICT (viewer, standing) DO UPDATE SET amount = amount + excluded.amount",
            [(each.viewer.id, *given) for given in each.support.items()],
        )


def called(db: Db, user: str) -> list[Viewer]:
    """Everyone whose name or id that is."""
    if not key(user):
        raise UserError("Name the viewer.")
    rows = db.execute(f"SELECT id, name FROM viewers WHERE {IS_CALLED}", (key(user),))
    return [Viewer(*row) for row in rows]


def introduce(db: Db, sighting: Sighting) -> str | None:
    """A sentence about who she is to us, unless she is a stranger."""
    id = sighting.viewer.id
    [(visits,)] = db.execute(
        "SELECT total(visits + (? - last_seen > ?)) FROM viewers WHERE id = ?",
        (time.time(), ABSENCE, id),
    )
    given = dict(db.execute("SELECT standing, amount FROM support WHERE viewer = ?", (id,)))
    deeds = [f"come to {visits:.0f} streams"] if visits > 1 else []
    for standing, (once, often) in _SUPPORT.items():
        if amount := given.get(standing, 0) + sighting.support.get(standing, 0):
            deeds.append(once if amount == 1 else often.format(amount))
    if not deeds:
        return None
    *others, last = deeds
    return f"This viewer has {', '.join(others)}{' and ' if others else ''}{last}."
