"""What a host may know of the engine. With `documents`, for its own files, this is all that it imports."""

from . import contract, protections, thermostat
from .boards import PHASES, Board, Option, builtin_ids, load_board
from .boards.board import CERTAINTIES
from .boards.catalogue import brands, look_up
from .commands import MAX_HUMIDITY, MIN_HUMIDITY, Command, parse_command
from .errors import HeatCallError
from .faults import BOARD_FAULTS, FAULTS, SENSOR_FAULTS, STILL_HEATS, is_grave
from .hosting import NOTHING_LEFT, HostedUnit, Update
from .inputs import BUILT_IN, EVIDENCE_KINDS, FURNACE_KINDS, MAX_INPUTS, TEMPERATURE_KINDS, Input, Reading
from .logbook import Log, Logbook, cycles_csv, overview, report_html, trends
from .moved import keep_former_paths
from .protections import VALVE_DELAY
from .records import ADVISORIES
from .settings import UnitSettings, parse_unit
from .signals import TERMINALS
from .simulation.settings import HOUSES, WEATHERS
from .simulation.wear import WORN_OUT
from .terminals import HEATERS, RELAY_TERMINALS, VALVE
from .thermostat import ThermostatSettings

REASONS = tuple(dict.fromkeys([*thermostat.REASONS, *protections.REASONS]))
"""Every reason that a state can give for its calls."""

__all__ = [  # noqa: RUF022  grouped by use
    # Running a unit
    "HostedUnit",
    "Update",
    "NOTHING_LEFT",
    "Reading",
    "Command",
    "parse_command",
    "HeatCallError",
    # Its settings
    "UnitSettings",
    "parse_unit",
    "ThermostatSettings",
    "Input",
    "Board",
    "Option",
    "builtin_ids",
    "load_board",
    "brands",
    "look_up",
    # Its documents
    "contract",
    # Its log
    "Log",
    "Logbook",
    "cycles_csv",
    "overview",
    "report_html",
    "trends",
    # The words that forms and entities offer
    "ADVISORIES",
    "BOARD_FAULTS",
    "BUILT_IN",
    "CERTAINTIES",
    "EVIDENCE_KINDS",
    "FAULTS",
    "FURNACE_KINDS",
    "HEATERS",
    "HOUSES",
    "MAX_HUMIDITY",
    "MAX_INPUTS",
    "MIN_HUMIDITY",
    "PHASES",
    "REASONS",
    "SENSOR_FAULTS",
    "RELAY_TERMINALS",
    "STILL_HEATS",
    "is_grave",
    "TEMPERATURE_KINDS",
    "TERMINALS",
    "VALVE",
    "VALVE_DELAY",
    "WEATHERS",
    "WORN_OUT",
    # Earlier releases' imports
    "keep_former_paths",
]
