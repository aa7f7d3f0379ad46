"""The world round a simulated furnace: a house, its weather and its room sensor."""

from .home import Home
from .settings import SimulationSettings, parse_simulation

__all__ = ["Home", "SimulationSettings", "parse_simulation"]
