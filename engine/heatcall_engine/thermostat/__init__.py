"""The thermostat: settings and readings in, a demand and findings out."""

from .settings import ThermostatSettings, parse_thermostat
from .thermostat import REASONS, Thermostat, ThermostatView

__all__ = ["REASONS", "Thermostat", "ThermostatSettings", "ThermostatView", "parse_thermostat"]
