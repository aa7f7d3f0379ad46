"""Signs of wear that are counted: starts that go badly, and brief faults that keep coming back."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from math import comb
from typing import Annotated, NamedTuple

from ..core.clock import DAY
from ..core.documents.typed import Range
from ..core.saved import Count, Most, Since, rounded, saved_record
from ..core.signals import NEVER
from ..core.words import say

WINDOW = 40
"""Starts that are looked at: a day or two of winter."""
_LEAST_BAD = 8
_FALSE_ALARM_RATE = 1e-6
"""The accepted probability of a false advisory in one window. A furnace makes some 10,000 starts a year."""
_LEARNED_FROM = 400
"""Starts after which the usual share is fixed, so that a slow decline cannot raise it."""
_ASSUMED_BAD, _ASSUMED_STARTS = 2, 50
"""A cautious guess at the usual share, which the furnace's own past soon outweighs."""
_WORST_USUAL = 0.1
"""No furnace is healthy with a larger share, however long it has been so."""
_FAIR_SAMPLE = 100


@saved_record
class BadStarts:
    """How many of the last starts went badly, against the first few hundred. All of it is saved."""

    recent: Annotated[int, Range(1, 2 ** (WINDOW + 1))] = 1
    """A bit for each start, the latest lowest, below a leading one."""
    starts: Count = 0
    bad: Count = 0

    def __post_init__(self) -> None:
        self.bad = min(self.bad, self.starts)

    def add(self, bad: bool, standing: bool) -> None:
        """Take a start. One that leaves the window is learned from, unless the advisory is `standing`."""
        recent = self.recent << 1 | bad
        if recent >> WINDOW > 1:
            if self.starts < _LEARNED_FROM and not standing:
                self.starts, self.bad = self.starts + 1, self.bad + (recent >> WINDOW & 1)
            recent = recent % 2**WINDOW | 1 << WINDOW
        self.recent = recent

    def evidence(self, sentence: str, standing: bool) -> str | None:
        """A sentence, if the sign shows. An advisory that stands ends only with a window as good as usual."""
        bad = self.recent.bit_count() - 1
        usual = min(_WORST_USUAL, (self.bad + _ASSUMED_BAD) / (self.starts + _ASSUMED_STARTS))
        if bad <= usual * WINDOW or (not standing and bad < _too_many(round(usual, 3))):
            return None
        before = ""
        if self.starts >= _FAIR_SAMPLE:
            before = f"; it used to be {round(100 * self.bad / self.starts) or 'fewer than 1'} in 100"
        return say(sentence, bad=bad, starts=self.recent.bit_length() - 1, usual=before)


@cache
def _too_many(usual: float) -> int:
    """The fewest bad starts in a window that chance will not explain."""
    tail = 0.0
    for bad in range(WINDOW, _LEAST_BAD - 1, -1):
        tail += comb(WINDOW, bad) * usual**bad * (1 - usual) ** (WINDOW - bad)
        if tail > _FALSE_ALARM_RATE:
            return bad + 1
    return _LEAST_BAD


_MOST_KEPT = 60
_SPREAD_OVER = 3600.0
"""Repeats closer together than this are one episode, which is reported as a problem."""
_ONE_STOP = 900.0
"""A fault this soon before a lockout was part of it."""
_GONE_AFTER = 3 * DAY

Times = Annotated[list[Annotated[Since, rounded(None)]], Most(_MOST_KEPT)]


class Repeated(NamedTuple):
    """A fault that raises an advisory once it has shown `needed` times within some `days`."""

    advisory: str
    says: str
    needed: int
    days: int
    apart: float = 0.0
    """Showings that are closer together than these seconds count once."""
    brief: float = 0.0
    """While its advisory stands, one more that is over within these seconds raises no alert."""


class Repeats:
    """The times at which such a fault has shown. `observed` says that one was read, and not inferred."""

    def __init__(self, rule: Repeated, times: Iterable[float] = ()) -> None:
        self.rule, self.times, self.observed = rule, sorted(times), False

    def add(self, observed: bool, now: float) -> None:
        """The fault has come up."""
        self.observed |= observed
        if now >= (self.times[-1] if self.times else -NEVER) + self.rule.apart:
            self.times = [*self.times, now][-_MOST_KEPT:]

    def locked_out(self, now: float) -> None:
        """The furnace has stopped outright."""
        self.times = [at for at in self.times if at < now - _ONE_STOP]

    def evidence(self, standing: bool, now: float) -> str | None:
        """A sentence, if the sign shows."""
        if not self.times:
            return None
        needed, days = self.rule.needed, self.rule.days
        self.times = times = [at for at in self.times if at > now - days * DAY]
        if len(times) < (needed / 2 if standing else needed) or now >= times[-1] + _GONE_AFTER:
            return None
        if not standing and times[-1] < times[0] + _SPREAD_OVER:
            return None
        count = f"{len(times)} times" if len(times) < _MOST_KEPT else f"{_MOST_KEPT} times or more"
        return say(self.rule.says, count=count, days=days)
