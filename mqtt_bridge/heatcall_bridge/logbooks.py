"""Each unit's log of cycles, written on a thread of its own, so that not even a save waits for it."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event, Thread

from heatcall_engine.host import Logbook, Update

from .loop import Loop
from .running import RunningUnit

WRITE_INTERVAL = 5.0
"""Seconds between writes, which a sped-up simulation would otherwise make without a pause."""
SLOWEST_CLOSE = 3.0

log = logging.getLogger(__name__)


def logbook_path(folder: Path, unit: str) -> Path:
    return folder / f"{unit}.sqlite3"


class Logbooks:
    """Trouble with a log goes among its unit's `warnings`, and `warned` is then called."""

    def __init__(self, folder: Path, loop: Loop, warned: Callable[[], None]) -> None:
        self._folder, self._loop, self._warned = folder, loop, warned
        self._logbooks: dict[str, Logbook] = {}
        self._units: dict[str, RunningUnit] = {}
        self._due: set[str] = set()
        self._wanted, self._closing = Event(), Event()
        self._thread = Thread(target=self._work, name="logbooks", daemon=True)

    def start(self) -> None:
        """Call this once the units have started, so that all their logs are opened in the first round."""
        self._thread.start()

    def note(self, unit: RunningUnit, update: Update) -> None:
        name = unit.name
        if name not in self._logbooks:
            self._logbooks[name] = Logbook(logbook_path(self._folder, name))
        self._units[name] = unit
        if self._logbooks[name].note(unit.info, update.state, update.cycles, update.history, update.days):
            self._due.add(name)
            self._wanted.set()

    def close(self) -> None:
        """Write what is left, unless the disk hangs."""
        self._due.update(self._logbooks)
        self._closing.set()
        self._wanted.set()
        self._thread.join(SLOWEST_CLOSE)

    def _work(self) -> None:
        while self._due or not self._closing.is_set():
            self._wanted.wait()
            self._wanted.clear()
            for _ in range(len(self._due)):
                name = self._due.pop()
                self._loop.post(partial(self._flushed, name, self._logbooks[name].flush()))
            if self._closing.wait(WRITE_INTERVAL):
                self._wanted.set()

    def _flushed(self, name: str, trouble: str | None) -> None:
        if trouble != self._units[name].log_trouble:
            self._units[name].log_trouble = trouble
            if trouble:
                log.error("%s: %s", name, trouble)
            self._warned()
