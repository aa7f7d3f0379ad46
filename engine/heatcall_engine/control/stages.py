"""Which equipment answers a call, and at which stage."""

from __future__ import annotations

from functools import cache
from typing import Literal

from ..core.equipment import Equipment
from ..core.signals import NEVER
from ..core.targets import ROUNDING
from ..core.terminals import COMPRESSOR, Calls
from .settings import ThermostatSettings

CHANGEOVER_HYSTERESIS = 2.0
_SLACK = 0.15
_MIN_TIME_ON_STAGE = 600.0
_MIN_PROGRESS = 0.2 - ROUNDING
_JOINED_HOLD = 3600.0
_BACKUP_HOLD = _LONG_RUN = 2 * 3600.0

StageList = tuple[Calls, ...]
"""The calls of each stage, lowest first. Strips run with the compressor, and a burner never does."""
Need = Literal["usual", "backup", "every_source"]
"""Near freezing no setting withholds the backup. Once the heat has failed, none withholds the pump either."""


class StageLists:
    """The stages that this equipment has. At rest, the reversing valve stays where its side needs it."""

    def __init__(self, equipment: Equipment, too_cold: bool) -> None:
        self.heat_rest, self.cool_rest = equipment.at_rest(heating=True), equipment.at_rest(heating=False)
        self.cooling: StageList = equipment.stages_of(COMPRESSOR, heating=False)
        heater = equipment.heater
        self._heater: StageList = equipment.stages_of(heater, heating=True)
        self._pump: StageList = equipment.stages_of(COMPRESSOR, heating=True) if equipment.heat_pump else ()
        self._joins = heater.joins_heat_pump and bool(self._pump)
        backup = self._heater
        if self._joins:
            backup = tuple(heater.at(heater.stage(stage), self._pump[-1]) for stage in backup)
        self._pump_first = self._pump + backup
        self._strips_first = self._heater + backup[-1:]
        self._changeover, self._lockout = equipment.changeover, equipment.strips_lockout
        self.too_cold = too_cold
        """Whether it was below the changeover at the last outdoor reading."""
        self.too_mild = False
        """Whether `strips_lockout` would keep the strips off."""
        self.pump_in_reserve = False
        """Whether a heat pump could take over from a burner."""
        self.heating = self._pump_first
        """The stages that answer a call for heat."""
        self.timed_heating = self.heating[:1]
        """The one stage that heats while there is no reading, or none if nothing can."""

    def choose(self, outdoor: float | None, without_pump: bool, without_burner: bool, need: Need) -> None:
        """Choose the sources of heat: by what can be used, and then by the weather."""
        past_changeover = self._is_past_changeover(outdoor)
        mild = self._lockout is not None and outdoor is not None and outdoor > self._lockout + ROUNDING
        self.too_mild = mild and not (without_pump or past_changeover)
        self.pump_in_reserve = bool(self._pump and self._heater) and not (self._joins or without_pump)
        if without_pump:
            self.heating = self._heater
        elif without_burner and self.pump_in_reserve:
            self.heating = self._pump
        elif past_changeover:
            self.heating = self._strips_first if self._joins and need == "every_source" else self._heater
        else:
            self.heating = self._pump if mild and need == "usual" else self._pump_first
        with_backup = tuple(stage for stage in self.heating if stage.w1 and need != "usual")
        self.timed_heating = (with_backup or self.heating)[:1]

    def _is_past_changeover(self, outdoor: float | None) -> bool:
        """In unknown weather a burner takes over. Strips do not, since they can join the pump if it fails."""
        if self._changeover is None:
            return False
        if outdoor is None:
            return not self._joins
        margin = CHANGEOVER_HYSTERESIS if self.too_cold else 0.0
        self.too_cold = outdoor < self._changeover + margin - ROUNDING
        return self.too_cold


class Stages:
    """Goes up the stages by error and by run time, and leaves a second stage just past the target.

    Gas takes over from a heat pump that makes no progress, or, above a changeover temperature, from one
    that falls behind, or that stays far short for hours. It keeps the rest of that call, and the calls of the
    next two hours. Strips join a heat pump that makes too little progress, however far short the room is, and
    then come and go as a second stage does, until an hour after the pump last fell short by itself.
    """

    def __init__(self, settings: ThermostatSettings, equipment: Equipment) -> None:
        self._error = settings.stage_error - ROUNDING
        self._delay = settings.stage_delay
        self._least_progress = _MIN_PROGRESS if equipment.changeover is None else -_MIN_PROGRESS
        self._stage_list: StageList = ()
        self._stage = self._backup_stage = 0
        self._backup_until = self._joined_until = self._alone_since = -NEVER
        self._error_then = self._error_long_ago = 0.0
        self._long_run_ends = NEVER
        self._calling = self._overdue = False
        self.in_reserve = False
        """Whether there is a higher stage still to try."""
        self.planned_backup: bool | None = None
        """A run that is planned ahead takes the top stage at once, with or without a heat pump's backup."""
        self.falls_short = False
        """Whether this decision found that a first stage is not enough for the house."""
        self.deadline = NEVER

    def reset(self) -> None:
        """End the call."""
        self._calling, self.in_reserve, self.deadline = False, False, NEVER

    def retarget(self, change: float) -> None:
        """A target that moves away does not count as falling behind."""
        self._error_then += change
        self._error_long_ago += change

    def decide(self, stage_list: StageList, error: float, running: bool, losing: bool, now: float) -> Calls:
        """Return the calls. Time on a stage counts while `running`, and ends early if it is `losing`."""
        if stage_list is not self._stage_list:
            self._stage_list, self._calling, self._backup_until = stage_list, False, -NEVER
        if not self._calling:
            self._calling = True
            self._take(self._backup_stage if now < self._backup_until else 0)
        self.falls_short = False
        if self.planned_backup is not None and error > _SLACK:
            self._take(
                len(stage_list) - 1 if self.planned_backup else stage_list.index(without_backup(stage_list))
            )
        calls = stage_list[self._stage]
        joined = calls.w1 and calls.y1
        if joined or not running:
            self._alone_since = now
        past = 0.0 if joined else _SLACK
        if error < ROUNDING - past and self._stage and _adds(stage_list[self._stage - 1], calls):
            self._take(self._stage - 1)
            self._overdue = True
        while (
            self.planned_backup is None
            and self._stage + 1 < len(stage_list)
            and self._goes_up(error, losing, now)
        ):
            self._take(self._stage + 1)
        self.falls_short |= joined
        self.in_reserve = self._stage + 1 < len(stage_list)
        if not (running and self.in_reserve):
            self.deadline = NEVER
        elif self.deadline == NEVER or now >= self.deadline:
            if self.deadline == NEVER or now >= self._long_run_ends:
                self._long_run_ends, self._error_long_ago = now + _LONG_RUN, error
            self.deadline, self._error_then = now + self._delay, error
        return stage_list[self._stage]

    def _goes_up(self, error: float, losing: bool, now: float) -> bool:
        below, above = self._stage_list[self._stage : self._stage + 2]
        due, progress = now >= self.deadline, self._error_then - error
        if not _adds(below, above):
            stalled = (
                now >= self._long_run_ends and self._error <= error > self._error_long_ago - _MIN_PROGRESS
            )
            if (
                fails := due
                and error > _SLACK
                and (stalled or progress < (_MIN_PROGRESS if losing else self._least_progress))
            ):
                self._backup_stage, self._backup_until = self._stage + 1, now + _BACKUP_HOLD
            return fails
        losing = losing and now >= self.deadline - self._delay + _MIN_TIME_ON_STAGE
        self.falls_short = (due or losing) and error > _SLACK and progress < _MIN_PROGRESS
        if above.w1 and not below.w1:
            joins = self.falls_short or (now < self._joined_until and error > _SLACK)
            if joins and now >= self._alone_since + _MIN_TIME_ON_STAGE:
                self._joined_until = now + _JOINED_HOLD
            return joins
        self._overdue = self._overdue or due or losing
        return error >= self._error or (self._overdue and error > _SLACK)

    def _take(self, stage: int) -> None:
        self._stage, self._overdue, self.deadline = stage, False, NEVER


def without_backup(stage_list: StageList) -> Calls:
    """The top stage of the first source in a list."""
    return [stage for stage in stage_list if stage.w1 == stage_list[0].w1][-1]


@cache
def _adds(below: Calls, above: Calls) -> bool:
    """Whether the higher stage keeps all that the lower one runs."""
    return all(high or not low for low, high in zip(below, above, strict=True))
