"""`heatcall simulate` for a scenario with a thermostat, a house and weather."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Mapping
from operator import attrgetter, itemgetter

from heatcall_bridge.config.files import beside, naming
from heatcall_engine.tools.api import Change, HouseChart, Run, parse_closed_loop

from .output import aligned, write_rows
from .progress import with_day_progress

_CHANGES_LISTED = 20


def run(document: object, args: argparse.Namespace) -> int:
    """Print the summary or the timeline, and draw the chart if one is asked for."""
    with naming(args.scenario):
        scenario = parse_closed_loop(document, beside(args.scenario))
    timeline = args.show == "timeline" if args.show else args.format != "table"
    if args.plot or not timeline:
        result, chart = Run(scenario), HouseChart(scenario)
        for sample in with_day_progress(result.samples(), attrgetter("at"), scenario.until):
            if args.plot:
                chart.add(sample)
        if args.plot:
            args.plot.write_text(chart.render(result.changes), encoding="utf-8")
    if timeline:
        rows = Run(scenario).timeline()
        write_rows(
            rows if sys.stdout.isatty() else with_day_progress(rows, itemgetter("t"), scenario.until),
            args.format,
        )
    elif args.format == "table":
        print("\n".join(aligned(_readable(result.summary(), result.changes))))
    else:
        figures = result.summary().items()
        write_rows([{name: value and round(value, 3) for name, value in figures}], args.format)
    return 0


def _readable(summary: Mapping[str, float | None], changes: list[Change]) -> Iterator[tuple[str, str]]:
    figure = {name: value or 0 for name, value in summary.items()}
    yield "Measured", f"{figure['hours']:,.1f} h"
    yield "Air", f"{figure['lowest']:.1f} to {figure['highest']:.1f} °C"
    if summary["rms_error"] is None:
        yield "Comfort", "no target: the mode was never heat, cool or heat_cool"
    else:
        yield (
            "Comfort",
            "{rms_error:.3f} K RMS, bias {bias:+.3f} K, {hours_short:,.1f} h over 1 K short".format(**figure),
        )
    for part in ("burner", "compressor"):
        starts, hours = figure[f"{part}_starts"], figure[f"{part}_hours"]
        yield part.title(), f"{hours:,.1f} h, {starts:,.0f} starts ({starts / figure['hours']:.2f} an hour)"
    yield "Blower", f"{figure['blower_hours']:,.1f} h"
    yield "Gas", f"{figure['gas_kwh']:,.1f} kWh"
    yield "Problems", f"{figure['problems']:,.0f}" if changes else "none"
    for change in changes[:_CHANGES_LISTED]:
        day, minutes = divmod(int(change.at // 60), 24 * 60)
        yield "", f"day {day + 1} {minutes // 60:02}:{minutes % 60:02}  {change.problem.fault} {change.type}"
    if len(changes) > _CHANGES_LISTED:
        yield "", "the rest are in the timeline"
