"""One connected game: reads its messages, and hands each to the part that it is for."""

import uuid
from typing import TYPE_CHECKING, Literal

from pydantic import ValidationError

from greenroom import Stage
from greenroom_neuro import protocol
from greenroom_neuro.commentary import Commentary
from greenroom_neuro.decider import Decider
from greenroom_neuro.moves import Moves
from greenroom_neuro.news import News
from greenroom_neuro.settings import Decides, Play
from greenroom_neuro.talk import cancelled

if TYPE_CHECKING:
    from greenroom_neuro.server import Server

LONGEST_NAME = 100

Shutdown = Literal["graceful", "immediate", "ready"]


class Game:
    def __init__(self, stage: Stage, server: "Server", send: protocol.Send) -> None:
        self.id = uuid.uuid4().hex
        self.name = ""
        self.send = send
        self.shutdown: Shutdown | None = None
        self._stage = stage
        self._server = server
        play = server.shelf.for_game("")
        self.decider = Decider(stage, play)
        self.news = News(
            Commentary(stage, play, lambda why: send("speech_finished", cancelled(why)))
        )
        self.moves = Moves(stage, send, self.decider, self.news)
        self._complained: set[str] = set()

    @property
    def play(self) -> Play:
        return self.decider.play

    @play.setter
    def play(self, play: Play) -> None:
        self.decider.play = self.news.commentary.play = play

    def receive(self, text: str | bytes) -> None:
        """A message that we cannot use gets no reply and no disconnect."""
        try:
            envelope = protocol.Envelope.model_validate_json(text)
            payload = protocol.PAYLOADS[envelope.command].model_validate(envelope.data)
        except KeyError:
            return
        except ValidationError as error:
            self._complain(error)
            return
        if envelope.game and not self.name:
            self._introduce(envelope.game[:LONGEST_NAME])
        match payload:
            case protocol.Startup():
                self._start_up()
            case protocol.Context():
                self.news.context(payload.message, payload.silent)
            case protocol.Register():
                self.moves.register(payload)
            case protocol.Unregister():
                self.moves.unregister(payload.action_names)
            case protocol.Force():
                self.moves.forced(payload)
            case protocol.Result():
                self.moves.settle(payload)
            case protocol.SpeechStarted():
                self._server.dialogue.started(self, payload)
            case protocol.SpeechEnded():
                self._server.dialogue.ended(payload.id)
            case protocol.ShutdownReady():
                self.shutdown = "ready"

    def ask_to_shut_down(self, how: Literal["graceful", "immediate"] | None) -> None:
        """None takes a graceful request back."""
        self.shutdown = how
        if how == "immediate":
            self.send("shutdown/immediate", None)
        else:
            self.send("shutdown/graceful", {"wants_shutdown": bool(how)})

    def let_decide(self, decides: Decides) -> None:
        self.news.memory.decides = decides
        self.play = self.play.model_copy(update={"decides": decides})
        if decides != "operator":
            self.decider.approve()

    def leave(self) -> None:
        self._server.dialogue.leave(self)
        self.moves.reset()
        self.news.commentary.stop()

    def overhear(self, words: str) -> None:
        self.news.remember(words)

    def react(self, words: str, last: protocol.SpeechStarted | None) -> None:
        if last and last.reply == "always":
            named = (n for n in self._stage.cast if n.casefold() == last.responder.casefold())
            self.news.commentary.answer(words, next(named, None))
        else:
            self.news.commentary.tell(words, silent=not last or last.reply == "never")

    def _introduce(self, name: str) -> None:
        self.name = self.news.game = name
        self.play = self._server.shelf.for_game(name)
        self.news.memory = self._server.memory_of(name)
        if decides := self.news.memory.decides:
            self.let_decide(decides)
        self._server.brief()

    def _start_up(self) -> None:
        self._server.dialogue.leave(self)
        self.moves.reset()
        self.shutdown = None
        name = self.play.display_name or self._stage.character(self.play.player)
        session = {"sessionId": self.id, "characterId": self.play.character_id, "displayName": name}
        self.send("startup", {"session": session})

    def _complain(self, error: ValidationError) -> None:
        """Once for each kind of mistake, since a game may make it at every frame."""
        first = error.errors()[0]
        if first["type"] not in self._complained:
            self._complained.add(first["type"])
            where = ".".join(map(str, first["loc"])) or "Its text"
            self._stage.warn(f"A game's message was ignored. {where}: {first['msg']}")
