"""Decodes a light sensor's edges into what the LED signals now."""

from __future__ import annotations

from ...boards import Board
from ...core.signals import NEVER
from ..detector import next_after
from .meaning import NORMAL, QUIET, counted_codes, decode, decode_continuous, decode_steady
from .rhythm import MOST_FLASHES, SAME_PAUSE, even_beat, find_rhythm, usual_pause
from .spans import Span, Spans

_REPEAT_OVER = 0.85  # share of the usual pause after which a repeat is read
_SHORTEST_PAUSE = 0.6  # s
_STEADY_FAULT = 15.0  # s for which a level must hold to be a fault
_UNREADABLE = 90.0  # s of flashes that spell nothing, after which the last code is given up


class Decoder:
    """`showing` is a code, one of the words in `meaning`, or None while nothing can be said."""

    def __init__(self, board: Board, inverted: bool, level: int, now: float, stamp: float | None) -> None:
        self.showing: str | None = None
        self.inverted = inverted
        """Whether the sensor was found to read light as dark: a code's pause is always dark."""
        self.deadline = NEVER
        self.repeating = False
        """Whether the sensor repeats a steady level, so that a lack of edges alone proves nothing."""
        self._board = board
        self._spans = Spans(level, now, stamp)
        led = board.led
        self._steady = max(8.0, 2.5 * max(led.pause, led.heartbeat_pause if led.normal == "heartbeat" else 0))
        self._most = max([MOST_FLASHES, *(sum(groups) for groups in counted_codes(board))])
        self._heard = now
        self._pause = 0.0
        self._pause_at = self._unreadable_at = NEVER
        self.advance(now)

    @property
    def level(self) -> int:
        """The level last reported."""
        return self._spans.level

    def report(self, level: int, now: float, stamp: float | None) -> None:
        """Take an edge, or a repeat of the present level."""
        spans, self._heard = self._spans, now
        edge = level != spans.level
        fresh = spans.report(level, now, stamp)
        final = spans.final() if edge else []
        if fresh and len(final) > 1:
            # The last of these may yet turn out to resume after a glitch.
            self._read(final[:-1], final[-2].seconds, now)
        if edge:
            self._pause = usual_pause(final, level, self._most)
            may_pause = self._pause >= max(_SHORTEST_PAUSE, usual_pause(final, int(not level), self._most))
            self._pause_at = spans.since + _REPEAT_OVER * self._pause if may_pause else NEVER
        self.advance(now)

    def advance(self, now: float) -> None:
        """Act on how long the present level has held."""
        spans = self._spans
        if now >= self._pause_at:
            self._pause_at = NEVER
            self._read([*spans.final(), spans.present(now)], self._pause, now)
        if now >= self._unreadable_at:
            self.showing, self._unreadable_at = None, NEVER
        word = decode_steady(self._board, bool(spans.level) != self.inverted)
        no_fault = word in (NORMAL, QUIET)
        steady_at = spans.since + (self._steady if no_fault else max(self._steady, _STEADY_FAULT))
        if (now if no_fault or not self.repeating else self._heard) >= steady_at:
            self.showing, self._unreadable_at = word, NEVER
            spans.forget()
        self.deadline = next_after(now, self._pause_at, self._unreadable_at, steady_at)

    def _read(self, spans: list[Span], pause: float, now: float) -> None:
        """Read spans whose last may be a pause."""
        word = None
        if beat := even_beat(spans, self._most):
            word = decode_continuous(self._board, beat)
        elif pause >= max(_SHORTEST_PAUSE, *(SAME_PAUSE * usual_pause(spans, x, self._most) for x in (0, 1))):
            inverted = bool(spans[-1].level)
            in_a_flash = not self._spans.began_at(spans[-1].level)
            if inverted:
                if any(span.level == 2 for span in spans):
                    return
                spans = [span._replace(level=1 - span.level) for span in spans]
            rhythm = find_rhythm(spans, pause, self._most, in_a_flash)
            if word := rhythm and decode(self._board, rhythm, inverted):
                self.inverted = inverted
        if word:
            self.showing, self._unreadable_at = word, now + _UNREADABLE
        elif self._unreadable_at == NEVER and len(spans) > 4:
            self._unreadable_at = now + _UNREADABLE
