"""`heatcall observe`: run a watching unit over a history."""

from __future__ import annotations

import argparse
import io
import json
from collections.abc import Callable
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import IO, Any

from heatcall_bridge.clock import LocalClock
from heatcall_bridge.config.files import read_file
from heatcall_engine import HeatCallError
from heatcall_engine.core.documents import optional, validate, values
from heatcall_engine.tools.api import (
    MAX_RECORDING_BYTES,
    Choices,
    File,
    RecordingAnalysis,
    RepeatedHour,
    find_board,
    read_files,
    time_zone,
)

from .progress import FileProgress

_FLAGS = {
    "power": "time,watts",
    "led": "time,level",
    "supply": "time,celsius or time,fahrenheit",
    "calls": "time,w1, or of a thermostat's action",
    "outdoor": "the outdoor temperature: time,celsius or time,fahrenheit",
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add this command's arguments."""
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="a thermostat's or a meter's history, as downloaded",
    )
    add("--report", type=Path, metavar="FILE", help="also write a page with answers and charts")
    add("--format", choices=["text", "json"], default="text")
    add("--fahrenheit", action="store_true", help="answer in °F, even if the files are in °C")
    add("--coldest", metavar="DEGREES", help="a day's mean to size for: 0F, or -20C")
    add("--rating", metavar="POWER", help="the burner's input, from its label: '60000 BTU/h'")
    add("--fuel", metavar="KIND", help="natural_gas, propane, oil or electricity")
    add("--price", help="what the fuel costs: 1.40/therm, 2.80/gal or 0.17/kWh")
    add(
        "--column",
        "--entity",
        metavar="NAME",
        action="append",
        default=[],
        help="the circuit or entity to read; or ROLE=NAME, as in room=Hall, for any table",
    )
    add("--timezone", metavar="ZONE", help="the home's, such as America/Denver")
    add("--dates", choices=["day-first", "month-first"], help="how to read 01/02/2026")
    add("--degrees", type=str.lower, choices=["c", "f"], help="those of temperatures that do not say")
    add("--unit", type=str.lower, choices=["w", "kw"], help="that of the power readings")
    add("--board", default="generic", metavar="ID", help="a built-in id, or a board file")
    for role, holds in _FLAGS.items():
        add(f"--{role}", type=Path, metavar="FILE", help=f"a CSV of {holds}")


def run(args: argparse.Namespace) -> int:
    """Print the cycles, problems and advisories found, and for a history the answers."""
    given: list[tuple[Path, str | None]] = [(path, None) for path in args.files]
    given += [(path, role) for role in _FLAGS if (path := getattr(args, role))]
    roles = {role for _, role in given}
    if not roles - {"outdoor"}:
        raise HeatCallError("", "give a recording: a thermostat's or a meter's FILE, or --power FILE")
    if args.report and args.report.exists() and any(args.report.samefile(path) for path, _ in given):
        raise HeatCallError("--report", "would write over one of the recordings")
    answering = None in roles or roles <= {"calls", "outdoor"}
    with FileProgress() as progress:
        files = [File(str(path), _opener(path, progress), role) for path, role in given]
        try:
            found = _analyse(files, args, answering, progress, None)
        except RepeatedHour as change:
            found = _analyse(files, args, answering, progress, change.zone)
    if args.report:
        args.report.write_text(found.report(given[0][0].name.partition(".")[0]), encoding="utf-8")
    if args.format == "json":
        print(json.dumps(found.document()))
    else:
        print("\n".join([*found.events(), *(found.answers() if answering else found.totals())]).lstrip("\n"))
    return 0


def _analyse(
    files: list[File],
    args: argparse.Namespace,
    answering: bool,
    progress: FileProgress,
    assumed: tzinfo | None,
) -> RecordingAnalysis:
    board = find_board(args.board, lambda name, limit: read_file(Path(name).expanduser(), limit))
    coldest = validate(optional(values.temperature(-60, 20)), args.coldest, "--coldest")
    zone = validate(optional(time_zone), args.timezone, "--timezone")
    day_first = args.dates and args.dates == "day-first"
    fahrenheit = args.fahrenheit or str(args.coldest).upper().endswith("F")
    choices, settings = (
        Choices(args.column, zone, day_first, args.unit, args.degrees, fahrenheit),
        _settings(args),
    )
    progress.begin("Reading")
    recordings = read_files(files, choices, _here(), answering or bool(args.report), assumed)
    progress.begin("Replaying")
    return RecordingAnalysis(board, recordings, settings, coldest)


def _here() -> tzinfo:
    """This computer's zone."""
    return LocalClock().named_zone() or datetime.now().astimezone().tzinfo or UTC


def _settings(args: argparse.Namespace) -> dict[str, Any]:
    rating = validate(optional(values.power(1000, 150_000)), args.rating, "--rating")
    settings: dict[str, Any] = {"equipment": {"rated_input": rating} if rating else {}}
    if args.price or args.fuel:
        metered = not rating and str(args.price).lower().endswith("kwh")
        kind = args.fuel or ("electricity" if metered else "natural_gas")
        settings["fuel"] = {"kind": kind} | ({"price": args.price} if args.price else {})
    return settings


def _opener(path: Path, progress: FileProgress) -> Callable[[], IO[bytes]]:
    """A pipe can be read only once, so it is kept in memory."""
    if path.is_file():
        return progress.opener(path)
    held = read_file(path, MAX_RECORDING_BYTES)
    return lambda: io.BytesIO(held)
