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
from .stages import Need, StageList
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


class Surroundings(NamedTuple):
    """What the unit's other parts know. `outdoor` is None unless it is believed."""

    outdoor: float | None = None
    last_outdoor: LastOutdoor | None = None
    spot_freezes: bool = False
    """A cold spot calls for no heat, but counts as a house near freezing for the choice of its source."""
    pump_unreachable: bool = False
    burner_barred: bool = False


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
    """`demand`, `findings`, `view` and `deadline` are current after every call.

    `room` has the room's model and its verdicts, and `regulator` decides the demand.
    """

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
        self._surroundings = Surroundings()
        self._windows = Windows(settings.window_delay, now, inputs, kept)
        self._cold = Limit(kept.freezing, *kept.colder)
        self._hot = Limit(kept.overheated, *kept.hotter)
        self._calls = NO_CALLS
        self._need: Need = "usual"
        self.choices = Choices() if watching else refit(kept.choices, settings, kept.preset_was)
        if all(declared.kind != "target" for declared in inputs.values()):
            kept.wall_target, kept.wall_heats = None, False
        self.regulator = Regulator(settings, equipment, now, kept)
        self._aim_at(self.choices, now)
        self._rooms.shift = 0.0  # what was saved of the room was by this preset's sensors already
        calls_known = not watching or any(declared.kind in ("w1", "action") for declared in inputs.values())
        self.room = Room(self._rooms, self.regulator, settings, equipment, calls_known, now, kept)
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
            self._surroundings.outdoor,
            *targets,
            choices.fan,
            choices.preset,
            choices.emergency_heat,
        )

    @property
    def may_hold_heat(self) -> bool:
        """Whether the mode heats, and the room could take a call that outlasts the demand."""
        target, temperature = self.choices.heat_to, self._rooms.temperature
        if target is None:
            return self.regulator.thaws
        return temperature is None or temperature < max(_HOT, target + _PAST_THE_TARGET)

    @property
    def only_thaws(self) -> bool:
        """Whether freeze protection wants heat, and no target would have kept the house warmer."""
        return self.regulator.thaws and (self.choices.heat_to or 0.0) <= FREEZING

    def may_freeze_unseen(self, now: float) -> bool:
        """Whether every sensor has been lost for too long, in a mode that heats and in cold weather."""
        return now >= self._lost_too_long_at() and self._could_freeze()

    def surround(self, surroundings: Surroundings, now: float) -> None:
        """Take what the other parts know."""
        before, self._surroundings = self._surroundings, surroundings
        if surroundings != before:
            unusable = surroundings.pump_unreachable, surroundings.burner_barred
            if unusable != (before.pump_unreachable, before.burner_barred):
                self.regulator.heating.restage(now)
            self._review_surroundings(now)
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
        return self.regulator.stage_lists.heating if sign > 0 else self.regulator.stage_lists.cooling

    def difference_in(self, choices: Choices) -> float:
        """How much warmer the room is by the sensors of these choices' preset."""
        return self._rooms.difference_in(self._sensors_of(choices))

    def steer(self, aim: Choices, backup: bool | None, now: float) -> None:
        """Control to other targets than those that the user is shown, until the choices next change."""
        stages = self.regulator.stages
        if backup is False and self._need != "usual":
            backup = None
        if aim != self._aim or backup != stages.planned_backup:
            stages.planned_backup = backup
            self._aim_at(aim, now)
            self._update(now)

    def observe(self, name: str, kind: str, value: Any, now: float, retained: bool = False) -> None:
        """Take a cleaned reading of kind room, target or window. None means unavailable."""
        if kind == "room":
            self.room.observe(name, value, now, retained)
        elif kind == "target":
            settable = value is not None and _SETTABLE[0] <= value <= _SETTABLE[1]
            self.room.wall_target = value if settable else None
            self.room.wall_heats = self.room.wall_heats if value is None else settable
        else:
            self._windows.observe(name, value, now, retained)
            self._review_surroundings(now)
        self._update(now)

    def follow(self, calls: Calls, now: float) -> None:
        """Note the calls that are really being made."""
        if calls == self._calls:
            return
        heating, cooling = self._equipment.heats(calls), self._equipment.cools(calls)
        regulator = self.regulator
        self.room.follow(calls, now)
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
            self.room.forget_hours(now)
            self._update(now)

    def advance(self, now: float) -> None:
        """Run what is due."""
        if now >= self.deadline:
            if now >= self._rooms.deadline:
                self._rooms.review(now)
            if now >= self._windows.deadline:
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
        parts = self._rooms.snapshot(now) | self.room.snapshot(now) | self.regulator.snapshot(now)
        return dump(own, now) | dump(self._windows, now) | parts

    def _aim_at(self, aim: Choices, now: float) -> None:
        self._aim = aim
        self.regulator.adopt(aim)
        self._rooms.prefer(self._sensors_of(aim), now)

    def _sensors_of(self, choices: Choices) -> tuple[str, ...]:
        return self._settings.preset_sensors.get(choices.rooms_of or "", ())

    def _review_surroundings(self, now: float) -> None:
        windows = self._windows
        if now >= windows.deadline:
            windows.review(now)
        self._choose_sources()
        self._lock_out_cooling()
        self.room.outdoor = self._surroundings.outdoor
        self.room.door_open = windows.excusing
        self.regulator.paused = windows.pausing

    def _choose_sources(self) -> None:
        known = self._surroundings
        without_pump = self.choices.emergency_heat or known.pump_unreachable
        self.regulator.stage_lists.choose(known.outdoor, without_pump, known.burner_barred, self._need)

    def _lock_out_cooling(self) -> None:
        """With the outdoor sensor lost, it counts as cold if heat ran lately, or else as last read."""
        outdoor, last = self._surroundings.outdoor, self._surroundings.last_outdoor
        if outdoor is None and last:
            outdoor = OUTDOOR_RANGE[0] if self.room.heated_lately else last.recent
        self.regulator.lock_out_cooling(outdoor)

    def _lost_too_long_at(self) -> float:
        timer = self.regulator.timer
        if timer is None or not self._rooms.lost or self.choices.heat_to is None:
            return NEVER
        return timer.since + (HOUR if self._settings.on_sensor_loss == "stop" else _TIMER_TRUSTED)

    def _could_freeze(self) -> bool:
        """True, unless the outdoor reading is mild or, with none, the house has lately needed no heat."""
        last = self._surroundings.last_outdoor
        outdoor = last and last.recent
        return self.room.heated_lately is not False if outdoor is None else outdoor < TOO_MILD_TO_FREEZE

    def _follow_limits(self) -> None:
        """Note a room that is too cold or too hot, and free the sources of heat that a cold one needs."""
        rooms, regulator = self._rooms, self.regulator
        if rooms.temperature is not None:
            if rooms.confirmed:
                self._cold.follow(self._settings.cold_alert - rooms.coldest)
            self._hot.follow(rooms.warmest - _OVERHEATED)
        elif rooms.lost:
            # A failing sensor can pass through 35 °C on its way out, and must not block the timer for good.
            self._hot = Limit()
        regulator.overheated, self.room.freezing = self._hot.passed, self._cold.passed
        need: Need = "usual"
        if "no_heat" in self.room.unanswered:
            need = "every_source"
        elif self._cold.passed or self._surroundings.spot_freezes or regulator.thaws:
            need = "backup"
        if need != self._need:
            self._need = need
            self._choose_sources()

    def _update(self, now: float) -> None:
        rooms, regulator, windows = self._rooms, self.regulator, self._windows
        self.room.update(now)
        if self._surroundings.outdoor is None and self._surroundings.last_outdoor:
            self._lock_out_cooling()
        self._follow_limits()
        if windows.open:
            windows.check_room(rooms.temperature, regulator.heating.target, regulator.cooling.target)
            regulator.paused = windows.pausing
        limits = self._cold, self._hot, self._settings.cold_alert
        self.findings = findings(self.room, regulator, windows, *limits, rooms.lost and self._could_freeze())
        self.demand = _WATCHING if self._watching else regulator.decide(rooms.steadied, rooms.coldest, now)
        self.deadline = min(regulator.deadline, rooms.deadline, self.room.deadline, windows.deadline)
        if regulator.timer and now < (too_long_at := self._lost_too_long_at()):
            self.deadline = min(self.deadline, too_long_at)
