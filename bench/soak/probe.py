"""The soak's plugin. It watches from inside the host, and plants the faults that have no route."""

import asyncio
import contextlib
import gc
import logging
from unittest.mock import patch

from greenroom import Activity, events, hookimpl
from soak.stopwatch import Stopwatch
from soak.watch import PLANTED, Watch

STAGE_CALLS = ("direct", "say", "narrate", "show", "choose", "gauge")


def _fail(*_, **__):
    raise RuntimeError(PLANTED)


async def probe(stage):
    def crash(_):
        """The segment's next call on its stage raises, wherever in the plugin that is."""

        def once(*_, **__):
            for call in STAGE_CALLS:
                delattr(victim, call)
            _fail()

        if (run := show.activities._runs.get(show.activities.segment)) and (victim := run.stage):
            for call in STAGE_CALLS:
                setattr(victim, call, once)

    def lose_voices(body):
        hoarse.close()
        for voice in set(show.voices.values()) if body["lost"] else ():
            hoarse.enter_context(patch.object(voice._local, "speak", _fail))

    show, hoarse = stage._show, contextlib.ExitStack()
    watch = Watch(show.timeline)
    stage.on(events.Event, watch.on_event)
    stage.panel(
        dict,
        crash=crash,
        voices=lose_voices,
        skip=lambda _: stage.broadcast.skip(),
        census=lambda _: {"tasks": len(asyncio.all_tasks()), "objects": len(gc.get_objects())},
        report=lambda _: watch.found,
    )
    logging.getLogger().addHandler(watch)
    try:
        with hoarse, stage.broadcast.listening(watch.on_block):
            await asyncio.Future()
    finally:
        logging.getLogger().removeHandler(watch)


async def stopwatch(stage):
    def report(_):
        lag = {name: watch.percentile(share) for name, share in [("p99", 0.99), ("worst", 1)]}
        return lag | {"stalls": watch.stalls}

    watch = Stopwatch()
    stage.panel(dict, report=report)
    await watch.run()


@hookimpl
def register_activities():
    return [Activity(each.__name__, each, segment=False) for each in (probe, stopwatch)]
