"""Numbers, lengths of time and lists, written for tables, charts and sentences."""

from collections.abc import Sequence


def number(value: float) -> str:
    """A number without needless zeros or an exponent."""
    return f"{value:.6f}".rstrip("0").rstrip(".")


def rounded(amount: float) -> str:
    """`7.3` or `1,204`."""
    return f"{amount:,.1f}" if amount < 10 else f"{amount:,.0f}"


def span(seconds: float) -> str:
    """An exact length of time: `0.8 s`, `554 s`, `3 min` or `1 h`."""
    for unit, size, least in (("h", 3600, 3600), ("min", 60, 180)):
        if seconds >= least and round(seconds, 3) % size == 0:
            return f"{number(round(seconds / size))} {unit}"
    return f"{number(round(seconds, 3))} s"


def length(seconds: float) -> str:
    """A rounded length of time: `45 s`, `12 min`, `3.5 h` or `179 h`."""
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.{int(seconds < 360_000)}f} h"


def count(number: int, noun: str) -> str:
    """`1 day` or `3 days`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
