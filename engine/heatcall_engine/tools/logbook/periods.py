"""Days summed: a month's, or all of a log's."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from ...core.fuel import Fuel
from .days import Day


class Period:
    """The sums of the `Day` fields of the same names."""

    def __init__(self, days: Sequence[Day], name: str = "") -> None:
        self.days, self.name = days, name
        self.heating, self.cool = sum(day.heating for day in days), sum(day.cool for day in days)
        self.heat, self.pump = sum(day.heat or 0.0 for day in days), sum(day.pump for day in days)
        self.gas_kwh = sum(day.gas_kwh for day in days)
        self.metered_kwh = sum(day.metered_kwh for day in days)
        self.doubted = any(day.doubted for day in days)

    def total(self, count: str) -> int:
        """One of the days' `counts`."""
        return sum(day.counts[count] for day in self.days)

    def cost(self, fuel: Fuel | None) -> str | None:
        """What its fuel cost, if there is a price and anything to put it on."""
        if fuel is None:
            return None
        kwh = self.metered_kwh if fuel.kind == "electricity" and self.metered_kwh else self.gas_kwh
        if not kwh or (amount := fuel.cost(kwh)) is None:
            return None
        currency, figure = fuel.currency or "", f"{amount:,.2f}" if amount < 10 else f"{amount:,.0f}"
        return f"{figure} {currency}" if currency.isalpha() else f"{currency}{figure}"


def by_month(days: Sequence[Day]) -> list[Period]:
    """Oldest first. A month that a longer record only touches, on one day, is left out."""
    months = [Period(list(own), name) for name, own in groupby(days, lambda day: f"{day.date:%B %Y}")]
    return [month for month in months if month.days[1:]] or months
