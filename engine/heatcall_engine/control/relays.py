"""Getting relays to follow the calls, although commands get lost and others may switch them."""

from __future__ import annotations

from collections.abc import Iterable

from ..core.signals import NEVER
from ..core.terminals import BURNER, CLOSING_ORDER, LOADS, Calls

RETRY = 5.0
SLOW_RETRY = 30.0
"""Between retries once the mismatch has been reported."""
REPEAT_ON = 60.0
"""Keeps a relay's own auto-off timer from running out while HeatCall runs."""
WRONG_GRACE = 30.0
UNAVAILABLE_GRACE = 300.0
"""For a relay that is merely unavailable, as wireless ones are while their host starts."""
_BRIEF, _BRIEF_DROPS, _DROPS_FORGOTTEN = BURNER.minimum_run, 3, 900.0
"""A relay that confirms each call and soon opens, as one in pulse mode does, gives no heat either."""

_MAYBE_CLOSED_AT_START = {load.terminal for load in LOADS if load.maybe_closed_until_reported}


class Relay:
    """One relay: what we want of it, and what it last said."""

    def __init__(self, terminal: str, now: float) -> None:
        self.wanted = False
        self.reported: bool | None = None
        self.maybe_closed = terminal in _MAYBE_CLOSED_AT_START
        self.last_reported: bool | None = None
        """What it said before it fell silent."""
        self.changed_at = now
        """When what it says last changed."""
        self.closed_at: float | None = None
        """When it confirmed the present call."""
        self.dropped = False
        """It opened by itself during the present call."""
        self.send_at = now
        self.mismatch_at = now + UNAVAILABLE_GRACE
        self.drops_calls = False
        """It has opened by itself in several calls in a row, and has not held one since."""
        self._drops, self._last_drop = 0, -NEVER

    @property
    def confirmed(self) -> bool:
        """Whether it says that it is where we want it."""
        return self.reported == self.wanted

    @property
    def trusted_at(self) -> float:
        """When it will have held a call, and dropped none for a while."""
        holds = self.drops_calls and self.closed_at is not None and self.reported
        return max(self.changed_at + _BRIEF, self._last_drop + _DROPS_FORGOTTEN) if holds else NEVER

    def want(self, closed: bool, now: float) -> None:
        """Ask for a new position."""
        self.wanted = closed
        self.closed_at = now if closed and self.reported else None
        self.dropped = False
        self.send_at = now
        self._check(now, WRONG_GRACE)

    def report(self, closed: bool | None, now: float) -> None:
        """Take its state, or None if it is unavailable. A repeat changes nothing."""
        if closed == self.reported:
            return
        self.reported, self.changed_at = closed, now
        self.last_reported = self.last_reported if closed is None else closed
        if self.wanted and closed and self.closed_at is None:
            self.closed_at = now
        self.dropped = closed is False and self.closed_at is not None
        if closed is False and self.closed_at is not None and now < self.closed_at + _BRIEF:
            self._count_drop(now)
        if self.confirmed:
            self.send_at = now + REPEAT_ON if closed else NEVER
        elif closed is not None:
            self.send_at = now
        self._check(now, UNAVAILABLE_GRACE if closed is None and not self.wanted else WRONG_GRACE)

    def sent(self, now: float) -> None:
        """Plan the next command."""
        if self.confirmed:
            self.send_at = now + REPEAT_ON if self.wanted else NEVER
        else:
            self.send_at = now + (SLOW_RETRY if now >= self.mismatch_at else RETRY)

    def _count_drop(self, now: float) -> None:
        self._drops = self._drops + 1 if now < self._last_drop + _DROPS_FORGOTTEN else 1
        self._last_drop = now
        self.drops_calls |= self._drops >= _BRIEF_DROPS

    def _check(self, now: float, grace: float) -> None:
        if self.reported is None:
            self.maybe_closed |= self.wanted
        else:
            self.maybe_closed = self.reported
        self.mismatch_at = NEVER if self.confirmed else min(self.mismatch_at, now + grace)


class Relays:
    """A unit's relays. A `mismatch` lasts, through restarts too, until all of them confirm."""

    def __init__(self, terminals: Iterable[str], now: float, mismatch: bool = False) -> None:
        self.by_terminal = {terminal: Relay(terminal, now) for terminal in terminals}
        self.mismatch = mismatch
        self.failed: list[str] = []
        """The terminals whose relays are known not to follow."""
        self.deadline = NEVER
        self._outbox: dict[str, bool] = {}

    def follow(self, calls: Calls, now: float) -> None:
        """Queue whatever commands these calls need by now."""
        relays = self.by_terminal.values()
        for terminal, relay in self.by_terminal.items():
            if now >= relay.trusted_at:
                relay.drops_calls = False
            if getattr(calls, terminal) != relay.wanted:
                relay.want(not relay.wanted, now)
            if now >= relay.send_at:
                self._outbox[terminal] = relay.wanted
                relay.sent(now)
        self.failed = [name for name, x in self.by_terminal.items() if now >= x.mismatch_at or x.drops_calls]
        self.mismatch = bool(self.failed) or (self.mismatch and not all(relay.confirmed for relay in relays))
        timers = (at for relay in relays for at in (relay.send_at, relay.mismatch_at, relay.trusted_at))
        self.deadline = min((at for at in timers if at > now), default=NEVER)

    def resend(self, now: float) -> None:
        """Command every relay again, even one that says it is in place."""
        for relay in self.by_terminal.values():
            relay.send_at = now

    def take(self) -> list[tuple[str, bool]]:
        """Hand over the queued commands, in the order to give them."""
        queued, self._outbox = self._outbox, {}
        if not queued:
            return []
        opening = [(terminal, False) for terminal in reversed(CLOSING_ORDER) if queued.get(terminal) is False]
        return opening + [(terminal, True) for terminal in CLOSING_ORDER if queued.get(terminal)]
