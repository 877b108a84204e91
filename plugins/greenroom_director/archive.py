"""What outlasts a stream: the bandit's evidence, and the stream's logbook and page."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pydantic import ValidationError

from greenroom import Stage, atomically
from greenroom_director.bandit import Evidence
from greenroom_director.logbook import Logbook
from greenroom_director.retrospective import FOLDER, draw


class Archive:
    """All of it is written as the show goes, so that even a power cut leaves a page."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._evidence = stage.saves / "director" / "evidence.json"
        self._pages = stage.data / FOLDER  # a rehearsal's saves are thrown away, but not its page
        self._disk = ThreadPoolExecutor(1)
        self._evidence_is_locked = False

    def read(self) -> Evidence:
        """The show goes on without a file that cannot be read, and never writes over it."""
        try:
            return self._read_or_set_aside(self._evidence)
        except FileNotFoundError:
            pass
        except OSError as error:
            self._evidence_is_locked = True
            self._stage.warn(
                f"{self._evidence} cannot be opened ({error.strerror}), so what the director "
                "learns in this stream is not kept. Check its permissions."
            )
        return Evidence()

    async def save(self, evidence: Evidence, log: Logbook) -> None:
        loop, files = asyncio.get_running_loop(), self._files(evidence, log)
        self._report(await loop.run_in_executor(self._disk, self._write, files))

    def close(self, evidence: Evidence, log: Logbook) -> None:
        """It does not await, since the show may be ending and the loop with it."""
        self._disk.shutdown()
        self._report(self._write(self._files(evidence, log)))

    def _read_or_set_aside(self, path: Path) -> Evidence:
        try:
            return Evidence.model_validate_json(path.read_bytes())
        except ValidationError:
            aside = path.replace(path.with_suffix(".unread.json"))
            self._stage.warn(
                f"{path} is damaged, or from a newer Greenroom. It is kept as {aside.name}, "
                "and the director learns afresh."
            )
            return Evidence()

    def _files(self, evidence: Evidence, log: Logbook) -> dict[Path, str]:
        files = {} if self._evidence_is_locked else {self._evidence: evidence.model_dump_json()}
        if log.spells:
            name = f"{log.began:%Y-%m-%d-%H%M%S}{'-rehearsal' if log.rehearsal else ''}.json"
            files[self._pages / name] = log.model_dump_json()
        return files

    def _write(self, files: dict[Path, str]) -> OSError | None:
        try:
            for path, text in files.items():
                with atomically(path) as scratch:
                    scratch.write_text(text, encoding="utf-8")
                if path.parent == self._pages:
                    draw(path)
        except OSError as error:
            return error
        return None

    def _report(self, error: OSError | None) -> None:
        if error:
            self._stage.down(f"The stream's records cannot be saved: {error}", "records")
        else:
            self._stage.up("records")
