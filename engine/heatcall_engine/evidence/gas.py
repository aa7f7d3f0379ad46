"""Trials and flame, from a sense line on the gas valve."""

from __future__ import annotations

from typing import Any

from ..core.signals import NEVER, Finding
from .detector import NO_CLAIMS, CallState, Cycle, Detector, next_after
from .findings import Findings
from .plan import Plan

_MIN_FLAME_TIME = 20.0
"""A board shuts its valve within this many seconds unless it senses flame."""

_GOOD_START = 60.0  # s for which the valve stays open
_GIVEN_UP = 110.0  # s after a trial, by which any board has made its next
_BOUNCE = 1.0  # s within which the valve's reopening is no new trial


class GasValve(Detector):
    """Counts openings. One that lasts is a flame; a full set of short ones is a lockout."""

    def __init__(self, plan: Plan, findings: Findings) -> None:
        self._plan = plan
        self._findings = findings
        self._open: bool | None = None
        self._changed = self._first_trial = 0.0
        self._trials = 0
        self._burned_at = -NEVER
        self._good_at = self._over_at = self._no_heat_at = NEVER

    def follow(self, call: CallState, now: float) -> None:
        """Take a change in the calls or in the model."""
        if call.gas is False and self._call.gas and self._trials:
            alight = bool(self._open) and now >= self._changed + _MIN_FLAME_TIME
            self._finish(lit=alight)
        super().follow(call, now)

    def read(self, kind: str, value: Any, now: float, stamp: float | None) -> None:
        """Take the valve's state."""
        if value == self._open:
            return
        seconds = now - self._changed
        if value is None:
            self._trials, self._over_at = 0, NEVER
        elif value and self._open is False and not (self._trials and seconds < _BOUNCE):
            self._first_trial = self._first_trial if self._trials else now
            self._trials += 1
        elif not value and self._trials and seconds >= _MIN_FLAME_TIME:
            self._finish(lit=True)
        self._over_at = now + _GIVEN_UP if self._trials and not value else NEVER
        self._good_at = now + _GOOD_START if value else NEVER
        if self._open and seconds >= _MIN_FLAME_TIME:
            self._burned_at = now
        self._open, self._changed = value, now
        self.review(now)

    def review(self, now: float) -> None:
        """Act on how long the valve has been open or shut."""
        if now >= self._good_at:
            self._findings.good_start()
            if self._trials:
                self._finish(lit=True)
        if now >= self._over_at:
            self._finish(lit=False)
        waiting = self._call.gas and self._open is not None and now < self._good_at
        due = self._call.due(self._plan.proof, self._burned_at, now)
        self._no_heat_at = min(self._no_heat_at, due) if waiting else NEVER
        if now >= self._no_heat_at:
            self._findings.infer(Finding("no_heat", "inferred"))
        alight_at = self._changed + _MIN_FLAME_TIME if self._open else NEVER
        self.observed = NO_CLAIMS if self._open is None else {"gas": self._open}
        if now >= alight_at:
            self.inferred = {"flame": True, "phase": "heating"}
        elif self._trials > 1:
            self.inferred = {"flame": None if self._open else False, "trial": self._trials}
        else:
            self.inferred = {"flame": False} if self._open is False else NO_CLAIMS
        self.deadline = next_after(now, alight_at, self._good_at, self._over_at, self._no_heat_at)

    def _finish(self, lit: bool) -> None:
        lockout = not self._open and self._trials >= self._plan.full_set
        self.cycle = Cycle(self._first_trial, self._trials, lit, lockout)
        self._trials, self._over_at = 0, NEVER
        if lockout:
            self._findings.infer(Finding("ignition_lockout", "inferred", lockout=True))
