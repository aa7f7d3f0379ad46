"""The control thread. It sleeps until a file is ready, a timer is due, a signal comes or a worker reports."""

from __future__ import annotations

import os
import selectors
import signal
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from time import monotonic

Callback = Callable[[], None]

_LONGEST_SLEEP = 86_400.0  # epoll cannot wait for weeks


class Loop:
    """Runs callbacks one at a time. Only `post` may be called from another thread."""

    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        self._timers: dict[Callback, float] = {}
        self._posted: deque[Callback] = deque()
        self._running = True
        self._bell, self._ringer = os.pipe()
        os.set_blocking(self._ringer, False)
        self.watch(self._bell, self._answer)

    def at(self, when: float | None, callback: Callback) -> None:
        """Run `callback` once at this monotonic time, in place of any earlier request. None cancels it."""
        if when is None:
            self._timers.pop(callback, None)
        else:
            self._timers[callback] = when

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
        due = min(self._timers.values(), default=None)
        watched = self._selector.get_map()
        for key, _ in self._selector.select(None if due is None else min(due - monotonic(), _LONGEST_SLEEP)):
            if watched.get(key.fd) is key:  # an earlier callback may have closed it
                key.data()
        if due is not None and due <= (now := monotonic()):
            for callback in [callback for callback, when in self._timers.items() if when <= now]:
                if callback in self._timers and self._timers[callback] <= now:
                    del self._timers[callback]
                    callback()

    def _answer(self) -> None:
        os.read(self._bell, 4096)
        for _ in range(len(self._posted)):
            self._posted.popleft()()
