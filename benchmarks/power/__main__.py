"""How surely and how soon one meter names each kind of stop, and whether it raises false alarms.

Run it from the project's root: python -m benchmarks.power [--furnaces N] [--seed N] [--only PART]
The real circuits are read from the folder that HEATCALL_DATA names.
"""

from __future__ import annotations

import argparse
import gzip
import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .cost import cost, write_days
from .furnaces import METERS, STOPS
from .scores import (
    FURNACE,
    false_problems,
    mark,
    mark_modulating,
    mark_oil,
    mark_slow,
    observe,
    real_circuits,
)


def made_up(seeds: range, wide: bool) -> None:
    """Print the marks by stop, by meter and in all."""
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for seed in seeds:
        for meter, stop, marks in mark(seed, wide):
            for row in (meter, stop, "all"):
                rows[row].update(marks)
    print(f"\n{len(seeds)} {'wide' if wide else 'ordinary'} furnaces, each cut at its stop's deadline")
    print(f"{'':22}{'stops':>6}{'right':>8}{'first':>8}{'alert':>8}{'doubted':>8}{'twice':>8}")
    for row in (*STOPS, *METERS, "all"):
        marks = rows[row]
        shares = (marks[name] / marks["stops"] for name in ("right", "first", "alert", "doubted", "twice"))
        print(f"{row:22}{marks['stops']:6}" + "".join(f"{share:8.1%}" for share in shares))
    print(f"\n{'':22}{'cycles':>6}{'found':>8}{'invented':>10}{'false problems':>16}")
    for row in (*METERS, "all"):
        cycles, found, invented, false = (rows[row][x] for x in ("cycles", "found", "invented", "false"))
        print(f"{row:22}{cycles:6}{found / cycles:8.1%}{invented:10}{false:16}")


def other_kinds(seeds: range) -> None:
    """Print the marks of slow meters, modulating furnaces and oil burners."""
    kinds: dict[str, Callable[[int], Counter[str]]] = {
        "one-minute means": partial(mark_slow, wide=False),
        "the same, wide": partial(mark_slow, wide=True),
        "modulating": mark_modulating,
        "the same, with calls": partial(mark_modulating, called=True),
        "oil": mark_oil,
    }
    print(f"\n{f'{len(seeds)} of each':22}{'right':>6}{'false problems':>16}")
    for name, marker in kinds.items():
        marks = sum(map(marker, seeds), Counter[str]())
        print(f"{name:22}{marks['right']:6}{marks['false']:16}")


def real() -> None:
    """Print what each real circuit gives."""
    if "HEATCALL_DATA" not in os.environ:
        print("\nSet HEATCALL_DATA to try real circuits too.")
        return
    print(f"\n{'':44}{'lit':>4}{'false':>6}  notes")
    for name, readings in real_circuits(Path(os.environ["HEATCALL_DATA"])):
        replay = observe(readings)
        lit = sum(cycle.lit for cycle in replay.cycles)
        print(f"{name:44}{lit:4}{len(false_problems(name, replay)):6}  {' '.join(replay.notes)}")


def costs() -> None:
    """Print what the command costs on one day of readings and on ten, and on the real furnace."""
    print(f"\n{'observe':28}{'times csv.reader':>17}{'times the memory of a day':>27}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "power.csv")
        for meter in ("1 s", "3 s"):
            write_days(path, 1, meter)
            _, least = cost(path)
            write_days(path, 10, meter)
            ratio, most = cost(path)
            print(f"{f'10 days at {meter}':28}{ratio:17.1f}{most / least:27.2f}")
        if data := os.environ.get("HEATCALL_DATA"):
            path.write_bytes(gzip.decompress(Path(data, f"{FURNACE}.csv.gz").read_bytes()))
            print(f"{FURNACE:28}{cost(path)[0]:17.1f}")


def main() -> None:
    """Run the parts asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--furnaces", type=int, default=180)
    parser.add_argument("--seed", type=int, default=70_000, help="the first furnace's")
    parser.add_argument("--only", choices=["ordinary", "wide", "other", "real", "cost"])
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + max(args.furnaces, len(METERS)))
    for ranges in ("ordinary", "wide"):
        if args.only in (None, ranges):
            made_up(seeds, wide=ranges == "wide")
    if args.only in (None, "other"):
        other_kinds(seeds[: len(seeds) // 3])
    if args.only in (None, "real"):
        real()
    if args.only in (None, "cost"):
        costs()


main()
