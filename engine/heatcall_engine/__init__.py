"""Furnace control boards, a thermostat and a simulated house. No I/O, clock or threads.

What `__all__` names is public. Everything else may change between releases.
"""

from .commands import parse_command
from .errors import HeatCallError
from .inputs import Reading
from .settings import parse_unit
from .unit import Unit

__all__ = ["HeatCallError", "Reading", "Unit", "parse_command", "parse_unit"]
