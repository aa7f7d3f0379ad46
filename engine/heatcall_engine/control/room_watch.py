"""Feeds the room's model, has each slot judged, and stands in for a lost sensor."""

from __future__ import annotations

from dataclasses import field
from statistics import fmean
from typing import Any

from ..core.equipment import Equipment
from ..core.saved import Amount, IfSet, dump, saved_record
from ..core.signals import NEVER
from ..core.terminals import NO_CALLS, Calls
from ..room.day import SAFE
from ..room.left_cold import LeftCold, SavedLeftCold
from ..room.model import SLOT, SLOTS_AN_HOUR, SOURCES, Estimate, Number, Slot
from ..room.probe import Probe, SavedProbe, Situation, frozen, sat_out_calls
from ..room.rivals import Rivals, SavedRivals
from ..room.rooms import LIVED_IN, Rooms
from ..room.sensors import LEAP
from ..room.slots import CLEAR, SavedSlots, Slots, outputs_of
from ..room.verdicts import Control
from .regulator import Regulator
from .settings import ThermostatSettings
from .timer import Timer

_STAGES = ("w1", "w2", "y1", "y2")
_QUICKER_THAN_SUN = 6
"""Slots. The sun seldom gives a clear rise in so few."""
_HEATING_WEATHER = 0.05
"""The share of a day for which the heat runs, beyond what a cool morning takes."""


@saved_record
class SavedRoom:
    """The last two are the seconds of the timer that stands in for a lost sensor."""

    rivals: SavedRivals = field(default_factory=SavedRivals)
    slots: SavedSlots = field(default_factory=SavedSlots)
    probe: SavedProbe = field(default_factory=SavedProbe)
    left_cold: SavedLeftCold = field(default_factory=SavedLeftCold)
    wall_target: Number | None = None
    wall_heats: IfSet[bool] = False
    timer_elapsed: Amount = 0.0
    lost_for: Amount = 0.0


class Room:
    """Set `outdoor`, `door_open`, `burning`, `freezing` and `may_probe` as things stand, then `update`.

    It sets the regulator's `timer` and `probe`, and its sides' verdicts. `calls_known` is False for a watched
    furnace whose calls no input tells of.
    """

    def __init__(
        self,
        sensors: Rooms,
        regulator: Regulator,
        settings: ThermostatSettings,
        equipment: Equipment,
        calls_known: bool,
        now: float,
        saved: SavedRoom,
    ) -> None:
        self.sensors, self._regulator, self._equipment = sensors, regulator, equipment
        self.rivals = Rivals(saved.rivals, "thermostat.rivals", equipment)
        self.slots = Slots(now, saved.slots)
        self.left_cold, self._probe = LeftCold(saved.left_cold), Probe(saved.probe)
        self.wall_target = saved.wall_target
        """What a watched thermostat is set to, while it says so."""
        self.wall_heats = saved.wall_heats
        """Whether it had a target to heat to when it was last heard."""
        self.outdoor: float | None = None
        self.door_open = False
        """A contact was opened lately, so that the room says nothing about the equipment."""
        self.burning = self.freezing = False
        self.rising = False
        """Whether the room warms under W or, with no call known, as only its heating could make it."""
        self.may_probe = True
        self.deadline = NEVER
        self._period = 3600 / settings.cycles_per_hour
        self._limited, self._calls_known = settings.on_sensor_loss != "stop", calls_known
        self._calls, self._heard = NO_CALLS, False
        self._stages: set[str] = set()
        """Those of the last call. One that is added or takes over gets its own time to answer."""
        if sensors.lost:
            regulator.timer = Timer(self._period, now, saved.timer_elapsed, saved.lost_for)

    @property
    def unanswered(self) -> tuple[str, ...]:
        """`no_heat` and `no_cooling`, from when each is found until the equipment is seen to work."""
        failed = self.rivals.failed
        return failed and tuple(dict.fromkeys("no_heat" if SOURCES[x] > 0 else "no_cooling" for x in failed))

    @property
    def heater_fails(self) -> bool:
        """Whether W has been found to fail, and the room is still short of heat or cannot be seen."""
        told = self._regulator.heating.verdicts.verdict is not None
        return "heater" in self.rivals.failed and (told or self.sensors.lost)

    @property
    def heated_lately(self) -> bool | None:
        """Whether the house has needed its heating in about the last day, if that is known."""
        day = self.rivals.day
        return day.share(1) >= _HEATING_WEATHER if self._calls_known and day.is_known else None

    def observe(self, name: str, value: float | None, now: float, retained: bool) -> None:
        """Take a room sensor's reading."""
        sensors = self.sensors
        self.close_slots(now)
        sensors.observe(name, value, now, retained)
        self._follow_sensors(now)
        sensor = sensors.sensors[name]
        if sensor.reported == now and sensor in sensors.believed and sensors.temperature is not None:
            self.slots.report(sensors.temperature, now)
            self._heard = True

    def follow(self, calls: Calls, now: float) -> None:
        """Note what is really being called for."""
        self.close_slots(now)
        self._calls, outputs = calls, outputs_of(calls, self._equipment, self.outdoor)
        if outputs:
            stages = {terminal for terminal in _STAGES if getattr(calls, terminal)}
            if stages - (self._stages or stages):
                side = self._regulator.cooling if "cooling" in outputs else self._regulator.heating
                side.restage(now)
            self._stages = stages
        self.slots.call(outputs, now)
        self.sensors.calls.switch(bool(outputs), now)
        self.sensors.review(now)

    def update(self, now: float) -> None:
        """Bring the model up to date, and act on it."""
        regulator, rivals = self._regulator, self.rivals
        self.sensors.aim = regulator.side.target or LIVED_IN
        self._follow_sensors(now)
        self.close_slots(now)
        if (ends := self.slots.ends) is None:
            self._stand_in(now)
            return
        if regulator.side.target is None or not self.may_probe or regulator.paused:
            self._probe.end()
        regulator.timer, regulator.probe = None, self._probe.wanted
        # With nothing in doubt, the next reading closes the slot soon enough.
        self.deadline = ends if rivals.no_output or regulator.probe is not None else ends + SLOT

    def close_slots(self, now: float) -> None:
        """Run the model through the slots that have ended."""
        slots, sensors = self.slots, self.sensors
        while (ends := slots.ends) is not None and now >= ends and sensors.temperature is not None:
            first = not slots.levels
            slot = slots.close(ends, sensors.temperature, sensors.believed, self.outdoor, self.door_open)
            if first or self.rivals.best is None:
                self.rivals.resume(slots.levels[-1], self.outdoor)
            if "pump" in slots.outputs:
                slots.outputs = outputs_of(self._calls, self._equipment, self.outdoor)
            self._judge(slot, ends)

    def forget_hours(self, now: float) -> None:
        """The unit has been off for so long that what it saw last says nothing of the present."""
        self.sensors.outdate(now)
        self.slots.stop()
        self._probe.end()
        self.rivals.stuck = None

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        timer = self._regulator.timer
        times = (timer.elapsed(now), now - timer.since) if timer else ()
        model, doubts = (self.rivals.to_save(), self.slots.to_save(now)), self._probe.to_save()
        wall = self.wall_target, self.wall_heats
        return dump(SavedRoom(*model, doubts, self.left_cold.to_save(), *wall, *times), now)

    def _follow_sensors(self, now: float) -> None:
        sensors, slots = self.sensors, self.slots
        if not sensors.believed:
            if slots.ends is not None:
                slots.stop()
                self.rivals.lose_sight()
        elif slots.ends is None:
            slots.begin(now)
        elif abs(sensors.shift) > LEAP and not self._heard:
            slots.begin(now)  # the room has moved on while the unit was off
        elif sensors.shift:
            slots.move(sensors.shift)
            self.rivals.move(sensors.shift)
        sensors.shift = 0.0

    def _judge(self, slot: Slot, now: float) -> None:
        regulator, rivals, slots = self._regulator, self.rivals, self.slots
        level, ours = slots.levels[-1], regulator.side
        past = None if ours.target is None else ours.sign * (level - ours.target)
        could_run = None if past is None else self._first_source(ours.sign)
        rivals.weigh(slot, slots, could_run)

        side, other = (regulator.heating, regulator.cooling)[:: rivals.sign]
        if slot.outputs and (other.verdicts.verdict or other.runaway.found):
            other.stand_down()
        target = self.wall_target if side.target is None and side.sign > 0 else side.target
        short = None if target is None else side.sign * (target - level)
        wanted = side.running or side.target is not None
        control = Control(
            short,
            all_tried=wanted and side.has_had_time(now) and self._probe.wanted is None,
            can_probe=side.target is not None and self.may_probe,
            pausing=self._probe.wanted is False,
            just_probed=not self._probe.may_pause,
            backup_withheld=side.sign > 0 and self.sensors.in_control and regulator.stage_lists.too_mild,
        )
        side.verdicts.judge(rivals, slots, slot, control)
        within = SLOTS_AN_HOUR * ("heater" in slot.outputs) if self._calls_known else _QUICKER_THAN_SUN
        self.rising = slots.risen(1, within) >= CLEAR
        if past is not None and (rivals.uncalled or ours.runaway.found or past > CLEAR):
            ours.runaway.judge(rivals, slots, past, ours.verdicts.idle, self.outdoor)
        if not self.sensors.in_control:
            heated = self.burning or self.rising or slots.calls[-1] > 0
            self.left_cold.judge(slots, self.wall_target, heated, self.door_open or self.freezing)
        self._probe.slots += 1
        if self._is_stuck(now):
            last = slots.levels[-SLOTS_AN_HOUR // 2 :]
            flickers = rivals.stuck.flickers if rivals.stuck else max(last) > min(last)
            self.sensors.mark_stuck(fmean(last) if flickers else level, flickers, now)
            self._follow_sensors(now)

    def _is_stuck(self, now: float) -> bool:
        regulator, rivals, slots, believed = self._regulator, self.rivals, self.slots, self.sensors.believed
        side, hidden = regulator.side, slots.hidden + 2 * slots.noise
        if side.target is None or not self.may_probe or regulator.paused or self.door_open:
            self._probe.end()
            if (stuck := rivals.stuck) is None:
                return False
            unheated = regulator.heating.verdicts.idle if rivals.sign > 0 else stuck.slots
            if not (self.sensors.in_control or side.verdicts.verdict) and sat_out_calls(
                stuck, rivals, side.verdicts.missing
            ):
                return True
            return self._calls_known and frozen(stuck, self.outdoor, unheated, hidden)
        heard, leapt = all(x.is_up_to_date(now) for x in believed), all(x.leapt for x in believed)
        tried, pace = side.has_had_time(now), max(sensor.traits.pace for sensor in believed)
        short, told = side.error(slots.levels[-1]) or 0.0, side.verdicts.verdict is not None
        found = self._probe.review(
            rivals, slots, Situation(side.sign, short, told, tried, heard, leapt, hidden, pace)
        )
        if self._probe.wanted and side.sign > 0 and regulator.overheated:
            self._probe.end()
            return leapt
        return found

    def _first_source(self, sign: int) -> str:
        return "cooling" if sign < 0 else "heater" if self._equipment.heat_stages else "pump"

    def _stand_in(self, now: float) -> None:
        regulator, sensors = self._regulator, self.sensors
        self._probe.end()
        regulator.probe, self.deadline, self.rising = None, NEVER, False
        regulator.heating.verdicts.doubted = regulator.cooling.verdicts.doubted = False
        if not (sensors.lost or sensors.awaited):
            return
        if (timer := regulator.timer) is None:
            timer = regulator.timer = Timer(self._period, now, 0.0, 0.0)
        day, outdoor, lists = self.rivals.day, self.outdoor, regulator.stage_lists
        house = self.rivals.best or Estimate.ordinary(LIVED_IN, outdoor)
        sides = (
            (1, lists.timed_heating, regulator.heating.target or (SAFE if regulator.thaws else None)),
            (-1, lists.cooling[:1], None if regulator.thaws else regulator.cooling.target),
        )
        duties = [
            (day.duty(house, outputs, target, outdoor, now - timer.since), sign)
            for sign, calls, target in sides
            if target is not None and calls and self._limited
            if (outputs := outputs_of(calls[0], self._equipment, outdoor))
        ]
        if len(duties) == 2 and outdoor is None and house.gain(day.outputs) < 0:
            del duties[0]
        duty, sign = max(duties, default=(0.0, 1))
        timer.set(sign, duty)
