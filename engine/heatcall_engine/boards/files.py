"""Finding boards: the built-in ones, and users' own files, which may extend them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ..documents.loaders import load_yaml
from ..documents.references import Reader, follow
from ..documents.schema import fold
from ..errors import HeatCallError, shown, suggestion
from .board import Board
from .led import Led
from .options import written
from .rules import RULES, SECTIONS
from .safety import check_rules
from .schema import board_file

T = TypeVar("T")

OWN_ID = "custom"

_FOLDER = Path(__file__).with_name("data")
_BLANK = Board(OWN_ID, "", "own", "", stated={}, bases={}, options={}, codes={}, led=Led())
_OWN_NOTE = "Timings and codes come from your own board file."


@cache
def builtin_ids() -> tuple[str, ...]:
    """The ids of the boards that come with HeatCall."""
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.yaml")))


@cache
def load_board(board_id: str) -> Board:
    """A built-in board, with its jumpers at their defaults."""
    if board_id not in builtin_ids():
        # Boards of one brand can have opposite codes, so never suggest just one of them.
        alike = [name for name in builtin_ids() if board_id in name]
        hint = f"use one of {', '.join(alike)}" if len(alike) > 1 else suggestion(board_id, builtin_ids())
        raise HeatCallError("board", f"{shown(board_id)} is not a built-in board; {hint}")
    given = board_file(load_yaml((_FOLDER / f"{board_id}.yaml").read_bytes()), "manual")
    return replace(_build(given), id=board_id, certainty=given["certainty"])


def parse_board(data: bytes | str) -> Board:
    """A user's board file. One that is malformed or unsafe is refused with the field's name."""
    return _build(board_file(load_yaml(data), "own"))


def find_board(name: str, read: Reader | None) -> Board:
    """The built-in board with this id, or the file at this path. A path has a dot or a slash in it."""
    if any(mark in name for mark in "./\\"):
        return follow("board", name, read, parse_board)
    return load_board(fold(name))


def _build(given: Mapping[str, Any]) -> Board:
    base = _base(given)
    _check_removals(base, given)
    own = {
        f"{part}.{name}": value for part in (*SECTIONS, "led") for name, value in given.get(part, {}).items()
    }
    # A rule that the file fixes replaces an inherited jumper for it.
    inherited = {name: option for name, option in base.options.items() if option.sets not in own}
    board = Board(
        id=OWN_ID,
        name=given.get("name", f"{base.name}, modified"),
        certainty="own",
        note=given.get("note", _OWN_NOTE),
        source=given.get("source", ""),
        remarks=given.get("remarks", ()),
        stated={**base.stated, **{path: rule.value for path, rule in own.items() if path in RULES}},
        bases={**base.bases, **{path: rule.basis for path, rule in own.items()}},
        options=_merge(inherited, given.get("options", {})),
        codes=_merge(base.codes, given.get("codes", {})),
        led=replace(base.led, **{name: rule.value for name, rule in given.get("led", {}).items()}),
    )
    _check_complete(board, own)
    check_rules(board.rules)
    _check_options(board)
    _check_codes(board)
    return board


def _base(given: Mapping[str, Any]) -> Board:
    if "extends" not in given:
        if "name" not in given:
            raise HeatCallError("name", "is required")
        return _BLANK
    try:
        return load_board(fold(given["extends"]))
    except HeatCallError as error:
        raise HeatCallError("extends", error.cause) from None


def _check_removals(base: Board, given: Mapping[str, Any]) -> None:
    for part, inherited in (("options", base.options), ("codes", base.codes)):
        for name, entry in given.get(part, {}).items():
            if entry is None and name not in inherited:
                raise HeatCallError(
                    f"{part}.{name}", "is empty, which removes an inherited one, but none has this name"
                )


def _merge(inherited: Mapping[str, T], own: Mapping[str, T | None]) -> dict[str, T]:
    """Entries replace inherited ones whole, and null removes one."""
    return {name: entry for name, entry in {**inherited, **own}.items() if entry is not None}


def _check_complete(board: Board, own: Mapping[str, object]) -> None:
    jumpers: dict[str, str] = {}
    for name, option in board.options.items():
        if option.sets and (other := jumpers.setdefault(option.sets, name)) != name:
            raise HeatCallError(
                f"options.{name}", f"sets the same rule as {other}; write {other}: null to remove that"
            )
    for path, rule in RULES.items():
        if path in own and path in jumpers:
            raise HeatCallError(path, f"is also set by the option {jumpers[path]}; remove one of them")
        if rule.default is None and path not in board.stated and path not in jumpers:
            raise HeatCallError(path, "is required")


def _check_options(board: Board) -> None:
    for name, option in board.options.items():
        for value in option.choices or (option.minimum or 0, option.maximum or 0):
            try:
                check_rules(replace(board, chosen={name: value}).rules)
            except HeatCallError as error:
                raise HeatCallError(f"options.{name}", f"at {written(value)}, {error}") from None


def _check_codes(board: Board) -> None:
    if board.codes and board.led.style == "unknown":
        raise HeatCallError("led.style", "is required, as the board has codes")
    for code in board.codes:
        if code == board.led.normal:
            raise HeatCallError(f"codes.{code}", "is also the LED's normal state")
        try:
            board.led.pattern(code)
        except ValueError as error:
            raise HeatCallError(f"codes.{code}", str(error)) from None
