"""What the `heatcall` command and the hosts may import of the tools. An idle bridge does not load it."""

from ..alerts.problems import Change
from ..boards import Board, find_board
from ..boards.board import BASES, CERTAINTIES
from ..boards.catalogue import (
    CHECK_THE_LABEL,
    Match,
    all_boards,
    answer,
    look_up,
    names_one_board,
    search,
    summary,
)
from ..boards.scenario import Scenario, parse_scenario, run_scenario
from ..contract.schemas import json_schemas
from ..control.schedule import time_zone
from ..core.clock import DAY
from ..core.documents.text import MAX_RECORDING_BYTES
from ..evidence import instruments
from ..evidence.draw import BUILDS, Draw, on_change, power_readings
from .analysis import RecordingAnalysis
from .board_sheet import Table, sheet
from .charts.house import HouseChart
from .charts.timing import timing_chart
from .formatting import number
from .history.past import Past, replay_past
from .logbook.overview import overview
from .logbook.report import report_html
from .logbook.spreadsheet import csv_lines, cycles_csv
from .logbook.store import Logbook
from .observation import read_files
from .recordings import Choices, File, RepeatedHour
from .scenarios.closed_loop import is_closed_loop, parse_closed_loop
from .scenarios.run import Run
from .scenarios.timeline import frames, table_row

__all__ = [
    "BASES",
    "BUILDS",
    "CERTAINTIES",
    "CHECK_THE_LABEL",
    "DAY",
    "MAX_RECORDING_BYTES",
    "Board",
    "Change",
    "Choices",
    "Draw",
    "File",
    "HouseChart",
    "Logbook",
    "Match",
    "Past",
    "RecordingAnalysis",
    "RepeatedHour",
    "Run",
    "Scenario",
    "Table",
    "all_boards",
    "answer",
    "csv_lines",
    "cycles_csv",
    "find_board",
    "frames",
    "instruments",
    "is_closed_loop",
    "json_schemas",
    "look_up",
    "names_one_board",
    "number",
    "on_change",
    "overview",
    "parse_closed_loop",
    "parse_scenario",
    "power_readings",
    "read_files",
    "replay_past",
    "report_html",
    "run_scenario",
    "search",
    "sheet",
    "summary",
    "table_row",
    "time_zone",
    "timing_chart",
]
