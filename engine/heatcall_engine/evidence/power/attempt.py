"""One load of an inducer's size, and whether what follows it is a furnace starting."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...signals import NEVER
from ..plan import Plan
from ..witness import next_after
from .habits import APPLIANCE_WATTS, LARGE_WATTS, Habits, near
from .loads import Circuit, Load
from .trials import LONGEST_RUN, QUIET, adjoins, before_blower, count_trials, find_trials, glows, sparks

SLOWEST_METER = 12.0
"""A meter with more seconds than this between readings can miss a whole trial."""

FAN_WATTS = 100.0
"""A circuit that draws this much before a start may have its blower running."""

_FIRST_SIGN = 100.0
_LONGEST_START = 600.0
_TYPICAL_INDUCER = 100.0
_SMALLEST_VALVE = 8.0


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
        self.relights: set[float] = set()
        """When this furnace's own hot surface came on again, after the burner had lit."""
        self.plan = plan
        self._watts = inducer.watts
        self._since = inducer.on
        self.habits = Habits()
        self.outlasted = False
        """Whether a large load that started after the inducer is still running."""
        self.alone = True

    def read(self, circuit: Circuit, habits: Habits, now: float) -> None:
        """Look at the loads afresh."""
        self.habits = habits
        inducer, interval = self.inducer, habits.interval
        if not (self.proven or self.trials or self.blower) or self._watts > 2 * inducer.watts:
            self._watts = inducer.watts  # follows a surge down, but not a later change of speed
        loads = [x for x in circuit.since(self._since) if x is not inducer and x.on < inducer.off]
        pulses = find_trials(loads, inducer, self.plan, interval)
        if pulses and not self._belongs(pulses[0]):
            pulses = []
        if self.proven:
            self.relights.update(pulse.on for pulse in pulses if self._own_igniter(pulse))
        elif pulses and min(now, inducer.off) >= pulses[-1].off + QUIET:
            pulses = before_blower(pulses, loads)
        self.pulses = pulses
        later = [x for x in loads if not pulses or x.on >= pulses[-1].off]
        self.igniter = next((x for x in later if self._warms_up(x, now)), None)
        self.valve = None if self.proven else next(filter(self._holds_gas, later), None)
        self.blower = next((x for x in later if x is not self.igniter and self._blows(x)), None)
        self.trials = count_trials(pulses, self.plan, habits.trial_seconds, interval) + bool(self.valve)
        self.alone = not any(x.peak >= _SMALLEST_VALVE or x.seconds >= 12 for x in loads)
        self.outlasted = any(x.on > inducer.on and x.watts >= LARGE_WATTS for x in circuit.running)

    def prove(self, now: float) -> Habits:
        """Mark the burner as lit, so that only later trials count, and return what this start teaches."""
        self.proven, self._since = True, min(now, self._proof_at)
        first = self.valve if self.valve and not self.pulses else next(iter(self.pulses), None)
        habits = self.habits._replace(inducer=self._watts)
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
        if self.habits.inducer is None:
            return self.called
        return near(self._watts, self.habits.inducer, 1.6 if self.called else 1.2)

    @property
    def plausible(self) -> bool:
        """Whether this is the known inducer, or else too small for most other appliances."""
        return self.familiar or self._watts < APPLIANCE_WATTS

    @property
    def hides_inducer(self) -> bool:
        """Whether this load is far too large, yet this furnace's own igniter followed it."""
        if self.proven or not self.pulses or self.inducer.off < NEVER:
            return False
        return self._own_igniter(self.pulses[0]) and self.inducer.watts > 2 * (self.habits.inducer or NEVER)

    @property
    def rank(self) -> tuple[int, float]:
        """Of two attempts that explain the same loads, the one with the higher rank is the furnace."""
        return self.trials, -abs(math.log(self._watts / (self.habits.inducer or _TYPICAL_INDUCER)))

    def deadline(self, now: float) -> float:
        """When time alone next changes the verdict."""
        large = self.igniter or self.blower
        instants = (
            self._proof_at,
            self.inducer.on + _LONGEST_START,
            large.on + LONGEST_RUN if large else NEVER,
        )
        return NEVER if self.proven else next_after(now, *instants)

    def stale(self, now: float) -> bool:
        """Whether this has run too long, with no sign of a trial or a blower, to be a start."""
        unexplained = not (self.proven or self.blower or self.igniter)
        return unexplained and now >= self.inducer.on + _LONGEST_START

    def lit(self, now: float) -> bool:
        """Whether the burner is shown to have stayed alight."""
        over = self.inducer.off < NEVER
        if self.igniter or (over and self.failed) or not (over or now >= self._proof_at):
            return False
        if not self.blower:
            return self._held_unseen(now)
        if self.hot_surface:
            brief = self.pulses[0].seconds <= self.plan.longest_trial
            return (brief or self.plausible) and min(now, self.inducer.off) >= self.blower.on + 10
        answered = self.called and self.familiar and self.blower.off > now >= self.blower.on + LONGEST_RUN
        return answered or self._usual_start or (over and self._usual_end)

    @property
    def failed(self) -> bool:
        """Whether the inducer stopped soon after a trial, with no sign that it lit."""
        if not self.pulses or self.valve or not self._whole or self.inducer.off > self.pulses[-1].off + QUIET:
            return False
        usual = self.habits.inducer
        known = usual is None or near(self._watts, usual, 1.6) or len(self.pulses) == self.plan.trials
        # After three trials, a large load is likelier another appliance than a blower that ran so briefly.
        return known and (self.blower is None or self.trials >= 3 or self.inducer.off < self.blower.on + 10)

    @property
    def credible(self) -> bool:
        """Whether the trials seen are a furnace's, even if none lit."""
        return self.trials > 0 and (self.familiar or self._first_hot_surface or self.sparks)

    @property
    def _proof_at(self) -> float:
        if self.valve:
            return self.valve.on + QUIET
        last = self.pulses[-1] if self.pulses else None
        if self.blower and (last is None or near(self.blower.peak, last.peak, 1.4)):
            return self.blower.on + QUIET  # until then it could be a warm-up
        return last.off + QUIET if last else NEVER

    @property
    def hot_surface(self) -> bool:
        """Whether the trials seen are a hot surface's."""
        return bool(self.pulses) and glows(self.pulses[0])

    @property
    def _first_hot_surface(self) -> bool:
        """Whether a pulse looks enough like an igniter to be believed before anything has been learned."""
        if not self.hot_surface or self.habits.inducer is not None:
            return False
        first = self.pulses[0]
        return self._whole and first.off < self.inducer.off and first.seconds <= self.plan.longest_trial

    @property
    def _whole(self) -> bool:
        """Whether the last pulse fell all the way back, as a blower that steps down does not."""
        return not self.pulses[-1].split

    @property
    def sparks(self) -> bool:
        """Whether small pulses are surely trials."""
        return sparks(self.pulses, self.habits.interval)

    @property
    def _usual_start(self) -> bool:
        """Whether an inducer and then a blower, with little between, are how this furnace lights."""
        if self.blower is None or self.blower.off < NEVER:
            return False
        habits = self.habits
        if self.trials:
            gas = self.valve is not None and self.valve.peak >= _SMALLEST_VALVE and not self.valve.faint
            shaped = gas and self.blower.watts >= 2 * self._watts and not self._shows_igniter
            return self.familiar or (self.plausible and (shaped or self.sparks or self.plan.spark is True))
        expected = habits.blower_after or self.plan.blower_after
        on_time = expected is not None and abs(self.blower.on - self.inducer.on - expected) <= (
            habits.interval + 8
        )
        return self.familiar and on_time and not self._shows_igniter

    @property
    def _usual_end(self) -> bool:
        """Whether the inducer stopped before a larger blower, which no fan or cooling run does."""
        if self.blower is None or self.blower.off <= self.inducer.off:
            return False
        shaped = self.blower.watts >= 1.5 * self._watts and self.inducer.off >= self.blower.on + 20
        strange = not (self.trials or self.habits.inducer is None or self.familiar)
        return shaped and self.plausible and not strange and not self._shows_igniter

    @property
    def _shows_igniter(self) -> bool:
        habits = self.habits
        return (habits.igniter or 0) >= LARGE_WATTS / 2 and habits.interval < (habits.trial_seconds or 0) / 2

    def _held_unseen(self, now: float) -> bool:
        """With the fan already on, a blower shows no step; but a failed trial would have had a sequel."""
        if len(self.pulses) > 1 and not (self.hot_surface or self.valve):
            return False  # further sparks may be lost in the noise
        held = self.trials > 0 and min(now, self.inducer.off) >= self._proof_at
        blowing = self.inducer.floor >= FAN_WATTS or self.outlasted
        return held and blowing and (self.familiar or self._first_hot_surface)

    def _own_igniter(self, pulse: Load) -> bool:
        habits = self.habits
        usual = near(pulse.peak, habits.igniter, 1.25) and near(pulse.seconds, habits.trial_seconds, 1.5)
        return usual and self._shows_igniter

    def _belongs(self, first: Load) -> bool:
        if self.proven:
            usual = self.habits.igniter or 0
            return near(first.peak, usual, 1.6) or max(first.peak, 2 * usual) < LARGE_WATTS
        return first.on <= self.inducer.on + _FIRST_SIGN

    def _warms_up(self, load: Load, now: float) -> bool:
        habits = self.habits
        if min(load.off, self.inducer.off) < NEVER or now >= load.on + LONGEST_RUN:
            return False
        if self.pulses:
            again = self.plan.back_to_back and adjoins(self.pulses[-1], load, habits.interval)
            return again and self.hot_surface
        first = not self.proven and load.on <= self.inducer.on + _FIRST_SIGN
        return first and self._shows_igniter and near(load.peak, habits.igniter, 1.3)

    def _holds_gas(self, load: Load) -> bool:
        if self.hot_surface or not _follows(load, self.pulses, self.inducer, 8, 65):
            return False
        spark = self.pulses[0].peak if self.pulses else 0
        lasting = load.seconds > 12 + self.habits.interval and load.peak >= max(0.15 * spark, 7 * bool(spark))
        # A spark that lights stops at once, and the valve alone may be lost in the noise.
        brief = load.seconds < 2.5 and near(load.peak, spark, 1.4)
        return load.peak < LARGE_WATTS and (lasting or brief)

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
