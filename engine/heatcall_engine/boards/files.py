"""Finding boards: the built-in ones, and users' own files, which may extend them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ..core.documents.loaders import load_yaml
from ..core.documents.references import Reader, follow
from ..core.documents.schema import fold
from ..core.errors import HeatCallError, shown, suggestion
from .board import Board
from .codes import Code, Key, key_of, with_warnings
from .led import UNCOUNTED, Led
from .options import written
from .rules import RULES, SECTIONS
from .safety import check_rules
from .schema import VERSION, Stated, board_file

T = TypeVar("T")

OWN_ID = "custom"

_FOLDER = Path(__file__).with_name("data")
_BLANK = Board(OWN_ID, "", "own", "", stated={}, bases={}, options={}, codes={}, led=Led())
_OWN_NOTE = "Timings and codes come from your own board file."
_OWN_CODES_NOTE = "The codes are those that you typed in. The timings are typical ones."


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
    given = board_file(load_yaml((_FOLDER / f"{board_id}.yaml").read_text("utf-8")), "manual")
    return replace(_build(given), id=board_id, certainty=given["certainty"])


def parse_board(data: bytes | str) -> Board:
    """A user's board file. One that is malformed or unsafe is refused with the field's name."""
    return _build(board_file(load_yaml(data), "own"))


def is_path(name: str) -> bool:
    """Whether a board is named by its file: a path has a dot or a slash in it."""
    return any(mark in name for mark in "./\\")


def find_board(name: str, read: Reader | None) -> Board:
    """The built-in board with this id, or the file at this path."""
    if is_path(name):
        return follow("board", name, read, parse_board)
    return load_board(fold(name))


def with_own_codes(board: Board, codes: object, led: object = None) -> Board:
    """A board with the codes from its owner's label. With no style given, flashes are read in any style."""
    given = board_file({"version": VERSION, "codes": codes, "led": led}, "own")
    style_unknown = board.led.style == "unknown" and "style" not in given["led"]
    if style_unknown and any(map(_is_lettered, given["codes"])):
        given["led"]["style"] = Stated("display", "own")
    kept = ("id", "name", "certainty", "note", "source", "remarks", "brands", "models", "chosen")
    changed = replace(_merged(board, given), **{name: getattr(board, name) for name in kept})
    if not board.codes and changed.codes:
        return replace(changed, certainty="own", note=_OWN_CODES_NOTE)
    return changed


def _is_lettered(code: str) -> bool:
    """Whether a code can only be on a display. `E4` is, and `4 flashes` or `rapid` is not."""
    return any(isinstance(part, str) and part not in UNCOUNTED for part in key_of(code))


def _build(given: Mapping[str, Any]) -> Board:
    board = _merged(_base(given), given)
    if board.codes and board.led.style == "unknown":
        raise HeatCallError("led.style", "is required, as the board has codes")
    return board


def _merged(base: Board, given: Mapping[str, Any]) -> Board:
    led = replace(base.led, **{name: rule.value for name, rule in given.get("led", {}).items()})
    codes = _spelt(given.get("codes", {}), led, base)
    _check_removals("options", base.options, given.get("options", {}))
    _check_removals("codes", base.codes, codes)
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
        codes=with_warnings(_merge(base.codes, codes)),
        led=led,
        brands=given.get("brands", ()),
        models=given.get("models", ()),
    )
    _check_complete(board, own)
    check_rules(board.rules)
    _check_options(board)
    _check_codes(board)
    return board


def _base(given: Mapping[str, Any]) -> Board:
    if "extends" in given and "timings_of" in given:
        raise HeatCallError("timings_of", "cannot go with extends, which takes the timings too")
    if "extends" in given:
        return _built_in("extends", given)
    if "name" not in given:
        raise HeatCallError("name", "is required")
    if "timings_of" not in given:
        return _BLANK
    timed = _built_in("timings_of", given)
    bases = {path: basis for path, basis in timed.bases.items() if path in RULES}
    return replace(_BLANK, stated=timed.stated, bases=bases, options=timed.options)


def _built_in(key: str, given: Mapping[str, Any]) -> Board:
    try:
        return load_board(fold(given[key]))
    except HeatCallError as error:
        raise HeatCallError(key, error.cause) from None


def _spelt(codes: Mapping[str, Code | None], led: Led, base: Board) -> dict[str, Code | None]:
    """A file's codes under the names that the table has, or will have, for them."""
    inherited = {key_of(name): name for name in base.codes}
    spelt: dict[str, Code | None] = {}
    for typed, code in codes.items():
        if (name := inherited.get(key_of(typed)) or led.spelt(typed)) in spelt:
            raise HeatCallError(f"codes.{name}", "is given twice")
        spelt[name] = code
    return spelt


def _check_removals(part: str, inherited: Mapping[str, object], own: Mapping[str, object]) -> None:
    for name, entry in own.items():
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
    led = board.led
    names: dict[Key, str] = {}
    for code in board.codes:
        if code == led.normal or (led.style == "pair" and code in ("slow+slow", "fast+fast")):
            raise HeatCallError(f"codes.{code}", "is also the LED's normal state")
        try:
            led.pattern(code)
        except ValueError as error:
            raise HeatCallError(f"codes.{code}", f"{error}, not {shown(code)}") from None
        if (other := names.setdefault(led.key(code), code)) != code:
            raise HeatCallError(f"codes.{code}", f"is the same code as {other}")
