"""How surely and how soon one meter names each kind of stop, and whether it ever cries wolf.

Run it from the project's root: python -m benchmarks.power [--furnaces N] [--seed N] [--only PART]
The real circuits are read from the folder that HEATCALL_DATA names.
"""

from __future__ import annotations

import argparse
import gzip
import os
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from .cost import cost, write_days
from .furnaces import METERS, STOPS
from .scores import FURNACE, false_problems, mark, observe, real_circuits


def made_up(seeds: range) -> None:
    """Print the marks by stop, by meter and in all."""
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for seed in seeds:
        for meter, stop, marks in mark(seed):
            for row in (meter, stop, "all"):
                rows[row].update(marks)
    print(f"{len(seeds)} made-up furnaces, with each recording cut at its stop's deadline")
    print(f"{'':22}{'stops':>6}{'right':>8}{'first':>8}{'alert':>8}{'doubted':>8}{'twice':>8}")
    for row in (*STOPS, *METERS, "all"):
        marks = rows[row]
        shares = (marks[name] / marks["stops"] for name in ("right", "first", "alert", "doubted", "twice"))
        print(f"{row:22}{marks['stops']:6}" + "".join(f"{share:8.1%}" for share in shares))
    print(f"\n{'':22}{'cycles':>6}{'found':>8}{'invented':>10}{'false problems':>16}")
    for row in (*METERS, "all"):
        cycles, found, invented, false = (rows[row][x] for x in ("cycles", "found", "invented", "false"))
        print(f"{row:22}{cycles:6}{found / cycles:8.1%}{invented:10}{false:16}")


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
    parser.add_argument("--furnaces", type=int, default=240)
    parser.add_argument("--seed", type=int, default=40_000, help="the first furnace's")
    parser.add_argument("--only", choices=["made-up", "real", "cost"])
    args = parser.parse_args()
    if args.only in (None, "made-up"):
        made_up(range(args.seed, args.seed + max(args.furnaces, len(METERS))))
    if args.only in (None, "real"):
        real()
    if args.only in (None, "cost"):
        costs()


main()
