"""What one furnace's healthy starts look like."""

from __future__ import annotations

from typing import NamedTuple

from ...documents import values
from ...documents.schema import Validator, optional, record

LARGE_WATTS = 80
"""A hot-surface igniter or a blower draws more than this; a spark and a gas valve draw less."""

APPLIANCE_WATTS = 195
"""Most inducers draw less than this, and most other appliances on a furnace's circuit more."""


class Habits(NamedTuple):
    """Learned from the latest good start. Powers are steps in watts, and None is not yet known."""

    inducer: float | None = None
    igniter: float | None = None
    """0 if the meter showed no trial."""
    trial_seconds: float | None = None
    blower: float | None = None
    blower_after: float | None = None
    """Seconds from the inducer to the blower."""
    standby: float = 60.0
    """The least that the circuit has drawn."""
    interval: float = 1.0


HABITS: Validator[Habits] = record(
    Habits,
    {
        name: optional(values.number(0)) if default is None else values.number(0)
        for name, default in Habits._field_defaults.items()
    },
)


def near(value: float, usual: float | None, ratio: float) -> bool:
    """Whether a value is within a ratio of a usual one that is known."""
    return usual is not None and usual / ratio <= value <= usual * ratio
