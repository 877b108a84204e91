"""Notes as JSON or CSV, for the operator. A long export is made in parts, from first to last."""

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from greenroom.memory.merges import Merge
from greenroom.memory.notes import Note

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_JSON = json.JSONEncoder(ensure_ascii=False)


def entry(note: Note) -> dict[str, Any]:
    created = datetime.fromtimestamp(note.created, UTC).isoformat(timespec="seconds")
    return vars(note) | {"created": created}


def merge(proposal: Merge) -> dict[str, Any]:
    return {"id": proposal.id, "older": entry(proposal.older), "newer": entry(proposal.newer)}


def as_json(notes: Iterable[Note], first: bool = True, last: bool = True) -> bytes:
    rows = "".join(f",\n{_JSON.encode(entry(note))}" for note in notes)
    return ((f"[{rows[1:]}" if first else rows) + ("\n]\n" if last else "")).encode()


def as_csv(notes: Iterable[Note], first: bool = True, last: bool = True) -> bytes:
    """With the byte-order mark that Excel needs."""
    table = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL)
    if first:
        table.writerow(field.name for field in fields(Note))
    table.writerows(map(_inert, entry(note).values()) for note in notes)
    return text.getvalue().encode("utf-8-sig" if first else "utf-8")


def _inert(value: object) -> object:
    """A viewer wrote it, and a spreadsheet would run it as a formula."""
    formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if formula else value


FORMATS = {"json": as_json, "csv": as_csv}
