"""Lifetime run times, starts and gas.

A total moves when its part stops or changes stage, and every quarter of an hour in between, so that
nothing is published by the second.
"""

from __future__ import annotations

from typing import Any

from .documents import values
from .documents.schema import Validator, record, validate
from .equipment import Equipment
from .signals import NEVER, FurnaceView

LOW_FIRE = 0.65
"""The share of its rated input that a two-stage burner is taken to use on stage 1."""
REFRESH = 900.0

_METERS = ("burner_seconds", "compressor_seconds", "blower_seconds", "filter_seconds", "gas_kwh")
_COUNTS = ("starts", "retried_starts", "failed_trials", "compressor_starts")
_NEEDS = {
    "flame": ("burner_seconds", "gas_kwh", "starts"),
    "compressor": ("compressor_seconds", "compressor_starts"),
    "blower": ("blower_seconds", "filter_seconds"),
}
_saved: Validator[dict[str, Any]] = record(
    dict, dict.fromkeys(_METERS, values.number(0)) | dict.fromkeys(_COUNTS, values.integer(0))
)


class Totals:
    """Adds up what the furnace is shown to do. What is unknown adds nothing."""

    def __init__(self, equipment: Equipment, saved: object) -> None:
        self._totals: dict[str, float] = dict.fromkeys(_METERS + _COUNTS, 0)
        self._totals |= validate(_saved, saved, "totals")
        self._running: dict[str, tuple[float, float]] = {}
        """Each running meter's rate, and when it was last read."""
        self._metered = equipment.rated_input is not None
        full = (equipment.rated_input or 0) / 3.6e6
        self._kwh_per_second = (0.0, full * LOW_FIRE if equipment.heat_stages > 1 else full, full)
        self._fire = 0
        self._blowing = self._pumping = self._lit = False
        self._gas = 0
        self.deadline = NEVER
        self.filter_resets = 0

    def follow(self, view: FurnaceView, calling: bool, now: float) -> None:
        """Take the furnace's signals, and whether heat is called for."""
        signals, sources = view.signals, view.sources
        fire = (signals.gas or "gas" in sources) * signals.flame
        blowing = signals.blower != "off"
        pumping = signals.compressor > 0
        if fire and not self._lit:
            self._totals["starts"] += 1
            self._totals["retried_starts"] += signals.trial > 1
        if self._gas and not signals.gas and not self._lit and calling:
            self._totals["failed_trials"] += 1
        self._gas = signals.gas
        self._lit = fire > 0 or (self._lit and signals.gas > 0)
        if fire != self._fire:
            self._fire = fire
            self._run(now, burner_seconds=fire > 0, gas_kwh=self._kwh_per_second[fire])
        if blowing != self._blowing:
            self._blowing = blowing
            self._run(now, blower_seconds=blowing, filter_seconds=blowing)
        if pumping != self._pumping:
            self._pumping = pumping
            self._totals["compressor_starts"] += pumping
            self._run(now, compressor_seconds=pumping)

    def advance(self, now: float) -> None:
        """Read the meters that have run a long time unread."""
        self._run(now, **{name: rate for name, (rate, at) in self._running.items() if now >= at + REFRESH})

    def reset_filter(self, now: float) -> None:
        """A new filter has been fitted."""
        self._run(now, filter_seconds=self._blowing)
        self._totals["filter_seconds"] = 0
        self.filter_resets += 1

    def shown(self, view: FurnaceView) -> dict[str, float | None]:
        """The totals, with null for those that nothing has ever been able to tell."""
        shown: dict[str, float | None] = {name: round(total, 3) for name, total in self._totals.items()}
        for signal, names in _NEEDS.items():
            if view.source_of(signal) == "unknown":
                shown |= {name: None for name in names if not shown[name]}
        if not self._metered:
            shown["gas_kwh"] = None
        if view.source != "simulated":  # a model that follows real calls lights at every first trial
            shown["retried_starts"] = shown["failed_trials"] = None
        return shown

    def snapshot(self, now: float) -> dict[str, float]:
        """The totals up to this moment."""
        unread = {name: self._totals[name] + rate * (now - at) for name, (rate, at) in self._running.items()}
        return self._totals | unread

    def _run(self, now: float, **rates: float) -> None:
        running = self._running
        for name, rate in rates.items():
            if name in running:
                earlier, since = running.pop(name)
                self._totals[name] += earlier * (now - since)
            if rate:
                running[name] = (rate, now)
        self.deadline = next(iter(running.values()))[1] + REFRESH if running else NEVER  # the oldest is first
