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
        self._simulated, self._heats = simulated, settings.equipment.heats
        self._settings_lost = settings_lost and not watching
        self._cools = settings.equipment.cools
        self._saved_at = None if simulated else load(SavedClock, saved.get("clock"), "clock").last_seen
        self._calls = NO_CALLS
        self._override: Demand | None = None
        self._override_ends = NEVER

    def command(self, command: Command, now: float) -> None:
        """Take the user's choices, or raise `HeatCallError` and change nothing."""
        self.planner.command(command, now)
        if self.humidistat and command.target_humidity is not None:
            self.humidistat.chosen = command.target_humidity
        if command.mode is not None:
            self._settings_lost = False
        if self.thermostat.view.mode == "off" and self._override is not _STOPPED:
            self._override_ends = now
        self.wake()

    def read(self, name: str, kind: str, value: Any, now: float, retained: bool) -> None:
        """Take a reading of a room, a window or a watched thermostat's target."""
        self.thermostat.observe(name, kind, value, now, retained)
        self.wake()

    def lease(self, calls: Calls, until: float) -> None:
        """Let an outside thermostat's calls stand in for ours."""
        if self._override is not _STOPPED and self.thermostat.view.mode != "off":
            self._override, self._override_ends = Demand(calls, "outside_calls"), until
            self.wake()

    def stop(self) -> None:
        """Demand no call from now on."""
        self._override, self._override_ends = _STOPPED, NEVER
        self.wake()

    def settle(self, wires: Wires, now: float) -> None:
        thermostat = self.thermostat
        thermostat.note_furnace(
            stopped=bool(wires.furnace_findings) and any(map(stops_heat, wires.furnace_findings)),
            burning=wires.furnace.signals.flame,
        )
        if wires.outdoor != thermostat.outdoor or wires.last_outdoor != thermostat.last_outdoor:
            thermostat.last_outdoor = wires.last_outdoor
            thermostat.observe("outdoor", "outdoor", wires.outdoor, now)
        if self._saved_at is not None and wires.clock:
            thermostat.was_off_for(wires.clock.epoch - self._saved_at, now)
            self._saved_at = None
        thermostat.do_without(wires.pump_unreachable, wires.burner_barred, now)
        thermostat.note_cold_spots(bool(wires.cold_spots), now)
        if wires.calls != self._calls:
            self._calls = wires.calls
            thermostat.follow(wires.calls, now)
        if readings := wires.house_readings:
            wires.house_readings = ()
            for name, value in readings:
                thermostat.observe(name, BUILT_IN[name].kind, value, now)
        if now >= thermostat.deadline:
            thermostat.advance(now)
        self.planner.settle(wires.clock, now)
        if self.humidistat:
            self.humidistat.review(
                wires.humidity, wires.outdoor, wires.last_outdoor and wires.last_outdoor.celsius
            )
        ours = self._steer(now)
        if now >= self._override_ends:
            self._override, self._override_ends = None, NEVER
        found = thermostat.findings
        if found and self._simulated:
            found = tuple(finding._replace(source="simulated") for finding in found)
        if wires.cold_spots:
            found = with_cold_spots(found, wires.cold_spots)
        wires.room_findings = (*found, SETTINGS_LOST) if self._settings_lost else found
        wires.unanswered, wires.room_rising = thermostat.unanswered, thermostat.room_rising
        wires.only_thawing = bool(found) and thermostat.only_thaws
        wires.may_freeze_unseen = bool(found) and thermostat.may_freeze_unseen(now)
        wires.may_hold_heat = bool(wires.unsafe_faults) and thermostat.may_hold_heat
        could_take_over = "no_heat" in wires.unanswered and thermostat.pump_in_reserve
        wires.dual_fuel = DualFuel.of(thermostat.room, bool(wires.cold_spots)) if could_take_over else None
        if wires.burner_barred and thermostat.pump_in_reserve and self._heats(ours.calls):
            ours = ours._replace(reason="heat_pump_alone")
        demand = self._override or ours
        if thermostat.too_cold_to_cool and self._cools(demand.calls):
            demand = Demand(COMPRESSOR.at(0, demand.calls), "cooling_lockout")
        if thermostat.thaws and self._override is not _STOPPED and not self._heats(demand.calls):
            demand = thermostat.demand
        self.deadline = min(thermostat.deadline, self.planner.deadline, self._override_ends)
        if self.humidistat and self.humidistat.humidifies(
            thermostat.choices, wires.calls, wires.furnace.signals
        ):
            demand = demand._replace(calls=HUMIDIFIER.at(1, demand.calls))
        wires.demand = demand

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
        drying = aim != wanted and cool_enough and self._cools(demand.calls)
        return demand._replace(reason="drying") if drying else demand

    def snapshot(self, now: float) -> dict[str, Any]:
        """Outside calls are left out, so that a restart forgets them."""
        humid = self.humidistat.snapshot() if self.humidistat else {}
        return {"thermostat": self.thermostat.snapshot(now)} | self.planner.snapshot(now) | humid

    @property
    def durable(self) -> object:
        humid = self.humidistat and self.humidistat.chosen
        return self.thermostat.choices, self.thermostat.has_reading, self.planner.programme.durable, humid


def stops_heat(finding: Finding | Problem) -> bool:
    """Whether this means that the furnace gives no heat."""
    if finding.source == "rehearsal":
        return False
    return finding.fault == "no_heat" or stops_burner(finding.fault, finding.lockout)
