"""A unit's parts, wired together. Times are the unit's own seconds, which start at zero.

The parts of the control loop feed each other, so at each instant they run in turn until no wire changes. The
followers then run once, on the final values.

    loop:       timekeeping → house sensors → supervising → regulation → protection → plant
    followers:  switching, counting, fuelling, reporting
"""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from ..control.supervision import RULES
from ..core.inputs import BUILT_IN
from ..core.signals import NEVER
from ..records import Air
from .installations import Real, Simulated
from .parts.counting import Counting
from .parts.fuelling import Fuelling
from .parts.part import Part, Wires
from .parts.regulation import SETTINGS_LOST, Regulation
from .parts.reporting import Reporting
from .parts.supervising import Supervising
from .parts.switching import MISMATCH, Protection, SensedCalls, Switching
from .parts.timekeeping import Timekeeping
from .settings import UnitSettings

_MOST_UNREAD = 10
_deadline = attrgetter("deadline")


class Circuit:
    """Tell a part something, then `settle`. `deadline` is the earliest of all the parts'."""

    def __init__(
        self, settings: UnitSettings, saved: Mapping[str, Any], run: str, choices_lost: bool
    ) -> None:
        self.settings, simulation = settings, settings.simulation
        self.watching = settings.role == "watch"
        self.wires = Wires()
        self.errors: deque[str] = deque(maxlen=_MOST_UNREAD)
        """Tracebacks of our own faults, for the host's log."""
        simulated = Simulated(settings, simulation, saved) if simulation else None
        self.plant = simulated or Real(settings, saved, self.errors.append)
        self.house = simulated.house if simulated else None
        elapsed = simulated.world.elapsed if simulated else None
        self.timekeeping = Timekeeping(saved, elapsed, settings.speed)
        self.reporting = Reporting(settings, saved, run)
        self.regulation = Regulation(
            settings,
            saved,
            simulated=self.house is not None and "temperature" in self.house.names,
            settings_lost=choices_lost or self.reporting.ledger.holds(SETTINGS_LOST),
        )
        self.switching = Switching(settings, self.reporting.ledger.holds(MISMATCH), saved)
        self.protection = Protection(settings, self.switching.relays, saved)
        self.counting = Counting(settings, saved, run, self._air, self.errors.append)
        self.fuelling = Fuelling(settings, saved, self.counting.records) if settings.has_tank else None
        if not self.fuelling:  # its tank may have been taken out of the settings
            self.counting.records.advisor.report("fuel_low", "unknown", None, 0.0)
        self.supervising = Supervising(settings, saved, self.counting.records.advisor)
        calls = SensedCalls() if self.watching else self.protection
        loop = (self.timekeeping, self.house, self.supervising, self.regulation, calls, self.plant)
        self._loop: list[Part] = [part for part in loop if part]
        switching = self.switching if settings.relays else None
        followers = (switching, self.counting, self.fuelling, self.reporting)
        self._followers: list[Part] = [part for part in followers if part]
        self._parts = [*self._loop, *self._followers]
        for part in self._parts:
            self.wires.connect(part)
        self._inputs = BUILT_IN | dict(settings.inputs)
        if isinstance(self.plant, Real):
            self.plant.settle(self.wires, 0.0)  # the protections must know of a lockout from the first
        self.deadline = NEVER
        self.settle(0.0)

    @property
    def reason(self) -> str:
        """What the protections are waiting for, or else why the demand is as it is."""
        return self.protection.protections.reason or self.wires.demand.reason

    @property
    def wait_ends(self) -> float:
        """When the wait that `reason` names runs out, if it is timed."""
        if (protections := self.protection.protections).reason:
            return protections.wait_ends
        return self.regulation.thermostat.regulator.deadline if self.reason == "heat_cool_pause" else NEVER

    @property
    def durable(self) -> object:
        """Compares unequal after any change that a crash must not lose."""
        return [part.durable for part in self._parts]

    def read(self, name: str, value: Any, now: float, retained: bool = False) -> None:
        """Take a reading of the house or the tank. A simulated house is made to agree with it."""
        kind = self._inputs[name].kind
        if self.house and name in self.house.names:
            self.house.set(name, value, now)
            return
        if kind in RULES:
            self.supervising.read(name, kind, value, now, retained)
        if kind in ("window", "target") or kind not in RULES:
            self.regulation.read(name, kind, value, now, retained)

    def report_relay(self, terminal: str, closed: bool | None, now: float) -> None:
        """Take a relay's state, which the protections use too."""
        self.switching.report(terminal, closed, now)
        self.protection.wake()

    def stop(self, now: float) -> None:
        """End every call for good."""
        self.regulation.stop()
        self.protection.stop(now)
        self.switching.resend(now)

    def settle(self, now: float) -> None:
        """Run what is due, and pass every change along until nothing more follows from it."""
        wires, settled = self.wires, False
        while not settled:
            settled = True
            for part in self._loop:
                if now >= part.deadline:
                    part.settle(wires, now)
                    settled = False
        for part in self._followers:
            if now >= part.deadline:
                part.settle(wires, now)
        self.deadline = min(map(_deadline, self._parts))

    def snapshot(self, now: float) -> dict[str, Any]:
        """Every part's sections."""
        return {name: section for part in self._parts for name, section in part.snapshot(now).items()}

    def _air(self) -> Air:
        """The records sample these seldom, so they are asked for, and not put on a wire."""
        view = self.regulation.thermostat.view
        evidence = self.plant.guarded.evidence if isinstance(self.plant, Real) else None
        ducts = evidence.readings if evidence else {}
        supply, intake = ducts.get("supply"), ducts.get("return", view.temperature)
        return Air(
            view.outdoor, view.temperature, None if supply is None or intake is None else supply - intake
        )
