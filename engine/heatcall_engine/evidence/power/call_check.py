"""Whether a call for heat is answered, at any speed of meter."""

from __future__ import annotations

from ...core.signals import NEVER
from ..detector import MAX_ACTION_DELAY, next_after
from .parts import IDLE, LARGEST_VALVE
from .repeats import IN_ONE_CALL, LIGHTINGS
from .site import Site
from .slow import burn_levels, least_burn
from .template import CALLS_KEPT

_UNANSWERED = 180.0  # s for which a furnace may rest during a call, and by which its blower runs
_LEAST_BURN = 175.0  # W of the smallest inducer, blower and gas valve together
_ENOUGH_BURNS = 3  # so many have shown low fire at least once


class CallCheck:
    """Times how long the furnace has been at rest, and how long without a burn, while it is called."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._called = self._lit = NEVER
        self._ran = self._burned = -NEVER
        self._was_running = self._was_burning = self._has_failed = False
        self._unmoved: float | None = None
        """The level before the call, while nothing has started."""
        self._relit: list[float] = []
        self.pause()

    @property
    def cycling(self) -> bool:
        """Whether the level has fallen below a burn's, and come back, again and again in this call."""
        return len(self._relit) >= LIGHTINGS - 1 and self._relit[-1] - self._relit[-2] < IN_ONE_CALL

    def call(self, on: bool, delayed: bool, now: float) -> None:
        """Take the start or the end of a call. One that was answered shows the least that a burn draws."""
        site, meter, until = self._site, self._site.meter, now if self._was_burning else self._burned
        late = max(self._lit, self._called + _UNANSWERED + 2 * meter.lag)
        if late < until and not (self._has_failed or self._relit):
            least = min([meter.watts_at(late), *(x.watts for x in meter.since(late) if x.at < until)])
            site.memory = site.memory._replace(burns=(*site.memory.burns, least)[-CALLS_KEPT:])
        rested = on and not delayed and max(self._since, meter.level.at) < now - _UNANSWERED
        self._unmoved = meter.level.watts if rested else None
        self._called, self._has_failed, self._relit = now if on else NEVER, False, []
        self.pause()

    def pause(self) -> None:
        """The meter is lost, so the timers start again."""
        self._since = self.deadline = NEVER
        self.failed = self.heats = False

    def review(self, watts: float, burning: bool | None, delayed: bool, now: float) -> None:
        """`burning` is what the steps show, if anything. A `delayed` call may be over already."""
        site, lag = self._site, self._site.meter.lag
        if self._unmoved is not None and abs(watts - self._unmoved) > IDLE:
            self._unmoved = None
        running = site.running(watts) or (not site.usual and watts > _LEAST_BURN / 2)
        if burning is None:
            burning = running and self._unmoved is None and self._enough(watts)
        if burning and not self._was_burning:
            self._lit = now
            self._relit += [now] * (self._burned > self._called + _UNANSWERED and not delayed)
        self._ran = now if running or self._was_running else self._ran
        self._burned = now if burning or self._was_burning else self._burned
        self._was_running, self._was_burning, self._since = running, burning, min(self._since, now)
        if self._called == NEVER:
            return
        seen, wait = (self._burned, site.plan.proof) if running else (self._ran, _UNANSWERED)
        fails_at = max(self._since, seen) + wait + lag
        seen = self._called if lag > _UNANSWERED and not running else seen  # a whole cycle can be missed
        if delayed and seen >= self._called - MAX_ACTION_DELAY:
            fails_at = max(fails_at, seen + MAX_ACTION_DELAY + _UNANSWERED + lag)
        heats_at = max(self._since, self._lit) + site.plan.proof if burning else NEVER
        self.failed, self.heats = now >= fails_at, now >= heats_at
        self._has_failed |= self.failed
        self.deadline = next_after(now, heats_at if burning else fails_at)

    def _enough(self, watts: float) -> bool:
        """Whether a level can hold a burn, going by those before."""
        levels = burn_levels(self._site)
        if len(levels) >= _ENOUGH_BURNS and not self._site.modulates:
            return watts >= least_burn(levels) - LARGEST_VALVE
        return watts >= min(least_burn(levels), max(_LEAST_BURN, min(levels, default=0) / 2))
