"""Times, in whichever format and on whichever clock a column has them."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import pairwise
from zoneinfo import ZoneInfo

from ...core.clock import DAY, HOUR, LATEST, Clock
from ...core.documents.schema import Invalid
from ...core.errors import HeatCallError, shown
from .numbers import Numbers

_CLOCK = r"(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]m)?"
_CLOCK_ALONE = re.compile(_CLOCK)
_DATED = re.compile(rf"(\d{{1,4}})([./-])(\d{{1,2}})\2(\d{{1,4}})(?:[\s,t]+{_CLOCK})?")
_DATE_ALONE = re.compile(r"\d{1,4}([./-])\d{1,2}\1\d{1,4}")
_SECONDS = {"s": 1.0, "ms": 0.001, "milliseconds": 0.001, "min": 60.0, "minutes": 60.0, "hours": 3600.0}
_EPOCH_IN_MS = 1e11
_EPOCH_YEARS = (1e9, 4e9)
"""Seconds from 2001 to 2096. Other numbers count from some other start."""
_NO_DATE = "a time with no date"
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)?")
_LOCAL = "a time with no zone"
_1970 = datetime(1970, 1, 1)
_SPREADSHEET_1970, _SPREADSHEET_YEARS = 25_569, (36_526, 73_051)
"""A spreadsheet's day numbers: that of 1970, and those from 2000 to 2100."""
_DAY_NUMBER = re.compile(
    rf"(\d{{5}}(?:[.,]\d+)?)(?: (0(?:[.,]\d+)?|\d[.,]?\d*e-\d+)| {_CLOCK})?", re.IGNORECASE
)
"""A day, and perhaps from another column its fraction or a clock."""
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_NAMED_MONTH = re.compile(rf"^(?:(\d\d?)[ -]{_MONTH}[ -]|{_MONTH} (\d\d?),? )(?:20)?(\d\d)\b")
_FASTEST_SENSOR, _FASTEST_THERMOSTAT = 0.045, 1.5
"""Seconds. Rows that are always closer than this are counting days: an hour is 0.042 of one."""
_ONE_FOR_EACH_RULE = (
    "America/Chicago",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Helsinki",
    "Australia/Sydney",
    "Pacific/Auckland",
)


class RepeatedHour(HeatCallError):  # noqa: N818
    """Times with no zone went back just when the clocks of `zone` did. Read them again in that."""

    def __init__(self, zone: tzinfo) -> None:
        super().__init__("", "its clock changes in autumn; give --timezone, such as America/Denver")
        self.zone = zone


def counts_days(first: Sequence[str], fast: bool) -> bool:
    """Whether a column's first cells are a spreadsheet's day numbers. A `fast` sensor is at the furnace."""
    matches = [match for cell in first if (match := _DAY_NUMBER.fullmatch(cell))]
    if (
        len(matches) < max(len(first), 2)
        or not _SPREADSHEET_YEARS[0] < _days(matches[0]) < _SPREADSHEET_YEARS[1]
    ):
        return False
    if matches[0][3]:
        return True
    steps = [abs(b - a) for a, b in pairwise(map(_days, matches))]
    return sorted(steps)[len(steps) // 2] < (_FASTEST_SENSOR if fast else _FASTEST_THERMOSTAT)


class Times:
    """One column's times, in seconds. They must all be written the same way, oldest first or newest first.

    `zone` is that of times that give none. `mark` is the decimal mark, if it is known.
    """

    def __init__(
        self, heading: set[str], mark: str | None, zone: tzinfo | None, day_first: bool, day_numbers: bool
    ) -> None:
        self.order_matters = False
        """Whether a date such as 01/02/2026 was met, which `day_first` decided."""
        self._scale = next((_SECONDS[word] for word in sorted(heading) if word in _SECONDS), None)
        self._numbers = Numbers(mark, fractional=True)
        self._day_first, self._day_numbers = day_first, day_numbers
        self._home = UTC if "utc" in heading else zone
        self._latest = math.nan
        self._step = 0.0
        """The last change of time. Its sign says which way the rows run."""
        self._style: str | None = None
        self._midnights = 0
        self._clock = 0.0
        self._zone: tzinfo | None = None
        self.plain = False
        """Whether the times so far were bare seconds."""

    def moment(self, seconds: float) -> datetime | None:
        """A time that was read, as a date in the zone of the first row, if the column has dates."""
        numbered = self._style == "a number"
        if self._style == _NO_DATE or (numbered and not _EPOCH_YEARS[0] < seconds < _EPOCH_YEARS[1]):
            return None
        try:
            zone = self._home if self._style == _LOCAL else self._zone or UTC
            return datetime.fromtimestamp(seconds, zone or UTC).replace(tzinfo=zone)
        except (ValueError, OverflowError):
            return None

    def read(self, cell: str) -> float:
        """Return seconds on a scale that is the same for the whole column."""
        style, seconds = self._parse(cell)
        if not abs(seconds) < LATEST:
            raise Invalid(f"{shown(cell)} is centuries from now")
        self._style = self._style or style
        if style != self._style:
            raise Invalid(f"{shown(cell)} is {style}, but the first row has {self._style}")
        if self._home and style == _LOCAL:
            seconds = self._in_zone(seconds, self._home)
        step = 0.0 if math.isnan(self._latest) else seconds - self._latest
        if step * self._step < 0:
            self._check_repeated_hour(seconds, abs(step))
            hint = "sort the rows, and give --timezone if the clocks changed"
            raise Invalid(f"{shown(cell)} is out of order; {hint}")
        self._step, self._latest = step or self._step, seconds
        return seconds

    def take_all(self, times: list[float]) -> bool:
        """Take many `plain` times at once, if they go on forwards. Return whether they did."""
        if self._step > 0 and self._latest <= times[0] <= times[-1] < LATEST and times == sorted(times):
            self._latest = times[-1]
            return True
        return False

    def _check_repeated_hour(self, seconds: float, back: float) -> None:
        """A time was out of order by so many seconds. Raise `RepeatedHour` if autumn explains that."""
        if self._style == _LOCAL and self._home is None and back <= HOUR:
            for zone in map(ZoneInfo, _ONE_FOR_EACH_RULE):
                first, second = _both_instants(seconds, zone)
                if first < second:
                    raise RepeatedHour(zone)

    def _in_zone(self, seconds: float, zone: tzinfo) -> float:
        """Of a time that comes twice, take the first that keeps the rows in order."""
        first, second = _both_instants(seconds, zone)
        if first > second:  # the clocks skipped it, in spring
            return Clock(0.0, zone).when(_1970 + timedelta(seconds=seconds))
        if self._step < 0:
            is_second = second < self._latest or (second == self._latest and self._step > -HOUR)
        else:
            is_second = first < self._latest or (first == self._latest and self._step >= HOUR)
        return second if is_second else first

    def _parse(self, cell: str) -> tuple[str, float]:
        if self._day_numbers and (match := _DAY_NUMBER.fullmatch(cell)):
            return _LOCAL, round((_days(match) - _SPREADSHEET_1970) * DAY, 1)
        if (
            ":" not in cell
            and "T" not in cell
            and not (_DATE_ALONE.fullmatch(cell) or _NAMED_MONTH.match(cell.lower()))
        ):
            try:
                amount, unit = self._numbers.read(cell)
                scale = _SECONDS[unit] if unit else self._scale or (0.001 if amount > _EPOCH_IN_MS else 1)
            except (Invalid, KeyError):
                raise _not_a_time(cell) from None
            self.plain = scale == 1 and not unit
            return "a number", amount * scale
        try:
            if _ISO.fullmatch(cell):
                return self._dated(datetime.fromisoformat(cell))
            written = _NAMED_MONTH.sub(_numbered_month, " ".join(cell.lower().split()))
            if clock := _CLOCK_ALONE.fullmatch(written):
                return _NO_DATE, self._past_midnight(_since_midnight(*clock.groups()))
            if dated := _DATED.fullmatch(written):
                midnight = self._date(*dated.groups()[:4])
                return _LOCAL, midnight + _since_midnight(*dated.groups()[4:])
            moment = datetime.fromisoformat(re.sub(r" ?(utc|gmt|z)$| (?=[-+]\d+:?\d*$)", _zone, written))
        except ValueError:
            raise _not_a_time(cell) from None
        return self._dated(moment)

    def _dated(self, moment: datetime) -> tuple[str, float]:
        self._zone = self._zone or moment.tzinfo
        if moment.tzinfo is None:
            return _LOCAL, moment.replace(tzinfo=UTC).timestamp()
        return "a time with a zone", moment.timestamp()

    def _date(self, first: str, separator: str, second: str, third: str) -> float:
        if len(first) == 4:
            year, month, day = first, second, third
        else:
            self.order_matters |= separator != "."
            day, month = (first, second) if self._day_first or separator == "." else (second, first)
            year = third if len(third) == 4 else f"20{third}"
        return datetime(int(year), int(month), int(day), tzinfo=UTC).timestamp()

    def _past_midnight(self, clock: float) -> float:
        self._midnights += clock < self._clock - DAY / 2
        self._clock = clock
        return clock + self._midnights * DAY


def _both_instants(seconds: float, zone: tzinfo) -> tuple[float, float]:
    """The POSIX times of a local time, by the offsets before and after any change of the clocks."""
    wall = _1970 + timedelta(seconds=seconds)
    return wall.replace(tzinfo=zone).timestamp(), wall.replace(tzinfo=zone, fold=1).timestamp()


def _zone(match: re.Match[str]) -> str:
    return "Z" if match[1] else ""


def _since_midnight(hours: str | None, minutes: str, seconds: str | None, half: str | None) -> float:
    if hours is None:
        return 0.0
    hour = int(hours) % 12 + 12 * (half == "pm") if half else int(hours)
    return hour * 3600 + int(minutes) * 60 + float((seconds or "0").replace(",", "."))


def _not_a_time(cell: str) -> Invalid:
    return Invalid(f"expected seconds or a time such as 2026-01-31T06:30:00Z, not {shown(cell)}")


def _days(match: re.Match[str]) -> float:
    day, fraction, hours, minutes, seconds, half = match.groups()
    clock = _since_midnight(hours, minutes, seconds, half and half.lower()) / DAY
    return sum(float(part.replace(",", ".")) for part in (day, fraction or "0")) + clock


def _numbered_month(match: re.Match[str]) -> str:
    """`20 jan 2026`, `20-jan-26` or `january 20, 2026`."""
    return f"20{match[5]}-{_MONTHS.index(match[2] or match[3]) + 1}-{match[1] or match[4]}"
