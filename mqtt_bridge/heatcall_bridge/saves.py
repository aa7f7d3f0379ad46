"""One unit's saves that are under way, and those who wait for them."""

from __future__ import annotations

import logging
from collections import deque
from functools import partial
from time import monotonic
from typing import Any

from .loop import Loop
from .storage import OnSaved, Store

SLOWEST_SAVE = 5.0
"""Whoever has waited this long for the disk is told that the state was not saved."""

log = logging.getLogger(__name__)


class Saves:
    """It outlives a reload of its unit, so that a command from before the reload is still answered."""

    def __init__(self, name: str, loop: Loop, store: Store) -> None:
        self._name, self._loop, self._store = name, loop, store
        self._asked = self._done = 0
        self._callbacks: deque[tuple[int, OnSaved]] = deque()

    def ask(self, document: dict[str, Any], written: OnSaved) -> None:
        """`written` is called when the disk answers, however late, unless a newer document replaces it."""
        self._asked += 1
        self._store.save(self._name, document, partial(self._written, self._asked, written))

    def when_done(self, on_saved: OnSaved) -> None:
        """Call `on_saved` once all that has been asked for is written, or has failed, or is overdue."""
        if self._done == self._asked:
            on_saved(True)
            return
        if not self._callbacks:
            self._loop.after(SLOWEST_SAVE, self._give_up_waiting)
        self._callbacks.append((self._asked, on_saved))

    def _written(self, number: int, written: OnSaved, saved: bool) -> None:
        self._done = number
        written(saved)
        self._answer(number, saved)

    def _give_up_waiting(self) -> None:
        log.error("%s: the disk has not answered for %g s", self._name, SLOWEST_SAVE)
        self._answer(self._asked, False)

    def _answer(self, number: int, saved: bool) -> None:
        while self._callbacks and self._callbacks[0][0] <= number:
            self._callbacks.popleft()[1](saved)
        self._loop.at(monotonic() + SLOWEST_SAVE if self._callbacks else None, self._give_up_waiting)
