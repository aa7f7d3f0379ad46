"""What is worked out from a log, once, for the answers, the report and the health card."""

from __future__ import annotations

from datetime import tzinfo

from ...core.faults import makes_incident
from ..formatting import rounded
from .days import by_day
from .demand import demand
from .log import Log
from .periods import Period, by_month
from .phrases import fuel_unit
from .unseen import Observable


class Summary:
    """`zone` is the home's, or None for this computer's. `coldest` is the mean °C of a day to size for."""

    def __init__(
        self, log: Log, zone: tzinfo | None, fahrenheit: bool = False, coldest: float | None = None
    ) -> None:
        self.log, self.zone = log.on_one_clock(), log.shown_in(zone)
        self.fahrenheit, self.coldest = fahrenheit, coldest
        self.days = by_day(log, self.zone)
        self.whole = Period(self.days)
        self.months = by_month(self.days) if log.dated else []
        self.heating, self.cooling = demand(self.days), demand(self.days, -1)
        self.observable = Observable(log, self.whole)
        self.incidents = [x for x in self.log.problems if makes_incident(x["fault"], x["source"])]
        """The problems that would raise an alert. A failed trial that the furnace retried does not."""

    def degrees(self, celsius: float) -> str:
        """Whole degrees, in the home's scale."""
        return f"{round(celsius * 1.8 + 32)} °F" if self.fahrenheit else f"{round(celsius)} °C"

    def burned(self, kwh: float) -> str:
        """So much heat input, in the unit in which the owner buys it."""
        per_kwh, unit = fuel_unit(self.log, self.fahrenheit)
        return f"{rounded(kwh * per_kwh)} {unit}"
