"""Telling a sensor that has failed from one whose value has not changed."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..core.saved import Amount
from ..core.signals import NEVER

_SILENT_AFTER = 120.0  # s for which it has been lost
_FIRST_REPORT = 780.0  # s after a start within which it must be heard
_LONGEST_INTERVAL = 900.0  # s between repeats, beyond which they are not regular reports
_NOISE = {"power": (3.0, 0.03), "compressor_power": (3.0, 0.03), "supply": (0.3, 0.0), "return": (0.3, 0.0)}
"""For a kind of reading, the change that is only noise: an amount, and a share of the value."""


class Pace(NamedTuple):
    """What is known of a sensor's reporting."""

    heard: bool = False
    repeats_every: Amount | None = None
    silent: bool = False


class Watchdog:
    """A sensor is lost when it is unavailable, was never heard, or used to report regularly and stopped.

    It is silent once it has been lost for a while, so that a reconnect raises nothing.
    """

    def __init__(self, kind: str, pace: Pace, now: float) -> None:
        self._may_repeat = kind != "action"
        """A thermostat sends its action again whenever anything else about it changes, at no set times."""
        self.pace = pace = pace if self._may_repeat else pace._replace(repeats_every=None)
        self._noise = _NOISE.get(kind)
        self._heard_at = now
        self._value: Any = None
        self._gap = self._longest = self._close_to = 0.0
        self._same = self._close = 0
        """How many regular reports in a row have been equal, and how many within noise of `_close_to`."""
        self._lost_at = now + _FIRST_REPORT if pace.repeats_every or not pace.heard else NEVER
        self._silent_at = NEVER

    @property
    def deadline(self) -> float:
        """When the sensor next counts as lost, or as silent."""
        return min(self._lost_at, self._silent_at)

    def take_report(self, value: Any, now: float, retained: bool) -> None:
        """Take a report."""
        if value is None:
            self._value = None
            self._lose(now)
        elif not retained:
            self._learn(value, now)
        elif self.pace.repeats_every is None and not self.pace.silent:
            # A sensor that reports only changes gives nothing else after a restart.
            self._lost_at = self._silent_at = NEVER
        elif self._silent_at < NEVER and self.pace.repeats_every:
            self._lost_at, self._silent_at = self._silent_at, NEVER

    def advance(self, now: float) -> bool:
        """Run what is due, and return whether the sensor's last value has just expired."""
        expired = now >= self._lost_at
        if expired:
            self._lose(now)
        if now >= self._silent_at:
            # The interval is learned again, in case the sensor comes back with other settings.
            self.pace, self._silent_at = Pace(self.pace.heard, None, silent=True), NEVER
        return expired

    def _lose(self, now: float) -> None:
        self._lost_at = NEVER
        if not self.pace.silent:
            self._silent_at = min(self._silent_at, now + _SILENT_AFTER)

    def _learn(self, value: Any, now: float) -> None:
        gap = now - self._heard_at
        on_time = gap >= 0.5 and abs(gap - self._gap) <= 0.25 * gap
        self._same = (self._same + 1 if on_time else 1) if value == self._value else 0
        if self._noise:
            amount, share = self._noise
            if abs(value - self._close_to) > amount + share * abs(value) or gap > 2 * self._gap:
                self._close_to, self._close = value, 0
            self._close += on_time
        if self._same and gap <= _LONGEST_INTERVAL:
            # Some meters slow down at rest, so the longest wait for a repeat is the one to allow for.
            self._longest = max(self._longest, gap)
        every = self.pace.repeats_every
        if every or (self._same >= 3 and self._may_repeat):
            every = max(every or gap, self._longest)
        if self.pace != (True, every, False):
            self.pace = Pace(True, every)
        self._value, self._heard_at, self._gap, self._silent_at = value, now, gap, NEVER
        if every:
            self._lost_at = now + max(60, 3 * every)
        else:
            # A noisy reading seldom repeats exactly, and may be passed on only when it changes: wait longer.
            self._lost_at = now + max(600, 5 * gap) if self._close >= 10 else NEVER
