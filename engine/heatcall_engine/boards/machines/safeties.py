"""The limit, the rollout switch and flame without gas: what they stop and what they run."""

from __future__ import annotations

from ..rules import Rules


class Safeties:
    """Any of the three is `tripped` for as long as it lasts, and blocks heat."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules.lockout
        self._faults: frozenset[str] | None = None
        self._false_flame = False
        self.follow(frozenset(), false_flame=False)

    def follow(self, faults: frozenset[str], false_flame: bool) -> None:
        """Read the switches and the flame sensor."""
        if faults is self._faults and false_flame == self._false_flame:
            return
        self._faults, self._false_flame = faults, false_flame
        rules, rollout = self._rules, "rollout_open" in faults
        self.conditions = (
            *faults & {"limit_open", "rollout_open"},
            *(["false_flame"] if false_flame else []),
        )
        self.tripped = bool(self.conditions)
        self.locks_out = rollout and rules.rollout == "locks_out"
        self.limit_open = "limit_open" in faults or (rollout and not self.locks_out)
        limit_stops = self.limit_open and rules.limit_inducer == "stops"
        self.stops_inducer = limit_stops or (self.locks_out and not rules.post_purge)
        self.runs_inducer = (self.limit_open and rules.limit_inducer == "runs") or (
            false_flame and not limit_stops
        )
        self.runs_blower = self.limit_open or false_flame
