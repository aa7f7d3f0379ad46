"""A simulated furnace that ages, one part at a time, and what a power meter would read.

None of this was measured on a worn furnace. It is there to try the advisories, and automations on them.
"""

from __future__ import annotations

from math import sin, tau
from typing import Annotated, Any, NamedTuple

from ..core.clock import DAY
from ..core.documents import values
from ..core.documents.schema import Validator, record
from ..core.saved import Key, Since, dump, load, saved_record
from ..core.signals import NEVER, Signals

WORN_OUT = {
    "flame_sensor": 0.5,  # the share of starts that need a second try
    "igniter": 0.25,  # the share of its watts that it loses
    "filter": 0.14,  # the same, of a PSC blower's
    "vent": 25.0,  # seconds more until the pressure switch closes
    "burners": 0.35,  # the share of their heat that they lose
}
_NEW_WATTS = {"standby_watts": 6.0, "inducer_watts": 100.0, "igniter_watts": 420.0, "blower_watts": 600.0}
_WEARS = {"igniter": "igniter_watts", "filter": "blower_watts"}
_MAINS_SWING = 0.02
_GOLDEN_RATIO = 0.6180339887
"""Its multiples fall evenly between 0 and 1, and replace random numbers, so that every run is the same."""
_NO_FAULTS: frozenset[str] = frozenset()


class Wear(NamedTuple):
    """The `part` works normally until `after`, and then wears evenly `over` a time. Both are seconds."""

    part: str
    after: float = 21 * DAY
    over: float = 14 * DAY


WEAR: Validator[Wear] = record(
    Wear,
    {
        "part": values.choice(WORN_OUT),
        "after": values.duration(0, 3650 * DAY),
        "over": values.duration(0, 3650 * DAY),
    },
    required=["part"],
)


@saved_record
class SavedWear:
    """When the part that wears was new."""

    new_at: Annotated[Since, Key("age")] = 0.0


class Ageing:
    """Decides, as each call for heat begins, how the furnace will respond."""

    def __init__(self, wear: Wear | None, saved: object) -> None:
        self.wear = wear
        self._saved = load(SavedWear, saved, "wear")
        self._calls = 0
        self._gas = False
        self.faults = _NO_FAULTS
        """Those that the wear causes for the moment."""
        self.output = 1.0
        self.watts: dict[str, float] = {}
        self.deadline = NEVER

    def renew(self, now: float) -> None:
        """The part is as new, and will wear again."""
        self._saved.new_at = now

    def begin_call(self, now: float) -> None:
        """Heat is called for."""
        mains = 1 + _MAINS_SWING * sin(tau * now / DAY)
        self.watts = {name: watts * mains for name, watts in _NEW_WATTS.items()}
        if (wear := self.wear) is None:
            return
        worn_for = now - self._saved.new_at - wear.after
        share = 1.0 if worn_for >= wear.over else worn_for / wear.over if worn_for > 0 else 0.0
        worn = WORN_OUT[wear.part] * share
        self._calls += 1
        self.faults, self.deadline = _NO_FAULTS, NEVER
        if wear.part in _WEARS:
            self.watts[_WEARS[wear.part]] *= 1 - worn
        elif wear.part == "burners":
            self.output = 1 - worn
        elif wear.part == "vent" and worn:
            self.faults, self.deadline = frozenset(["pressure_switch_open"]), now + worn
        elif wear.part == "flame_sensor" and self._calls * _GOLDEN_RATIO % 1 < worn:
            self.faults = frozenset(["no_flame"])

    def follow(self, signals: Signals, now: float) -> None:
        """A fault lasts for one trial, or until the draft is made."""
        if now >= self.deadline or (self._gas and not signals.gas):
            self.faults, self.deadline = _NO_FAULTS, NEVER
        self._gas = bool(self.faults and signals.gas)

    def snapshot(self, now: float) -> dict[str, Any]:
        """The section `wear`, if a part wears."""
        return {"wear": dump(self._saved, now)} if self.wear else {}
