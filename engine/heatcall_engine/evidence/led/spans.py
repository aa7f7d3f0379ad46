"""A light sensor's reports, cleaned into spans of one level."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

GLITCH = 0.03  # s below which a level is noise
_FAST_SAMPLING = 0.06  # s between samples, up to which a single odd one is noise too
_SLOW_SAMPLING = 0.12  # s between reports, beyond which a flash can fall between two
_LONGEST_FIRST = 0.6  # s of the very first span, beyond which it was a steady level and no flash
_PAUSE_HEAD, _PAUSE_TAIL = 0.9, 0.5  # s at the start and at the end of a pause, in which a flash can be lost
_LATEST_DELIVERY = 10.0  # s by which a report can be late: a stamp that is further out has restarted
_KEPT = 200


class Span(NamedTuple):
    """A level that held. It is `suspect` if it was reported twice, as it is when an edge is lost."""

    level: int
    seconds: float
    suspect: bool = False


class Stopwatch:
    """The time between reports: by the sensor's clock, unless that restarted or wrapped."""

    def __init__(self, now: float, stamp: float | None) -> None:
        self.last = now
        self._stamp = stamp

    def lap(self, now: float, stamp: float | None) -> float:
        """Seconds since the last report."""
        waited, last_stamp, self.last, self._stamp = now - self.last, self._stamp, now, stamp
        if stamp is None or last_stamp is None:
            return waited
        seconds = stamp - last_stamp
        return seconds if seconds >= 0 and abs(seconds - waited) <= _LATEST_DELIVERY else waited


class Spans:
    """Keeps the latest spans. The first is of unknown length, and the last may yet resume after a glitch."""

    def __init__(self, level: int, now: float, stamp: float | None) -> None:
        self.level = level
        self.since = now
        """When the present level began, glitches apart."""
        self._spans: deque[Span] = deque(maxlen=_KEPT)
        self._stopwatch = Stopwatch(now, stamp)
        self._seconds = 0.0
        self._repeated_after: float | None = None
        """How far into the present level it was first reported again."""
        self._glitch = GLITCH
        self._poll_gap = 0.0
        """The seconds before the last report, if that was no edge."""

    def report(self, level: int, now: float, stamp: float | None) -> bool:
        """Take a report, and return whether it made a span final."""
        seconds = self._stopwatch.lap(now, stamp)
        self._seconds += seconds
        if level == self.level:
            if seconds > _SLOW_SAMPLING and self._repeated_after is None:
                self._repeated_after = self._seconds
            self._poll_gap = seconds
            # A glitch that is sampled lasts a whole sample.
            self._glitch = max(GLITCH, 1.2 * seconds) if seconds <= _FAST_SAMPLING else GLITCH
            return False
        spans, ended = self._spans, self._present(self._seconds)
        if self._poll_gap > _SLOW_SAMPLING and abs(seconds - self._poll_gap) < 0.1 * seconds:
            # An edge just when a poll is due shows slow polling, which misses flashes.
            ended = ended._replace(suspect=True)
        fresh = not spans or (ended.seconds >= self._glitch and ended.level != spans[-1].level)
        if fresh:
            spans.append(ended)
        else:
            spans[-1] = _joined(spans[-1], ended)
        self.level, self._seconds, self._repeated_after, self._poll_gap = level, 0.0, None, 0.0
        self.since = now - spans[-1].seconds if level == spans[-1].level else now
        return fresh

    def final(self) -> list[Span]:
        """The spans that are over, oldest first. The very first counts only if it may be a flash."""
        spans = list(self._spans)
        if spans and spans[-1].level == self.level:
            spans.pop()
        if not spans or not GLITCH <= spans[0].seconds <= _LONGEST_FIRST:
            return spans[1:]
        shortest = min((span.seconds for span in spans[1:] if span.level == spans[0].level), default=0)
        return [spans[0]._replace(seconds=max(spans[0].seconds, min(shortest, _LONGEST_FIRST))), *spans[1:]]

    def began_at(self, level: int) -> bool:
        """Whether the very first span may have been at a level."""
        return not self._spans or self._spans[0].level == level or self._spans[0].seconds < GLITCH

    def present(self, now: float) -> Span:
        """The present level, for as long as it has held."""
        span = self._present(self._seconds + now - self._stopwatch.last)
        return _joined(self._spans[-1], span) if self._spans and self._spans[-1].level == self.level else span

    def forget(self) -> None:
        """Start afresh from the present level."""
        self._spans.clear()
        self._seconds, self._repeated_after = max(self._seconds, GLITCH), None

    def _present(self, seconds: float) -> Span:
        """A second report in the middle of a pause is the sensor's own repeat, and shows no lost edge."""
        again = self._repeated_after
        suspect = again is not None and not _PAUSE_HEAD <= again <= seconds - _PAUSE_TAIL
        return Span(self.level, seconds, suspect)


def _joined(span: Span, rest: Span) -> Span:
    return Span(span.level, span.seconds + rest.seconds, span.suspect or rest.suspect)
