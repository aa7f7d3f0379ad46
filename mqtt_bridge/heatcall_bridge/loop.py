"""The control thread. It sleeps until a file is ready, a timer is due, a signal comes or a worker reports."""

from __future__ import annotations

import os
import selectors
import signal
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from time import monotonic

Callback = Callable[[], None]
_Timer = tuple[float, int, Callback]

_LONGEST_SLEEP = 86_400.0  # epoll cannot wait for weeks


class Loop:
    """Runs callbacks one at a time. Only `post` may be called from another thread."""

    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        self._timers: dict[Callback, _Timer] = {}
        self._queue: list[_Timer] = []  # a heap of the timers, and of some that were since moved or cancelled
        self._order = count()
        self._posted: deque[Callback] = deque()
        self._running = True
        self._bell, self._ringer = os.pipe()
        os.set_blocking(self._ringer, False)
        self.watch(self._bell, self._answer)

    def at(self, when: float | None, callback: Callback) -> None:
        """Run `callback` once at this monotonic time, in place of any earlier request. None cancels it."""
        if when is None:
            self._timers.pop(callback, None)
        elif (timer := self._timers.get(callback)) is None or timer[0] != when:
            timer = self._timers[callback] = (when, next(self._order), callback)
            heappush(self._queue, timer)
            if len(self._queue) > 2 * len(self._timers) + 16:
                self._queue = sorted(self._timers.values())

    def after(self, seconds: float, callback: Callback) -> None:
        self.at(monotonic() + seconds, callback)

    def watch(self, descriptor: int, callback: Callback, writing: bool = False) -> None:
        """Run `callback` whenever the file can be read, or written."""
        self.unwatch(descriptor)
        events = selectors.EVENT_WRITE if writing else selectors.EVENT_READ
        self._selector.register(descriptor, events, callback)

    def unwatch(self, descriptor: int) -> None:
        with suppress(KeyError):
            self._selector.unregister(descriptor)

    def post(self, callback: Callback) -> None:
        self._posted.append(callback)
        with suppress(BlockingIOError):
            os.write(self._ringer, b"\0")

    def on_signals(self, callbacks: Mapping[signal.Signals, Callback]) -> None:
        """Run these between other callbacks, never in the middle of one."""
        signal.set_wakeup_fd(self._ringer, warn_on_full_buffer=False)
        for number in callbacks:
            signal.signal(number, lambda caught, _: self.post(callbacks[signal.Signals(caught)]))

    def run(self) -> None:
        """Run until `stop`. An exception in a callback ends it too, and is passed on."""
        while self._running:
            self._turn()
        self._running = True

    def stop(self) -> None:
        self._running = False

    def _turn(self) -> None:
        due, watched = self._next_due(), self._selector.get_map()
        for key, _ in self._selector.select(None if due is None else min(due - monotonic(), _LONGEST_SLEEP)):
            if watched.get(key.fd) is key:  # an earlier callback may have closed it
                key.data()
        now = monotonic()
        for _ in range(len(self._timers)):  # bounded, as a callback may make itself due again
            if (due := self._next_due()) is None or due > now:
                break
            callback = heappop(self._queue)[2]
            del self._timers[callback]
            callback()

    def _next_due(self) -> float | None:
        queue = self._queue
        while queue and self._timers.get(queue[0][2]) is not queue[0]:
            heappop(queue)
        return queue[0][0] if queue else None

    def _answer(self) -> None:
        os.read(self._bell, 4096)
        for _ in range(len(self._posted)):
            self._posted.popleft()()
