"""When a call is said to go unanswered, and when its equipment is said to work again.

An open door looks just like dead equipment until it is shut. So the first three grounds hold only once the
calls have been suspect for longer than an airing, and the room is still at its low. The last needs no model.

| Ground  | It holds when                                                                             |
|---------|-------------------------------------------------------------------------------------------|
| Falls   | `no_output` leads, and a new reading has fallen as that rival said it would               |
| Lacks   | `no_output` leads, and a new reading lacks much heat that the equipment would give        |
| Sinks   | The room only loses ground, under equipment that is unproven or whose backup is withheld  |
| Stalled | The room stays far short of its target                                                    |

Temperatures are times `sign`, so that cooling is judged as heating is, and an answer to a call is a rise.
"""

from __future__ import annotations

from math import inf
from typing import Literal, NamedTuple

from ..core.clock import HOUR
from ..core.saved import Amount, Count, record_of, restore, saved_record
from ..core.targets import ROUNDING
from .model import SLOT, SLOTS_AN_HOUR, SOURCES, Slot
from .rivals import LIKELY, SURE, Rivals
from .slots import CLEAR, CYCLE, FAR, KEPT_SLOTS, MUCH, NEAR, Slots

_AIRING = 5
"""Slots for which a door may stand open, with the sensor's lag after it."""
_OPENED, _SHUT = -2.5, 1.5
"""Standard deviations from what `no_output` expects, beyond which a move is put down to a door."""
_HINT = 0.5
"""The lead from which the time is counted, though the thermostat is still cycling."""
_OVERDUE = 15
"""Slots after which neither slow equipment nor what it did before excuses a room that is short."""
_TOO_SMALL = 0.6
"""Kelvin an hour. A slower loss under new equipment may only mean that it is too small for the weather."""
_HELD, _LONG_HELD = 2 * HOUR, 12 * HOUR
"""Of calls with the room at its target: which end the problem, and which no drift of the weather explains."""


class Control(NamedTuple):
    """What the thermostat knows of a slot. `short` is the kelvin to its target, where that is known."""

    short: float | None
    all_tried: bool
    """Every stage and fuel has had its time, and no probe is running."""
    can_probe: bool
    """If so, a reading that is much better explained as stuck is left to the probe."""
    pausing: bool
    """For a probe. Like an open door, that excuses a fall."""
    just_probed: bool
    """A pause has lately moved the reading, so its stillness under a call is the equipment's doing."""
    backup_withheld: bool
    """The weather is thought mild enough for a heat pump alone, so it has no excuse for losing ground."""


@saved_record
class SavedVerdicts:
    """A `verdict` that is `flat` could as well come from a stuck sensor. Counts are of slots."""

    verdict: Literal["falling", "flat"] | None = None
    proven: bool = True
    """The room had shown what is called to work, before the wait for it began. A fall cannot show that."""
    waited: Count = 0
    """For which the calls have not raised the room, while they may have been giving nothing."""
    smooth: Count = 0
    """Of those, since it began to fall, or last fell abruptly."""
    missing: Amount = 0.0
    """Kelvin that they should have given, since an airing would have been over."""
    lost: Amount = 0.0
    """Kelvin since the room was at its best under these calls, which stands in for an unknown target."""
    short_for: Count = 0
    idle: Count = 0
    held: Amount = 0.0
    """Seconds of calls that have kept the room in hand since a failure."""
    unaided: Count = 0
    """Since the failure, or since a source that has not failed was last called."""


class Verdicts(SavedVerdicts):
    """On heating (1) or on cooling (-1). A call that is `doubted` is kept on, which settles the doubt."""

    def __init__(self, sign: int, saved: SavedVerdicts) -> None:
        restore(self, saved)
        self.sign = sign
        self.doubted = False

    def judge(self, rivals: Rivals, slots: Slots, slot: Slot, control: Control) -> None:
        """Take a slot of this side's calls."""
        sign, called, short, level = self.sign, slot.outputs.keys(), control.short, slots.levels[-1]
        self.idle = 0 if called else self.idle + 1
        self.lost = max(self.lost - slots.gained(sign, 1), 0.0) if slots.is_busy(sign, CYCLE) else 0.0
        self.short_for = self.short_for + 1 if self._behind(short) >= MUCH else 0
        if any(SOURCES[source] == sign for source in rivals.failed):
            self._review_failure(rivals, slots, slot, short)
        rival = rivals.no_output
        lapsed = self.idle > (_AIRING if rivals.lead(rival) < SURE else _LONG_HELD / SLOT)
        if rival and (lapsed or sign * (level - rival.began_at) > NEAR + slots.hidden):
            rival = rivals.no_output = None
        house = rival.estimate if rival else rivals.best
        if house is None or slot.door_open or control.pausing:
            self.doubted = False
            # What was sure before a contact opened is none of the door's doing.
            if control.pausing or rivals.lead(rival) < SURE:
                self.waited, self.smooth, self.missing = 0, 0, 0.0
            return

        known = bool(called) and all(source in rivals.failed for source in called)
        lead, surprise = inf if known else rivals.lead(rival), sign * house.surprise
        if self.proven or not (self.waited and control.all_tried):
            self.proven = rivals.is_proven(house, called)
        self.proven = self.proven or known
        self._wait(slots, control, lead, surprise, sign * house.gain(slot.outputs))
        # Once the problem has ended, the next call to the same equipment starts with no doubt.
        self._doubt(slots, short or 0.0, 0.0 if known and not self.verdict else lead)
        if not (control.all_tried and called) or (known and self.verdict):
            return
        if short is not None and short < NEAR:
            return
        if self._stalled(slots, short) or self._gives_nothing(rivals, slots, slot, control, lead, surprise):
            flat = rivals.stuck is not None and rivals.stuck.slots > _AIRING
            self.verdict, self.held, self.unaided = self.verdict or ("flat" if flat else "falling"), 0.0, 0
            rivals.fail(called, level)

    def to_save(self) -> SavedVerdicts:
        """Its record."""
        return record_of(self)

    def _wait(self, slots: Slots, control: Control, lead: float, surprise: float, gain: float) -> None:
        """Calls are suspect once `no_output` has a lead, or from the first where the model cannot say."""
        short = control.short
        suspect = (self.proven or self.waited > 0) and lead >= _HINT and (short is None or short > 0)
        if control.backup_withheld or not self.proven:
            suspect = suspect or self._is_pressed(slots, short, 1)
        if suspect and slots.risen(self.sign, min(self.waited + 1, _AIRING)) < NEAR:
            self.waited += 1
            falling = self.smooth > 0 or slots.gained(self.sign, 1) < -ROUNDING
            self.smooth = 1 if surprise < _OPENED else self.smooth + falling
            self.missing += gain * (self.waited > _AIRING)
        else:
            self.waited, self.smooth, self.missing = 0, 0, 0.0

    def _doubt(self, slots: Slots, short: float, lead: float) -> None:
        """A slip begins a doubt, and so does a sure lead in a room that is short. A likely one keeps it."""
        slip = -slots.gained(self.sign, CYCLE)
        slips = slip > 0 if self.proven else min(slip, short) > NEAR / 2
        begun = self.doubted or slips or (lead >= SURE and short > CLEAR and self.waited > 0)
        likely = lead >= LIKELY and self.waited > 0
        self.doubted = short > 0 and begun and (likely or not self.proven)

    def _gives_nothing(
        self, rivals: Rivals, slots: Slots, slot: Slot, control: Control, lead: float, surprise: float
    ) -> bool:
        sign, short = self.sign, control.short
        if self.waited <= _AIRING or slots.risen(sign, _AIRING) > ROUNDING:
            return False
        if not self._is_pressed(slots, short, CYCLE):
            return False
        # Unproven equipment may be slow, so its first slots do not count.
        fall = slots.risen(-sign, self.waited + (1 if self.proven else -1)) + 2 * slots.noise
        if fall <= MUCH and self._has_just_worked(slots, short):
            return False
        urgent, fast = short is None or short >= MUCH, fall * SLOTS_AN_HOUR > _TOO_SMALL * self.waited
        no_excuse = not self.proven and (urgent or fast)

        lower = slots.gained(sign, 1 if slots.is_fresh else 2) < 2 * slots.noise - ROUNDING
        # A coarse sensor is later to show that a door has been shut.
        no_door = self.smooth > _AIRING + slots.step and surprise < _SHUT
        fell = lower and no_door and fall > max(NEAR, slots.step + ROUNDING)
        falls = fell and lead >= (_HINT if no_excuse else SURE)

        # Silence says as much from a sensor that sends each step, and has sent one since the wait began.
        heard = slots.is_fresh or (self.smooth > 0 and slot.within <= slots.step / 2 + ROUNDING)
        if control.just_probed:
            lead = max(lead, rivals.lead(rivals.stuck))
        elif control.can_probe and rivals.favours_stuck:
            lead = 0.0
        lacks = heard and self.missing >= MUCH + 2 * slots.hidden and lead >= SURE * (1 if self.proven else 2)

        sinks = self.waited >= _OVERDUE and self.lost - 3 * slots.noise > (NEAR if sign > 0 else CLEAR)
        sinks = sinks and (no_excuse or (control.backup_withheld and self._behind(short) > CLEAR))
        return falls or lacks or sinks

    def _stalled(self, slots: Slots, short: float | None) -> bool:
        long = round(SLOTS_AN_HOUR * (1 + slots.hidden))
        far = FAR if self.proven or short is None else MUCH
        if self._behind(short) < far or min(self.short_for, len(slots.levels)) < long:
            return False
        return (
            slots.is_busy(self.sign, long) and slots.risen(self.sign, long + CYCLE) + 2 * slots.noise < NEAR
        )

    def _behind(self, short: float | None) -> float:
        return self.lost if short is None else short

    def _is_pressed(self, slots: Slots, short: float | None, over: int) -> bool:
        """Whether the call is unbroken, or is wanted and broken only by restarts or another thermostat."""
        cut = short is not None and short > CLEAR and slots.is_busy(self.sign, CYCLE)
        return cut or slots.is_unbroken(self.sign, over)

    def _has_just_worked(self, slots: Slots, short: float | None) -> bool:
        """If so, a fall may only be a thermostat that slides from one of its sensors to another."""
        behind = self._behind(short) if self.sign > 0 else short or 0.0
        if behind > CLEAR and self.waited >= _OVERDUE:
            return False
        since = min(self.waited + SLOTS_AN_HOUR, KEPT_SLOTS)
        if self.sign < 0 and slots.is_unbroken(-1, since):
            return True  # a compressor that only holds the room is doing all that many can
        return slots.duty(self.sign, since) > 0.7 and slots.best_gain(self.sign, since) > CLEAR

    def _review_failure(self, rivals: Rivals, slots: Slots, slot: Slot, short: float | None) -> None:
        """A warming room ends the problem. The source works again only if no other is there to thank."""
        sign = self.sign
        at_target = short is not None and short < NEAR + slots.hidden / 2
        answered = at_target or slots.risen(sign, SLOTS_AN_HOUR) >= CLEAR
        if any(source not in rivals.failed for source in slot.outputs):
            rivals.repaired, self.held, self.unaided = None, 0.0, 0
            self.verdict = None if answered else self.verdict
            return
        self.unaided += 1
        in_hand = at_target or (short is None and not slots.is_unbroken(sign, SLOTS_AN_HOUR))
        self.held = self.held + SLOT * slots.duty(sign, 1) if in_hand else 0.0
        # The model takes so quick a rise for a jump, which favours no rival.
        leapt = slots.is_busy(sign, CYCLE) and slots.risen(sign, min(self.unaided, SLOTS_AN_HOUR)) >= MUCH
        repaired = leapt or rivals.lead(rivals.repaired) >= SURE
        rise = slots.risen(sign, self.unaided) if answered else 0.0
        # A night can cool a house by so much, but the sun seldom warms one.
        climbed = rise if sign > 0 else 0.0
        # The sun and an oven can give a clear rise, but seldom twice that, and they do not end the call.
        warmed = answered and (in_hand or rise >= 2 * CLEAR)
        if (warmed and repaired) or (at_target and climbed >= FAR) or self.held >= _LONG_HELD:
            rivals.mend(sign)
            self.verdict, self.held = None, 0.0
        elif (
            (repaired and slots.risen(sign, _AIRING + 1) >= NEAR + slots.step / 2)
            or climbed >= MUCH
            or self.held >= _HELD
            or self.idle * SLOT >= _LONG_HELD
        ):
            self.verdict = None
