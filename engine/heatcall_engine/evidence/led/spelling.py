"""What a rhythm means on one board, and how many repeats it takes to be sure."""

from __future__ import annotations

from ...boards import Board, Led
from .rhythm import Rhythm

NORMAL = "normal"
HEATING = "heating"
"""Normal, and the LED also tells that there is a call for heat."""
QUIET = "quiet"
"""No code is blinking, but nothing says that this is the board's way to be well."""
COLOURS_NEEDED = "colours_needed"

_KINDS = {
    "count": ("count",),
    "two_digit": ("gap",),
    "short_long": ("lengths",),
    "two_colour": ("colours", "gap"),
    "unknown": ("count", "gap", "lengths", "colours"),
}
_FOREIGN = 4
"""Further repeats before a rhythm that is not the board's style is shown: lost edges can make one."""


def spell_steady(board: Board, lit: bool) -> str:
    """What a level that holds means."""
    word = "on" if lit else "off"
    return NORMAL if word == board.led.normal else word if word in board.codes else QUIET


def spell_continuous(board: Board) -> str:
    """What even flashing means."""
    led = board.led
    if "continuous" in board.codes:
        return "continuous"
    if led.heating_flash:
        return HEATING
    if led.normal == "heartbeat":
        return NORMAL
    return QUIET if led.normal is None or board.bases.get("led.normal") == "assumed" else "continuous"


def spell(led: Led, rhythm: Rhythm, inverted: bool) -> str | None:
    """The code of some repeats, or None if it is too soon to say."""
    shape = rhythm.shape
    if led.style == "unknown" and rhythm.pauses < 2:
        return None  # the one pause so far may have been between two digits
    if shape.digits == (1,):
        return _single_flash(led, rhythm, inverted)
    native = shape.kind in _KINDS[led.style]
    if rhythm.spare < (rhythm.pause < 0.55 * led.pause) + 2 * shape.odd + (0 if native else _FOREIGN):
        return None
    if native:
        joined = led.style == "unknown" and shape.kind != "gap"
        return "".join(map(str, shape.digits)) if joined else led.code(shape.digits)
    if shape.kind == "count":
        return COLOURS_NEEDED if led.style == "two_colour" else str(shape.digits[0])
    return None


def _single_flash(led: Led, rhythm: Rhythm, inverted: bool) -> str | None:
    """One flash a repeat is a heartbeat or code 1, but it is also what part of any other code looks like."""
    beats = rhythm.pause / rhythm.flash
    counted = led.style in ("count", "unknown")
    if beats < 1.9 or rhythm.pause < 0.55 * min(led.pause, led.heartbeat_pause):
        return None
    if led.normal == "heartbeat":
        nearer = abs(rhythm.pause - led.heartbeat_pause) < abs(rhythm.pause - led.pause)
        if nearer or not counted:
            return NORMAL if rhythm.spare >= 1 and rhythm.pause > 0.55 * led.heartbeat_pause else None
    if not counted or (inverted and led.style == "unknown"):
        return "1" if rhythm.spare >= 7 and led.style != "two_colour" else None
    if led.normal is None and beats > 10 and rhythm.pause > 1.35 * led.pause:
        return QUIET  # as likely an unknown board's heartbeat
    # A long flash may be one of several, and a very short one a glitch.
    doubtful = beats < 3.3 or rhythm.flash < 0.11
    return "1" if rhythm.spare >= 3 * doubtful else None
