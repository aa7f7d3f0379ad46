"""`heatcall simulate`: run a scenario and print its timeline."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from heatcall_bridge.files import beside, naming, read_file
from heatcall_engine.documents.loaders import load_yaml
from heatcall_engine.scenario import parse_scenario, run_scenario


def configure(parser: argparse.ArgumentParser) -> None:
    """Add this command's arguments."""
    parser.add_argument("scenario", type=Path, help="the scenario's YAML file")
    parser.add_argument("--format", choices=["jsonl"], default="jsonl")


def run(args: argparse.Namespace) -> int:
    """Print the timeline."""
    with naming(args.scenario):
        scenario = parse_scenario(load_yaml(read_file(args.scenario)), beside(args.scenario))
    for t, signals in run_scenario(scenario):
        print(json.dumps({"t": t} | signals._asdict()))
    return 0
