"""What is known of the room: it feeds the model, has each slot judged, and stands in for a lost sensor."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..signals import NEVER
from .doubts import SLIPPED
from .fallback import DutyHistory, Timer, limited_duty, needed_duty
from .model import CYCLE, LONGEST_REST, SLOT, RoomModel
from .regulator import Regulator
from .rooms import LIVED_IN, Rooms
from .settings import ThermostatSettings
from .side import Side
from .signs import Signs
from .traits import COARSE
from .trial import FIRST_LOOK, ONE_STEP, STRANGER, Stillness, Trial, frozen, untried_for
from .verdicts import declining

_ABOVE_FREEZING = 10.0
"""What the timer aims for under freeze protection, with room for its guess to be wrong."""
_NO_NEED = 0.08
"""A duty below which the weather alone can keep a room steady, so that it needs no trial run."""
_GREAT_NEED = 0.4
"""In such weather even a new unit knows that an unheated room cannot keep still."""
_UPSET = 3.2
"""Further from the target than a setback. More trials of a sound sensor would only hide the cause."""


class Room:
    """Set `outdoor`, `disturbed` and `may_try` as things stand, then `update`.

    It sets the regulator's `timer` and `trial`, and its sides' verdicts. `calls_known` is False for a watched
    furnace whose calls no input tells of.
    """

    def __init__(
        self,
        sensors: Rooms,
        regulator: Regulator,
        settings: ThermostatSettings,
        calls_known: bool,
        now: float,
        saved: Mapping[str, Any],
    ) -> None:
        self.sensors = sensors
        self.model = RoomModel(now, saved["model"] if sensors.believed else _learned(saved["model"]))
        self.outdoor: float | None = None
        self.disturbed = False
        """A window is open, so the room says nothing about the equipment."""
        self.may_try = True
        self.deadline = NEVER
        self._regulator, self._period = regulator, 3600 / settings.cycles_per_hour
        self._limited, self._calls_known = settings.on_sensor_loss != "stop", calls_known
        self._history = DutyHistory(now, saved["heat_history"])
        self._trial = Trial(now, saved["trial"])
        self._call = self._judged = 0
        self._moved = sensors.moved
        self._convicted = self._slipping = False
        if sensors.lost:
            regulator.timer = Timer(self._period, now, saved["timer_elapsed"], saved["lost_for"])

    def follow(self, heating: bool, cooling: bool, now: float) -> None:
        """Note what is really being called for."""
        self._call = 1 if heating else -1 if cooling else 0
        self._history.heat.switch(heating, now)
        self._history.cooling.switch(cooling, now)
        self.sensors.calls.switch(heating or cooling, now)
        self.sensors.review(now)

    def update(self, now: float) -> None:
        """Bring the model up to date, and act on it."""
        sensors, model, regulator = self.sensors, self.model, self._regulator
        sensors.aim = regulator.side.target or LIVED_IN
        if not sensors.believed:
            self._go_blind(now)
            return
        model.follow(sensors.temperature, sensors.shift, self._call, now)
        if regulator.timer is not None:
            self._recover(now)
        moved = sensors.moved
        new_slot, self._judged = model.closed != self._judged, model.closed
        if new_slot and model.spell.rest > LONGEST_REST and regulator.side.target is not None:
            model.heed_unbidden(regulator.side.sign, self.outdoor)
        side = regulator.heating if model.spell.sign > 0 else regulator.cooling
        if moved != self._moved and self._is_a_move(side, now):
            self._moved = moved
            self._history.note(now, None if self.outdoor is None else sensors.level - self.outdoor)
            if model.levels and abs(sensors.level - model.levels[-1]) >= _UPSET:
                self._trial.end()  # No room moves so far at once, so this proves nothing.
            elif self._trial.wanted is not None:
                self._trial.passed(now)
        if side.verdict is not None and model.levels:
            side.reconsider(self._signs(side, now), new_slot)
        if (new_slot or side.doubted or self._slipping) and model.levels:
            self._judge(side, now)
        traits = sensors.believed[0].traits
        looks = new_slot and (now >= moved + FIRST_LOOK or traits.step >= COARSE)
        if looks or self._trial.wanted is not None:
            self._suspect(now)
            if not sensors.believed:
                self._go_blind(now)
                return
        regulator.trial = self._trial.wanted
        # A lively sensor closes the slots by itself.
        slow = model.spell.rest <= CYCLE and (traits.pace > SLOT or traits.step >= COARSE)
        due = model.slot_ends if slow or (self._call and model.spell.run > 2) else moved + FIRST_LOOK
        self.deadline = min(max(due, model.slot_ends), self._trial.ends)

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        timer = self._regulator.timer
        return self.sensors.snapshot(now) | {
            "model": self.model.snapshot(now),
            "trial": self._trial.snapshot(now),
            "heat_history": [list(span) for span in self._history.spans()],
            "timer_elapsed": timer.elapsed(now) if timer else 0.0,
            "lost_for": now - timer.since if timer else 0.0,
        }

    def _signs(self, side: Side, now: float) -> Signs:
        return Signs(self.model, self.sensors.believed, side.target, now - self._moved)

    def _is_a_move(self, side: Side, now: float) -> bool:
        """A sensor that flickers does not pass a trial by one odd reading."""
        trial = self._trial
        if trial.wanted is None or not (
            trial.dither or any(s.traits.flickers for s in self.sensors.believed)
        ):
            return True
        return not self.model.levels or trial.has_told(self._signs(side, now), now)

    def _judge(self, side: Side, now: float) -> None:
        model, spell = self.model, self.model.spell
        if not spell.rest:
            (self._regulator.cooling if side.sign > 0 else self._regulator.heating).stand_down()
        suspect = self._trial.wanted is not None or min(spell.run * SLOT, now - self._moved) > 2 * FIRST_LOOK
        model.learning = side.verdict is None and not self.disturbed and not suspect
        if self.disturbed:
            spell.age, spell.run, side.doubted = 0, 0, False
            return
        # Ordinary cycles, which end where they began, need no judging. That keeps a simulated year quick.
        slipping = spell.rest < LONGEST_REST and model.slip() > SLIPPED / 2
        self._slipping = slipping and self.sensors.believed[0].traits.scatter > SLIPPED / 2
        if slipping or side.doubted or spell.run > CYCLE or spell.ran_on or side.overshoots:
            side.judge(self._signs(side, now), now)

    def _suspect(self, now: float) -> None:
        """The reading has been still for a while, or is so coarse that it may only have been dithering."""
        trial, side, model = self._trial, self._regulator.side, self.model
        believed = self.sensors.believed
        flickered = max(self._moved, *(sensor.traits.changed for sensor in believed))
        hidden, leapt = max(s.hides(now) for s in believed), all(s.leapt for s in believed)
        still = Stillness(now - self._moved, now - flickered, hidden, leapt)
        if (
            side.target is None
            or (side.verdict and side.found_at is None)
            or self.disturbed
            or not self.may_try
        ):
            trial.end()
            if self._calls_known and frozen(model, self.outdoor, still):
                self.sensors.convict(now)
        elif trial.wanted is None:
            step = max(sensor.traits.step for sensor in believed)
            steady = model.within(ONE_STEP * step) if step >= COARSE else 0.0
            if still.moved >= FIRST_LOOK:
                self._consider(side, side.target, still, now)
            if trial.wanted is None and self.sensors.believed and steady > still.moved + SLOT:
                dithering = still._replace(moved=steady, hides=hidden + step, dither=step)
                self._consider(side, side.target, dithering, now)
        elif now >= trial.ends and model.levels and trial.has_told(self._signs(side, now), now):
            trial.passed(now)
            self.sensors.acquit(now)
        elif now >= trial.ends and trial.convicts(model, (s.reported for s in believed), now):
            self._convicted = True
            self.sensors.convict(now, trial.dither > 0)

    def _consider(self, side: Side, target: float, still: Stillness, now: float) -> None:
        trial, day = self._trial, self._history.day()
        upset = trial.vouches(now) and abs(self.sensors.level - target) >= _UPSET
        usual = needed_duty(day, side.sign, None if self.outdoor is None else target - self.outdoor)
        starved = self.outdoor is not None and usual >= _GREAT_NEED and self.model.spell.rest > LONGEST_REST
        if (upset or (day is None and not starved)) and still.moved < STRANGER:
            return
        trial.consider(self.model, side.sign, min(usual, 1.0), still, now)
        if trial.wanted is False:
            early = day is None and self.model.spell.age * SLOT < STRANGER
            if early or side.on_trial(now) or declining(self._signs(side, now)):
                trial.end()
        elif trial.wanted:
            weather_known = self.outdoor is not None
            winter = side.sign < 0 and self.sensors.level < target - _UPSET
            needless = usual < _NO_NEED and (weather_known or winter) and not still.leapt
            untried = untried_for(max(sensor.traits.pace for sensor in self.sensors.believed))
            if needless or (not weather_known and self._history.empty and still.moved < untried):
                trial.end()
            elif side.sign > 0 and self._regulator.overheated:
                trial.end()
                if still.leapt:
                    self.sensors.convict(now)

    def _recover(self, now: float) -> None:
        self._regulator.timer = None
        self._history.resume(now)
        if self._convicted and not any(sensor.leapt for sensor in self.sensors.believed):
            self._trial.mistaken()
        self._convicted = False

    def _go_blind(self, now: float) -> None:
        regulator = self._regulator
        self.model.follow(None, self.sensors.shift, self._call, now)
        self._trial.end()
        regulator.trial, self.deadline = None, NEVER
        if not self.sensors.lost:
            return
        if (timer := regulator.timer) is None:
            timer = regulator.timer = Timer(self._period, now, 0.0, 0.0)
        day, outdoor = self._history.day(), self.outdoor
        heat_to = _ABOVE_FREEZING if regulator.thaws else regulator.heating.target
        targets = {
            1: regulator.heating.target or heat_to,
            -1: None if regulator.thaws else regulator.cooling.target,
        }
        duties = [
            (limited_duty(day, sign, None if outdoor is None else target - outdoor, now - timer.since), sign)
            for sign, target in targets.items()
            if target is not None and self._limited
        ]
        if len(duties) == 2 and outdoor is None and day is not None and day.cooled > day.heated:
            del duties[0]
        duty, sign = max(duties, default=(0.0, 1))
        timer.set(sign, duty)


def _learned(saved: Mapping[str, Any] | None) -> Mapping[str, Any] | None:
    """The last hours were another sensor's, but the house is the same."""
    return saved and {"responses": saved.get("responses", {})}
