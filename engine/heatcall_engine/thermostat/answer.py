"""Whether the room answers the calls: the only sign of dead equipment that needs no extra sensor."""

from __future__ import annotations

from ..signals import NEVER
from .settings import ROUNDING

_ANSWER = 0.25
"""A move the right way that is more than flicker."""
_DOUBT_AFTER, _DOUBT_DRIFT = 15 * 60.0, 0.2 - ROUNDING
_VERDICT_AFTER, _VERDICT_DRIFT = 35 * 60.0, 0.4 - ROUNDING
_VERDICT_RUN = 15 * 60.0
_REMEASURE_AFTER = 55 * 60.0
_STALL_AFTER, _STALL_ERROR = 2 * 3600.0, 3.0


class AnswerWatch:
    """Watches heating, or cooling with the temperature negated, so that an answer is always a rise.

    A room that drifts the wrong way after a call is first `doubted`, which keeps that call on. If it still
    drifts, the call is `unanswered`. Equipment that is merely too small loses ground far more slowly.
    """

    def __init__(self, worst: float | None) -> None:
        self.unanswered = worst is not None
        self.worst = NEVER if worst is None else worst
        self.doubted = False
        self.deadline = NEVER
        self._running_since = NEVER
        self._since = self._measured_from = NEVER
        self._first = self._reference = 0.0

    def follow(self, running: bool, ours: bool, error: float | None, now: float) -> None:
        """Note a start or a stop. When the calls are not `ours`, one that ends has been satisfied."""
        self._running_since = now if running else NEVER
        if not (ours or running):
            self.clear()
        elif running and (error is None or error <= 0):
            self.suspend()

    def suspend(self) -> None:
        """Drop the measurement, but not a verdict."""
        self._since = self.deadline = NEVER
        self.doubted = False

    def clear(self) -> None:
        """Drop the verdict too."""
        self.unanswered = False
        self.suspend()

    def review(self, level: float, error: float | None, now: float) -> None:
        """Judge the latest temperature."""
        running = self._running_since != NEVER
        if level < self.worst:
            self.worst = level
        if level >= self.worst + _ANSWER or (not running and error is not None and error <= 0):
            self.clear()
        if self.unanswered:
            return
        if self._since == NEVER:
            if not running:
                return
            self._since = self._measured_from = now
            self._first = self._reference = self.worst = level
        if now < self._since + _DOUBT_AFTER:
            self.deadline = self._since + _DOUBT_AFTER
        else:
            self._judge(level, error, now)

    def _judge(self, level: float, error: float | None, now: float) -> None:
        verdict = max(self._measured_from + _VERDICT_AFTER, self._running_since + _VERDICT_RUN)
        stall = max(self._since, self._running_since) + _STALL_AFTER
        falling = now >= verdict and self._reference - level >= _VERDICT_DRIFT
        stalled = (
            now >= stall
            and level <= self._first
            and (self._first - level if error is None else error) >= _STALL_ERROR
        )
        if falling or stalled:
            self.suspend()
            self.unanswered = True
            return
        self.doubted = self._first - level >= _DOUBT_DRIFT and error is not None and error >= _DOUBT_DRIFT
        if now >= self._measured_from + _REMEASURE_AFTER and (now >= verdict or verdict == NEVER):
            self._measured_from, self._reference = now, level
            verdict = max(now + _VERDICT_AFTER, self._running_since + _VERDICT_RUN)
        self.deadline = min(due for due in (verdict, stall, NEVER) if due > now)
