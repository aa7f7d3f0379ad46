"""What every kind of evidence has in common."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..documents import values
from ..documents.schema import Validator, record
from ..signals import AT_REST, NEVER, Signals

Claims = Mapping[str, Any]
"""Signals by name. For the inducer, the blower and the gas, True means running at a speed not known.

An inferred None says only that the model is no longer to be believed about that signal.
"""

NO_CLAIMS: Claims = {}


class Asked(NamedTuple):
    """What the equipment is called to do, and what the model expects. `gas` is None if W is not known."""

    gas: bool | None = None
    pump_heat: bool = False
    cooling: bool = False
    expected: Signals = AT_REST


class Cycle(NamedTuple):
    """One attempt to heat."""

    start: float
    trials: int
    lit: bool
    lockout: bool = False


class Tally(NamedTuple):
    """Lifetime counts. A rising share of retried starts is the warning before a lockout."""

    starts: int = 0
    retried_starts: int = 0
    failed_trials: int = 0

    def plus(self, cycle: Cycle) -> Tally:
        """Add a cycle. Its last trial failed only if the board gave up: the call may have ended first."""
        failed = cycle.trials - 1 + cycle.lockout
        return Tally(self.starts + 1, self.retried_starts + (cycle.trials > 1), self.failed_trials + failed)


TALLY: Validator[Tally] = record(Tally, dict.fromkeys(Tally._fields, values.integer(0)))


class Witness:
    """One sensor's account of the furnace. Its timers run only when `deadline` comes."""

    deadline = NEVER
    observed = NO_CLAIMS
    inferred = NO_CLAIMS
    note: str | None = None
    """Why this sensor cannot tell all that it should."""
    cycle: Cycle | None = None
    """The latest one that this sensor could judge."""
    _asked = Asked()

    def follow(self, asked: Asked, now: float) -> None:
        """Take a change in the calls or in the model."""
        self._asked = asked
        self.review(now)

    def read(self, kind: str, value: Any, now: float, stamp: float | None) -> None:
        """Take a reading. None says that the sensor is lost."""
        raise NotImplementedError

    def review(self, now: float) -> None:
        """Bring claims, findings and the deadline up to date."""
        raise NotImplementedError


def next_after(now: float, *instants: float) -> float:
    """The first of some instants that is still to come."""
    return min((instant for instant in instants if instant > now), default=NEVER)
