"""Marking the detector: on made-up furnaces, and on real circuits on which nothing went wrong."""

from __future__ import annotations

import gzip
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from heatcall_engine.boards import load_board
from heatcall_engine.tools.replay import Replay

from .furnaces import GRACE, METERS, STOPS, Furnace, Modulating, OilFurnace, Readings, means, metered

HEALTHY_CYCLES = 15
SAME_START = 25
"""A cycle is found if one that lit is reported within this many seconds of its start."""

FURNACE = "furnace-power"


def observe(readings: Readings) -> Replay:
    """Replay a meter with no board named."""
    return Replay(load_board("generic"), power=readings)


def mark(seed: int, wide: bool) -> Iterator[tuple[str, str, Counter[str]]]:
    """One furnace's meter, with its marks for its healthy cycles and then for each stop."""
    furnace, meter = Furnace(seed, wide), METERS[seed % len(METERS)]
    starts, fails = furnace.healthy(HEALTHY_CYCLES)
    healthy = metered(furnace, meter, 0, fails)
    replay = observe(healthy)
    lit = [cycle.start for cycle in replay.cycles if cycle.lit]
    found = sum(any(abs(start - each) <= SAME_START for each in lit) for start in starts)
    marks = Counter(cycles=len(starts), found=found, invented=len(lit) - found, false=len(replay.problems))
    yield meter, "healthy", marks
    for stop in STOPS:
        furnace.parts = []
        due = furnace.fail(stop, fails) + GRACE
        replay = observe(healthy + metered(furnace, meter, fails, due, dead=stop == "power_lost"))
        told = [problem.finding for problem in replay.problems if problem.at >= fails]
        first = [finding.fault for finding in told]
        others = [fault for finding in told for fault in getattr(finding, "alternatives", ())]
        marks = Counter(stops=1, alert=bool(told), right=stop in first + others, first=first[:1] == [stop])
        yield meter, stop, marks + Counter(doubted=bool(others), twice=len(told) > 1)


def totals(furnace: Furnace, starts: list[float], replay: Replay) -> tuple[float, float]:
    """The starts and the burner's time that were found, over the true ones."""
    burned = sum(cycle.burn_seconds or 0 for cycle in replay.cycles)
    lit = sum(cycle.lit for cycle in replay.cycles)
    return lit / len(starts), burned / sum(off - on for on, off in furnace.burns)


def mark_slow(seed: int, wide: bool) -> Counter[str]:
    """One furnace's totals at one-minute means."""
    furnace = Furnace(seed, wide)
    starts, until = furnace.healthy(2 * HEALTHY_CYCLES)
    replay = observe(means(furnace, 0, until))
    counted, timed = totals(furnace, starts, replay)
    return Counter(right=abs(counted - 1) <= 0.15 and abs(timed - 1) <= 0.3, false=len(replay.problems))


def mark_modulating(seed: int, called: bool = False) -> Counter[str]:
    """One modulating furnace's time. If it is `called`, a sense line shows its calls."""
    furnace = Modulating(seed)
    starts, until = furnace.healthy(HEALTHY_CYCLES)
    readings = metered(furnace, METERS[seed % len(METERS)], 0, until)
    replay = Replay(load_board("generic"), power=readings, calls=furnace.calls if called else None)
    return Counter(right=abs(totals(furnace, starts, replay)[1] - 1) <= 0.15, false=len(replay.problems))


def mark_oil(seed: int) -> Counter[str]:
    """Whether one oil burner's lockout is told."""
    furnace = OilFurnace(seed)
    _, fails = furnace.healthy(HEALTHY_CYCLES)
    due = furnace.fail("ignition_lockout", fails) + GRACE
    readings = metered(furnace, METERS[seed % len(METERS)], 0, due)
    oil = {"equipment": {"heat_source": "oil"}}
    problems = Replay(load_board("generic"), power=readings, settings=oil).problems
    told = any(problem.at >= fails and problem.finding.lockout for problem in problems)
    return Counter(right=told, false=sum(problem.at < fails for problem in problems))


def real_circuits(folder: Path) -> Iterator[tuple[str, Readings]]:
    """Each recording, and then the real furnace with each appliance added."""
    furnace = _load(folder / f"{FURNACE}.csv.gz")
    yield FURNACE, furnace
    for path in sorted((folder / "circuits").glob("*.csv.gz")):
        name, readings = path.name.removesuffix(".csv.gz"), _load(path)
        yield name, readings
        if "furnace" not in name and "main" not in name:
            yield f"{FURNACE} + {name}", _added(furnace, readings)


def false_problems(name: str, replay: Replay) -> list[str]:
    """The real furnace's recording reads 0 W for minutes at a time, so it may well have lost power."""
    faults = [problem.finding.fault for problem in replay.problems]
    return [fault for fault in faults if not (name.startswith(FURNACE) and fault == "power_lost")]


def _load(path: Path) -> Readings:
    with gzip.open(path, "rt") as file:
        return [(float(time), float(watts)) for time, watts in (x.split(",") for x in list(file)[1:])]


def _added(furnace: Readings, appliance: Readings) -> Readings:
    """An appliance's recording goes round again if it is the shorter."""
    both, index, lap = [], 0, 0.0
    for now, watts in furnace:
        while lap + appliance[index + 1][0] <= now:
            index += 1
            if index == len(appliance) - 1:
                index, lap = 0, lap + appliance[-1][0]
        both.append((now, watts + appliance[index][1]))
    return both
