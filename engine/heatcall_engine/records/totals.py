"""Lifetime run times, starts and gas.

A total moves when its part stops or changes stage, and every quarter of an hour in between, so that
nothing is published by the second.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..core.equipment import Equipment
from ..core.saved import Amount, Count, load
from ..core.signals import NEVER, FurnaceView

REFRESH = 900.0

_NEEDS = {
    "flame": ("burner_seconds", "gas_kwh", "starts"),
    "compressor": ("compressor_seconds", "compressor_starts"),
    "blower": ("blower_seconds", "filter_seconds"),
}


class SavedTotals(NamedTuple):
    """Every total, by the name under which it is published."""

    burner_seconds: Amount = 0
    compressor_seconds: Amount = 0
    blower_seconds: Amount = 0
    filter_seconds: Amount = 0
    gas_kwh: Amount = 0
    starts: Count = 0
    retried_starts: Count = 0
    failed_trials: Count = 0
    compressor_starts: Count = 0


class Meters(NamedTuple):
    """The totals that run by the second."""

    burner_seconds: float
    fire: float
    """The seconds at full fire that would have burned as much, since this unit was made."""
    blower_seconds: float
    compressor_seconds: float


class Totals:
    """Adds up what the recorder tells it. What is unknown adds nothing.

    `counts_trials` says that a sensor, or a simulation, would show a trial that failed.
    """

    def __init__(self, equipment: Equipment, saved: object, counts_trials: bool = False) -> None:
        self._totals: dict[str, float] = load(SavedTotals, saved, "totals")._asdict()
        self._running: dict[str, tuple[float, float]] = {}
        """Each running meter's rate, and when it was last read."""
        self.metered = equipment.rated_input is not None
        self.kwh_per_second = (equipment.rated_input or 0) / 3.6e6
        self._shares = equipment.fire_shares
        self._fire, self._fire_since, self._fired = 0, 0.0, 0.0
        self._blowing = self._pumping = False
        self._counts_trials = counts_trials
        self._shown: tuple[object, object, object, Mapping[str, float | None]] = None, None, None, {}
        self.deadline = NEVER
        self.filter_resets = 0

    def follow(self, view: FurnaceView, now: float) -> int:
        """Run the meters by the furnace's signals, and return the stage at which it burns."""
        signals = view.signals
        fire = (signals.gas or "gas" in view.sources) * signals.flame
        blowing = signals.blower != "off"
        pumping = signals.compressor > 0
        if fire != self._fire:
            self._fired += self._shares[self._fire] * (now - self._fire_since)
            self._fire, self._fire_since = fire, now
            self._run(now, burner_seconds=fire > 0, gas_kwh=self._shares[fire] * self.kwh_per_second)
        if blowing != self._blowing:
            self._blowing = blowing
            self._run(now, blower_seconds=blowing, filter_seconds=blowing)
        if pumping != self._pumping:
            self._pumping = pumping
            self._totals["compressor_starts"] += pumping
            self._run(now, compressor_seconds=pumping)
        if now >= self.deadline:
            unread = {name: rate for name, (rate, at) in self._running.items() if now >= at + REFRESH}
            self._run(now, **unread)
        return fire

    def add(self, name: str, amount: float = 1) -> None:
        """Count something."""
        self._totals[name] += amount

    def add_burn(self, seconds: float) -> float:
        """Count a burn that no signal showed at the time, and return its seconds at full fire."""
        fire = seconds * self._shares[1]
        self._fired += fire
        self.add("burner_seconds", seconds)
        self.add("gas_kwh", fire * self.kwh_per_second)
        return fire

    def meters(self, now: float) -> Meters:
        """The meters up to this moment."""
        fire = self._fired + self._shares[self._fire] * (now - self._fire_since)
        burner, blower = self._at("burner_seconds", now), self._at("blower_seconds", now)
        return Meters(burner, fire, blower, self._at("compressor_seconds", now))

    def read(self, now: float) -> Mapping[str, float]:
        """Bring every total up to this moment."""
        self._run(now, **{name: rate for name, (rate, _) in self._running.items()})
        return self.last_read

    @property
    def last_read(self) -> Mapping[str, float]:
        """The totals as they are shown."""
        return self._totals

    def reset_filter(self, now: float) -> None:
        """A new filter has been fitted."""
        self._run(now, filter_seconds=self._blowing)
        self._totals["filter_seconds"] = 0
        self.filter_resets += 1

    def shown(self, view: FurnaceView) -> Mapping[str, float | None]:
        """The totals, with null for the `unknown`. It is the same object until one of them changes."""
        if self._shown[:3] != (view.source, view.sources, self._totals):
            shown: dict[str, float | None] = {name: round(total, 3) for name, total in self._totals.items()}
            shown |= dict.fromkeys(self.unknown(view))
            self._shown = view.source, view.sources, dict(self._totals), shown
        return self._shown[3]

    def unknown(self, view: FurnaceView) -> list[str]:
        """The names of the totals that nothing has ever been able to tell."""
        names = [] if self.metered else ["gas_kwh"]
        if not self._counts_trials:  # a model that follows real calls lights at every first trial
            names += ["retried_starts", "failed_trials"]
        for signal, needs in _NEEDS.items():
            if view.source_of(signal) == "unknown":
                names += [
                    x for x in needs if not (self._totals[x] or (x == "starts" and self._counts_trials))
                ]
        return names

    def snapshot(self, now: float) -> dict[str, float]:
        """The totals up to this moment."""
        return {name: self._at(name, now) for name in self._totals}

    def _at(self, name: str, now: float) -> float:
        if name not in self._running:
            return self._totals[name]
        rate, since = self._running[name]
        return self._totals[name] + rate * (now - since)

    def _run(self, now: float, **rates: float) -> None:
        """Bring some totals up to this moment, and have each go on at its rate a second."""
        running = self._running
        for name, rate in rates.items():
            if name in running:
                earlier, since = running.pop(name)
                self._totals[name] += earlier * (now - since)
            if rate:
                running[name] = (rate, now)
        self.deadline = next(iter(running.values()))[1] + REFRESH if running else NEVER  # the oldest is first
