"""The songs that wait to be sung, and the limits on asking for one."""

import asyncio
import itertools
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from greenroom import UserError
from greenroom_karaoke.settings import KaraokeSettings

if TYPE_CHECKING:
    from greenroom_karaoke.library import Library

LONGEST_WISH = 80
_ids = itertools.count(1)


@dataclass(frozen=True)
class Request:
    """A song from the library, or with no `path`, one to be written about `title`."""

    title: str
    path: Path | None
    requester: str | None = None
    id: int = field(default_factory=lambda: next(_ids))

    def to_json(self) -> dict[str, object]:
        title = self.title if self.path else f"A song about {self.title}"
        return {"id": self.id, "title": title, "requester": self.requester}


def request_for(wish: str, library: "Library", requester: str | None = None) -> Request:
    wish = " ".join(wish.split())[:LONGEST_WISH]
    about = re.fullmatch(r"(?i)(?:a song )?about (.+)", wish)
    if about and not library.exact(wish):
        return Request(about[1], None, requester)
    if title := library.find(wish):
        return Request(title, library.songs[title], requester)
    if requester:
        raise UserError("we do not know that song")
    raise UserError(
        f"No song is called {wish!r}. Put it in {library.folder}, and start again. "
        "`greenroom songs list` shows what there is."
    )


class SetList:
    """It lasts as long as the show, so that a viewer's request outlives the segment."""

    def __init__(self) -> None:
        self.waiting: list[Request] = []
        self.singing: tuple[Request, asyncio.Task[None]] | None = None
        self.begin(KaraokeSettings())

    def begin(self, settings: KaraokeSettings) -> None:
        self.waiting = [request for request in self.waiting if request.requester]
        self.open = settings.requests
        self._settings = settings
        self._added = asyncio.Event()

    def add(self, request: Request) -> None:
        """The limits are for viewers; the operator has none."""
        if request.requester:
            hers = sum(each.requester == request.requester for each in self.waiting)
            if not self.open:
                raise UserError("requests are closed")
            if len(self.waiting) >= self._settings.longest_queue:
                raise UserError("the queue is full")
            if hers >= self._settings.requests_per_viewer:
                raise UserError("they already have enough songs in the queue")
            if any(each.title == request.title for each in self.waiting):
                raise UserError("it is already in the queue")
        self.waiting.append(request)
        self._added.set()

    def remove(self, id: int) -> None:
        self.waiting = [request for request in self.waiting if request.id != id]
        if self.singing and self.singing[0].id == id:
            self.skip()

    def skip(self) -> None:
        if self.singing:
            self.singing[1].cancel()

    def promote(self, id: int) -> None:
        self.waiting.sort(key=lambda request: request.id != id)

    async def wait(self) -> None:
        while not self.waiting:
            self._added.clear()
            await self._added.wait()
