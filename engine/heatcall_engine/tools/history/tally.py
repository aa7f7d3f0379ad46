"""The days of a replay. Unlike a live unit's, they can be of any year, and there can be any number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from ...contract import DayDocument
from ...core.clock import DAY, Clock

_GAINS = [name for name in DayDocument.__annotations__ if name not in ("date", "outdoor")]
_LEAST_KNOWN = 0.5
"""The share of the time seen for which a temperature, or the calls, must be known to stand for the day."""
_LONGEST_HELD = 1.1 * DAY
"""A temperature stands for this long, so that a file of daily means will do."""


class Tally:
    """Adds up `rates`, and each of the `temperatures`, over the seconds of each day.

    `Playback` sets the rates. A row has a `DayDocument`'s fields, the mean `room`, `metered_kwh`, and the sum
    of each rate, such as `seen_seconds`.
    """

    def __init__(self, clock: Clock) -> None:
        self.rates: Mapping[str, float] = {}
        self.now = 0.0
        self.runs = 0
        """The runs that a slow meter has shown today."""
        self.midnight = clock.next_midnight(0.0)
        self.rows: list[dict[str, Any]] = []
        self._clock, self._today = clock, clock.day(0.0)
        self._temperatures: dict[str, tuple[float, float]] = {}
        self._sums: defaultdict[str, float] = defaultdict(float)
        self._totals: Mapping[str, float] = dict.fromkeys(_GAINS, 0.0)

    def advance(self, now: float) -> None:
        """Count up to `now`, which must not be past `midnight`."""
        if (seconds := now - self.now) <= 0:
            return
        sums = self._sums
        for name, rate in self.rates.items():
            sums[name] += rate * seconds
        for name, (degrees, until) in self._temperatures.items():
            if (held := min(seconds, until - self.now)) > 0:
                sums[name] += degrees * held
                sums[f"{name} known"] += held
        self.now = now

    def read(self, name: str, degrees: float | None) -> None:
        """Take the temperature of the `room`, or the `outdoor` one."""
        self._temperatures[name] = (0.0, self.now) if degrees is None else (degrees, self.now + _LONGEST_HELD)

    def end_day(self, totals: Mapping[str, float], tomorrow: float) -> None:
        """Write the day's row, if any of it was seen, and go on from `tomorrow`."""
        sums = self._sums
        if sums["seen"] or sums["metered"] or sums["timed"]:
            self.rows.append(self._row({name: totals[name] - self._totals[name] for name in _GAINS}))
        sums.clear()
        self.runs = 0
        self._totals, self.now = dict(totals), tomorrow
        self._today, self.midnight = self._clock.day(tomorrow), self._clock.next_midnight(tomorrow)

    def shown(self, unknown: Collection[str]) -> list[dict[str, Any]]:
        """The rows, with null for the totals that nothing could tell."""
        unburned = {"heat_seconds": None} if "burner_seconds" in unknown else {}
        return [row | dict.fromkeys(unknown) | ({} if row["called"] else unburned) for row in self.rows]

    def _row(self, gains: Mapping[str, float]) -> dict[str, Any]:
        sums = self._sums
        called = sums["called"] >= max(_LEAST_KNOWN * sums["seen"], 1.0)
        heat = sums["heat"] if called else gains["burner_seconds"]
        return {
            "date": str(self._today),
            **gains,
            **{name: self._mean(name) for name in ("outdoor", "room")},
            **{f"{x}_seconds": sums[x] for x in ("seen", "metered", "timed", "running", "high", "pump")},
            "heat_seconds": heat if sums["seen"] else None,
            "cool_seconds": sums["cool"] if sums["cools"] else None,
            "metered_kwh": sums["joules"] / 3.6e6 if sums["metered"] else None,
            "called": called,
            "runs": self.runs,
        }

    def _mean(self, temperature: str) -> float | None:
        sums, known = self._sums, self._sums[f"{temperature} known"]
        enough = known >= max(_LEAST_KNOWN * max(sums["seen"], sums["metered"]), 1.0)
        return round(sums[temperature] / known, 2) if enough else None
