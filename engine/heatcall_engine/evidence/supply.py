"""Heat and cooling, proved by the temperature of the supply air."""

from __future__ import annotations

from collections import deque
from typing import Any

from ..core.signals import NEVER, Finding
from .detector import NO_CLAIMS, CallState, Detector, next_after
from .findings import Findings

_RISE, _DROP = 6.0, 4.0  # K by which heating, or cooling, moves the air at least
_HOT, _COLD = 35.0, 16.0  # °C that show heating, or cooling, with no change seen
_WINDOW, _WARM = 600.0, 27.0  # a rise shows a flame if it takes at most these seconds, and reaches these °C
_FADED = 5.0  # K below its peak at which that flame has gone
_BURNER_WAIT, _COMPRESSOR_WAIT = 300.0, 600.0  # s within which each must move the air
_PLAUSIBLE = (-30.0, 110.0)
_POWER_ON_VALUE = 85.0
"""What a DS18B20 reports before its first conversion."""


class SupplyAir(Detector):
    """Compares the air with what it was before the equipment should have started."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._recent: deque[tuple[float, float]] = deque()
        self._air: float | None = None
        self._lowest = self._highest = self._peak = 0.0
        self._risen = False
        self._hot_at = self._cold_at = -NEVER
        self._no_heat_at = self._no_cooling_at = NEVER

    def follow(self, call: CallState, now: float) -> None:
        """Take a change in the calls or in the model."""
        if call[:3] != self._call[:3] and self._air is not None:
            self._restart(self._air)
        super().follow(call, now)

    def read(self, kind: str, value: Any, now: float, stamp: float | None) -> None:
        """Take a reading in °C."""
        if value is not None and self._implausible(value):
            return
        if value is None:
            self._recent.clear()
        else:
            if self._air is None:
                self._restart(value)
            self._note(value, now)
        self._air = value
        self.review(now)

    def review(self, now: float) -> None:
        """Compare the air with what is called for."""
        air, call = self._air, self._call
        if air is None:
            self.inferred = NO_CLAIMS
            self.deadline = self._no_heat_at = self._no_cooling_at = NEVER
            return
        rising = self._risen and air > self._peak - _FADED
        self._hot_at = now if rising or air >= _HOT else self._hot_at
        cooled = air <= _COLD or air <= self._highest - _DROP
        self._cold_at = now if cooled else self._cold_at
        if rising and call.gas is not False:
            self._findings.good_start()
        elif rising and call.pump_heat:
            self._findings.clear("no_heat")
        if call.cooling and cooled:
            self._findings.clear("no_cooling")
        burner_due = bool(call.gas) and (call.expected.flame or self._no_heat_at < NEVER)
        heat_due = (burner_due or call.pump_heat) and air < _HOT and air < self._lowest + _RISE
        wait = _BURNER_WAIT if burner_due else _COMPRESSOR_WAIT
        self._no_heat_at = min(self._no_heat_at, call.due(wait, self._hot_at, now)) if heat_due else NEVER
        cooling_due = call.cooling and not call.gas and call.expected.compressor > 0 and not cooled
        self._no_cooling_at = (
            min(self._no_cooling_at, call.due(_COMPRESSOR_WAIT, self._cold_at, now)) if cooling_due else NEVER
        )
        for fault, instant in (("no_heat", self._no_heat_at), ("no_cooling", self._no_cooling_at)):
            if now >= instant:
                self._findings.infer(Finding(fault, "inferred"))
        if now >= self._no_heat_at and burner_due:
            self.inferred = {"flame": False}
        else:
            self.inferred = {"flame": True} if rising and call.gas is not False else NO_CLAIMS
        self.deadline = next_after(now, self._no_heat_at, self._no_cooling_at)

    def _implausible(self, air: float) -> bool:
        leapt = self._air is None or abs(air - self._air) > 10
        return not _PLAUSIBLE[0] <= air <= _PLAUSIBLE[1] or (air == _POWER_ON_VALUE and leapt)

    def _restart(self, air: float) -> None:
        self._lowest = self._highest = self._peak = air
        self._risen = False
        self._recent.clear()
        self._no_heat_at = self._no_cooling_at = NEVER

    def _note(self, air: float, now: float) -> None:
        """Track the extremes, and a rise that is too quick to be the weather's."""
        recent = self._recent
        if self._air is not None:
            # The last reading held until now, so a sensor that reports on change has a starting point.
            while recent and recent[-1][1] >= self._air:
                recent.pop()
            recent.append((now, self._air))
        while recent and recent[0][0] < now - _WINDOW:
            recent.popleft()
        self._lowest, self._highest = min(self._lowest, air), max(self._highest, air)
        self._peak = max(self._peak, air)
        if self._risen and air <= self._peak - _FADED:
            self._risen = False
            recent.clear()
        elif not self._risen and recent and air >= max(_WARM, recent[0][1] + _RISE):
            self._risen, self._peak = True, air
