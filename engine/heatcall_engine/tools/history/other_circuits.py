"""Run time of a circuit that shows no burns, such as a heat pump's: the time for which it drew power.

Only the weather says whether that was heating. A furnace's burns are timed by its detector.
"""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from ...evidence.power.meter import MOST
from ..logbook.log import Row
from ..recordings.tracks import Series

_BIN = 10.0
_LEAST_LOAD = 50.0
"""Watts above standby that a blower or a compressor draws."""
_RUNNING_FROM = 0.4
"""The share of the usual load. It is above an inducer's, and below a compressor's lowest speed."""
_OFTEN = 0.02
_COOLING_ABOVE = 18.0
"""The outdoor mean in °C of a day on which what ran is taken to have cooled."""


class Levels(NamedTuple):
    """The watts above which a circuit is running, and whether it often draws more than any furnace."""

    running: float
    heavy: bool


def levels_of(power: Series) -> Levels:
    """From all of its readings."""
    bins = Counter(abs(watts) // _BIN * _BIN for _, watts in power if watts is not None)
    standby = _quantile(bins, 0.05)
    loads = Counter({watts: count for watts, count in bins.items() if watts >= standby + _LEAST_LOAD})
    usual = max(_quantile(loads, 0.5) - standby, _LEAST_LOAD / _RUNNING_FROM)
    return Levels(standby + _RUNNING_FROM * usual, _quantile(bins, 1 - _OFTEN) > MOST)


def runs_of(power: Series, levels: Levels) -> Series:
    """Each change between running, at rest and unknown."""
    before = None
    for now, watts in power:
        if (running := None if watts is None else abs(watts) > levels.running) != before:
            yield now, (before := running)


def as_run_time(day: Row, load: str, kwh_per_second: float) -> dict[str, Any]:
    """A day's row, with what the circuit ran. `load` is its kind of cycle: `heat`, `heat_pump` or `cool`."""
    seconds, outdoor = day["running_seconds"], day["outdoor"]
    if not day["timed_seconds"] or (outdoor is None and load != "cool"):
        return {**day, "heat_seconds": None} | ({"run_kind": None} if seconds else {})
    kind = "cool" if load == "cool" or outdoor > _COOLING_ABOVE else load
    heat, pump, cool = (seconds * (kind == x) for x in ("heat", "heat_pump", "cool"))
    times = {"heat_seconds": heat, "pump_seconds": pump, "cool_seconds": cool if kind == "cool" else None}
    times |= {"seen_seconds": day["timed_seconds"], "gas_kwh": heat * kwh_per_second}
    return {**day, **times, "run_kind": kind}


def _quantile(bins: Counter[float], share: float) -> float:
    left = share * bins.total()
    for watts in sorted(bins):
        if (left := left - bins[watts]) <= 0:
            return watts
    return 0.0
