"""The thermostat: it keeps the readings, says what is wrong, and asks the regulator for a demand."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Any, NamedTuple

from ..core.clock import HOUR
from ..core.documents.typed import Range
from ..core.equipment import Equipment
from ..core.faults import TOO_MILD_TO_FREEZE
from ..core.inputs import OUTDOOR_RANGE, Input
from ..core.saved import IfSet, Most, dump, load, saved_record
from ..core.signals import NEVER, Demand, Finding
from ..core.terminals import NO_CALLS, Calls
from ..room.rooms import Rooms, SavedRooms
from ..room.sensors import Degrees
from ..room.traits import SLOWEST_PACE
from .choices import Choices, Target, refit
from .findings import findings
from .limits import Limit
from .regulator import FREEZING, Regulator, SavedRegulator
from .room_watch import Room, SavedRoom
from .settings import ThermostatSettings
from .stages import StageList
from .supervision import LastOutdoor
from .windows import SavedWindows, Windows

_OVERHEATED = 35.0
_HOT, _PAST_THE_TARGET = 27.0, 3.0
"""°C, and kelvin past the target. In a room beyond both, the furnace is burning whatever its code says."""
_SETTABLE = (4.0, 38.0)
"""°C. Some thermostats report 0 or 99 while they are off."""
_TIMER_TRUSTED = 12 * HOUR
"""A night passes in this time, and a house whose heat has failed unseen has not yet frozen."""
_WATCHING = Demand(NO_CALLS, "watching")


class ThermostatView(NamedTuple):
    """What the thermostat shows."""

    mode: str
    temperature: float | None
    outdoor: float | None
    target: float
    target_low: float
    target_high: float
    fan: str
    preset: str | None
    emergency_heat: bool


_Steps = tuple[Annotated[int, Range(0, 100)], Degrees | None]


@saved_record
class SavedThermostat:
    """`preset_was` is what the chosen preset was set to. `colder` and `hotter` are each a `Limit`'s steps."""

    choices: Choices = field(default_factory=Choices)
    preset_was: IfSet[Annotated[tuple[Target | None, ...], Most(2)]] = ()
    freezing: bool = False
    colder: _Steps = (0, None)
    hotter: _Steps = (0, None)


@saved_record
class _Section(SavedThermostat, SavedRooms, SavedWindows, SavedRegulator, SavedRoom):
    """The thermostat and its parts share one section of the saved state."""


class Thermostat:
    """`demand`, `findings`, `view` and `deadline` are current after every call."""

    demand: Demand
    findings: tuple[Finding, ...]
    deadline: float

    def __init__(
        self,
        settings: ThermostatSettings,
        equipment: Equipment,
        inputs: Mapping[str, Input],
        now: float,
        saved: object = None,
        watching: bool = False,
    ) -> None:
        kept = load(_Section, saved, "thermostat", now)
        self._settings, self._equipment, self._watching = settings, equipment, watching
        rooms = [name for name, declared in inputs.items() if declared.kind == "room"]
        if not rooms and (not watching or "temperature" in kept.sensors):
            rooms.append("temperature")
        origins = {name: inputs[name].origin if name in inputs else None for name in rooms}
        self._rooms = Rooms(origins, now, kept, in_control=not watching)
        self.outdoor: float | None = None
        self.last_outdoor: LastOutdoor | None = None
        self._windows = Windows(settings.window_delay, now, inputs, kept)
        self._cold = Limit(kept.freezing, *kept.colder)
        self._hot = Limit(kept.overheated, *kept.hotter)
        self._calls, self._unusable, self._spot_freezes = NO_CALLS, (False, False), False
        self.choices = Choices() if watching else refit(kept.choices, settings, kept.preset_was)
        if all(declared.kind != "target" for declared in inputs.values()):
            kept.wall_target, kept.wall_heats = None, False
        self._regulator = Regulator(settings, equipment, now, kept)
        self._aim_at(self.choices, now)
        self._rooms.shift = 0.0  # what was saved of the room was by this preset's sensors already
        calls_known = not watching or any(declared.kind in ("w1", "action") for declared in inputs.values())
        self._room = Room(self._rooms, self._regulator, settings, equipment, calls_known, now, kept)
        self._found: object = None
        self._review_surroundings(now)
        self._update(now)

    @property
    def view(self) -> ThermostatView:
        """What to show."""
        choices = self.choices
        targets = choices.target, choices.targets.low, choices.targets.high
        return ThermostatView(
            choices.mode,
            self._rooms.shown,
            self.outdoor,
            *targets,
            choices.fan,
            choices.preset,
            choices.emergency_heat,
        )

    @property
    def has_reading(self) -> bool:
        """Whether a room temperature serves, though it may not be shown."""
        return self._rooms.temperature is not None

    @property
    def pause_ends(self) -> float:
        """While the reason is `heat_cool_pause`, when that pause ends."""
        return self._regulator.deadline

    @property
    def room(self) -> Room:
        """The room's model, and its last hours."""
        return self._room

    @property
    def pump_in_reserve(self) -> bool:
        """Whether a heat pump could take over from a burner."""
        return self._regulator.stage_lists.pump_in_reserve

    @property
    def thaws(self) -> bool:
        """Whether freeze protection wants heat."""
        return self._regulator.thaws

    @property
    def too_cold_to_cool(self) -> bool:
        """Whether `cooling_lockout` holds, whatever the mode."""
        return self._regulator.too_cold_to_cool

    @property
    def unanswered(self) -> tuple[str, ...]:
        """`no_heat` and `no_cooling`, from when each is found until the equipment is seen to work."""
        return self._room.unanswered

    @property
    def room_rising(self) -> bool:
        """Whether the room warms under W or, with no call known, as only its heating could make it."""
        return self._room.rising

    @property
    def may_hold_heat(self) -> bool:
        """Whether the mode heats, and the room could take a call that outlasts the demand."""
        target, temperature = self.choices.heat_to, self._rooms.temperature
        if target is None:
            return self.thaws
        return temperature is None or temperature < max(_HOT, target + _PAST_THE_TARGET)

    @property
    def only_thaws(self) -> bool:
        """Whether freeze protection wants heat, and no target would have kept the house warmer."""
        return self.thaws and (self.choices.heat_to or 0.0) <= FREEZING

    def may_freeze_unseen(self, now: float) -> bool:
        """Whether every sensor has been lost for too long, in a mode that heats and in cold weather."""
        return now >= self._lost_too_long_at() and self._could_freeze()

    def note_furnace(self, stopped: bool, burning: bool) -> None:
        """A stopped furnace could prove nothing about a sensor, and a pause could reset its lockout."""
        self._room.may_probe, self._room.burning = not stopped, burning

    def do_without(self, pump: bool, burner: bool, now: float) -> None:
        """While a heat pump or its backup cannot be used, the other heats alone."""
        if (pump, burner) != self._unusable:
            self._unusable = pump, burner
            self._regulator.heating.restage(now)
            self._review_surroundings(now)
            self._update(now)

    def note_cold_spots(self, freezing: bool, now: float) -> None:
        """A cold spot calls for no heat, but no setting may withhold the backup while one is `freezing`."""
        if freezing != self._spot_freezes:
            self._spot_freezes = freezing
            self._update(now)

    def adopt(self, choices: Choices, now: float) -> None:
        """Take choices that fit the settings."""
        if choices != self.choices:
            self.choices = choices
            self._aim_at(choices, now)
            self._review_surroundings(now)
            self._update(now)

    def stage_list(self, sign: int) -> StageList:
        """The stages that would answer a call for heat (1) or for cooling (-1)."""
        return self._regulator.stage_lists.heating if sign > 0 else self._regulator.stage_lists.cooling

    def difference_in(self, choices: Choices) -> float:
        """How much warmer the room is by the sensors of these choices' preset."""
        return self._rooms.difference_in(self._sensors_of(choices))

    def steer(self, aim: Choices, backup: bool | None, now: float) -> None:
        """Control to other targets than those that the user is shown, until the choices next change."""
        stages = self._regulator.stages
        if backup is False and self._regulator.stage_lists.needs_backup:
            backup = None
        if aim != self._aim or backup != stages.planned_backup:
            stages.planned_backup = backup
            self._aim_at(aim, now)
            self._update(now)

    def observe(self, name: str, kind: str, value: Any, now: float, retained: bool = False) -> None:
        """Take a cleaned reading of kind room, outdoor or window. None means unavailable."""
        if kind == "room":
            self._room.observe(name, value, now, retained)
        elif kind == "target":
            settable = value is not None and _SETTABLE[0] <= value <= _SETTABLE[1]
            self._room.wall_target = value if settable else None
            self._room.wall_heats = self._room.wall_heats if value is None else settable
        else:
            if kind == "window":
                self._windows.observe(name, value, now, retained)
            else:
                self.outdoor = value
            self._review_surroundings(now)
        self._update(now)

    def follow(self, calls: Calls, now: float) -> None:
        """Note the calls that are really being made."""
        heating, cooling = self._equipment.heats(calls), self._equipment.cools(calls)
        regulator, before = self._regulator, self._calls
        if (calls.w2 or calls.y2) and not (before.w2 or before.y2):
            (regulator.heating if heating else regulator.cooling).restage(now)
        self._room.follow(calls, now)
        self._calls = calls
        if heating != regulator.heating.running or cooling != regulator.cooling.running:
            regulator.follow(heating, cooling, now)
        self._update(now)

    def catch_up(self, now: float) -> None:
        """Bring the room's model up to the last slot that has ended."""
        self._update(now)

    def was_off_for(self, seconds: float, now: float) -> None:
        """Take the time that passed between the save and the start, once a clock tells it."""
        if seconds >= SLOWEST_PACE:
            self._room.forget_hours(now)
            self._update(now)

    def advance(self, now: float) -> None:
        """Run what is due."""
        if now >= self.deadline:
            if now >= self._rooms.deadline:
                self._rooms.review(now)
            if now >= self._surroundings_due:
                self._review_surroundings(now)
            self._update(now)

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        choices, cold, hot = self.choices, self._cold, self._hot
        own = SavedThermostat(
            choices,
            tuple(self._settings.presets[choices.preset]) if choices.preset else (),
            cold.passed,
            (cold.steps, cold.stepped_at),
            (hot.steps, hot.stepped_at),
        )
        parts = self._rooms.snapshot(now) | self._room.snapshot(now) | self._regulator.snapshot(now)
        return dump(own, now) | dump(self._windows, now) | parts

    def _aim_at(self, aim: Choices, now: float) -> None:
        self._aim = aim
        self._regulator.adopt(aim)
        self._rooms.prefer(self._sensors_of(aim), now)

    def _sensors_of(self, choices: Choices) -> tuple[str, ...]:
        return self._settings.preset_sensors.get(choices.rooms_of or "", ())

    def _review_surroundings(self, now: float) -> None:
        windows = self._windows
        if now >= windows.deadline:
            windows.review(now)
        no_pump, no_burner = self._unusable
        self._regulator.stage_lists.choose_fuel(
            self.outdoor, self.choices.emergency_heat or no_pump, no_burner
        )
        self._lock_out_cooling()
        self._room.outdoor = self.outdoor
        self._room.door_open = windows.excusing
        self._regulator.paused = windows.pausing
        self._surroundings_due = windows.deadline

    def _lock_out_cooling(self) -> None:
        """With the outdoor sensor lost, it counts as cold if heat ran lately, or else as last read."""
        outdoor = self.outdoor
        if outdoor is None and self.last_outdoor:
            outdoor = OUTDOOR_RANGE[0] if self._room.heated_lately else self.last_outdoor.recent
        self._regulator.lock_out_cooling(outdoor)

    def _lost_too_long_at(self) -> float:
        timer = self._regulator.timer
        if timer is None or not self._rooms.lost or self.choices.heat_to is None:
            return NEVER
        return timer.since + (HOUR if self._settings.on_sensor_loss == "stop" else _TIMER_TRUSTED)

    def _could_freeze(self) -> bool:
        """True, unless the outdoor reading is mild or, with none, the house has lately needed no heat."""
        outdoor = self.last_outdoor and self.last_outdoor.recent
        return self._room.heated_lately is not False if outdoor is None else outdoor < TOO_MILD_TO_FREEZE

    def _update(self, now: float) -> None:
        rooms, regulator, windows = self._rooms, self._regulator, self._windows
        heating, cooling = regulator.heating, regulator.cooling
        self._room.update(now)
        if self.outdoor is None and self.last_outdoor:
            self._lock_out_cooling()
        temperature = rooms.temperature
        if temperature is not None:
            if rooms.confirmed:
                self._cold.follow(self._settings.cold_alert - rooms.coldest)
            self._hot.follow(rooms.warmest - _OVERHEATED)
        elif rooms.lost:
            # A failing sensor can pass through 35 °C on its way out, and must not block the timer for good.
            self._hot = Limit()
        regulator.overheated, self._room.freezing = self._hot.passed, self._cold.passed
        lists = regulator.stage_lists
        lists.failed = "no_heat" in self._room.unanswered
        lists.needs_backup = lists.failed or self._cold.passed or self._spot_freezes or regulator.thaws
        if windows.open:
            windows.check_room(temperature, heating.target, cooling.target)
            regulator.paused = windows.pausing
        verdicts = heating.verdicts.verdict, cooling.verdicts.verdict
        found = verdicts, heating.runaway.found, cooling.runaway.found, self._room.left_cold.limit
        passed = self._cold.passed or self._hot.passed
        if passed or rooms.missing or rooms.disagree or windows.left_open or found != self._found:
            limits = self._cold, self._hot, self._settings.cold_alert
            self.findings = findings(self._room, regulator, windows, *limits, self._could_freeze())
            self._found = None if self.findings else found
        self.demand = _WATCHING if self._watching else regulator.decide(rooms.steadied, rooms.coldest, now)
        self.deadline = min(regulator.deadline, rooms.deadline, self._room.deadline, self._surroundings_due)
        if regulator.timer and now < (too_long_at := self._lost_too_long_at()):
            self.deadline = min(self.deadline, too_long_at)
