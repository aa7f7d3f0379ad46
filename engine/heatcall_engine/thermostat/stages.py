"""Which equipment answers a call, and at which stage."""

from __future__ import annotations

from ..equipment import Equipment
from ..signals import NEVER, Calls
from .settings import ROUNDING, ThermostatSettings

CHANGEOVER_HYSTERESIS = 2.0
_STILL_SHORT = 0.25
_HEADWAY = 0.2

Ladder = tuple[Calls, ...]
"""The calls of each stage, lowest first. Gas and the compressor never share a rung."""


class Ladders:
    """The ladders that this equipment has."""

    def __init__(self, equipment: Equipment) -> None:
        self.heat_rest = Calls(o=equipment.heat_pump == "b")
        self.cool_rest = Calls(o=equipment.heat_pump == "o")
        compressor = [Calls(y1=True, y2=stage > 0) for stage in range(equipment.cool_stages)]
        self.cooling: Ladder = tuple(calls._replace(o=self.cool_rest.o) for calls in compressor)
        self._gas: Ladder = tuple(
            self.heat_rest._replace(w1=True, w2=stage > 0) for stage in range(equipment.heat_stages)
        )
        self._pump: Ladder = tuple(
            calls._replace(o=self.heat_rest.o) for calls in compressor if equipment.heat_pump
        )
        self._both = self._pump + self._gas
        self._changeover = equipment.changeover

    def too_cold(self, outdoor: float | None, was: bool) -> bool:
        """Whether it is below the dual-fuel changeover, or has not yet warmed clear of it."""
        if outdoor is None or self._changeover is None:
            return was
        return outdoor < self._changeover + (CHANGEOVER_HYSTERESIS if was else 0) - ROUNDING

    def heating(self, emergency: bool, cold_or_unknown: bool, unanswered: bool) -> Ladder:
        """Choose the fuel. With no changeover set, gas is the heat pump's backup."""
        if self._gas and (emergency or unanswered):
            return self._gas
        if self._changeover is None:
            return self._both
        return self._gas if cold_or_unknown else self._pump


class Stages:
    """Climbs a ladder by error and by run time, and steps down again at the target."""

    def __init__(self, settings: ThermostatSettings) -> None:
        self._error = settings.stage_error - ROUNDING
        self._delay = settings.stage_delay
        self._ladder: Ladder = ()
        self._rung = 0
        self._error_then = 0.0
        self.deadline = NEVER

    def reset(self) -> None:
        """End the call."""
        self._ladder, self.deadline = (), NEVER

    def decide(self, ladder: Ladder, error: float, running: bool, now: float) -> Calls:
        """Return the calls for now. Run time counts only while the equipment is `running`."""
        if ladder is not self._ladder:
            self._ladder, self._rung, self.deadline = ladder, 0, NEVER
        calls = ladder[self._rung]
        second = calls.w2 or calls.y2
        if second and error <= 0:
            self._step(-1)
        elif self._rung + 1 < len(ladder) and self._climbs(
            error, now, same_fuel=ladder[self._rung + 1].w1 == calls.w1
        ):
            self._step(1)
            return self.decide(ladder, error, running, now)
        if not running or self._rung + 1 == len(ladder):
            self.deadline = NEVER
        elif self.deadline == NEVER or now >= self.deadline:
            self.deadline, self._error_then = now + self._delay, error
        return ladder[self._rung]

    def _climbs(self, error: float, now: float, same_fuel: bool) -> bool:
        overdue = now >= self.deadline and error > _STILL_SHORT
        if same_fuel:
            return overdue or error >= self._error
        return overdue and self._error_then - error < _HEADWAY - ROUNDING

    def _step(self, rungs: int) -> None:
        self._rung += rungs
        self.deadline = NEVER
