"""Checking a command against a unit as it stands, and handing each field to its part."""

from __future__ import annotations

from ..alerts.problems import rehearsal
from ..control.commands import CHOICES, PLANS, Command
from ..core.documents.schema import validate
from ..core.errors import HeatCallError
from ..core.terminals import Calls
from .circuit import Circuit
from .installations import Simulated
from .parts.regulation import stops_heat
from .settings import UnitSettings

REHEARSAL_SECONDS = 60.0


def apply_command(command: Command, circuit: Circuit, now: float) -> None:
    """Apply it whole, or raise `HeatCallError` and change nothing. The circuit must be settled next."""
    settings, thermostat = circuit.settings, circuit.regulation.thermostat
    before = thermostat.view
    _check(command, circuit, command.mode or before.mode)
    delivered = _delivered(command, settings)
    circuit.regulation.command(command, now)
    if thermostat.view.mode != before.mode or (command.emergency_heat and not before.emergency_heat):
        circuit.protection.allow_remake(now)
    if command.serviced:
        circuit.protection.report_repair(now)
    if command.retry:
        circuit.protection.retry(any(map(stops_heat, circuit.reporting.ledger.problems)), now)
    if command.sensor_fault and circuit.house:
        circuit.house.break_sensor(command.sensor_fault, now)
    for name, value in command.readings.items():
        circuit.read(name, value, now)
    # Leases and rehearsals are for clients and people, so they run in real time at any speed.
    if command.calls is not None:
        circuit.regulation.lease(command.calls, now + command.lease * settings.speed)
    if command.rehearse:
        finding = rehearsal(settings.board, command.rehearse)
        circuit.reporting.rehearse(finding, now + REHEARSAL_SECONDS * settings.speed)
    if command.acknowledge:
        circuit.reporting.acknowledge(command.acknowledge)
    if command.faults and isinstance(circuit.plant, Simulated):
        circuit.plant.inject(command.faults, now)
    if circuit.fuelling and command.fuel_level is not None:
        circuit.fuelling.enter(command.fuel_level, delivered, now)
    if command.reset_filter:
        circuit.counting.reset_filter(now)
    if command.serviced:
        circuit.counting.serviced(now)
    if command.serviced or command.reset_filter:
        circuit.plant.renew(not command.serviced, now)


def _check_retry(circuit: Circuit, repaired: bool) -> None:
    if circuit.watching:
        raise HeatCallError("retry", "a unit in role watch makes no calls; use the wall thermostat")
    for problem in circuit.reporting.ledger.problems:
        if problem.forbids_reset and problem.source != "rehearsal" and not repaired:
            cause = "the furnace may have stopped for safety, and must not be reset; call a technician"
            raise HeatCallError("retry", cause)


def _delivered(command: Command, settings: UnitSettings) -> float | None:
    """The per cent of the tank that the command says were delivered."""
    if command.fuel_level is not None and not settings.has_tank:
        raise HeatCallError("fuel_level", "this unit has no tank; give its size in fuel.tank")
    if command.fuel_delivered is None:
        return None
    if settings.fuel is None:
        raise HeatCallError("fuel_delivered", "needs the tank's size, in fuel.tank")
    return validate(settings.fuel.percent_of_tank, command.fuel_delivered, "fuel_delivered")


def _check(command: Command, circuit: Circuit, mode: str | None) -> None:
    settings, board = circuit.settings, circuit.settings.board
    if circuit.watching:
        for field in (*CHOICES, *PLANS, "target_humidity", "calls"):
            if getattr(command, field) is not None:
                raise HeatCallError(field, "a unit in role watch has no thermostat of ours")
    if command.retry:
        _check_retry(circuit, command.serviced or circuit.protection.resets.repaired)
    if command.sensor_fault and not (circuit.house and "temperature" in circuit.house.names):
        raise HeatCallError("sensor_fault", "can be injected only into a simulated room sensor")
    if command.target_humidity is not None and circuit.regulation.humidistat is None:
        raise HeatCallError("target_humidity", "needs a humidity sensor")
    if command.faults is not None and not settings.simulation:
        raise HeatCallError("faults", "can be injected only in role simulate; to try an alert, use rehearse")
    switches = board.plant_faults if settings.equipment.heat_source == "gas" else ()
    for fault, present in (command.faults or {}).items():
        if present and fault not in switches:
            raise HeatCallError(f"faults.{fault}", f"the {board.name} has no such switch")
    for terminal, called in (command.calls or Calls())._asdict().items():
        if called and mode == "off":
            raise HeatCallError("calls", "are refused while the mode is off")
        if called and terminal not in settings.equipment.terminals:
            raise HeatCallError(f"calls.{terminal}", "this unit's equipment has no such terminal")
