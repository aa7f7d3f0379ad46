"""Which equipment answers a call, and at which stage."""

from __future__ import annotations

from ..equipment import Equipment
from ..signals import NEVER, Calls
from .settings import ROUNDING, ThermostatSettings

CHANGEOVER_HYSTERESIS = 2.0
_STILL_SHORT = 0.25
_HEADWAY = 0.2 - ROUNDING

Ladder = tuple[Calls, ...]
"""The calls of each stage, lowest first. Gas and the compressor never share a rung."""


class Ladders:
    """The ladders that this equipment has. At rest, the reversing valve stays where its side needs it."""

    def __init__(self, equipment: Equipment, too_cold: bool) -> None:
        self.heat_rest = heat = Calls(o=equipment.heat_pump == "b")
        self.cool_rest = cool = Calls(o=equipment.heat_pump == "o")
        compressor = (False, True)[: equipment.cool_stages]
        burner = (False, True)[: equipment.heat_stages]
        pump = compressor if equipment.heat_pump else ()
        self.cooling: Ladder = tuple(cool._replace(y1=True, y2=high) for high in compressor)
        self._gas: Ladder = tuple(heat._replace(w1=True, w2=high) for high in burner)
        self._pump_first = tuple(heat._replace(y1=True, y2=high) for high in pump) + self._gas
        self._changeover = equipment.changeover
        self.too_cold = too_cold
        self.heating = self._pump_first

    def choose_fuel(self, outdoor: float | None, emergency: bool) -> None:
        """Set `heating`: gas alone in an emergency, or when it is too cold for the pump or may be."""
        gas = emergency
        if self._changeover is not None:
            if outdoor is not None:
                margin = CHANGEOVER_HYSTERESIS if self.too_cold else 0.0
                self.too_cold = outdoor < self._changeover + margin - ROUNDING
            gas = gas or self.too_cold or outdoor is None
        self.heating = self._gas if gas else self._pump_first


class Stages:
    """Climbs a ladder by error and by run time, and leaves a second stage at the target.

    Gas takes over from a heat pump that makes no headway, and keeps the rest of that call. Above a
    changeover temperature, only a pump whose call is unanswered is replaced.
    """

    def __init__(self, settings: ThermostatSettings, equipment: Equipment) -> None:
        self._error = settings.stage_error - ROUNDING
        self._delay = settings.stage_delay
        self._dual_fuel = equipment.changeover is not None
        self._ladder: Ladder = ()
        self._error_then = 0.0
        self._rung = 0
        self._overdue = False
        self.deadline = NEVER

    def reset(self) -> None:
        """End the call."""
        self._ladder, self.deadline = (), NEVER

    def decide(self, ladder: Ladder, error: float, running: bool, unanswered: bool, now: float) -> Calls:
        """Return the calls for now. Run time counts only while the equipment is `running`."""
        if ladder is not self._ladder:
            self._ladder = ladder
            self._take(0)
        if error <= 0 and (ladder[self._rung].w2 or ladder[self._rung].y2):
            self._take(self._rung - 1)
        while self._rung + 1 < len(ladder):
            if not self._climbs(ladder[self._rung + 1], error, unanswered, now):
                if not running:
                    self.deadline = NEVER
                elif self.deadline == NEVER or now >= self.deadline:
                    self.deadline, self._error_then = now + self._delay, error
                break
            self._take(self._rung + 1)
        return ladder[self._rung]

    def _climbs(self, above: Calls, error: float, unanswered: bool, now: float) -> bool:
        due = now >= self.deadline
        if above.w2 or above.y2:
            self._overdue = self._overdue or due
            return error >= self._error or (self._overdue and error > _STILL_SHORT)
        if unanswered or self._dual_fuel:
            return unanswered
        return due and error > _STILL_SHORT and self._error_then - error < _HEADWAY

    def _take(self, rung: int) -> None:
        self._rung = rung
        self._overdue = False
        self.deadline = NEVER
