"""From a simulated house to the readings of its sensors."""

from __future__ import annotations

from ...core.inputs import BUILT_IN, OUTDOOR_RANGE
from ...core.signals import Signals
from ...core.terminals import Calls
from ...simulation import World
from ..settings import UnitSettings
from .part import Part, Wires


class HouseSensors(Part):
    """Runs the `World`. A sensor that the unit declares takes the place of the house's own."""

    def __init__(self, world: World, settings: UnitSettings) -> None:
        self._world = world
        declared = {given.kind for given in settings.inputs.values()}
        self.names = {name for name, given in BUILT_IN.items() if given.kind not in declared}

    def follow(self, signals: Signals, calls: Calls, now: float) -> None:
        """Take what the equipment is doing. That sends no reading, but can change when the next is due."""
        self._world.follow(signals, calls, now)
        self.deadline = self._world.deadline

    def set(self, name: str, value: float | None, now: float) -> None:
        """Make the house agree with a reading."""
        self._world.set(name, value, now)
        self.wake()

    def break_sensor(self, fault: str, now: float) -> None:
        """Give the room sensor a fault, or `none`."""
        self._world.break_sensor(None if fault == "none" else fault, now)
        self.wake()

    @property
    def fault(self) -> str | None:
        """The fault that the room sensor was given."""
        return self._world.thermometer.fault

    @property
    def durable(self) -> object:
        return self.fault

    def settle(self, wires: Wires, now: float) -> None:
        room = []
        for name, value in self._world.advance(now):
            if name not in self.names:
                continue
            if name == "outdoor":
                low, high = OUTDOOR_RANGE
                wires.outdoor = value if value is not None and low <= value <= high else None
            else:
                room.append((name, value))
        if room:
            wires.house_readings = room
        wires.defrosting, self.deadline = self._world.defrosting, self._world.deadline
