"""What a board's rules say about a start, in the terms that sensors can check."""

from __future__ import annotations

from typing import NamedTuple

from ..boards import Board, PlantSettings
from ..boards.scenario import Instant, Scenario, run_scenario
from ..core.terminals import Calls

_LONGEST_WARM_UP = 60.0
_MARGIN = 120.0
"""Seconds by which a real start may outlast its model's."""
_SLACK = 15.0
"""Seconds for the pressure switch to close, and for a meter to notice."""


class Plan(NamedTuple):
    """The defaults serve when no board is named. Times are seconds from the inducer's start."""

    trials: int | None = None
    spark: bool | None = None
    back_to_back: bool = True
    """Whether the igniter may rest so briefly between trials that a meter misses it."""
    longest_trial: float = _LONGEST_WARM_UP
    shortest_failure: float = 0.0
    """Until the inducer stops, when no trial lights."""
    blower_after: float | None = None
    proof: float = 480.0
    """A call that lasts this long has either lit or locked out."""
    first_trial: float = 100.0
    """By when the igniter has come on."""
    lit_after: float | None = None
    quiet: float = 100.0
    """A trial that no other follows within this long was the last."""
    post_purge: float = 62.0
    """The longest for which the inducer runs on."""
    usual_post_purge: float = 15.0
    stages: int = 1
    largest_inducer: float = 320.0
    """In watts."""
    oil: bool = False

    @property
    def full_set(self) -> int:
        """How many failed trials show a lockout. Most boards make three or more."""
        return self.trials or 3


_UNNAMED = Plan()
_OIL = Plan(trials=1, spark=True, lit_after=0.0, usual_post_purge=0.0, largest_inducer=450.0, oil=True)
"""An oil burner's motor takes the inducer's place. It makes one trial, which begins at once."""


def plan_of(board: Board) -> Plan:
    """Run the board through a start that lights and one that does not."""
    if not board.timings_known:
        return _OIL if board.id == "oil" else _UNNAMED
    burner, trials = board.rules.burner, board.max_trials
    shortest, longest = board.warm_up_range
    failure = _seconds_until(board, no_flame=True)
    back_to_back = burner.retry == "warm_up" and burner.igniter != "spark"
    one_trial = longest + burner.trial
    unsure = burner.igniter != "spark" and board.bases.get("burner.retry") == "assumed"
    return Plan(
        trials=trials,
        spark=burner.igniter == "spark",
        back_to_back=back_to_back or unsure,
        longest_trial=one_trial if back_to_back else max(one_trial, _LONGEST_WARM_UP),
        shortest_failure=failure - trials * (burner.warm_up - shortest),
        blower_after=_seconds_until(board, no_flame=False),
        proof=failure + trials * (longest - burner.warm_up) + _MARGIN,
        first_trial=max(_UNNAMED.first_trial, burner.pre_purge + _SLACK),
        lit_after=burner.pre_purge + burner.warm_up,
        quiet=max(burner.inter_purge, burner.pre_purge, _LONGEST_WARM_UP) + _SLACK,
        post_purge=burner.post_purge + burner.trial + _SLACK,
        usual_post_purge=burner.post_purge,
    )


def _seconds_until(board: Board, no_flame: bool) -> float:
    """From the inducer's start until it stops again or, with a flame, until the blower starts."""
    call = Instant(0.0, Calls(w1=True), {"no_flame": no_flame}, None)
    started, seconds = None, 0.0
    for now, signals in run_scenario(Scenario(board, PlantSettings(), 3600, (call,))):
        if started is None and signals.inducer != "off":
            started = now
        if started is not None:
            seconds = now - started
            if signals.inducer == "off" if no_flame else signals.blower != "off":
                break
    return seconds
