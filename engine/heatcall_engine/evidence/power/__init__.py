"""Furnace starts, read from a power meter.

Readings become steps, steps are paired into loads, and the loads that follow one of an inducer's size are
read as a start. Only differences count, so standby and other appliances drop out.
"""

from .detector import PowerDetector
from .habits import HABITS, Habits

__all__ = ["HABITS", "Habits", "PowerDetector"]
