"""A board's data as titled tables, which `heatcall boards` prints and the docs are made from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..boards import Board, Led
from ..boards.led import NORMALS, STYLES
from ..boards.options import written
from ..boards.rules import RULES, SECTIONS
from ..core.signals import NEVER
from .formatting import number, span

# Shown even where a file leaves them at their defaults.
_ESSENTIAL = {
    *(f"burner.{name}" for name in ("switch_open_delay", "proof", "flame_response", "recycle", "post_purge")),
    *(f"lockout.{name}" for name in ("flame_losses", "duration", "reset_after", "limit_inducer", "rollout")),
    *("blower.on_delay", "blower.off_delay", "fan.speed", "fan.off_delay", "cooling.off_delay"),
}


class Table(NamedTuple):
    """Rows of text under a title and column headings."""

    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]


def sheet(board: Board) -> list[Table]:
    """A board's options, rules, LED and codes. Empty tables are left out."""
    tables = [
        Table("Options", ("Option", "Values", "Default", "Meaning"), list(_options(board))),
        *(
            Table(part.title(), ("Rule", "Value", "Basis", "Meaning"), list(_rules(board, part)))
            for part in SECTIONS
        ),
        Table("LED", ("LED", "Value", "Basis"), list(_led(board))),
        Table("Codes", ("Code", "Fault", "Basis", "Meaning", "What to check"), list(_codes(board))),
    ]
    return [table for table in tables if table.rows]


def rule_value(path: str, value: object) -> str:
    """A rule's value for reading, with its unit."""
    if isinstance(value, tuple):
        return ", ".join(f"{share:.0%} for {span(seconds)}" for share, seconds in value) or "none"
    if isinstance(value, bool | str):
        return written(value)
    assert isinstance(value, int | float)
    if value == NEVER:
        return "never"
    unit = RULES[path].unit
    return span(value) if unit == "s" else f"{number(value)} {unit}".strip()


def _options(board: Board) -> Iterator[tuple[str, ...]]:
    for name, option in board.options.items():
        default = f"{written(option.default)} ({option.default_basis})"
        yield name, f"{option.allowed} ({option.basis})", default, option.description


def _rules(board: Board, section: str) -> Iterator[tuple[str, ...]]:
    jumpers = {option.sets: option for option in board.options.values()}
    for path, rule in RULES.items():
        if path.startswith(f"{section}.") and (path in board.stated or path in jumpers or path in _ESSENTIAL):
            basis = jumpers[path].default_basis if path in jumpers else board.bases.get(path, "assumed")
            yield path.split(".")[1], rule_value(path, board.rules.at(path)), basis, rule.meaning


def _led(board: Board) -> Iterator[tuple[str, ...]]:
    if board.led.style != "unknown":
        for name, value in _led_values(board.led).items():
            yield name, value, board.bases.get(f"led.{name}", "assumed")


def _led_values(led: Led) -> dict[str, str]:
    if led.style == "display":
        return {"style": STYLES[led.style]} | ({"statuses": ", ".join(led.statuses)} if led.statuses else {})
    used = {
        "flash": True,
        "long_flash": led.style in ("short_long", "pair"),
        "gap": led.counted,
        "digit_pause": led.counted and led.style != "count",
        "pause": led.counted,
        "heartbeat_pause": led.normal == "heartbeat",
        "idle_flash": led.counted and led.normal == "flashing",
        "heating_flash": led.heating_flash is not None,
        "rapid_flash": led.rapid_flash is not None,
    }
    return {"style": STYLES[led.style], "normal": NORMALS.get(led.normal or "", "not known")} | {
        name: span(getattr(led, name)) for name, is_used in used.items() if is_used
    }


def _codes(board: Board) -> Iterator[tuple[str, ...]]:
    for name, code in board.codes.items():
        fault = (code.fault or "none") + (", locks out" if code.lockout else "")
        yield name, fault, code.basis, code.description, code.advice
