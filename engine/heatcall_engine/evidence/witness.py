"""What every kind of evidence has in common."""

from __future__ import annotations

from typing import NamedTuple


class Tally(NamedTuple):
    """Lifetime counts. A rising share of retried starts is the warning before a lockout."""

    starts: int = 0
    retried_starts: int = 0
    failed_trials: int = 0
