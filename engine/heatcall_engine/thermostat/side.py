"""Heating or cooling: the same control loop, mirrored."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .answer import AnswerWatch
from .cycles import Hysteresis, TimedCycles
from .settings import ThermostatSettings


class Side:
    """`sign` is 1 for heating and -1 for cooling. `target` is None while the mode leaves this side out."""

    def __init__(self, sign: int, settings: ThermostatSettings, now: float, saved: Mapping[str, Any]) -> None:
        self.sign = sign
        self.target: float | None = None
        self.running = False
        self.watch = AnswerWatch(saved["unanswered_at"], saved.get("awaited"), now)
        self.control = (
            Hysteresis(settings.hysteresis)
            if settings.hysteresis
            else TimedCycles(3600 / settings.cycles_per_hour, saved["load"], saved["swing"])
        )

    def error(self, temperature: float | None) -> float | None:
        """Return how far short of the target the room is."""
        if temperature is None or self.target is None:
            return None
        return self.sign * (self.target - temperature)

    def aim(self, target: float | None) -> None:
        """Take a new target."""
        if target is not None and self.target is not None:
            self.control.retarget(self.sign * (target - self.target))
        elif self.target is not None:
            self.control.interrupt()
            self.watch.clear()
        self.target = target

    def follow(self, running: bool, cut: bool, now: float) -> None:
        """Note whether this side's equipment is being called. A run that is `cut` was still wanted."""
        if running != self.running:
            self.running = running
            self.control.follow(running, now)
            self.watch.follow(running, self.target is not None, cut, now)

    def check_answer(self, temperature: float | None, now: float) -> None:
        """See whether the room answers the calls. None means that it cannot be told now."""
        if temperature is None:
            self.watch.suspend()
        else:
            self.watch.review(self.sign * temperature, self.error(temperature), now)

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what is learned, the worst level of an unanswered call, and an answer still awaited."""
        worst = self.watch.worst if self.watch.unanswered else None
        kept = {"load": self.control.load, "swing": self.control.swing, "unanswered_at": worst}
        awaited = None if self.target is None else self.watch.awaited(now)
        return kept if awaited is None else {**kept, "awaited": awaited}
