"""Whether an inducer that has stopped did so because its board gave up."""

from __future__ import annotations

from itertools import pairwise

from ...signals import NEVER
from .attempt import FAN_WATTS, SLOWEST_METER, Attempt
from .habits import near
from .trials import SPARK_SECONDS, adjoins, clear

_LONGEST_POST_PURGE = 50.0
_FEWEST_TRIALS = 3
_MOST_TRIALS_TOGETHER = 10
_TWO_WARM_UPS = 70.0


def trials_until_lockout(attempt: Attempt) -> int:
    """How many trials the board made before it gave up, or 0 if it did not."""
    pulses, plan = attempt.pulses, attempt.plan
    if not pulses:
        return (plan.trials or 1) if _ran_blind(attempt) else 0
    if not attempt.failed:
        return 0
    if any(pulse.seconds > plan.longest_trial for pulse in pulses) and not _ran_together(attempt):
        return 0
    if plan.trials is None:
        return attempt.trials if _as_many_as_any_board(attempt) else 0
    return plan.trials if _as_many_as_this_board(attempt, plan.trials) else 0


def _ran_together(attempt: Attempt) -> bool:
    """A long load could be anything, so it counts as trials only at an igniter's size and in its place."""
    pulses, igniter = attempt.pulses, attempt.habits.igniter
    if igniter and not any(near(pulse.peak, igniter, 1.6) for pulse in pulses):
        return False
    # A lone long load is an appliance if a blower outlasts it or, late in a cycle, if its length is wrong.
    full_set = abs(attempt.trials - (attempt.plan.trials or NEVER)) <= 1
    if len(pulses) == 1 and (attempt.outlasted or (attempt.proven and not full_set)):
        return False
    prompt = attempt.inducer.off <= pulses[-1].off + _LONGEST_POST_PURGE
    return prompt and attempt.plausible and attempt.trials <= _MOST_TRIALS_TOGETHER


def _as_many_as_any_board(attempt: Attempt) -> bool:
    interval = attempt.habits.interval
    if attempt.hot_surface:
        glowing = sum(pulse.seconds for pulse in attempt.pulses) - interval
        unbroken = interval > 2 and all(adjoins(*pair, interval) for pair in pairwise(attempt.pulses))
        return attempt.trials >= _FEWEST_TRIALS or (unbroken and glowing >= _TWO_WARM_UPS)
    one_missed = interval > SPARK_SECONDS and not attempt.proven
    return attempt.sparks and attempt.trials + one_missed >= _FEWEST_TRIALS


def _as_many_as_this_board(attempt: Attempt, trials: int) -> bool:
    plan, interval = attempt.plan, attempt.habits.interval
    if not attempt.proven and attempt.trials > 1 and _on_time(attempt):
        return True
    # Trials after a lost flame are harder to count, as the blower's steps come between.
    if attempt.trials >= (min(trials, _FEWEST_TRIALS) if attempt.proven else trials):
        return attempt.hot_surface or attempt.sparks or trials == 1
    # A slow meter or another load hides trials, but not that they went on for as long as the board's do.
    hidden = interval > 2 or (attempt.trials == trials - 1 and not plan.back_to_back)
    if attempt.proven or not hidden or attempt.inducer.seconds < plan.shortest_failure - interval - 6:
        return False
    last, halfway = attempt.pulses[-1], attempt.inducer.on + plan.shortest_failure / 2
    if attempt.hot_surface:
        return attempt.trials >= 2 and last.off >= halfway
    return attempt.sparks or (bool(plan.spark) and clear(last) and last.on >= halfway)


def _on_time(attempt: Attempt) -> bool:
    """Whether the inducer ran for just as long as this board takes to give up."""
    return abs(attempt.inducer.seconds - attempt.plan.shortest_failure) <= attempt.habits.interval + 3


def _ran_blind(attempt: Attempt) -> bool:
    """Whether an inducer that ran alone made a failed start, on a meter that shows no spark."""
    habits, plan, inducer = attempt.habits, attempt.plan, attempt.inducer
    if attempt.proven or not attempt.alone or inducer.floor >= FAN_WATTS:
        return False
    if habits.interval > SLOWEST_METER or habits.igniter:
        return False
    if plan.spark and (habits.inducer is None or attempt.familiar):
        return _on_time(attempt)
    overdue = habits.blower_after and inducer.seconds >= habits.blower_after + habits.interval + 12
    return plan.trials is None and attempt.familiar and bool(overdue)
