"""A plugin that bakes a song, or reads a novel's screen, without a pause, while it is told to.

A real show does each in bursts, and mostly while nobody is waiting for an answer, so this is the
worst case. The work is done where the plugins do it: on the host's bakery thread, and in a worker.
"""

import asyncio
import itertools
from pathlib import Path

from greenroom import Activity, answer_calls, background, bundled, hookimpl


async def chores(stage):
    from greenroom_karaoke.bakery import Bakery
    from greenroom_karaoke.booking import Booking
    from greenroom_karaoke.cache import VocalCache
    from greenroom_karaoke.settings import KaraokeSettings
    from greenroom_karaoke.troupe import Troupe

    wanted = {"bake": asyncio.Event(), "read": asyncio.Event()}
    done = dict.fromkeys(wanted, 0)

    def choose(body):
        for name, event in wanted.items():
            event.set() if name == body["chore"] else event.clear()

    async def repeat(name, step):
        while await wanted[name].wait():
            await step()
            done[name] += 1

    def bake():
        line = next(lines)
        return bakery.run(lambda: line.singer.sing(line.phrase, line.language))

    bakery, name = Bakery(VocalCache(stage.data, 0)), stage.cast[0]
    hire = Troupe(stage.data, [], low_priority=True).vocalist
    singer = await bakery.run(lambda: hire(name, stage.voice(name), KaraokeSettings()))
    song = Booking(bundled("songs") / "daisy-bell.song", (singer,))
    lines = itertools.cycle(await bakery.run(song.entries))
    async with stage.worker(Path(__file__)) as worker:
        stage.panel(lambda: done, choose=choose)
        async with background(repeat("bake", bake)):
            await repeat("read", lambda: worker.call(None, 60))


@hookimpl
def register_activities():
    return [Activity("chores", chores, segment=False)]


def _reading(_):
    from greenroom_novel.sight import Reader
    from novel_styles import styles
    from novel_styles.scenes import still

    reader, frames = Reader(), itertools.cycle([still(styles.renpy, seed)[0] for seed in range(4)])
    return lambda _: reader.read(next(frames)).text


if __name__ == "__main__":
    answer_calls(_reading)
