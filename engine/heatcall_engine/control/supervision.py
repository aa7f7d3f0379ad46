"""Whether to believe an input of the house, other than a room sensor. Those are in `room/`.

An input stops being believed when it says that it is unavailable, gives an impossible value, is silent for
much longer than it has ever been, or does not change when it should have.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from ..core.clock import DAY, HOUR
from ..core.documents.typed import Longest, Range
from ..core.inputs import OUTDOOR_RANGE
from ..core.saved import Amount, DeadlineOrNever, Key, Since, record_of, restore
from ..core.signals import NEVER
from ..core.terminals import BURNER, HUMIDIFIER

Failure = Literal["unusable", "silent", "stuck"]

GRACE = 300.0
"""How long the last good value may serve for an input that has stopped giving any."""
TELL_AFTER, _TELL_AFTER_START = HOUR / 2, 6 * HOUR
"""A brief outage is no news. Nor is a sensor that has no value yet because its host has just started."""
_GAPS_MISSED = 4
_ZEROS = (0.0, round(-32 / 1.8, 1))
"""0 °C and 0 °F, which many thermometers send once as they start."""


class Rule(NamedTuple):
    """What a healthy input of one kind does. Times are seconds."""

    plausible: tuple[float, float]
    silent: float = NEVER
    """The least silence that counts as dead. One that reports only changes is allowed more."""
    unchanged: float = NEVER
    moved_by: str | None = None
    """The terminal whose calls must change the value within `unchanged_run`."""
    unchanged_run: float = NEVER
    lasting: bool = False
    """Whether a good value outlasts a restart, and a brief spell of impossible ones."""


RULES = {
    "outdoor": Rule(OUTDOOR_RANGE, 6 * HOUR, DAY, lasting=True),
    "humidity": Rule((2.5, 99.5), DAY, 2 * DAY, HUMIDIFIER.terminal, 8 * HOUR),
    "cold_spot": Rule(OUTDOOR_RANGE, DAY, 14 * DAY),
    "tank": Rule((0, 100), moved_by=BURNER.terminal, unchanged_run=100 * HOUR),
    "window": Rule((0, 1)),
    "target": Rule((0, 1)),
}


class LastOutdoor(NamedTuple):
    """The last plausible outdoor reading, believed or not. `recent` is the same, or None once it is old."""

    celsius: float
    recent: float | None


@dataclass(eq=False)
class SavedInput:
    """`last` is the latest plausible value. `run` is the seconds of calls since it changed, as saved."""

    reported: Annotated[Since, Key("age")]
    changed: Annotated[Since, Key("unchanged")]
    last: Annotated[float, Range(-100, 100)] | None = None
    unusable_at: Annotated[DeadlineOrNever, Key("unusable_in")] = NEVER
    lost_at: Annotated[DeadlineOrNever, Key("lost_in")] = NEVER
    longest_gap: Amount = 0.0
    run: Amount = 0.0
    origin: Annotated[str, Longest(4096)] | None = None


class Supervised(SavedInput):
    """After `review`, `value` is None unless it is believed, and `failure` is set once worth telling."""

    def __init__(self, kind: str, origin: str | None, now: float, saved: SavedInput | None) -> None:
        same = saved is not None and saved.origin in (None, origin)
        restore(self, saved if same else SavedInput(now, now))
        self.kind, self.origin, self.rule = kind, origin, RULES[kind]
        if not self.rule.lasting:
            self.unusable_at = now
        self._heard = False
        self._zero: tuple[float, float] | None = None
        """A cold spot's sudden zero, and when it counts if no other reading has come."""
        self._running_since: float | None = None
        self.value: float | None = None
        self.failure: Failure | None = None

    def observe(self, value: float | None, now: float, retained: bool) -> None:
        """Take a reading. A retained one gives way to a fresh one, and is a report only if it is new."""
        if retained and self._heard:
            return
        if self.kind == "target" and value is not None:
            value = True  # Any answer shows that it works: one that is Off or in Cool gives no temperature.
        if value is not None and not self._zero and self._is_sudden_zero(value):
            self._zero = value, now + GRACE
            return
        self._zero = None
        low, high = self.rule.plausible
        good = value is not None and low <= value <= high
        self._heard = good and not retained
        if not good:
            self._doubt(value is None, now, retained)
            return
        if value != self.last or not retained:
            if self.last is not None and self.lost_at == NEVER:
                self.longest_gap = max(self.longest_gap, now - self.reported)
            self.reported = now
        if value != self.last:
            self._count_run(now)
            self.last, self.changed, self.run = float(value or 0), now, 0.0
        self.unusable_at = self.lost_at = NEVER

    def follow(self, running: bool, now: float) -> None:
        """Note whether the terminal that should move it is called."""
        self._count_run(now)
        self._running_since = now if running else None

    def review(self, now: float) -> float:
        """Set `value` and `failure`, and return when either may next change."""
        if self._zero and now >= self._zero[1]:
            self.observe(self._zero[0], now, False)
        rule, zero_at = self.rule, self._zero[1] if self._zero else NEVER
        silent_at = self.reported + min(max(rule.silent, _GAPS_MISSED * self.longest_gap), rule.unchanged)
        stuck_at = self.changed + rule.unchanged
        if self.run >= rule.unchanged_run - 0.001:
            stuck_at = now
        elif self._running_since is not None:
            stuck_at = min(stuck_at, self._running_since + rule.unchanged_run - self.run)
        ends: dict[Failure, float] = {"unusable": self.lost_at, "silent": silent_at, "stuck": stuck_at}
        self.failure = next((failure for failure, at in ends.items() if now >= at), None)
        self.value = None if self.failure or now >= self.unusable_at else self.last
        return min((at for at in (*ends.values(), self.unusable_at, zero_at) if at > now), default=NEVER)

    def to_save(self, now: float) -> SavedInput:
        """Its record."""
        return record_of(self, run=self._run_by(now))

    def _is_sudden_zero(self, value: float) -> bool:
        sudden = self.last is None or self.last - value > 1
        return self.kind == "cold_spot" and sudden and round(value, 1) in _ZEROS

    def _doubt(self, unavailable: bool, now: float, retained: bool) -> None:
        patience = _TELL_AFTER_START if retained else TELL_AFTER
        if self.kind == "window" and self.last:
            patience = GRACE  # Its pause ends then, and the heat comes back on.
        self.lost_at = min(self.lost_at, now + patience)
        serves = (HOUR if retained else 0.0 if unavailable else GRACE) if self.rule.lasting else 0.0
        self.unusable_at = min(self.unusable_at, now + serves)

    def _run_by(self, now: float) -> float:
        return self.run if self._running_since is None else self.run + now - self._running_since

    def _count_run(self, now: float) -> None:
        if self._running_since is not None:
            self.run, self._running_since = self._run_by(now), now
