"""From the room's readings and the user's choices to a demand."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...alerts.problems import Problem
from ...control import Thermostat
from ...control.cold_spots import with_cold_spots
from ...control.commands import Command
from ...control.humidity import Humidistat
from ...control.planner import Planner
from ...control.resets import DualFuel
from ...control.thermostat import Surroundings
from ...core.faults import stops_burner
from ...core.inputs import BUILT_IN
from ...core.saved import load
from ...core.signals import NEVER, Demand, Finding
from ...core.terminals import COMPRESSOR, HUMIDIFIER, NO_CALLS, Calls
from ..settings import UnitSettings
from .part import Part, Wires
from .timekeeping import SavedClock

SETTINGS_LOST = Finding("settings_lost", "observed")
_ROUTINE = ("satisfied", "below_target", "above_target", "holding_target")
_STOPPED = Demand(NO_CALLS, "stopped", at_once=True)


class Regulation(Part):
    """Our thermostat, unless the unit is stopping, or an outside one has a lease and nothing is freezing."""

    reads: tuple[str, ...] = (
        "calls",
        "house_readings",
        "furnace_findings",
        "unsafe_faults",
        "clock",
        "pump_unreachable",
        "burner_barred",
        "outdoor",
        "last_outdoor",
        "humidity",
        "cold_spots",
    )

    def __init__(
        self, settings: UnitSettings, saved: Mapping[str, Any], simulated: bool, settings_lost: bool
    ) -> None:
        watching = settings.role == "watch"
        self.thermostat = Thermostat(
            settings.thermostat, settings.equipment, settings.inputs, 0.0, saved.get("thermostat"), watching
        )
        self.planner = Planner(
            self.thermostat, settings.thermostat, settings.equipment, {} if watching else saved
        )
        self.humidistat: Humidistat | None = None
        if any(given.kind == "humidity" for given in settings.inputs.values()):
            self.humidistat = Humidistat(settings.thermostat, settings.equipment, saved.get("humidistat"))
            self.reads += ("furnace",)
        self._simulated, self._equipment = simulated, settings.equipment
        self._settings_lost = settings_lost and not watching
        self._saved_at = None if simulated else load(SavedClock, saved.get("clock"), "clock").last_seen
        self._leased, self._lease_ends = NO_CALLS, -NEVER
        self._stopped = False

    def command(self, command: Command, now: float) -> None:
        """Take the user's choices, or raise `HeatCallError` and change nothing."""
        self.planner.command(command, now)
        if self.humidistat and command.target_humidity is not None:
            self.humidistat.chosen = command.target_humidity
        if command.mode is not None:
            self._settings_lost = False
        if self.thermostat.choices.mode == "off":
            self._lease_ends = now
        self.wake()

    def read(self, name: str, kind: str, value: Any, now: float, retained: bool) -> None:
        """Take a reading of a room, a window or a watched thermostat's target."""
        self.thermostat.observe(name, kind, value, now, retained)
        self.wake()

    def lease(self, calls: Calls, until: float) -> None:
        """Let an outside thermostat's calls stand in for ours."""
        if self.thermostat.choices.mode != "off":
            self._leased, self._lease_ends = calls, until
            self.wake()

    def stop(self) -> None:
        """Demand no call from now on."""
        self._stopped = True
        self.wake()

    def settle(self, wires: Wires, now: float) -> None:
        thermostat, humidistat = self.thermostat, self.humidistat
        self._inform_thermostat(wires, now)
        self.planner.settle(wires.clock, now)
        if humidistat:
            humidistat.review(
                wires.humidity, wires.outdoor, wires.last_outdoor and wires.last_outdoor.celsius
            )
        demand = self._steer(now)
        self._write_findings(wires, now)
        self.deadline = min(thermostat.deadline, self.planner.deadline)
        takes_over = wires.burner_barred and thermostat.regulator.stage_lists.pump_in_reserve
        if takes_over and self._equipment.heats(demand.calls):
            demand = demand._replace(reason="heat_pump_alone")
        if now < self._lease_ends:
            demand, self.deadline = self._outside_demand() or demand, min(self.deadline, self._lease_ends)
        if humidistat and humidistat.humidifies(thermostat.choices, wires.calls, wires.furnace.signals):
            demand = demand._replace(calls=HUMIDIFIER.at(1, demand.calls))
        wires.demand = _STOPPED if self._stopped else demand

    def _inform_thermostat(self, wires: Wires, now: float) -> None:
        thermostat, found = self.thermostat, wires.furnace_findings
        # A stopped furnace could prove nothing about a sensor, and a pause could reset its lockout.
        thermostat.room.may_probe = not (found and any(map(stops_heat, found)))
        thermostat.room.burning = wires.furnace.signals.flame
        unusable = wires.pump_unreachable, wires.burner_barred
        thermostat.surround(
            Surroundings(wires.outdoor, wires.last_outdoor, bool(wires.cold_spots), *unusable), now
        )
        if self._saved_at is not None and wires.clock:
            thermostat.was_off_for(wires.clock.epoch - self._saved_at, now)
            self._saved_at = None
        thermostat.follow(wires.calls, now)
        if readings := wires.house_readings:
            wires.house_readings = ()
            for name, value in readings:
                thermostat.observe(name, BUILT_IN[name].kind, value, now)
        thermostat.advance(now)

    def _write_findings(self, wires: Wires, now: float) -> None:
        thermostat, room, found = self.thermostat, self.thermostat.room, self.thermostat.findings
        if found and self._simulated:
            found = tuple(finding._replace(source="simulated") for finding in found)
        if wires.cold_spots:
            found = with_cold_spots(found, wires.cold_spots)
        if self._settings_lost:
            found = (*found, SETTINGS_LOST)
        # Writing a wire costs time at every reading, so those about trouble are written only around trouble.
        if found or wires.room_findings:
            wires.room_findings, wires.only_thawing = found, thermostat.only_thaws
            wires.may_freeze_unseen = thermostat.may_freeze_unseen(now)
        if (unanswered := room.unanswered) or wires.unanswered or room.sensors.lost or wires.dual_fuel:
            no_heat = "no_heat" in unanswered or (room.sensors.lost and not room.may_probe)
            could_take_over = no_heat and thermostat.regulator.stage_lists.pump_in_reserve
            wires.dual_fuel = DualFuel.of(room, bool(wires.cold_spots)) if could_take_over else None
            wires.unanswered = unanswered
        if wires.unsafe_faults:
            wires.may_hold_heat = thermostat.may_hold_heat
        wires.room_rising = room.rising

    def _outside_demand(self) -> Demand | None:
        """The leased calls, less any cooling that is locked out. None if freeze protection overrules them."""
        calls, regulator = self._leased, self.thermostat.regulator
        if regulator.thaws and not self._equipment.heats(calls):
            return None
        if regulator.too_cold_to_cool and self._equipment.cools(calls):
            return Demand(COMPRESSOR.at(0, calls), "cooling_lockout")
        return Demand(calls, "outside_calls")

    def _steer(self, now: float) -> Demand:
        """Move the target for an early start or for drying, and return the demand that follows."""
        thermostat, humidistat, early = self.thermostat, self.humidistat, self.planner.early
        aim = wanted = early.aim if early else thermostat.choices
        if humidistat:
            aim = humidistat.overcooled(wanted)
        thermostat.steer(aim, early.backup if early else None, now)
        demand = thermostat.demand
        if aim is thermostat.choices or demand.reason not in _ROUTINE:
            return demand
        if early:
            return demand._replace(reason="warming_early" if early.sign > 0 else "cooling_early")
        room = thermostat.view.temperature
        cool_enough = room is not None and wanted.cool_to is not None and room <= wanted.cool_to
        drying = aim != wanted and cool_enough and self._equipment.cools(demand.calls)
        return demand._replace(reason="drying") if drying else demand

    def snapshot(self, now: float) -> dict[str, Any]:
        """Outside calls are left out, so that a restart forgets them."""
        humid = self.humidistat.snapshot() if self.humidistat else {}
        return {"thermostat": self.thermostat.snapshot(now)} | self.planner.snapshot(now) | humid

    @property
    def durable(self) -> object:
        humid = self.humidistat and self.humidistat.chosen
        has_reading = self.thermostat.room.sensors.temperature is not None
        return self.thermostat.choices, has_reading, self.planner.programme.durable, humid


def stops_heat(finding: Finding | Problem) -> bool:
    """Whether this means that the furnace gives no heat."""
    if finding.source == "rehearsal":
        return False
    return finding.fault == "no_heat" or stops_burner(finding.fault, finding.lockout)
