"""Finding the repeats in a run of spans, and deciding when enough of them agree."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean, median_low
from typing import NamedTuple

from .shapes import Repeat, Shape, alike, shape_of
from .spans import Span

MOST_FLASHES = 12
"""No code has more, unless the board's table says so. Each function here takes that number as `most`."""

SAME_PAUSE = 0.75  # share of the usual pause from which a span is a pause too
_REPEATS_KEPT = 10
_LONGEST_GAP = 1.3  # s between two flashes of one digit
_FLASH_JITTER, _PAUSE_JITTER = 0.09, 0.24  # s by which those of one code can differ


class Rhythm(NamedTuple):
    """The shape of the latest repeats, and their usual flash and pause in seconds."""

    shape: Shape
    spare: int
    """How many more repeats agree than the fewest that would do."""
    flash: float
    pause: float
    pauses: int
    """How many pauses were seen to their end."""


def even_beat(spans: Sequence[Span], most: int) -> float | None:
    """The mean flash and gap, if the LED has flashed evenly, with no pause, for too long to be counting."""
    recent = [span.seconds for span in spans[-_too_many(most) :]]
    if len(recent) < _too_many(most) or not (alike(recent[::2]) and alike(recent[1::2])):
        return None
    shorter, longer = sorted((fmean(recent[::2]), fmean(recent[1::2])))
    return (shorter + longer) / 2 if longer < max(1.9 * shorter, 0.8) else None


def usual_pause(spans: Sequence[Span], level: int, most: int) -> float:
    """The longest span at a level in about the last repeat, unless two shorter pauses have replaced it."""
    lengths = [span.seconds for span in spans[-_too_many(most) :] if span.level == level]
    longest = max(lengths, default=0.0)
    later = sorted(lengths[lengths.index(longest) + 1 :])[-2:] if lengths else []
    # A repeat has at most one gap between digits, and the gaps between flashes are far shorter.
    replaced = len(later) == 2 and alike(later) and _LONGEST_GAP < later[1] < SAME_PAUSE * longest
    return later[1] if replaced else longest


def find_rhythm(spans: Sequence[Span], pause: float, most: int, in_a_flash: bool) -> Rhythm | None:
    """Read spans whose last is a dark pause of about `pause` seconds. They may have begun `in_a_flash`."""
    repeats = _cut(spans, SAME_PAUSE * pause, most)
    if len(repeats) < 2:
        return None
    latest = repeats[0]

    def agrees(repeat: Repeat) -> bool:
        return repeat is latest or (latest.resembles(repeat) and alike((repeat.pause, pause)))

    run = list(takewhile(agrees, repeats))
    earlier = repeats[len(run) :]
    longer = [x for x in earlier if _may_shrink(x, latest, most)]
    if max(latest.flashes) > SAME_PAUSE * pause or _pause_holds_flash(run, longer):
        return None
    # Lost edges only ever shorten a repeat. So if none was longer, those that agree need not be in a row.
    votes = [x for x in (run if longer else filter(agrees, repeats)) if not x.suspect]
    pauses = [repeat.pause for repeat in (repeats if latest.pause == pause else repeats[1:])]
    # Two will do if nothing came before but the end of a repeat, and no pause is long enough to hold a flash.
    whole = len(repeats) > 2 or not in_a_flash or spans[0].seconds >= SAME_PAUSE * pause
    just_begun = whole and not longer and len(earlier) <= 1 and max(pauses) - min(pauses) <= _PAUSE_JITTER
    spare = len(votes) - (2 if just_begun else 3)
    if spare < 0 or (shape := shape_of(votes[:4])) is None:
        return None
    return Rhythm(shape, spare, fmean(repeat.flashes[0] for repeat in votes), pause, len(pauses))


def _too_many(most: int) -> int:
    """More spans than the longest code has."""
    return 2 * (most + 1)


def _may_shrink(earlier: Repeat, latest: Repeat, most: int) -> bool:
    """Whether losing flashes could turn one repeat into another. A spell of slower flashing could not."""
    slower = min(earlier.flashes) > fmean(latest.flashes) + _FLASH_JITTER
    return len(latest.flashes) < len(earlier.flashes) <= most and not (slower or earlier.suspect)


def _cut(spans: Sequence[Span], shortest_pause: float, most: int) -> list[Repeat]:
    """The latest repeats, newest first, back to any spell of even flashing."""
    repeats: list[Repeat] = []
    end = len(spans)
    for index in range(len(spans) - 2, -2, -1):
        if index < 0 or (spans[index].level == 0 and spans[index].seconds >= shortest_pause):
            if end - index > 2:
                repeats.append(Repeat.of(spans[index + 1 : end]))
            if len(repeats) == _REPEATS_KEPT or end - index > _too_many(most):
                break
            end = index + 1
    return repeats


def _pause_holds_flash(run: Sequence[Repeat], longer: Sequence[Repeat]) -> bool:
    """Whether longer repeats came lately with shorter pauses. A lost first or last flash joins the pause."""
    if not longer or len(run) < 2:
        return False
    flash = fmean(min(repeat.flashes) for repeat in run)
    before = median_low(repeat.pause for repeat in longer)
    return max(repeat.pause for repeat in run[1:]) > before + flash + 0.05
