"""What a host may import of the engine, besides `core.documents` for files and `tools.api` for reports."""

from . import contract, control
from .alerts import messages
from .alerts.dispatch import OUT_OF_REACH, REPEAT, Dispatcher, Outgoing, Recipient, Topic
from .alerts.outbox import Outbox, Queued
from .boards import PHASES, Board, Option, builtin_ids, load_board
from .boards.board import CERTAINTIES
from .boards.catalogue import answer, brands, look_up
from .boards.codes import could_be_code, same_code
from .boards.labels import code_on_label
from .control import ThermostatSettings, protections
from .control.commands import MAX_HUMIDITY, MIN_HUMIDITY, Command, parse_command
from .control.protections import VALVE_DELAY
from .core.equipment import COOLING_LOCKOUT
from .core.errors import HeatCallError
from .core.faults import BOARD_FAULTS, FAULTS, SENSOR_FAULTS, STILL_HEATS
from .core.fuel import FUELS
from .core.inputs import (
    BUILT_IN,
    EVIDENCE_KINDS,
    FURNACE_KINDS,
    INPUT_KEYS,
    MAX_INPUTS,
    MULTIPLE_KINDS,
    POWER_KINDS,
    TEMPERATURE_KINDS,
    Input,
    Reading,
    fits_heat_source,
)
from .core.saved import load
from .core.signals import Acknowledgement
from .core.terminals import HEATERS, RELAY_TERMINALS, TERMINALS, VALVE
from .core.words import in_scale, text_fields, texts_in_scale
from .records import ADVISORIES
from .simulation.settings import HOUSES, WEATHERS
from .simulation.wear import WORN_OUT
from .tools.damaged import set_aside
from .tools.logbook.log import Log
from .tools.logbook.store import Logbook
from .unit.hosted import UNREADABLE_STATE, HostedUnit, Update
from .unit.settings import UNIT_KEYS, UnitSettings, parse_unit

REASONS = tuple(dict.fromkeys([*control.REASONS, *protections.REASONS]))
"""Every reason that a state can give for its calls."""

__all__ = [  # noqa: RUF022  grouped by use
    # Running a unit
    "HostedUnit",
    "Update",
    "UNREADABLE_STATE",
    "load",
    "set_aside",
    "Reading",
    "Command",
    "parse_command",
    "HeatCallError",
    # Its settings
    "UnitSettings",
    "parse_unit",
    "UNIT_KEYS",
    "INPUT_KEYS",
    "ThermostatSettings",
    "Input",
    "Board",
    "Option",
    "builtin_ids",
    "load_board",
    "brands",
    "look_up",
    "answer",
    "could_be_code",
    "same_code",
    "code_on_label",
    # Its documents
    "contract",
    "in_scale",
    "text_fields",
    "texts_in_scale",
    # Its alerts
    "Acknowledgement",
    "Dispatcher",
    "Outbox",
    "Outgoing",
    "Queued",
    "Recipient",
    "OUT_OF_REACH",
    "REPEAT",
    "Topic",
    "messages",
    # Its log
    "Log",
    "Logbook",
    # The words that forms and entities offer
    "ADVISORIES",
    "BOARD_FAULTS",
    "BUILT_IN",
    "CERTAINTIES",
    "COOLING_LOCKOUT",
    "EVIDENCE_KINDS",
    "FAULTS",
    "FUELS",
    "FURNACE_KINDS",
    "HEATERS",
    "HOUSES",
    "MAX_HUMIDITY",
    "MAX_INPUTS",
    "MIN_HUMIDITY",
    "MULTIPLE_KINDS",
    "POWER_KINDS",
    "fits_heat_source",
    "PHASES",
    "REASONS",
    "SENSOR_FAULTS",
    "RELAY_TERMINALS",
    "STILL_HEATS",
    "TEMPERATURE_KINDS",
    "TERMINALS",
    "VALVE",
    "VALVE_DELAY",
    "WEATHERS",
    "WORN_OUT",
]
