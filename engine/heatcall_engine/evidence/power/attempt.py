"""One load of an inducer's size, and whether what follows it is a furnace starting."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...signals import NEVER
from ..plan import Plan
from ..witness import next_after
from .habits import LARGE_WATTS, Habits, near
from .loads import Circuit, Load
from .trials import QUIET, adjoins, count_trials, evenly_spaced, find_trials

SLOWEST_METER = 12.0
"""A meter with more seconds than this between readings can miss a whole trial."""

_FIRST_SIGN = 100.0
_LONGEST_START = 600.0
_FAN_WATTS = 100.0
_TYPICAL_INDUCER = 100.0


class Attempt:
    """Reads the loads that follow `inducer`. `called` says that W is known to be on."""

    def __init__(self, inducer: Load, plan: Plan, called: bool) -> None:
        self.inducer = inducer
        self.called = called
        self.proven = False
        self.pulses: list[Load] = []
        """Trials that are over: a hot surface's warm-ups, or sparks that failed."""
        self.valve: Load | None = None
        """A gas valve that has stayed open, which shows only beside a spark."""
        self.igniter: Load | None = None
        """A hot surface that is on now."""
        self.blower: Load | None = None
        self.trials = 0
        self._plan = plan
        self._watts = inducer.watts
        self._since = inducer.on
        self._habits = Habits()
        self._outlasted = False

    def read(self, circuit: Circuit, habits: Habits) -> None:
        """Look at the loads afresh."""
        self._habits = habits
        inducer, interval = self.inducer, habits.interval
        loads = [x for x in circuit.since(self._since) if x is not inducer and x.on < inducer.off]
        pulses = find_trials(loads, inducer, self._plan, interval)
        if pulses and not self._belongs(pulses[0]):
            pulses = []
        self.pulses = pulses
        later = [x for x in loads if not pulses or x.on >= pulses[-1].off]
        self.igniter = next((x for x in later if x.off == NEVER and self._glows(x)), None)
        self.valve = None if self.proven else next(filter(self._holds_gas, later), None)
        self.blower = next((x for x in later if x is not self.igniter and self._blows(x)), None)
        self.trials = count_trials(pulses, self._plan, habits.trial_seconds, interval) + bool(self.valve)
        self._outlasted = any(x.on > inducer.on and x.watts >= LARGE_WATTS for x in circuit.running)
        if not (self.proven or self.trials or self.blower):
            self._watts = inducer.watts

    def prove(self, now: float) -> Habits:
        """Mark the burner as lit, so that only later trials count, and return what this start teaches."""
        self.proven, self._since = True, now
        first = self.valve if self.valve and not self.pulses else next(iter(self.pulses), None)
        habits = self._habits._replace(inducer=self._watts)
        if first or habits.interval <= SLOWEST_METER:
            habits = habits._replace(igniter=first.peak if first else 0.0)
        if self.trials <= 1 and self.pulses:
            habits = habits._replace(trial_seconds=self.pulses[0].seconds)
        if self.trials <= 1 and self.blower:
            habits = habits._replace(blower=self.blower.watts, blower_after=self.blower.on - self.inducer.on)
        return habits

    @property
    def familiar(self) -> bool:
        """Whether the inducer is this furnace's own, as far as that is known."""
        if self._habits.inducer is None:
            return self.called
        return near(self._watts, self._habits.inducer, 1.6 if self.called else 1.2)

    @property
    def rank(self) -> tuple[int, float]:
        """Of two attempts that explain the same loads, the one with the higher rank is the furnace."""
        return self.trials, -abs(math.log(self._watts / (self._habits.inducer or _TYPICAL_INDUCER)))

    def deadline(self, now: float) -> float:
        """When time alone next changes the verdict."""
        return NEVER if self.proven else next_after(now, self._proof_at, self.inducer.on + _LONGEST_START)

    def stale(self, now: float) -> bool:
        """Whether this has run too long, with no sign of a trial or a blower, to be a start."""
        unexplained = not (self.proven or self.blower or self.igniter)
        return unexplained and now >= self.inducer.on + _LONGEST_START

    def lit(self, now: float) -> bool:
        """Whether the burner is shown to have stayed alight."""
        over = self.inducer.off < NEVER
        if self.igniter or not (over or now >= self._proof_at):
            return False
        if not self.blower:
            # With the fan already on, a blower shows no step; but a failed trial would have had a sequel.
            held = self.trials > 0 and min(now, self.inducer.off) >= self._proof_at
            return held and self.inducer.floor >= _FAN_WATTS and (self.familiar or self._first_hot_surface)
        if self._hot_surface:
            return min(now, self.inducer.off) >= self.blower.on + 10
        return self._usual_start or (over and self._usual_end)

    def locked_out(self) -> int:
        """How many trials the board made, if the inducer has stopped because it gave up; else 0."""
        plan, habits = self._plan, self._habits
        if not self.pulses:
            return (
                0 if self.proven or self.valve or self.blower or not self._ran_blind() else plan.trials or 1
            )
        if not self.failed or (self.pulses[0].peak < LARGE_WATTS and not self._sparks):
            return 0
        glowing = sum(pulse.seconds for pulse in self.pulses) - habits.interval
        run_together = self.trials > len(self.pulses)
        if run_together and self._outlasted and self.proven:
            return 0
        if plan.trials is None:
            return self.trials if self.trials >= 3 or (plan.back_to_back and glowing >= 70) else 0
        # After a lost flame, some boards count the loss as the first trial.
        needed = max(plan.trials - self.proven, min(plan.trials, 3))
        could_miss = habits.interval > 2 and not self.proven
        ran_course = self.inducer.seconds >= plan.shortest_failure - habits.interval - 3
        return plan.trials if self.trials >= needed or (could_miss and self.trials >= 2 and ran_course) else 0

    @property
    def failed(self) -> bool:
        """Whether the inducer stopped soon after a trial, with no sign that it lit."""
        if not self.pulses or self.valve or self.inducer.off > self.pulses[-1].off + QUIET:
            return False
        known = self._habits.inducer is None or near(self._watts, self._habits.inducer, 1.6)
        return known and (self.blower is None or self.inducer.off < self.blower.on + 10)

    @property
    def credible(self) -> bool:
        """Whether the trials seen are a furnace's, even if none lit."""
        return self.trials > 0 and (self.familiar or self._first_hot_surface or self._sparks)

    @property
    def _proof_at(self) -> float:
        if self.valve:
            return self.valve.on + QUIET
        if self.pulses:
            return self.pulses[-1].off + QUIET
        return self.blower.on + QUIET if self.blower else NEVER

    @property
    def _hot_surface(self) -> bool:
        """A silicon nitride igniter draws little more than a spark, but for longer."""
        first = self.pulses[0] if self.pulses else None
        return first is not None and first.peak >= (LARGE_WATTS / 2 if first.seconds > 11 else LARGE_WATTS)

    @property
    def _first_hot_surface(self) -> bool:
        return self._hot_surface and self._habits.inducer is None and self.trials <= len(self.pulses)

    @property
    def _sparks(self) -> bool:
        return evenly_spaced(self.pulses, self._habits.interval)

    @property
    def _usual_start(self) -> bool:
        """Whether an inducer and then a blower, with little between, are how this furnace lights."""
        if self.blower is None or self.blower.off < NEVER:
            return False
        habits = self._habits
        if self.trials:
            return self.familiar or self._sparks or self._plan.spark is True
        expected = habits.blower_after or self._plan.blower_after
        on_time = expected is not None and abs(self.blower.on - self.inducer.on - expected) <= (
            habits.interval + 8
        )
        return self.familiar and (self.called or on_time) and not self._shows_igniter

    @property
    def _usual_end(self) -> bool:
        """Whether the inducer stopped before a larger blower, which no fan or cooling run does."""
        if self.blower is None or self.blower.off <= self.inducer.off:
            return False
        shaped = self.blower.watts >= 1.5 * self._watts and self.inducer.off >= self.blower.on + 20
        plausible = bool(self.trials) or self._habits.inducer is None or self.familiar
        return shaped and plausible and (self.familiar or self._watts < 200) and not self._shows_igniter

    @property
    def _shows_igniter(self) -> bool:
        habits = self._habits
        return (habits.igniter or 0) >= LARGE_WATTS and habits.interval < (habits.trial_seconds or 0) / 2

    def _ran_blind(self) -> bool:
        """Whether an inducer that ran alone made a failed start, on a meter that shows no spark."""
        habits, plan = self._habits, self._plan
        if habits.interval > SLOWEST_METER or habits.igniter or self.inducer.floor >= _FAN_WATTS + 60:
            return False
        if plan.spark and (habits.inducer is None or self.familiar):
            return abs(self.inducer.seconds - plan.shortest_failure) <= habits.interval + 3
        overdue = habits.blower_after and self.inducer.seconds >= habits.blower_after + habits.interval + 12
        return plan.trials is None and self.familiar and bool(overdue)

    def _belongs(self, first: Load) -> bool:
        if self.proven:
            return near(first.peak, self._habits.igniter, 1.6)
        return first.on <= self.inducer.on + _FIRST_SIGN

    def _glows(self, load: Load) -> bool:
        habits = self._habits
        if self.pulses and adjoins(self.pulses[-1], load, habits.interval):
            return self._hot_surface
        first = not self.pulses and not self.proven and load.on <= self.inducer.on + _FIRST_SIGN
        return first and self._shows_igniter and near(load.peak, habits.igniter, 1.3)

    def _holds_gas(self, load: Load) -> bool:
        if self._hot_surface or not _follows(load, self.pulses, self.inducer, 8, 65):
            return False
        like_the_rest = not self.pulses or load.peak >= 0.3 * self.pulses[0].peak
        return like_the_rest and load.peak < LARGE_WATTS and load.seconds > 12 + self._habits.interval

    def _blows(self, load: Load) -> bool:
        if self.proven or load.watts < max(LARGE_WATTS, 0.8 * self._watts):
            return False
        if self.valve:
            return 8 <= load.on - self.valve.on <= 120
        if self.pulses:
            return load.on <= self.pulses[-1].off + 120 and load.seconds > 30
        return _follows(load, (), self.inducer, 20, 150) and load.seconds > 60


def _follows(load: Load, pulses: Sequence[Load], inducer: Load, soonest: float, latest: float) -> bool:
    """Whether a load starts within some seconds of the last pulse, or else of the inducer."""
    return soonest <= load.on - (pulses[-1].off if pulses else inducer.on) <= latest
