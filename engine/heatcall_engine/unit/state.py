"""A unit's state, and its document."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, cast

from ..alerts.incidents import Incident
from ..alerts.problems import Problem
from ..contract import VERSION, FuelState, StateDocument
from ..control import ThermostatView
from ..control.commands import CHOICES
from ..control.humidity import HumidityView
from ..control.planner import PlanView
from ..core.equipment import Equipment
from ..core.faults import EXPLAINED_BY
from ..core.signals import FurnaceView, Signals
from ..core.terminals import BURNER, FAN, HUMIDIFIER, TERMINALS, Calls
from ..records import Advisory
from ..records.unit_records import Upkeep
from .circuit import Circuit
from .parts.part import Wires

_NO_HUMIDITY = HumidityView()
_THERMOSTAT_FIELDS = (*ThermostatView._fields, "action", "reason", *PlanView._fields, *HumidityView._fields)


class State(NamedTuple):
    """A unit at one instant. `to_dict` is the public form, in which whatever is not known is null."""

    thermostat: ThermostatView
    action: str | None
    reason: str
    calls: Calls
    unsensed: tuple[str, ...]
    """The terminals of a watched furnace that no input tells of."""
    furnace: FurnaceView
    phase_ends: float | None
    """When the phase's timer runs out, on the caller's clock. A host turns it into a UTC time."""
    faults: frozenset[str]
    problems: tuple[Problem, ...]
    totals: Mapping[str, float | None]
    watching: bool
    incidents: tuple[Incident, ...]
    wait_ends: float | None
    """When the wait that `reason` names runs out, on the caller's clock."""
    advisories: tuple[Advisory, ...]
    usual: Mapping[str, list[float]]
    plan: PlanView
    """Its `next_at` is on the caller's clock too."""
    sensor_fault: str | None
    humidity: HumidityView
    humidifier: bool
    """Whether there is one to call."""
    lapsed_incident: str | None
    fuel: FuelState | None
    upkeep: Upkeep

    def to_dict(self) -> StateDocument:
        """Return the state document."""
        signals, source, sources, notes, learned = self.furnace
        shown = signals._asdict()
        if sources or source == "unknown":
            # Only a field with a source of its own can be unknown in a view that is known.
            names = shown if source == "unknown" else sources.keys() & shown
            shown |= {name: None for name in names if sources.get(name, source) == "unknown"}
        values = (*self.thermostat, self.action, self.reason, *self.plan, *self.humidity)
        thermostat = dict(zip(_THERMOSTAT_FIELDS, values, strict=True), next_at=None)
        calls = self.calls._asdict()
        if self.unsensed:
            calls |= dict.fromkeys(self.unsensed)
        if not self.humidifier:
            del calls[HUMIDIFIER.terminal]
        if self.watching:
            thermostat |= dict.fromkeys((*CHOICES, "target_humidity"))
        document = {
            "version": VERSION,
            "thermostat": thermostat,
            "calls": calls,
            "furnace": {"source": source, "sources": dict(sources), "notes": list(notes), "learned": learned}
            | shown,
            "faults": sorted(self.faults),
            "sensor_fault": self.sensor_fault,
            "problems": [problem.to_dict() for problem in self.problems],
            "incidents": [incident.to_dict() for incident in self.incidents],
            "lapsed_incident": self.lapsed_incident,
            "totals": dict(self.totals),
            "advisories": [advisory.to_dict() for advisory in self.advisories],
            "usual": dict(self.usual),
            "fuel": self.fuel and dict(self.fuel),
            "upkeep": self.upkeep._asdict(),
        }
        return cast(StateDocument, document)


def capture(circuit: Circuit, equipment: Equipment, clock: Callable[[float | None], float | None]) -> State:
    """Read the state off a settled circuit. `clock` turns one of its instants into the caller's."""
    wires, plant, view = circuit.wires, circuit.plant, circuit.wires.furnace
    thermostat = circuit.regulation.thermostat.view
    plan, humidistat = circuit.regulation.planner.view, circuit.regulation.humidistat
    unsensed = tuple(name for name in TERMINALS if name not in wires.sensed) if circuit.watching else ()
    modelled = view.source_of("phase") in ("simulated", "expected")
    return State(
        thermostat=thermostat,
        action=_action(wires, equipment, unsensed, thermostat.mode == "off" and not circuit.watching),
        reason=circuit.reason,
        calls=wires.calls,
        unsensed=unsensed,
        furnace=view,
        phase_ends=clock(plant.furnace.phase_ends) if modelled else None,
        faults=plant.furnace.faults,
        problems=circuit.reporting.ledger.problems,
        totals=circuit.counting.totals.shown(view),
        watching=circuit.watching,
        incidents=circuit.reporting.incidents.open,
        lapsed_incident=circuit.reporting.incidents.lapsed,
        wait_ends=clock(circuit.wait_ends),
        advisories=circuit.counting.records.advisor.open,
        usual=circuit.counting.records.advisor.usual,
        plan=plan if plan.next_at is None else plan._replace(next_at=clock(plan.next_at)),
        sensor_fault=circuit.house.fault if circuit.house else None,
        humidity=humidistat.view if humidistat else _NO_HUMIDITY,
        humidifier=equipment.humidifier,
        upkeep=circuit.counting.records.upkeep,
        fuel=circuit.fuelling.view if circuit.fuelling else None,
    )


def _action(wires: Wires, equipment: Equipment, unsensed: tuple[str, ...], off: bool) -> str | None:
    calls, signals = wires.calls, wires.furnace.signals
    if equipment.heats(calls):
        stopped = _burner_stopped(signals) if BURNER.stage(calls) else _compressor_stopped(signals)
        return "idle" if stopped else "heating"
    if equipment.cools(calls):
        return "idle" if _compressor_stopped(signals) else "cooling"
    if FAN.stage(calls):
        return "fan"
    if BURNER.terminal in unsensed:
        return None
    return "off" if off else "idle"


def _burner_stopped(signals: Signals) -> bool:
    """A board may go on showing a code after it has lit again."""
    return signals.lockout or (signals.fault in EXPLAINED_BY["no_heat"] and not signals.flame)


def _compressor_stopped(signals: Signals) -> bool:
    return signals.fault in EXPLAINED_BY["no_cooling"] and not signals.compressor
