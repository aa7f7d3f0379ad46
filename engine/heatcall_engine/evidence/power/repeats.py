"""Stops that show only by happening again: a limit switch that cycles, and an inducer that rests."""

from __future__ import annotations

from itertools import pairwise

from ...core.signals import NEVER, Finding
from ...core.words import say
from ..detector import CallState
from .start import Start
from .stops import found
from .template import Shape
from .timings import LONGEST_RUN_ON, SLACK

LIGHTINGS = 3  # one relight can be a gust at the vent
IN_ONE_CALL = 900.0  # s within which an overheating furnace trips, cools and lights again
_FIVE_AN_HOUR = 700.0  # s between lightings, beyond which they are a thermostat's ordinary cycles

CYCLING = found("limit_open", "pressure_switch_open", "ignition_failure")


class Lightings:
    """Those since the blower last rested, or the call last ended."""

    def __init__(self) -> None:
        self.times: list[float] = []
        self._ignored = self._from_rest = -NEVER

    def forget(self) -> None:
        """Start counting again."""
        self._ignored, self.times = max([self._ignored, *self.times]), []

    def follow(self, lightings: list[float], start: Start) -> None:
        """Take a burn's lightings so far."""
        if not start.under_blower:
            self._from_rest = lightings[0]
        earlier = [at for at in self.times if at < start.on]
        self.times = [*earlier, *(at for at in lightings if at > self._ignored)][-LIGHTINGS:]

    def check(self, tried: float, since: float, call: CallState) -> Finding | None:
        """Count a trial that is not yet known to have lit, if any. The inducer has run `since` some time."""
        times = [at for at in (*self.times, tried) if at < NEVER][-LIGHTINGS:]
        if len(times) < LIGHTINGS or (call.gas is False and not call.delayed):
            return None
        longest = max(later - at for at, later in pairwise(times))
        # An inducer that never stopped shows as well as a sense line that the call went on.
        if (call.gas and not call.delayed) or times[0] >= since:
            return CYCLING if longest <= IN_ONE_CALL else None
        # A blower that was on before the first burn is a fan that is set to On.
        doubtful = times[0] == self._from_rest and longest <= _FIVE_AN_HOUR
        return CYCLING._replace(detail=say("may_be_short_cycles")) if doubtful else None


class ShortRuns:
    """Some boards rest the inducer between tries. One short run is a call that ended, but not three alike."""

    def __init__(self) -> None:
        self._stopped, self._seconds, self._count = -NEVER, 0.0, 0

    def check(self, start: Start, usual: Shape) -> Finding | None:
        """Take a start that has stopped. It counts if it ran past the time for a trial."""
        site, seconds = start.site, start.stopped - start.on
        due = usual.igniter_after or usual.lit_after or site.plan.first_trial
        if start.under_blower or start.others or seconds < due + SLACK:
            return None
        again = start.on < self._stopped + LONGEST_RUN_ON and abs(seconds - self._seconds) < site.slack
        self._stopped, self._seconds, self._count = start.stopped, seconds, again * self._count + 1
        if self._count < LIGHTINGS:
            return None
        return found("ignition_lockout", "blower_fault") if start.trials else found("pressure_switch_open")
