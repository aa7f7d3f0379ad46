"""A unit's settings document."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, get_args

from ..boards import Board, find_board, with_own_codes
from ..control import ThermostatSettings, parse_thermostat
from ..control.schedule import Schedule
from ..core.documents import values
from ..core.documents.references import Reader
from ..core.documents.schema import Validator, anything, list_of, record, validate
from ..core.equipment import EQUIPMENT_FIELDS, Equipment
from ..core.errors import HeatCallError, shown, suggestion
from ..core.fuel import Fuel, parse_fuel
from ..core.inputs import EVIDENCE_KINDS, Input, fits_heat_source, parse_inputs
from ..core.signals import Role
from ..core.terminals import HUMIDIFIER, LOADS, RELAY_TERMINALS, VALVE, Load
from ..simulation import SimulationSettings, parse_simulation
from .boardless import placeholder_board

SIMULATED_INPUT = 15_500.0
"""The rated input, in watts, of a simulated furnace that is given none."""


@dataclass(frozen=True)
class UnitSettings:
    """One furnace with its cooling, checked as a whole. Made by `parse_unit`."""

    name: str | None
    board: Board
    role: Role
    equipment: Equipment
    relays: tuple[str, ...]
    inputs: Mapping[str, Input]
    thermostat: ThermostatSettings
    simulation: SimulationSettings | None
    fuel: Fuel | None = None
    recorded: bool = False
    """Its readings come from a recording, in which one that is not repeated has not changed."""

    @property
    def speed(self) -> float:
        """The unit's own seconds in a real one."""
        return self.simulation.speed if self.simulation else 1.0

    @property
    def has_tank(self) -> bool:
        """Whether there is a level to keep: the tank's size is given, or it has a gauge."""
        return bool(self.fuel and self.fuel.tank) or any(x.kind == "tank" for x in self.inputs.values())

    @property
    def from_thermostat(self) -> set[str]:
        """The kinds of input that one watched thermostat gives, and that are all lost when it is."""
        origin = next((x.origin for x in self.inputs.values() if x.kind in ("action", "target")), None)
        return {x.kind for x in self.inputs.values() if origin and x.origin == origin}

    def with_origins(self, origins: Mapping[str, str], labels: Mapping[str, str] = {}) -> UnitSettings:
        """Say what feeds each input, so that a sensor which is replaced under the same name is forgotten."""
        inputs = {
            name: replace(given, origin=origins.get(name), label=labels.get(name))
            for name, given in self.inputs.items()
        }
        return replace(self, inputs=inputs)


def parse_unit(document: object, read: Reader | None = None) -> UnitSettings:
    """Check a unit's settings, raising `HeatCallError` with the name of the first bad field.

    `read(path, limit)` returns the bytes of a board or weather file that the settings name.
    """
    given = validate(_unit, document)
    role: Role = given.get("role", "simulate")
    simulated = role == "simulate"
    if not simulated and "simulation" in given:
        raise HeatCallError("simulation", f"a unit in role {role} has a real furnace; remove this section")
    relays = tuple(terminal for terminal in RELAY_TERMINALS if terminal in given.get("relays", ()))
    if relays and role != "control":
        raise HeatCallError("relays", f"a unit in role {role} has no outputs; use role control")
    heat_source = given.get("equipment", {}).get("heat_source", "gas")
    board = _board(given, read) if heat_source == "gas" else placeholder_board(heat_source)
    inputs = parse_inputs(given.get("inputs"))
    for name, declared in inputs.items():
        if simulated and declared.kind in EVIDENCE_KINDS:
            raise HeatCallError(f"inputs.{name}", "watches a real furnace; use role control or watch")
        if declared.kind == "target" and role != "watch":
            raise HeatCallError(f"inputs.{name}", "is another thermostat's target; use role watch")
        if not fits_heat_source(declared.kind, heat_source):
            raise HeatCallError(f"inputs.{name}", "watches a gas furnace, which this unit does not have")
        if board.led.style == "display" and declared.kind in ("led", "led2"):
            raise HeatCallError(f"inputs.{name}", "a light sensor cannot read this board's display")
    equipment = _equipment(given.get("equipment", {}), board, relays, simulated)
    for name, declared in inputs.items():
        if declared.kind == "compressor_power" and not equipment.cool_stages:
            raise HeatCallError(f"inputs.{name}", "watches a compressor, which this unit does not have")
    humid = any(declared.kind == "humidity" for declared in inputs.values())
    if humid and not relays and role != "watch" and "humidifier" not in given.get("equipment", {}):
        equipment = replace(equipment, humidifier=equipment.blows_heat)
    if equipment.humidifier and not humid:
        where = f"relays.{HUMIDIFIER.terminal}" if relays else "equipment.humidifier"
        raise HeatCallError(where, "needs an input of kind humidity")
    thermostat = parse_thermostat(given.get("thermostat"), equipment)
    _check_rooms(thermostat, inputs)
    if role == "watch":
        thermostat = replace(thermostat, schedule=Schedule())
    return UnitSettings(
        name=given.get("name"),
        board=board,
        role=role,
        equipment=equipment,
        relays=relays,
        inputs=inputs,
        thermostat=thermostat,
        simulation=parse_simulation(given.get("simulation"), read) if simulated else None,
        fuel=parse_fuel(given.get("fuel")),
    )


def _board(given: Mapping[str, Any], read: Reader | None) -> Board:
    if "board" not in given:
        raise HeatCallError("board", "is required")
    board = find_board(given["board"], read)
    if given.get("codes") or given.get("led"):
        board = with_own_codes(board, given.get("codes"), given.get("led"))
    return board.configure(given.get("options"))


def _equipment(given: Mapping[str, Any], board: Board, relays: tuple[str, ...], simulated: bool) -> Equipment:
    usual: dict[str, Any] = {"heat_stages": board.heat_stages, "cool_stages": board.cool_stages}
    heat_source = given.get("heat_source", "gas")
    if heat_source == "boiler":
        cools = given.get("cool_stages", int(bool(given.get("heat_pump"))))
        usual |= {"cool_stages": cools, "fan": cools > 0}
    if relays:
        usual = {load.setting: _stages(relays, load) for load in LOADS}
    if simulated and heat_source == "gas":
        usual["rated_input"] = SIMULATED_INPUT
    try:
        equipment = Equipment(**usual | dict(given))
    except HeatCallError as error:
        raise error.within("equipment") from None
    if simulated and heat_source == "gas":
        _check_stages(equipment, board)
    if relays:
        _check_wiring(equipment, relays)
    return equipment


def _stages(relays: tuple[str, ...], load: Load) -> int:
    """How many stages of a load the relays switch. For a load of one stage, whether they do."""
    for lower, higher in pairwise(load.terminals):
        if higher in relays and lower not in relays:
            raise HeatCallError(f"relays.{higher}", f"does nothing without a relay on {lower.upper()}")
    return sum(name in relays for name in load.terminals) if load.terminals[1:] else load.terminal in relays


def _check_rooms(thermostat: ThermostatSettings, inputs: Mapping[str, Input]) -> None:
    rooms = [name for name, declared in inputs.items() if declared.kind == "room"] or ["temperature"]
    for name, sensors in thermostat.preset_sensors.items():
        for sensor in sensors:
            if sensor not in rooms:
                cause = f"{shown(sensor)} is not an input of kind room; {suggestion(sensor, rooms)}"
                raise HeatCallError(f"thermostat.presets.{name}.sensors", cause)


def _check_stages(equipment: Equipment, board: Board) -> None:
    for field in ("heat_stages", "cool_stages"):
        if getattr(equipment, field) > getattr(board, field):
            raise HeatCallError(f"equipment.{field}", f"the {board.name} has {getattr(board, field)}")


def _check_wiring(equipment: Equipment, relays: tuple[str, ...]) -> None:
    for terminal in RELAY_TERMINALS:
        if terminal in equipment.terminals and terminal not in relays:
            raise HeatCallError(f"relays.{terminal}", "is required for this equipment")
        if terminal in relays and terminal not in equipment.terminals:
            hint = "set equipment.heat_pump to o or b" if terminal == VALVE else "see the equipment section"
            raise HeatCallError(f"relays.{terminal}", f"this equipment has no such terminal; {hint}")


_terminals = list_of(values.choice(RELAY_TERMINALS), len(RELAY_TERMINALS))
_FIELDS: dict[str, Validator[Any]] = {
    "name": values.text(100),
    "board": values.text(4096),
    "role": values.choice(get_args(Role)),
    "equipment": EQUIPMENT_FIELDS,
    "relays": lambda value: _terminals(list(value) if isinstance(value, Mapping) else value),
    **dict.fromkeys(("options", "codes", "led", "inputs", "thermostat", "simulation", "fuel"), anything),
}
_unit: Validator[dict[str, Any]] = record(dict, _FIELDS)

UNIT_KEYS = tuple(_FIELDS)
"""The keys that `parse_unit` takes, for a host that has keys of its own beside them."""
