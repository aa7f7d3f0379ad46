"""Keeps an exception in the evidence from stopping the thermostat."""

from __future__ import annotations

from collections.abc import Callable
from traceback import format_exc
from typing import Any

from ..core.errors import HeatCallError
from ..core.signals import AT_REST, NEVER, Finding, Signals
from ..core.terminals import NO_CALLS, Calls
from ..evidence import Evidence
from .settings import UnitSettings

RESTART_AFTER = 300.0
"""Long enough that a fault which recurs at once cannot flood the log."""
TRUSTED_AFTER = 3600.0
"""A few cycles without a fault, so that one which recurs in every cycle is one problem and not many."""

_SILENT = Finding("monitor_silent", "inferred")


class GuardedEvidence:
    """Runs the evidence. If that raises, there is none for a while, and what it had found still stands."""

    def __init__(self, settings: UnitSettings, saved: object, log: Callable[[str], None]) -> None:
        self._settings, self._kept, self._log = settings, saved, log
        self._expectation = NO_CALLS, AT_REST
        self._latest: dict[str, Any] = {}
        self._restart_at, self._trusted_at = NEVER, -NEVER
        self.evidence: Evidence | None = None
        self.findings: tuple[Finding, ...] = ()
        self.deadline = NEVER
        try:
            self.evidence = self._build(saved, 0.0)
        except HeatCallError:
            raise  # the saved state is at fault, and the caller leaves the bad part out
        except Exception:
            self._fail(0.0)

    def observe(self, kind: str, value: Any, now: float, stamp: float | None, retained: bool) -> None:
        """Take a reading. `follow` must come next."""
        self._latest[kind] = value
        try:
            if self.evidence:
                self.evidence.observe(kind, value, now, stamp, retained)
        except Exception:
            self._fail(now)

    def follow(self, calls: Calls, expected: Signals, now: float) -> None:
        """Take the calls and what the model makes of them, and run what is due."""
        changed = (calls, expected) != self._expectation
        self._expectation = calls, expected
        try:
            if now >= self._restart_at:
                self._restart(now)
            elif self.evidence and changed:
                self.evidence.follow(calls, expected, now)
            if self.evidence and now >= self.evidence.deadline:
                self.evidence.advance(now)
        except Exception:
            self._fail(now)
        if self.evidence:
            self.findings = self.evidence.findings
        self.deadline = self.evidence.deadline if self.evidence else self._restart_at
        if now < self._trusted_at:
            self.findings = tuple(dict.fromkeys([*self.findings, _SILENT]))
            self.deadline = min(self.deadline, self._trusted_at)

    def snapshot(self, now: float) -> object:
        """The evidence's own, or the last that it could give."""
        try:
            if self.evidence:
                self._kept = self.evidence.snapshot(now)
        except Exception:
            self._log(format_exc())
        return self._kept

    def _build(self, saved: object, now: float) -> Evidence:
        unit, watching = self._settings, self._settings.role == "watch"
        return Evidence(unit.board, unit.inputs, now, saved, watching, unit.equipment, unit.recorded)

    def _restart(self, now: float) -> None:
        try:
            evidence = self._build(self._kept, now)
        except HeatCallError:  # the fault spoiled what it had learned
            evidence = self._build(None, now)
        evidence.follow(*self._expectation, now)
        for kind, value in self._latest.items():
            evidence.observe(kind, value, now, retained=True)
        self.evidence, self._restart_at = evidence, NEVER

    def _fail(self, now: float) -> None:
        self._log(format_exc())
        self.snapshot(now)
        self.evidence = None
        self._restart_at, self._trusted_at = now + RESTART_AFTER, now + RESTART_AFTER + TRUSTED_AFTER
