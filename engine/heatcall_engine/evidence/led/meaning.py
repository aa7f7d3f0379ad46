"""What a rhythm means on one board, and how many repeats it takes to be sure."""

from __future__ import annotations

from ...boards import Board
from ...boards.led import UNCOUNTED
from .rhythm import Rhythm

NORMAL = "normal"
HEATING = "heating"
"""Normal, and the LED also tells that there is a call for heat."""
QUIET = "quiet"
"""No code is blinking, but nothing says that this is how the board shows that it is normal."""
COLOURS_NEEDED = "colours_needed"

_KINDS = {
    "count": ("count",),
    "two_digit": ("gap",),
    "short_long": ("lengths",),
    "two_colour": ("colours", "gap"),
    "unknown": ("count", "gap", "lengths", "colours"),
}
_PACE_TOLERANCE = 1.8
"""Even flashing that is this many times faster or slower than any that the board has says nothing."""

_FLICKER = 0.2
"""Flashes shorter than this run together in a sensor's jitter, so their pace cannot be measured."""

_QUICKEST = 0.55
"""The least share of the board's own pause that a real one lasts."""


def decode_steady(board: Board, lit: bool) -> str:
    """What a level that holds means."""
    word = "on" if lit else "off"
    return NORMAL if word == board.led.normal else word if word in board.codes else QUIET


def decode_continuous(board: Board, beat: float) -> str:
    """What even flashing means, with flashes and gaps of `beat` seconds."""
    led = board.led
    paces = {
        NORMAL: led.idle_flash if led.normal == "flashing" else None,
        HEATING: led.heating_flash,
        "continuous": (led.rapid_flash or (led.flash + led.gap) / 2) if "continuous" in board.codes else None,
    }
    if misses := {word: max(beat / pace, pace / beat) for word, pace in paces.items() if pace}:
        nearest = min(misses, key=misses.__getitem__)
        lone_fault = list(misses) == ["continuous"]
        flickers = nearest == "continuous" and beat < _FLICKER
        return nearest if lone_fault or flickers or misses[nearest] < _PACE_TOLERANCE else QUIET
    if led.normal == "heartbeat":
        return NORMAL
    return QUIET if led.normal is None or board.bases.get("led.normal") == "assumed" else "continuous"


def counted_codes(board: Board) -> list[tuple[int, ...]]:
    """The groups of flashes of each counted code in a board's table."""
    return [board.led.counts(code) for code in board.codes if board.led.counted and code not in UNCOUNTED]


def decode(board: Board, rhythm: Rhythm, inverted: bool) -> str | None:
    """The code of some repeats, or None if it is too soon to say."""
    led, shape = board.led, rhythm.shape
    if led.style == "unknown" and rhythm.pauses < 2:
        return None  # the one pause so far may have been between two digits
    if shape.digits == (1,):
        return _single_flash(board, rhythm, inverted)
    listed = board.code_keys.get(shape.digits)
    native = shape.kind in _KINDS[led.style] or (shape.kind == "count" and listed is not None)
    # Lost edges can cause each of these, so each takes further repeats.
    further = (rhythm.pause < _QUICKEST * led.pause) + 2 * shape.doubtful + 4 * (not native)
    if rhythm.spare < further:
        return None
    if native and led.style == "unknown":
        joined = "".join(map(str, shape.digits))
        return listed or (joined if shape.kind != "gap" or joined in board.codes else led.code(shape.digits))
    if native:
        return listed or led.code(shape.digits)
    if shape.kind != "count":
        return None
    if led.style == "two_colour":
        return COLOURS_NEEDED
    return None if str(shape.digits[0]) in board.codes else str(shape.digits[0])  # 12 flashes are not 1 and 2


def _single_flash(board: Board, rhythm: Rhythm, inverted: bool) -> str | None:
    """One flash a repeat is a heartbeat or code 1, but it is also what part of any other code looks like."""
    led, beats = board.led, rhythm.pause / rhythm.flash
    counted = led.style in ("count", "unknown") or "1" in board.codes
    if beats < 1.9 or rhythm.pause < _QUICKEST * min(led.pause, led.heartbeat_pause):
        return None
    if led.normal == "heartbeat":
        nearer = abs(rhythm.pause - led.heartbeat_pause) < abs(rhythm.pause - led.pause)
        if nearer or not counted or (board.codes and "1" not in board.codes):
            return NORMAL if rhythm.spare >= 1 and rhythm.pause > _QUICKEST * led.heartbeat_pause else None
    if not counted or (inverted and led.style == "unknown"):
        return "1" if rhythm.spare >= 7 and led.style != "two_colour" else None
    if "1" not in board.codes and led.normal == "flashing":
        return QUIET  # its slow flashing may be less even than we took it to be
    if led.normal is None and beats > 10 and rhythm.pause > 1.35 * led.pause:
        return QUIET  # as likely an unknown board's heartbeat
    # A long flash may be one of several, and a very short one a glitch.
    doubtful = beats < 3.3 or rhythm.flash < 0.11
    return "1" if rhythm.spare >= 3 * doubtful else None
