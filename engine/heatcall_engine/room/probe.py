"""Whether a still reading is a stuck sensor.

A room may just be steady, or held by weak equipment, so the equipment is run or paused to see: a probe. A
move of the reading ends that. If the model has the room move and the reading does not, the sensor is stuck.
There is no probe while dead equipment explains the stillness as well, since waiting settles that.

A probe begins in one of four cases. The last three can do without the model, which a stuck reading misleads.

1. It matters: `stuck` leads, and by its account the room would be well off by now.
2. An unbroken call has not moved the reading: for long, or for as long as the model needs.
3. Nor have hours with no call, in weather that needs one.
4. The reading has not changed at all for overlong.
"""

from __future__ import annotations

from typing import NamedTuple

from ..core.saved import Count, record_of, restore, saved_record
from ..core.targets import ROUNDING
from .model import SLOT, SLOTS_AN_HOUR, Number
from .rivals import LIKELY, SURE, Rivals, Stuck
from .slots import CYCLE, KEPT_SLOTS, MUCH, NEAR, Slots
from .traits import FLICKER

_ASTRAY, _PLAIN = 1.5, 2.0
"""Kelvin, beyond what a sensor hides: by which the room would have left it to matter, and to be sure."""
_LONGEST_PROBE = 2 * SLOTS_AN_HOUR
"""Slots. Even a heavy house has moved by then."""
_BETWEEN_PAUSES, _BETWEEN_BACKSTOPS = 6 * SLOTS_AN_HOUR, 24 * SLOTS_AN_HOUR
"""A pause in an unanswered call could reset an unseen lockout, and many a furnace only just keeps up."""
_LONGEST_STILL = 12 * SLOTS_AN_HOUR
"""Slots after which a reading is probed anyway, in weather that may need the equipment."""
_AFTERNOON, _HARDLY = 5 * SLOTS_AN_HOUR, 0.1
"""Slots for which the sun can hold a room still, and a share of the time that is next to no call."""
_LIKE_REPORTS = 120
"""After which a reading is probed that has never moved."""
_NEEDS_HEAT = 5.0
"""Kelvin over the outdoors, which no room keeps by itself. One so far past its reading is too hot."""
_FROST = 2.0
"""°C. In a watched home, only such weather shows that an unheated room cannot be keeping still."""


class Situation(NamedTuple):
    """The side that is in charge, and the sensors behind the reading."""

    sign: int
    short: float
    """Kelvin by which the reading is short of its target."""
    told: bool
    """The call has been found to go unanswered."""
    all_tried: bool
    """Every stage and fuel has had its time."""
    heard: bool
    """The sensors have had their chance to report."""
    leapt: bool
    hidden: float
    pace: float


@saved_record
class SavedProbe:
    """`wanted` is whether to run or to pause, and None outside a probe."""

    wanted: bool | None = None
    slots: Count = _BETWEEN_BACKSTOPS
    """Since the last probe began."""
    low: Number = 0.0
    high: Number = 0.0
    """The range in which the readings had kept."""
    began_at: Number | None = None
    """Where the `stuck` rival had the room then."""
    longest: Count = _LONGEST_PROBE
    shown: bool = False
    """The room must have moved by now, and the sensor's next report is awaited."""
    ran: bool = False
    """The last probe was a run, and not a pause."""


class Probe(SavedProbe):
    """Count each slot in `slots`, and `review` it."""

    def __init__(self, saved: SavedProbe) -> None:
        restore(self, saved)

    @property
    def may_pause(self) -> bool:
        """Whether a call that goes unanswered could be paused now."""
        return self.ran or self.slots >= _BETWEEN_PAUSES

    def end(self) -> None:
        """Stop, with or without a result."""
        self.wanted, self.shown = None, False

    def review(self, rivals: Rivals, slots: Slots, now: Situation) -> bool:
        """Return whether the sensor is stuck. If that cannot be told and matters, begin a probe."""
        stuck, sign = rivals.stuck, now.sign
        if self.wanted is not None:
            return self._follow(stuck, slots, now)
        if slots.duty(sign, CYCLE) > 0.7 and (slots.is_unbroken(sign, 1) or not now.all_tried):
            if now.all_tried:
                self._review_long_call(rivals, slots, now)
        elif stuck and not (now.told or _is_tied(rivals)):
            duty, ahead = slots.duty(sign, SLOTS_AN_HOUR), sign * stuck.departure
            unheated = self.slots >= _BETWEEN_BACKSTOPS and _has_gone_without(stuck, slots, now)
            if (_matters(stuck, now) and (duty or ahead < 0)) or unheated or _is_overlong(stuck, now):
                self._begin(
                    duty < (0.25 if ahead > 0 else 0.75), [stuck.low, stuck.high], stuck, _LONGEST_PROBE
                )
        return False

    def to_save(self) -> SavedProbe:
        """Its record."""
        return record_of(self)

    def _review_long_call(self, rivals: Rivals, slots: Slots, now: Situation) -> None:
        """Weak equipment can hold a room just as still, so only a pause can settle it."""
        stuck, long = rivals.stuck, min(round(SLOTS_AN_HOUR * (1 + 2 * now.hidden)), KEPT_SLOTS)
        if stuck and slots.is_unbroken(now.sign, CYCLE) and _has_ignored_call(stuck, rivals, now):
            long, due = stuck.slots, self.may_pause or (now.short < NEAR and not now.told)
        elif slots.is_unbroken(now.sign, long) and slots.is_still(long):
            due = self.may_pause if now.told else self.slots >= _BETWEEN_BACKSTOPS
        else:
            return
        has_fallen_on = rivals.failed and rivals.failed_at is None
        if due and not has_fallen_on:
            longest = round(SLOTS_AN_HOUR * (0.75 + now.hidden))  # all of the heat is soon missed
            self._begin(False, slots.levels[-long:], stuck, longest)

    def _begin(self, run: bool, levels: list[float], stuck: Stuck | None, longest: int) -> None:
        began_at = stuck.estimate.temperature if stuck else None
        restore(self, SavedProbe(run, 0, min(levels), max(levels), began_at, longest, ran=run))

    def _follow(self, stuck: Stuck | None, slots: Slots, now: Situation) -> bool:
        level, width = slots.levels[-1], self.high - self.low
        band = slots.band if width > ROUNDING else FLICKER + slots.jitter  # it has not been flipping
        if max(self.high, level) - min(self.low, level) > max(band, width + FLICKER + slots.noise):
            self.end()
            return False
        moved = 0.0
        if stuck and stuck.slots > self.slots and self.began_at is not None:
            moved = now.sign * (stuck.estimate.temperature - self.began_at) * (1 if self.wanted else -1)
        still = stuck is not None and (stuck.slots > self.slots or stuck.lead >= LIKELY)
        if self.slots >= self.longest and not still:
            self.end()  # the reading has only crept, but the model expected no more
        elif (moved >= _PLAIN + 2 * now.hidden and self.slots >= CYCLE) or self.slots >= self.longest:
            self.wanted, self.shown = False, True
        return self.shown and now.heard


def frozen(stuck: Stuck, outdoor: float | None, unheated: int, hidden: float) -> bool:
    """With no probe to be had: whether a warm room has kept one reading for hours, `unheated` in a frost."""
    if outdoor is None or outdoor > min(_FROST, stuck.level - 2 * _NEEDS_HEAT):
        return False
    return stuck.lead >= LIKELY and min(stuck.unchanged, unheated) >= SLOTS_AN_HOUR * (2 + 6 * hidden)


def sat_out_calls(stuck: Stuck, rivals: Rivals, missing: float) -> bool:
    """Whether a reading that ignores a long call had ignored many others that ended as usual."""
    return missing >= _PLAIN and stuck.lead - rivals.lead(rivals.no_output) >= 3 * SURE


def _is_tied(rivals: Rivals) -> bool:
    """Whether dead equipment explains the stillness as well, so that waiting may yet settle it."""
    dead = rivals.no_output
    return dead is not None and dead.lead >= LIKELY and not rivals.favours_stuck and dead.slots < KEPT_SLOTS


def _has_ignored_call(stuck: Stuck, rivals: Rivals, now: Situation) -> bool:
    """Dead or weak equipment can hold a reading for a while too. The wait is halved if the house may bake."""
    ahead = now.sign * stuck.departure - stuck.estimate.doubt
    wait = SLOTS_AN_HOUR * (1 + now.hidden) / (2 if ahead >= MUCH + now.hidden else 1)
    plain = stuck.slots >= wait and ahead >= _PLAIN + now.hidden
    return plain and stuck.lead >= SURE and not (stuck.failed or _is_tied(rivals))


def _has_gone_without(stuck: Stuck, slots: Slots, now: Situation) -> bool:
    """Whether the room has kept still for longer than an afternoon, uncalled in weather that needs calls."""
    if stuck.slots < _AFTERNOON or slots.duty(now.sign, KEPT_SLOTS) > _HARDLY or -now.short > MUCH:
        return False
    if (outdoor := stuck.estimate.outdoor) is None:
        return stuck.day.share(now.sign) > _HARDLY
    return now.sign * (stuck.level - outdoor) > (2 * _NEEDS_HEAT if now.sign > 0 else 0)


def _matters(stuck: Stuck, now: Situation) -> bool:
    """The further the room may have gone, the less of a lead is needed."""
    # A room that has been warmed past its target, as by a stove, can lose that much with no harm.
    spare = 0.0 if now.leapt or now.sign * stuck.departure > 0 else -now.short
    beyond = abs(stuck.departure) - _ASTRAY - max(now.hidden, spare)
    return beyond >= 0 and stuck.lead >= SURE * (1 - beyond)


def _is_overlong(stuck: Stuck, now: Situation) -> bool:
    outdoor = stuck.estimate.outdoor
    needed = now.leapt or outdoor is None or now.sign * (stuck.level - outdoor) > _NEEDS_HEAT
    first = min(max(_LIKE_REPORTS * (now.pace or SLOT) / SLOT, _LONGEST_PROBE), KEPT_SLOTS + 1)
    longest = 2 + (_LONGEST_PROBE if now.leapt else first if stuck.day.slots < CYCLE else _LONGEST_STILL)
    return needed and stuck.unchanged >= longest
