"""The thermostat itself, which joins sensors, choices and control into one demand."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from ..commands import Command
from ..equipment import Equipment
from ..inputs import Input
from ..signals import NEVER, NO_CALLS, Calls, Demand, Finding
from .choices import Choices, choose, refit
from .fallback import DutyHistory, HeatTimer
from .fan import Circulation
from .saved import restore
from .sensors import OUTDOOR_RANGE, Rooms, Sensor
from .settings import ThermostatSettings
from .side import Side
from .stages import Ladder, Ladders, Stages
from .windows import Windows

REASONS = (
    "off",
    "fan_only",
    "watching",
    "satisfied",
    "below_target",
    "above_target",
    "holding_target",
    "heat_cool_pause",
    "window_open",
    "waiting_for_sensor",
    "sensor_lost",
    "freeze_protection",
    "overheat",
)
FREEZING, THAWED = 5.0, 7.0
OVERHEATED, COOLED = 35.0, 34.0
_QUIET_CALLS = 20 * 60.0
"""Timed runs can hold a coarse sensor still until it is lost. After this long, it is made to move."""
_SHORTEST_BURN, _SHORTEST_COMPRESSOR = 180.0, 300.0
_FAULTS = ("sensor_lost", "no_heat", "no_cooling", "freeze_risk", "overheat")
_WATCHING = Demand(NO_CALLS, "watching")
_OFF = Demand(NO_CALLS, "off", at_once=True)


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


class Thermostat:
    """`demand`, `findings`, `view` and `deadline` are current after every call."""

    def __init__(
        self,
        settings: ThermostatSettings,
        equipment: Equipment,
        inputs: Mapping[str, Input],
        now: float,
        saved: object = None,
        watching: bool = False,
    ) -> None:
        kept = restore(saved)
        self._settings, self._equipment, self._watching = settings, equipment, watching
        rooms = [name for name, declared in inputs.items() if declared.kind == "room"]
        if "temperature" in kept["rooms"] or not (rooms or watching):
            rooms.append("temperature")
        self._rooms = Rooms(rooms, now, kept["rooms"])
        self._outdoor = Sensor(OUTDOOR_RANGE, now, kept["outdoor"])
        open_for = {name: seconds for name, seconds in kept["open_for"].items() if name in inputs}
        self._windows = Windows(settings.window_delay, now, open_for)
        self._history = DutyHistory(now, kept["heat_history"])
        self._timer = self._new_timer(now, kept["timer_elapsed"]) if self._rooms.lost else None
        self._heating = Side(1, settings, kept["heating"])
        self._cooling = Side(-1, settings, kept["cooling"])
        self._ladders = Ladders(equipment)
        self._stages = Stages(settings)
        self._circulation = Circulation(settings.circulate_run, settings.circulate_rest)
        self._too_cold: bool = kept["too_cold_for_pump"]
        self._freezing: bool = kept["freezing"]
        self._overheated: bool = kept["overheated"]
        self._side = self._heating
        self._pause_ends = -NEVER
        self._quiet_limit = _QUIET_CALLS
        self._outdoors: float | None = None
        self._adopt(Choices() if watching else refit(kept["choices"], settings))
        self._run_timers(now)

    def command(self, command: Command, now: float) -> None:
        """Apply the thermostat's fields of a command, or raise HeatCallError and change nothing."""
        choices = choose(self._choices, command, self._settings)
        if choices != self._choices and not self._watching:
            self._adopt(choices)
            self._update(now)

    def observe(self, name: str, kind: str, value: Any, now: float, retained: bool = False) -> None:
        """Take a cleaned reading of kind room, outdoor or window. None means unavailable."""
        if kind == "room":
            rooms = self._rooms
            if rooms.observe(name, value, now, retained):
                self._history.note(now, rooms.heat.read(now))
                self._quiet_limit = rooms.calls.read(now) + _QUIET_CALLS
        elif kind == "window":
            self._windows.observe(name, value, now, retained)
        else:
            if retained:
                self._outdoor.recall(value)
            else:
                self._outdoor.report(value, now, 0.0)
            self._review_outdoor(now)
        self._update(now)

    def follow(self, calls: Calls, now: float) -> None:
        """Note the calls that are really being made."""
        heating, cooling = self._equipment.heats(calls), self._equipment.cools(calls)
        if heating == self._heating.running and cooling == self._cooling.running:
            return
        if self._side.running and not (heating or cooling):
            self._pause_ends = now + self._settings.heat_cool_pause
        self._rooms.follow(heating, cooling, now)
        self._heating.follow(heating, self._rooms.temperature, now)
        self._cooling.follow(cooling, self._rooms.temperature, now)
        self._update(now)

    def advance(self, now: float) -> None:
        """Run what is due."""
        if now >= self.deadline:
            self._run_timers(now)

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        choices = self._choices
        return {
            "choices": choices._asdict()
            | {"own": choices.own._asdict(), "targets": choices.targets._asdict()},
            "rooms": self._rooms.snapshot(now),
            "outdoor": None if self._outdoor.value is None else self._outdoor.snapshot(now, 0.0),
            "open_for": self._windows.snapshot(now),
            "heat_history": [list(span) for span in self._history.spans()],
            "timer_elapsed": self._timer.elapsed(now) if self._timer else 0.0,
            "heating": self._heating.snapshot(),
            "cooling": self._cooling.snapshot(),
            "too_cold_for_pump": self._too_cold,
            "freezing": self._freezing,
            "overheated": self._overheated,
        }

    @property
    def view(self) -> ThermostatView:
        """What to show."""
        mode, fan, emergency_heat, preset, _, targets = self._choices
        return ThermostatView(
            mode, self._rooms.temperature, self._outdoors, *targets, fan, preset, emergency_heat
        )

    def _adopt(self, choices: Choices) -> None:
        self._choices = choices
        self._heating.aim(choices.heat_to)
        self._cooling.aim(choices.cool_to)
        if choices.mode in ("heat", "cool"):
            self._side = self._heating if choices.mode == "heat" else self._cooling

    def _new_timer(self, now: float, elapsed: float = 0.0) -> HeatTimer:
        duty = self._history.duty(self._rooms.stuck) if self._settings.on_sensor_loss != "stop" else 0.0
        return HeatTimer(duty, 3600 / self._settings.cycles_per_hour, now, elapsed)

    def _run_timers(self, now: float) -> None:
        if now >= self._rooms.deadline:
            self._rooms.review(now)
        if now >= self._windows.deadline:
            self._windows.review(now)
        self._review_outdoor(now)
        self._update(now)

    def _review_outdoor(self, now: float) -> None:
        sensor = self._outdoor
        if now >= sensor.expiry():
            sensor.lose()
        self._outdoors = None if sensor.unavailable else sensor.value
        self._too_cold = self._ladders.too_cold(self._outdoors, self._too_cold)
        self._outdoor_expiry = sensor.expiry()

    def _update(self, now: float) -> None:
        rooms, heating, cooling = self._rooms, self._heating, self._cooling
        temperature = rooms.temperature
        if temperature is None:
            self._overheated = False
        else:
            self._freezing = temperature < (THAWED if self._freezing else FREEZING)
            self._overheated = temperature > (COOLED if self._overheated else OVERHEATED)
        for side in (heating, cooling):
            if temperature is None or self._windows.pausing:
                side.watch.suspend()
            elif side.running or side.target is not None or side.watch.unanswered:
                side.watch.review(side.sign * temperature, side.error(temperature), now)
        if not rooms.lost:
            self._timer = None
        elif self._timer is None:
            self._timer = self._new_timer(now)
        self.findings = _findings(
            rooms.lost, heating.watch.unanswered, cooling.watch.unanswered, self._freezing, self._overheated
        )
        self._due = NEVER
        self.demand = _WATCHING if self._watching else self._decide(temperature, now)
        self.deadline: float = min(
            self._due,
            rooms.deadline,
            self._outdoor_expiry,
            self._windows.deadline,
            heating.watch.deadline,
            cooling.watch.deadline,
            self._stages.deadline,
            self._circulation.deadline,
        )

    def _decide(self, temperature: float | None, now: float) -> Demand:
        mode, fan = self._choices[:2]
        calls, reason, at_once = self._regulate(temperature, now)
        if calls.w1 or calls.y1:
            self._circulation.reset()
            return _demand(calls, mode == "fan_only" or (fan == "on" and mode != "off"), reason, False)
        self._stages.reset()
        if fan == "circulate" and mode not in ("off", "fan_only"):
            return _demand(calls, self._circulation.decide(now), reason, at_once)
        self._circulation.reset()
        return _OFF if mode == "off" else _demand(calls, mode == "fan_only" or fan == "on", reason, at_once)

    def _regulate(self, temperature: float | None, now: float) -> tuple[Calls, str, bool]:
        """Return the calls, but for the fan's own; the reason; and whether minimum on-times give way."""
        heating, side = self._heating, self._side
        guarding = self._freezing and (
            self._settings.freeze_protection or (self._windows.pausing and heating.target is not None)
        )
        if not guarding and side.target is None:
            return NO_CALLS, self._choices.mode, False
        if temperature is not None and not guarding and not self._windows.pausing:
            return self._control(temperature, now)
        side.control.interrupt()
        if self._windows.pausing and not guarding:
            return self._rest(), "window_open", False
        if self._timer is not None:
            if heating.target is None and not guarding:
                return self._rest(), "sensor_lost", False
            self._side = heating
            on, self._due = self._timer.decide(now)
            self._stages.reset()
            return self._ladder()[0] if on else self._rest(), "sensor_lost", False
        if temperature is None:
            return self._rest(), "waiting_for_sensor", False
        self._side = heating
        return (
            self._stages.decide(self._ladder(), THAWED - temperature, heating.running, now),
            "freeze_protection",
            False,
        )

    def _control(self, temperature: float, now: float) -> tuple[Calls, str, bool]:
        side = self._side
        other = self._cooling if side is self._heating else self._heating
        if (other.error(temperature) or 0.0) > 0:
            side.control.interrupt()
            if side.running or now < self._pause_ends:
                self._due = NEVER if side.running else self._pause_ends
                return self._rest(), "heat_cool_pause", self._overheated
            side = self._side = other
        if self._overheated and side is self._heating:
            side.control.interrupt()
            return self._rest(), "overheat", True
        error = side.error(temperature) or 0.0
        ladder, control = self._ladder(), side.control
        quiet = self._rooms.calls.read(now) >= self._quiet_limit
        control.decide(
            error, now, quiet or side.watch.doubted, _SHORTEST_BURN if ladder[0].w1 else _SHORTEST_COMPRESSOR
        )
        self._due = control.deadline
        if not control.wanted:
            return self._rest(), "satisfied", False
        reason = (
            "holding_target"
            if not control.recovering
            else "below_target"
            if side.sign > 0
            else "above_target"
        )
        return self._stages.decide(ladder, error, side.running, now), reason, False

    def _ladder(self) -> Ladder:
        if self._side is self._cooling:
            return self._ladders.cooling
        cold = self._too_cold or self._outdoors is None
        return self._ladders.heating(self._choices.emergency_heat, cold, self._heating.watch.unanswered)

    def _rest(self) -> Calls:
        """The reversing valve stays put between runs."""
        return self._ladders.heat_rest if self._side is self._heating else self._ladders.cool_rest


@cache
def _demand(calls: Calls, fan: bool, reason: str, at_once: bool) -> Demand:
    return Demand(calls._replace(g=fan), reason, at_once)


@cache
def _findings(*found: bool) -> tuple[Finding, ...]:
    return tuple(
        Finding(fault, "inferred") for fault, is_found in zip(_FAULTS, found, strict=True) if is_found
    )
