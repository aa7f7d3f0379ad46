"""Readings from GPIO inputs: an LED's edges, and contacts that may bounce or pulse with the mains."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from heatcall_engine.host import Input, Reading

from ..loop import Loop

if TYPE_CHECKING:
    from gpiod import EdgeEvent, LineRequest

WINDOW = 0.1
_PULSING_EDGES = 4  # 50 Hz through one diode gives 10 in a window

log = logging.getLogger(__name__)


class _Watcher:
    def __init__(
        self, loop: Loop, request: LineRequest, name: str, report: Callable[[Reading], None]
    ) -> None:
        self._loop, self._request, self._name, self._report = loop, request, name, report

    def start(self) -> None:
        os.set_blocking(self._request.fd, False)
        self._loop.watch(self._request.fd, self._wake)
        self._guarded(self._read_first)

    def stop(self) -> None:
        self._loop.unwatch(self._request.fd)
        self._loop.at(None, self._wake)

    def _read_first(self) -> None:
        self._edges()
        self._report(Reading(self._name, self._level()))

    def _wake(self) -> None:
        self._guarded(self._read_line)

    def _read_line(self) -> None:
        raise NotImplementedError

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except OSError as error:
            log.error("The GPIO input %s has failed: %s. Restart the bridge to retry", self._name, error)
            self.stop()
            self._report(Reading(self._name, None))

    def _level(self) -> bool:
        return bool(self._request.get_values()[0].value)

    def _edges(self) -> list[EdgeEvent]:
        try:
            return self._request.read_edge_events(256)
        except BlockingIOError:
            return []


class EdgeWatcher(_Watcher):
    """Reports every edge with the kernel's time for it, so a busy machine does not distort a flash."""

    def _read_line(self) -> None:
        for edge in self._edges():
            lit = edge.event_type is edge.Type.RISING_EDGE
            self._report(Reading(self._name, lit, stamp=edge.timestamp_ns / 1e9))


class ContactWatcher(_Watcher):
    """Reports a level once it has held for a window. A line that keeps pulsing has 24 V AC on it."""

    def __init__(
        self, loop: Loop, request: LineRequest, name: str, report: Callable[[Reading], None], declared: Input
    ) -> None:
        super().__init__(loop, request, name, report)
        self._energised = not declared.invert  # the raw level that the engine will read as on
        self._listening = True
        self._pulsing = 0
        self._reported: bool | None = None

    def _read_first(self) -> None:
        self._read_line()

    def _read_line(self) -> None:
        level, edges = self._level(), len(self._edges())
        self._pulsing = self._pulsing + 1 if edges >= _PULSING_EDGES and not self._listening else 0
        if edges or self._listening:
            # Counting a window at a time costs 10 wake-ups a second, where each edge would cost 240.
            self._listening = False
            self._loop.unwatch(self._request.fd)
            self._loop.after(WINDOW, self._wake)
            if self._pulsing >= 2:
                self._report_change(self._energised)
        else:
            self._listening = True
            self._loop.watch(self._request.fd, self._wake)
            self._report_change(level)

    def _report_change(self, level: bool) -> None:
        if level != self._reported:
            self._reported = level
            self._report(Reading(self._name, level))
