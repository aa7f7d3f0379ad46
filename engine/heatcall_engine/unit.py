"""One furnace with its cooling: the engine's face. Only this module knows the caller's clock."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from .circuit import Circuit
from .commands import CHOICES, Command
from .documents import values
from .documents.schema import Validator, anything, record, validate
from .errors import HeatCallError, shown, suggestion
from .inputs import BUILT_IN, THERMOSTAT_KINDS, Input, Reading
from .installations import Real
from .problems import Change, rehearsal
from .settings import UnitSettings
from .signals import NEVER, TERMINALS, Calls
from .state import State, capture

SNAPSHOT_VERSION = 1
REHEARSAL_SECONDS = 60.0

_RELAY = Input("relay")
_PARTS = ("thermostat", "protections", "problems", "totals", "furnace", "home", "evidence")
_snapshot: Validator[dict[str, Any]] = record(
    dict, dict.fromkeys(("version", "role", "board", *_PARTS), anything)
)


def check_version(saved: object, newest: int) -> None:
    """Refuse saved state that has no format version, or one from a later release."""
    version = saved.get("version") if isinstance(saved, Mapping) else None
    if validate(values.integer(1), version, "saved.version") > newest:
        raise HeatCallError("saved.version", f"{version} is from a later release; this one reads {newest}")


class Unit:
    """A thermostat, a furnace and all that lies between them.

    `now` is in seconds on any monotonic scale. Call `advance` when `deadline` comes; calling it later or
    more often gives the same results. `saved` is an earlier `snapshot`. `run` prefixes new problems' ids.
    """

    def __init__(self, settings: UnitSettings, now: float, saved: object = None, run: str = "") -> None:
        self.settings = settings
        self._origin = _finite(now)
        self._speed = settings.simulation.speed if settings.simulation else 1.0
        self._time = 0.0
        self._inputs = (
            BUILT_IN | dict(settings.inputs) | {f"relay_{name}": _RELAY for name in settings.relays}
        )
        if saved is not None:
            check_version(saved, SNAPSHOT_VERSION)
        try:
            self._circuit = Circuit(settings, self._usable(saved), run)
        except HeatCallError as error:
            raise error.within("saved") from None

    @property
    def deadline(self) -> float | None:
        """When something is next due, or None."""
        return self._clock(self._circuit.deadline)

    @property
    def state(self) -> State:
        """The unit as of the latest call."""
        circuit = self._circuit
        return capture(circuit, self.settings.equipment, self._clock(circuit.plant.furnace.phase_ends))

    def advance(self, now: float) -> None:
        """Run every timer that is due by `now`."""
        circuit, origin, speed = self._circuit, self._origin, self._speed
        reached = (_finite(now) - origin) * speed
        while origin + (due := circuit.deadline) / speed <= now:
            circuit.settle(due)
            self._time = due
        self._time = max(self._time, reached)

    def command(self, command: Command, now: float) -> None:
        """Apply a command whole, or raise `HeatCallError` and change nothing."""
        self.advance(now)
        circuit, time = self._circuit, self._time
        mode = circuit.thermostat.view.mode
        self._check(command, command.mode or mode)
        circuit.thermostat.command(command, time)
        if circuit.thermostat.view.mode != mode:
            circuit.change_mode(time)
        for name, value in command.readings.items():
            circuit.read(name, value, time)
        # Leases and rehearsals are for clients and people, so they run in real time at any speed.
        if command.calls is not None and circuit.thermostat.view.mode != "off":
            circuit.lease(command.calls, time + command.lease * self._speed)
        if command.rehearse:
            finding = rehearsal(self.settings.board, command.rehearse)
            circuit.rehearse(finding, time + REHEARSAL_SECONDS * self._speed)
        if command.faults:
            circuit.plant.furnace.apply(time, faults=command.faults)
        if command.reset_filter:
            circuit.totals.reset_filter(time)
        circuit.settle(time)

    def observe(self, reading: Reading, now: float) -> None:
        """Take a reading of a named input or relay. A name that the unit lacks raises `HeatCallError`."""
        if (declared := self._inputs.get(reading.name)) is None:
            hint = suggestion(reading.name, self._inputs)
            raise HeatCallError("input", f"{shown(reading.name)} is not an input of this unit; {hint}")
        self.advance(now)
        circuit, time = self._circuit, self._time
        value, stamp = declared.clean(reading)
        if declared is _RELAY:
            circuit.report_relay(reading.name.removeprefix("relay_"), value, time)
        elif declared.kind in THERMOSTAT_KINDS:
            circuit.read(reading.name, value, time, reading.retained)
        elif isinstance(circuit.plant, Real):
            circuit.plant.evidence.observe(declared.kind, value, time, stamp, reading.retained)
        circuit.settle(time)

    def stop(self, now: float) -> None:
        """End every call to real equipment, at once and for good, leaving the user's mode as it is."""
        self.advance(now)
        if self.settings.role == "control":
            self._circuit.stop(self._time)
            self._circuit.settle(self._time)

    def snapshot(self) -> dict[str, Any]:
        """What should outlive a restart, as plain data that holds durations and no instants."""
        header = {"version": SNAPSHOT_VERSION, "role": self.settings.role, "board": self.settings.board.id}
        return header | self._circuit.snapshot(self._time)

    def take_changes(self) -> list[Change]:
        """Hand over the problems raised and cleared since the last time."""
        changes = self._circuit.ledger.changes
        taken = [change._replace(at=self._origin + change.at / self._speed) for change in changes]
        changes.clear()
        return taken

    def take_switching(self) -> list[tuple[str, bool]]:
        """Hand over the relay commands that are due, in the order to give them."""
        return self._circuit.relays.take()

    @property
    def essence(self) -> object:
        """Compares unequal after any change that a crash must not lose."""
        circuit = self._circuit
        view = circuit.thermostat.view
        return (
            view._replace(temperature=None, outdoor=None),
            circuit.thermostat.has_reading,
            circuit.plant.furnace.faults,
            circuit.protections.remake_at,
            circuit.totals.filter_resets,
        )

    def _clock(self, time: float | None) -> float | None:
        return None if time is None or time == NEVER else self._origin + time / self._speed

    def _usable(self, saved: object) -> dict[str, Any]:
        """Keep of a snapshot what still holds after the role or the board was changed."""
        kept = validate(_snapshot, saved)
        if kept.get("board") != self.settings.board.id:
            kept.pop("furnace", None)
        if (kept.get("role") == "simulate") != (self.settings.role == "simulate"):
            return {
                "problems": kept.get("problems")
            }  # made-up readings and totals are no start for real ones
        return kept

    def _check(self, command: Command, mode: str | None) -> None:
        role, board = self.settings.role, self.settings.board
        if role == "watch":
            for field in (*CHOICES, "calls"):
                if getattr(command, field) is not None:
                    raise HeatCallError(field, "a unit in role watch has no thermostat of ours")
        if command.faults is not None and role != "simulate":
            raise HeatCallError(
                "faults", "can be injected only in role simulate; to try an alert, use rehearse"
            )
        for fault, present in (command.faults or {}).items():
            if present and fault not in board.plant_faults:
                raise HeatCallError(f"faults.{fault}", f"the {board.name} has no such switch")
        for terminal, called in zip(TERMINALS, command.calls or Calls(), strict=True):
            if called and mode == "off":
                raise HeatCallError("calls", "are refused while the mode is off")
            if called and terminal not in self.settings.equipment.terminals:
                raise HeatCallError(f"calls.{terminal}", "this unit's equipment has no such terminal")


def _finite(now: float) -> float:
    if not math.isfinite(now):
        raise HeatCallError("now", f"must be a finite number of seconds, not {now}")
    return now
