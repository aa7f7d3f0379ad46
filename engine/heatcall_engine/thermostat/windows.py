"""Open windows and doors, which pause heating and cooling."""

from __future__ import annotations

from collections.abc import Mapping

from ..signals import NEVER
from .sensors import GRACE

_LEFT_OPEN = 3600.0


class Windows:
    """A contact that goes unavailable while open soon counts as closed: a flat battery must not stop heat."""

    def __init__(self, delay: float, now: float, open_for: Mapping[str, float]) -> None:
        self._delay = delay
        self._opened = {name: now - seconds for name, seconds in open_for.items()}
        self._believed_until = dict.fromkeys(open_for, now + GRACE)
        self._heard: set[str] = set()
        self.pausing = self.left_open = False
        self.deadline = NEVER
        self.review(now)

    def observe(self, name: str, is_open: bool | None, now: float, retained: bool) -> None:
        """Take a contact's state. A retained one counts unless a fresh one still stands."""
        if retained and name in self._heard:
            return
        if is_open is None:
            self._heard.discard(name)
            if name in self._opened:
                self._believed_until[name] = min(self._believed_until[name], now + GRACE)
        else:
            if not retained:
                self._heard.add(name)
            self._opened.setdefault(name, now)
            self._believed_until[name] = NEVER if is_open else now
        self.review(now)

    def review(self, now: float) -> None:
        """Run the timers."""
        self._opened = {name: at for name, at in self._opened.items() if self._believed_until[name] > now}
        pause = min(self._opened.values(), default=NEVER) + self._delay
        self.pausing, self.left_open = now >= pause, now >= pause + _LEFT_OPEN
        due = NEVER if self.left_open else pause + _LEFT_OPEN if self.pausing else pause
        self.deadline = min([due, *map(self._believed_until.__getitem__, self._opened)])

    def snapshot(self, now: float) -> dict[str, float]:
        """Return how long each open contact has been open."""
        return {name: now - at for name, at in self._opened.items()}
