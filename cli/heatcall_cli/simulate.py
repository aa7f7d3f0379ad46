"""`heatcall simulate`: run a scenario and print its timeline."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from heatcall_bridge.config.files import beside, naming, read_file
from heatcall_engine import HeatCallError
from heatcall_engine.core.documents import load_yaml
from heatcall_engine.tools.api import (
    Scenario,
    frames,
    is_closed_loop,
    parse_scenario,
    run_scenario,
    table_row,
    timing_chart,
)

from . import closed_loop
from .output import FORMATS, Row, write_rows


def configure(parser: argparse.ArgumentParser) -> None:
    """Add this command's arguments."""
    parser.add_argument("scenario", type=Path, help="the scenario's YAML file")
    parser.add_argument(
        "--format", type=str.lower, choices=FORMATS, default="table", help="how to print it (default: table)"
    )
    parser.add_argument("--plot", type=_svg_path, metavar="FILE.svg", help="also draw a chart")
    parser.add_argument(
        "--show",
        choices=["summary", "timeline"],
        help="with a thermostat: what to print (default: the summary as a table, the timeline otherwise)",
    )


def run(args: argparse.Namespace) -> int:
    """Print the timeline, and draw it if asked."""
    with naming(args.scenario):
        document = load_yaml(read_file(args.scenario))
    if is_closed_loop(document):
        return closed_loop.run(document, args)
    with naming(args.scenario):
        if args.show == "summary":
            raise HeatCallError("", "only a scenario with a thermostat has a summary; leave out --show")
        scenario = parse_scenario(document, beside(args.scenario))
        if args.plot:
            chart = timing_chart(scenario, f"{scenario.board.name}: {args.scenario.stem}")
            args.plot.write_text(chart, encoding="utf-8")
    write_rows(_rows(scenario, args.format), args.format)
    return 0


def _rows(scenario: Scenario, form: str) -> Iterator[Row]:
    if form == "table":
        signals = scenario.board.signals
        return (table_row(frame, signals) for frame in frames(scenario))
    return ({"t": t, **signals._asdict()} for t, signals in run_scenario(scenario))


def _svg_path(name: str) -> Path:
    """Refusing other suffixes also keeps a typing mistake from overwriting the scenario."""
    if Path(name).suffix.lower() not in (".svg", ""):
        raise argparse.ArgumentTypeError(f"the chart is SVG, so name it {Path(name).with_suffix('.svg')}")
    return Path(name)
