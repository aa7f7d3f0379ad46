"""Calls, rebuilt from the seconds that a thermostat says it ran in each slot of time.

A run that reached the end of one slot is taken to go on into the next. Any other is put at its slot's end,
from where it may go on. So the totals are exact, and the starts are the fewest that explain them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

Cells = Mapping[str, Any]
"""A row's seconds and its `mode`, by their names. One that is blank, or has no column, is 0."""


class Slot(NamedTuple):
    """`heat` is the seconds of any heating. Those of `high` fire, and of a `backup`, are part of them."""

    start: float
    heat: float
    cool: float = 0.0
    high: float = 0.0
    backup: float = 0.0
    by: str = "heating"
    """The call that gave the heat, apart from any backup."""


def plain_slot(start: float, row: Cells) -> Slot:
    """Stage 1's seconds include stage 2's, and a backup runs beside the heat."""
    by = "heat_pump" if str(row["mode"]).startswith("compressorheat") else "heating"
    return Slot(start, max(row["heat"], row["backup"]), row["cool"], row["high"], row["backup"], by)


def beestat_slot(start: float, row: Cells) -> Slot:
    """Stage 1's seconds leave out stage 2's, and a furnace is listed as auxiliary heat."""
    compressor, heater = row["y1"] + row["y2"], row["w1"] + row["w2"]
    if compressor and row["mode"] == "heat":
        return Slot(start, max(compressor, heater), backup=heater, by="heat_pump")
    return Slot(start, heater, compressor, row["w2"], by="backup")


def calls_of(slots: Iterable[Slot], step: float) -> Iterator[tuple[float, str | None]]:
    """Each change of call. A slot that is missing is None, and one that is repeated counts once."""
    doing: str | None = None
    reached = None
    for slot in slots:
        start = slot.start
        if reached is not None and start < reached - step / 2:
            continue
        if reached is not None and start > reached + step / 2:
            yield reached, (doing := None)
        elif reached is not None:
            start = reached if abs(start - reached) < 1 else max(start, reached)
        for word, seconds in _in_order(slot, step, doing):
            if word != doing:
                yield start, (doing := word)
            start += seconds
        reached = start
    if reached is not None:
        yield reached, None


def _in_order(slot: Slot, step: float, doing: str | None) -> list[tuple[str, float]]:
    heat = min(max(slot.heat, 0.0), step)
    cool = min(max(slot.cool, 0.0), step - heat)
    upper, seconds = (
        ("backup", slot.backup) if slot.backup > 0 or slot.by == "heat_pump" else ("high_fire", slot.high)
    )
    seconds = min(max(seconds, 0.0), heat)
    heating = [(slot.by, heat - seconds), (upper, seconds)]
    idle, cooling = ("idle", step - heat - cool), ("cooling", cool)
    if doing == "cooling":
        order = [cooling, idle, *heating]
    elif doing in (None, "idle"):
        order = [idle, cooling, *heating]
    else:
        order = [*(reversed(heating) if doing == upper else heating), idle, cooling]
    return [each for each in order if each[1] > 0]
