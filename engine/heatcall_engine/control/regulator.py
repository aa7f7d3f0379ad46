"""From the user's choices and the state of the room to a demand, and the reason for it."""

from __future__ import annotations

from dataclasses import field
from functools import cache
from typing import Annotated, Any, Literal

from ..core.equipment import Equipment
from ..core.saved import Deadline, Key, dump, record_of, restore, saved_record
from ..core.signals import NEVER, Demand
from ..core.targets import ROUNDING
from ..core.terminals import NO_CALLS, Calls
from .choices import Choices
from .cycles import BURNER, COMPRESSOR
from .fan import Circulation
from .settings import ThermostatSettings
from .side import SavedSide, Side
from .stages import StageList, StageLists, Stages
from .timer import Timer

REASONS = (
    "off",
    "fan_only",
    "watching",
    "satisfied",
    "below_target",
    "above_target",
    "holding_target",
    "warming_early",
    "cooling_early",
    "drying",
    "heat_pump_alone",
    "heat_cool_pause",
    "cooling_lockout",
    "window_open",
    "waiting_for_sensor",
    "sensor_lost",
    "checking_sensor",
    "freeze_protection",
    "overheat",
)
FREEZING = 5.0
_THAWED = 7.0
_WARM_ENOUGH, _WARM_AGAIN = 20.0, 18.0
"""One freezing sensor among several must not have the rest of the house heated without end."""
_WORTH_A_STAGE = 0.3
_LOCKOUT_HYSTERESIS = 1.0


@saved_record
class SavedRegulator:
    """`last_side` and `too_cold_for_pump` are as of the save."""

    heating: SavedSide = field(default_factory=SavedSide)
    cooling: SavedSide = field(default_factory=SavedSide)
    last_side: Annotated[Literal["heating", "cooling"], Key("side")] = "heating"
    pause_ends: Annotated[Deadline, Key("pause_left")] = 0.0
    too_cold_for_pump: bool = False
    thawing: bool = False
    overheated: bool = False


class Regulator(SavedRegulator):
    """Set `paused`, `overheated`, `timer` and `probe` as things stand, then `decide`."""

    heating: Side
    cooling: Side

    def __init__(
        self, settings: ThermostatSettings, equipment: Equipment, now: float, saved: SavedRegulator
    ) -> None:
        restore(self, saved)
        self._settings = settings
        self.heating = Side(1, settings, saved.heating)
        self.cooling = Side(-1, settings, saved.cooling)
        self.stage_lists = StageLists(equipment, saved.too_cold_for_pump)
        self.paused = False
        self.timer: Timer | None = None
        """Stands in for a lost sensor."""
        self.probe: bool | None = None
        """Whether to run or to pause, while a sensor that may be stuck is tested."""
        self.deadline = NEVER
        self.stages = Stages(settings, equipment)
        self._circulation = Circulation(settings.circulate_run, settings.circulate_rest)
        self.side = self.cooling if saved.last_side == "cooling" else self.heating
        """The side that is, or was last, in charge."""
        self.pause_ends = min(saved.pause_ends, now + settings.heat_cool_pause)
        self._mode, self._fan = "off", "auto"
        self._cooling_lockout = equipment.cooling_lockout
        self.too_cold_to_cool = False
        self._cool_to: float | None = None

    @property
    def thaws(self) -> bool:
        """Whether freeze protection is heating, or would with a reading."""
        return self.thawing and self._settings.freeze_protection

    def adopt(self, choices: Choices) -> None:
        """Take the user's choices. The fan's own setting does nothing in the modes that settle it."""
        self._mode = choices.mode
        self._fan = {"off": "auto", "fan_only": "on"}.get(choices.mode, choices.fan)
        self._circulation.reset()
        side, before = self.side, self.side.target
        self.heating.aim(choices.heat_to)
        self._cool_to = choices.cool_to
        self.cooling.aim(None if self.too_cold_to_cool else self._cool_to)
        if before is not None and side.target is not None:
            self.stages.retarget(side.sign * (side.target - before))

    def lock_out_cooling(self, outdoor: float | None) -> None:
        """Withhold the cooling target while it is known to be too cold outdoors for the compressor."""
        lockout, locked = self._cooling_lockout, self.too_cold_to_cool
        margin = _LOCKOUT_HYSTERESIS if locked else -ROUNDING
        if locked != (lockout is not None and outdoor is not None and outdoor < lockout + margin):
            self.too_cold_to_cool = not locked
            self.cooling.aim(self._cool_to if locked else None)

    def follow(self, heating: bool, cooling: bool, now: float) -> None:
        """Note what is really being called for."""
        if self.side.running and not (heating or cooling):
            self.pause_ends = now + self._settings.heat_cool_pause
        self.heating.follow(heating, now)
        self.cooling.follow(cooling, now)

    def decide(self, temperature: float | None, coldest: float, now: float) -> Demand:
        """Return the demand, and set `deadline`. `coldest` is the lowest reading of any sensor."""
        self.deadline = NEVER
        if temperature is not None:
            cold, warm = (_THAWED, _WARM_ENOUGH) if self.thawing else (FREEZING, _WARM_AGAIN)
            self.thawing = coldest < cold and temperature < warm
        calls, reason = self._regulate(temperature, now)
        if self.too_cold_to_cool and self._cool_to is not None and reason == "satisfied":
            wanted = temperature is None or temperature > self._cool_to
            reason = "cooling_lockout" if wanted else reason
        fan = self._fan == "on"
        if calls.w1 or calls.y1:
            self._circulation.reset()
            self.deadline = min(self.deadline, self.stages.deadline)
        else:
            self.stages.reset()
            if self._fan == "circulate":
                fan = self._circulation.decide(now)
                self.deadline = min(self.deadline, self._circulation.deadline)
        if self.side.in_reserve != self.stages.in_reserve:
            self.side.in_reserve = self.stages.in_reserve
            if calls.w1 or calls.y1:
                self.side.restage(now)
        return _demand(calls, fan, reason)

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        sides = {"heating": self.heating.to_save(), "cooling": self.cooling.to_save()}
        side = "cooling" if self.side is self.cooling else "heating"
        return dump(
            record_of(self, **sides, last_side=side, too_cold_for_pump=self.stage_lists.too_cold), now
        )

    def _regulate(self, temperature: float | None, now: float) -> tuple[Calls, str]:
        heats = self.heating.target is not None
        if self.probe is not None:
            return self._run_probe(now)
        if self.thawing and (self._settings.freeze_protection or (self.paused and heats)):
            return self._thaw(temperature, now)
        if self.side.target is None:
            if not heats and self.cooling.target is None:
                return NO_CALLS, "satisfied" if self._mode == "cool" else self._mode  # Cool is locked out
            self.side = self.heating if heats else self.cooling
        if self.paused:
            return self._hold("window_open")
        return self._stand_in(now) if temperature is None else self._control(temperature, now)

    def _run_probe(self, now: float) -> tuple[Calls, str]:
        if not self.probe:
            return self._hold("checking_sensor")
        self.side.control.interrupt()
        calls = self.stages.decide(self._stage_list(), _WORTH_A_STAGE, self.side.running, False, now)
        return calls, "checking_sensor"

    def _thaw(self, temperature: float | None, now: float) -> tuple[Calls, str]:
        """Heat against freezing, without regard to a target."""
        if temperature is None:
            return self._stand_in(now)
        side = self._turn_to(self.heating)
        calls = self.stages.decide(
            self._stage_list(), _THAWED - temperature, side.running, side.verdicts.doubted, now
        )
        return calls, "freeze_protection"

    def _stand_in(self, now: float) -> tuple[Calls, str]:
        """Run on the timer."""
        if self.timer is None:
            return self._hold("waiting_for_sensor")
        if not self.timer.runs:
            return self._hold("sensor_lost")
        self._turn_to(self.heating if self.timer.sign > 0 else self.cooling)
        self.stages.reset()
        on, self.deadline = self.timer.decide(now)
        if not on:
            return self._hold("sensor_lost")
        lists = self.stage_lists
        return (lists.timed_heating if self.side is self.heating else lists.cooling)[0], "sensor_lost"

    def _turn_to(self, side: Side) -> Side:
        self.side.control.interrupt()
        self.side = side
        return side

    def _stage_list(self) -> StageList:
        return self.stage_lists.heating if self.side is self.heating else self.stage_lists.cooling

    def _at_rest(self) -> Calls:
        return self.stage_lists.heat_rest if self.side is self.heating else self.stage_lists.cool_rest

    def _control(self, temperature: float, now: float) -> tuple[Calls, str]:
        if self._mode == "heat_cool" and not self._change_sides(temperature, now):
            return self._hold("heat_cool_pause")
        side = self.side
        heating = side is self.heating
        if heating and self.overheated:
            return self._hold("overheat")
        stage_list = self._stage_list()
        control, error = side.control, side.error(temperature) or 0.0
        shortest = BURNER if stage_list[0].w1 else COMPRESSOR
        control.decide(error, now, side.verdicts.doubted and error > 0, shortest)
        self.deadline = control.deadline
        if not control.wanted:
            return self._at_rest(), "satisfied"
        calls = self.stages.decide(stage_list, error, side.running, side.verdicts.doubted, now)
        if self.stages.falls_short:
            control.saturate()
        if not control.recovering:
            return calls, "holding_target"
        return calls, "below_target" if heating else "above_target"

    def _change_sides(self, temperature: float, now: float) -> bool:
        """Go over to the other side when its target is passed. Return False while that must wait."""
        side = self.side
        other = self.cooling if side is self.heating else self.heating
        if (other.error(temperature) or 0.0) <= 0:
            return True
        if side.running or now < self.pause_ends:
            self.deadline = NEVER if side.running else self.pause_ends
            return False
        side.control.interrupt()
        self.side, self.pause_ends = other, now
        return True

    def _hold(self, reason: str) -> tuple[Calls, str]:
        self.side.control.interrupt()
        return self._at_rest(), reason


@cache
def _demand(calls: Calls, fan: bool, reason: str) -> Demand:
    return Demand(calls._replace(g=fan), reason, at_once=reason == "off")
