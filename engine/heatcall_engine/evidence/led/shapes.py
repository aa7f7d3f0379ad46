"""What the flashes of one repeat count, whatever their speed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from .spans import Span

Kind = Literal["count", "gap", "lengths", "colours"]


class Shape(NamedTuple):
    """Flashes, and for two digits what parts them. It is `doubtful` if lost flashes could have made it."""

    kind: Kind
    digits: tuple[int, ...]
    doubtful: bool


class Repeat(NamedTuple):
    """Some flashes, the gaps between them, and the pause that follows."""

    colours: tuple[int, ...]
    flashes: tuple[float, ...]
    gaps: tuple[float, ...]
    pause: float
    suspect: bool

    @classmethod
    def of(cls, spans: Sequence[Span]) -> Repeat:
        """Read spans that begin with a flash and end with a pause."""
        flashes = [span for span in spans if span.level]
        gaps = [0.0 if b.level else b.seconds for a, b in pairwise(spans) if a.level]
        return cls(
            tuple(span.level for span in flashes),
            tuple(span.seconds for span in flashes),
            tuple(gaps[:-1]),
            gaps[-1],
            any(span.suspect for span in spans),
        )

    def resembles(self, other: Repeat) -> bool:
        """Whether two repeats have the same flashes, within jitter."""
        pairs = zip(self.flashes + self.gaps, other.flashes + other.gaps, strict=False)
        return self.colours == other.colours and all(alike(pair) for pair in pairs)


def alike(seconds: Sequence[float]) -> bool:
    """Whether some lengths differ by no more than a sensor's and a network's jitter."""
    return not seconds or max(seconds) - min(seconds) <= 0.21 + 0.25 * min(seconds)


def shape_of(repeats: Sequence[Repeat]) -> Shape | None:
    """Read repeats that resemble each other. None is a rhythm that no board uses."""
    flashes = [fmean(each) for each in zip(*(repeat.flashes for repeat in repeats), strict=True)]
    gaps = [fmean(each) for each in zip(*(repeat.gaps for repeat in repeats), strict=True)]
    kind, split = _parting(repeats[0].colours, flashes, gaps)
    digits = [(0, split), (split, len(flashes))] if split else [(0, len(flashes))]
    for start, end in digits:
        if len(set(repeats[0].colours[start:end])) > 1:
            return None
        if not alike([x for repeat in repeats for x in repeat.flashes[start:end]]):
            return None
        if not alike([x for repeat in repeats for x in repeat.gaps[start : end - 1]]):
            return None
    # A lost flash leaves one gap of three times the usual length, and a lost gap leaves such a flash.
    inner = [gap for index, gap in enumerate(gaps, 1) if index != split]
    beat = fmean(flashes[: split or None])
    doubtful = kind != "lengths" and not all(beat / 2.2 - 0.05 < gap < 2.2 * beat + 0.05 for gap in inner)
    return Shape(kind, tuple(end - start for start, end in digits), doubtful)


def _parting(colours: Sequence[int], flashes: Sequence[float], gaps: Sequence[float]) -> tuple[Kind, int]:
    """What parts two digits, and how many flashes come before it."""
    if colours[0] == 1 and 2 in colours:
        return "colours", colours.index(2)
    if max(flashes) >= 2 * flashes[0] and not alike(flashes):
        middle = (flashes[0] + max(flashes)) / 2
        return "lengths", next(index for index, flash in enumerate(flashes) if flash > middle)
    # A lone gap has no other to be compared with, so it must be longer than one that a lost flash leaves.
    others = gaps if len(gaps) > 1 else [3 * max(flashes)]
    widest = max(gaps, default=0.0)
    if widest > max(min(others), *flashes) and not alike([widest, *others]):
        return "gap", gaps.index(widest) + 1
    return "count", 0
