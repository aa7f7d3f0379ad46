"""When W may be made, and when it must be left as it is: ending and remaking a call resets most boards.

| The furnace                      | W                                 | Dual fuel gives it up for the pump |
|----------------------------------|-----------------------------------|------------------------------------|
| Is locked out                    | Is made at most once an hour      | After the board's own retries      |
| Has a stop that forbids a reset  | Stays on if it is on, or else off | The same, or at once if W is off   |
| Gives no heat for no known cause | Follows the demand                | If the room still does not warm    |

Giving it up ends W, which may reset the board. So after a known stop only the owner makes W again. With no
known cause, W returns if the room does worse under the pump, since the furnace was then giving some heat.
Otherwise it is tried once more, and after that only while the house is near freezing.
"""

from __future__ import annotations

from typing import Annotated, NamedTuple

from ..core.clock import HOUR
from ..core.documents.typed import Range
from ..core.saved import Deadline, DeadlineOrNever, IfSet, Key, restore, saved_record
from ..core.signals import NEVER
from ..room.model import SLOT
from ..room.sensors import Degrees
from ..room.slots import NEAR
from .room_watch import Room

LOCKOUT_WAIT = HOUR
_OWN_RETRIES = 3 * HOUR
"""Boards that reset themselves do so within this time."""
_JUDGED_OVER = 0.75 * HOUR
"""The time in which a source shows what it does for the room."""
_PUMP_ALONE_FOR = 6 * HOUR

Wait = Annotated[Deadline, Range(0, LOCKOUT_WAIT + 1)]


class DualFuel(NamedTuple):
    """What the room shows while a heat pump could take over: under `no_heat`, or a stop with no sensor."""

    heater_fails: bool
    freezing: bool
    warmed: float
    """Kelvin, in the last `_JUDGED_OVER`."""

    @classmethod
    def of(cls, room: Room, spot_freezes: bool) -> DualFuel:
        """Read it from the room's model."""
        warmed = room.slots.gained(1, round(_JUDGED_OVER / SLOT)) if room.slots.levels else 0.0
        return cls(room.heater_fails, room.freezing or spot_freezes, warmed)


@saved_record
class SavedResets:
    """What `Resets` saves, in the protections' section."""

    remake_at: Annotated[IfSet[Wait | None], Key("lockout_wait")] = None
    """During a real lockout, when W may next be made."""
    repaired: IfSet[bool] = False
    """The owner has reported a repair of the stop that forbids a reset."""
    retry_waiting: IfSet[bool] = False
    """The owner asked for a retry while there was no call to break."""
    given_up: IfSet[bool] = False
    """W was ended to let a heat pump run."""
    given_up_until: IfSet[Deadline | None] = None
    """When W may be made again without the owner. None if the furnace was in a known stop."""
    tried_again: IfSet[bool] = False
    """W has been made again without the owner, and the furnace has not been seen to work since."""
    pump_judged_at: IfSet[DeadlineOrNever] = NEVER
    """When the pump, having taken over, is compared with the furnace."""
    least_warming: IfSet[Degrees] = NEAR
    """What the source in use must have `warmed`: as much as the other did, once that has been tried."""


class Resets(SavedResets):
    """Tell it how things stand before each decision of the protections, and `follow_call` after it."""

    def __init__(self, saved: SavedResets) -> None:
        restore(self, saved)
        self._unsafe = self._may_hold = False
        self._dual_fuel: DualFuel | None = None
        self._failing_since, self._last_stopped_at = NEVER, -NEVER

    @property
    def forbidden(self) -> bool:
        """Whether W must not be made."""
        return self.given_up or (self._unsafe and not self.repaired)

    @property
    def holds_call(self) -> bool:
        """Whether W, if it is on, must outlast the demand."""
        return self._may_hold and self.forbidden and not self.given_up

    def follow_furnace(self, locked_out: bool, unsafe: bool, may_hold: bool, now: float) -> None:
        """Take what the evidence shows. An `unsafe` stop forbids a reset, and keeps W on if it `may_hold`."""
        if self._has_known_stop:
            self._last_stopped_at = now
        if not locked_out:
            self.remake_at = None
        elif self.remake_at is None:
            self.remake_at = now + LOCKOUT_WAIT
        self._unsafe, self._may_hold = unsafe, may_hold
        self.repaired &= unsafe

    def follow_room(self, dual_fuel: DualFuel | None, now: float) -> None:
        """Give the furnace up, or try it again, if that is due."""
        self._dual_fuel = dual_fuel
        if self.given_up:
            self.given_up = self.given_up_until is None or self._keeps_pump(self.given_up_until, now)
        elif dual_fuel and now >= self._give_up_at:
            self._try_pump(dual_fuel, now)
        if dual_fuel is None:
            self.tried_again, self.least_warming = False, NEAR

    def follow_call(self, called: bool, now: float) -> float:
        """Take whether W is on, and return when something is next due."""
        if self._dual_fuel is None or self.given_up or (self.forbidden and not called):
            self._failing_since = NEVER
        elif self._has_known_stop or (self._dual_fuel.heater_fails and called):
            self._failing_since = min(self._failing_since, now)
        elif not self._dual_fuel.heater_fails:
            self._failing_since = NEVER
        due = min(self.pump_judged_at, self.given_up_until or NEVER) if self.given_up else self._give_up_at
        return due if due > now else NEVER

    def note_start(self, now: float) -> None:
        """W has been made."""
        if self.remake_at is not None:
            self.remake_at = now + LOCKOUT_WAIT

    def allow_remake(self, now: float) -> None:
        """The user asks for the furnace, which allows one start during a lockout."""
        self.given_up, self._failing_since, self.least_warming = False, NEVER, NEAR
        if self.remake_at is not None:
            self.remake_at = now

    def report_repair(self, now: float) -> None:
        """The furnace has been serviced, so the stop that stands no longer forbids a start."""
        self.repaired = self._unsafe
        self.allow_remake(now)

    @property
    def _has_known_stop(self) -> bool:
        return self.remake_at is not None or self.forbidden

    @property
    def _give_up_at(self) -> float:
        """A board that has just left a lockout by itself is given time to heat, or to lock out again."""
        if self._has_known_stop:
            return self._failing_since + _OWN_RETRIES
        return max(self._failing_since, self._last_stopped_at) + _JUDGED_OVER

    def _try_pump(self, room: DualFuel, now: float) -> None:
        if self._has_known_stop:
            self.given_up, self.given_up_until, self.pump_judged_at = True, None, NEVER
            return
        overdue = room.freezing and now >= (self.given_up_until or now)
        if room.heater_fails and room.warmed < (NEAR if overdue else self.least_warming):
            self.given_up, self.given_up_until = True, now + _PUMP_ALONE_FOR
            self.pump_judged_at, self.least_warming = now + _JUDGED_OVER, room.warmed - NEAR

    def _keeps_pump(self, until: float, now: float) -> bool:
        """Whether a furnace that failed for no known cause stays given up."""
        if (room := self._dual_fuel) is None:
            return False
        if now >= self.pump_judged_at:
            self.pump_judged_at = NEVER
            if room.warmed < self.least_warming:
                self.least_warming = room.warmed
                return False
        if now < until or (self.tried_again and not room.freezing):
            return True
        self.tried_again, self.least_warming = True, NEAR
        return False
