"""What a set-up could not have seen, so that a log with no problems is not taken as proof of none."""

from __future__ import annotations

from collections.abc import Iterator

from ...records.days import KEPT_DAYS
from .log import Log
from .periods import Period

_AT_THE_FURNACE = {"power", "gas", "led", "led2", "code"}
_LONGEST_STEP = 300.0
"""Seconds between a history's rows, beyond which whole cycles hide in one row."""


class Observable:
    """What a log's inputs can tell. A simulation knows everything."""

    def __init__(self, log: Log, whole: Period) -> None:
        role, kinds, days = log.info.get("role"), set(log.info.get("inputs", {}).values()), whole.days
        self._log, self._days, self._kinds, self._simulated = log, days, kinds, role == "simulate"
        self._burns = log.info.get("heat_source", "gas") in ("gas", "oil")
        self._room = role in ("simulate", "control") or "room" in kinds
        trials = self._simulated or whole.total("counted") > 0
        self.lockouts = trials or bool(kinds & (_AT_THE_FURNACE - {"power"}))
        self.calls = role in ("simulate", "control") or bool(kinds & {"action", "w1", "y1"})
        answered = self._room or bool(kinds & {"power", "supply"})
        all_doubted = bool(days) and all(day.doubted for day in days)
        self.outages = self.lockouts or (self.calls and answered and not all_doubted)
        """Whether heat that stopped would have shown at all."""
        told = self.calls or bool(kinds & {"power", "gas"})
        self.run_time = any(day.heating or day.cool or (told and day.heat is not None) for day in days)
        self.timed = not (self.calls or trials) and self.run_time and not kinds & {"gas", "supply"}
        """Whether run time is only what a slow meter or an LED suggests."""
        self.guessed = any("expected" in day.sources for day in days)
        """Whether some run time follows from the calls alone."""
        self.from_files = "step" in log.info
        self.too_new = not (self.from_files or any(day.seen for day in days))
        """Whether it has yet to see a whole day, and so to give any day an outdoor mean."""
        self.step: float = log.info.get("step", 0)
        """The seconds for which each row of a history stands, where rows are sums or means."""
        self.starts = self.step <= _LONGEST_STEP
        self.furnace = self._simulated or bool(kinds & _AT_THE_FURNACE) or (role == "control" and self._burns)
        """Whether its board is known to matter, so that a report names it."""

    def unseen(self) -> list[str]:
        """A sentence for each, which begins with what was not seen."""
        return [*(() if self._simulated else self._unsensed()), *self._unlogged(), *self._log.unseen]

    def _unsensed(self) -> Iterator[str]:
        kinds, days = self._kinds, self._days
        if not self.lockouts and "power" in kinds:
            yield (
                "Lockouts and failed starts: the meter showed no start step by step. That takes a gas "
                "furnace's own circuit, read every 10 s or faster."
            )
        elif self._burns and not self.lockouts:
            yield "Lockouts and failed starts: nothing senses the furnace itself."
        elif self._burns and not kinds & {"led", "code"}:
            yield "The board's fault codes: its LED is not read."
        if "led" in kinds and not self.run_time:
            yield "Starts and run time: the LED shows only faults."
        if self.guessed:
            yield "What really ran: run time is the time for which the thermostat called."
        if self.timed and "led" not in kinds:
            yield "Exact run time: it is estimated from the circuit's power."
        if any("run_kind" in day.own for day in days):
            yield (
                "Heating from cooling: the circuit shows no burns, so its run time, the fan's included, goes "
                "by the weather. A day with no outdoor temperature is left out."
            )
        if self.timed and "led" in kinds:
            yield "Exact run time: it is the time for which the LED showed a call."
        if not self.calls:
            yield "Calls that nothing answered: the thermostat's calls are not known."
        if not self._room:
            yield "A cold house: there is no room temperature."
        weatherless = sum(day.outdoor is None for day in days)
        if weatherless == len(days) and not self.too_new:
            yield "The weather: there is no outdoor temperature."
        elif 2 < weatherless < len(days):
            yield f"The weather on {weatherless} of the {len(days)} days."

    def _unlogged(self) -> Iterator[str]:
        gaps = ((day.own.get("starts") or 0) - day.counts["heat"] for day in self._days[-KEPT_DAYS:])
        # One start can be under way, or fall on the other side of midnight.
        if "bridge" in self._log.info and (starts := sum(gap for gap in gaps if gap > 1)):
            yield (
                f"Some cycles: the last days' totals have {starts} starts that this log did not hear of. "
                "The bridge's own report has those that ended while Home Assistant was away."
            )
