"""The simulated plant: what the board's pressure switch and flame sensor report."""

from __future__ import annotations

from typing import NamedTuple

from ...documents import values
from ...documents.schema import Validator, record
from ..rules import MAX_DELAY, Rules
from .machine import Machine, kept
from .timers import Timers


class PlantSettings(NamedTuple):
    """Seconds: until gas lights, until the pressure switch closes, and that the igniter needs to get hot."""

    flame_delay: float = 1.0
    switch_delay: float = 0.0
    igniter_needs: float = 0.0


PLANT: Validator[PlantSettings] = record(
    PlantSettings, dict.fromkeys(PlantSettings._fields, values.duration(0, MAX_DELAY))
)


class Plant(Machine):
    """`fire` is `none` with the gas closed, then `cold` (it never lights), `lighting`, `lit` or `out`."""

    inducer = kept(False, values.boolean)
    igniter = kept(False, values.boolean)
    fire = kept("none", values.choice(["none", "cold", "lighting", "lit", "out"]))

    def __init__(self, rules: Rules, timers: Timers, settings: PlantSettings) -> None:
        super().__init__(rules, timers)
        self._settings = settings

    def sense(self, inducer: bool, igniter: bool, gas: int, faults: frozenset[str]) -> tuple[bool, bool]:
        """Follow the board's outputs. Return whether the pressure switch is closed, and flame is sensed."""
        timers = self.timers
        if inducer != self.inducer:
            self.inducer = inducer
            timers.start("draft", self._settings.switch_delay if inducer else 0)
        if igniter != self.igniter:
            self.igniter = igniter
            timers.start("igniter_heat", self._settings.igniter_needs if igniter else 0)
        if gas:
            self._burn("no_flame" in faults)
        elif self.fire != "none":
            self.fire = "none"
            timers.cancel("lighting")
        draft = (inducer and "draft" not in timers) or "pressure_switch_closed" in faults
        return draft and "pressure_switch_open" not in faults, self.fire == "lit" or "false_flame" in faults

    def _burn(self, no_flame: bool) -> None:
        if self.fire == "none" and "igniter_heat" in self.timers:
            self.fire = "cold"
        elif self.igniter and (self.fire == "none" or (self.fire == "out" and not no_flame)):
            self.fire = "lighting"
            self.timers.start("lighting", self._settings.flame_delay)
        if self.fire in ("lighting", "lit") and "lighting" not in self.timers:
            self.fire = "out" if no_flame else "lit"
