"""`heatcall serve`."""

from __future__ import annotations

import argparse
from pathlib import Path

from heatcall_bridge.bridge import serve
from heatcall_bridge.logs import start_logging


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "config",
        nargs="?",
        type=Path,
        help="the bridge's file; without one, a simulated unit on 127.0.0.1:1883",
    )


def run(args: argparse.Namespace) -> int:
    start_logging()
    serve(args.config)
    return 0
