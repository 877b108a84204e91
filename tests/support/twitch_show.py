"""A rehearsal that is connected to the loopback Twitch."""

import asyncio
import contextlib

import greenroom_twitch
from greenroom import events
from greenroom.testing import ScriptedBrain, rehearsal
from greenroom_twitch.login import Application, Login, LoginFile
from greenroom_twitch.oauth import SCOPES
from live_show import until
from support.twitch import ACCOUNTS, CHANNEL, CLIENT_ID
from support.twitch_api import Twitch


def log_in(twitch, data, name=CHANNEL):
    application = Application(client_id=CLIENT_ID, auth_url=twitch.auth_url)
    tokens = twitch.logins.issue(name, SCOPES.split())
    login = Login(application=application, user_id=ACCOUNTS[name], name=name, tokens=tokens)
    LoginFile(data).save(login)


class Stream:
    def __init__(self, twitch, show, brain):
        self.twitch, self.show, self.brain = twitch, show, brain
        self.heard = []  # each call of stage.hear: (name, text, standing, amount)
        self.ids = []

    async def chat(self, *lines, then=0.2):
        await self.twitch.chat.send(*lines)
        await asyncio.sleep(then)

    @property
    def answered(self):
        """The messages whose replies reached the audience."""
        aired = {piece.turn for piece in self.show.events(events.Aired)}
        return [each.text for each in self.show.events(events.Heard) if each.turn in aired]

    @property
    def errors(self):
        return [error.message for error in self.show.events(events.Error)]

    @property
    def ups_and_downs(self):
        news = self.show.events(events.Error | events.Recovered)
        return [(each.part, "down" if isinstance(each, events.Error) else "up") for each in news]

    @property
    def panel(self):
        return self.show.show.panels["twitch"]

    async def log_in(self, name=CHANNEL):
        log_in(self.twitch, self.show.stage.data, name)
        await self.logged_in(name)

    async def logged_in(self, name):
        await until(lambda: self.panel.state()["account"] == name)
        await asyncio.sleep(1)

    def take_requests(self):
        """The songs asked for with !sing, less those that are undone."""
        songs = []

        def request(user, song):
            songs.append(song)
            return lambda: songs.remove(song)

        self.show.stage.on_command("sing", request)
        return songs

    def forget(self):
        """Empty the rehearsal's own records, so that a long run measures the show alone."""
        for record in (self.show._log, self.brain.prompts, self.brain.thoughts):
            record.clear()
        del self.twitch.api.posts[:-20], self.twitch.api.attempts[:]

    def watch(self, stage):
        hear = stage.hear

        def noting(user, text, standing="viewer", *, id=None, amount=0):
            self.heard.append((user, text, standing, amount))
            self.ids.append(id)
            return hear(user, text, standing, id=id, amount=amount)

        stage.hear = noting


@contextlib.asynccontextmanager
async def stream(*plugins, lines=(), login=None, config=None, watched=True, **settings):
    async with Twitch().running() as twitch:
        brain = ScriptedBrain(lines)
        tables = {"cast": [{"name": "Wren"}], "plugins": {"twitch": twitch.settings | settings}}
        options = {"brain": brain, "config": tables | (config or {})}
        async with rehearsal(greenroom_twitch, *plugins, **options) as show:
            if login:
                log_in(twitch, show.stage.data, login)
            await show.start("twitch")
            live = Stream(twitch, show, brain)
            if watched:
                live.watch(show.show.activities._runs["twitch"].stage)
            if settings.get("channel", CHANNEL) == CHANNEL:
                await until(lambda: live.panel.state()["joined"])
            if login:
                await live.logged_in(login)
            yield live
