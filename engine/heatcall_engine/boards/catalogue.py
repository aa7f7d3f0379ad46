"""Finding a board by the name on the cabinet, and a code's meaning on each board that it could be."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from ..core.documents.references import Reader
from ..core.documents.schema import fold
from ..core.errors import HeatCallError, shown, suggestion
from ..core.faults import fault_name
from .board import CERTAINTIES, Board
from .codes import Code, same_code
from .files import builtin_ids, find_board, is_path, load_board

CHECK_THE_LABEL = (
    "The label inside the furnace's door lists its own codes, and has the last word. Count the flashes "
    "before you take the door off, as that cuts the power and can clear the code."
)

_SHORTEST_MODEL = 3
"""A whole model number is matched by its start, if that is at least this long."""


class Match(NamedTuple):
    """What a code means on one board."""

    board: Board
    code: str
    meaning: Code

    def to_dict(self) -> dict[str, Any]:
        """As `heatcall code` prints it, and as Home Assistant's action answers."""
        meaning = self.meaning
        return {
            "board": self.board.id,
            "code": self.code,
            "fault": meaning.fault,
            "description": meaning.description,
            "advice": meaning.advice,
            "name": self.board.name,
            "lockout": meaning.lockout,
            "alternatives": list(meaning.faults[1:]),
            "basis": meaning.basis,
        }


@cache
def all_boards() -> tuple[Board, ...]:
    """The built-in boards by their first brand, with the best known of each brand first."""
    trust = list(CERTAINTIES)
    boards = map(load_board, builtin_ids())
    return tuple(sorted(boards, key=lambda x: (not x.brands, x.brands[:1], trust.index(x.certainty))))


def modelled_ids() -> tuple[str, ...]:
    """The built-in boards that have timings of their own, and the generic one that serves the rest."""
    return tuple(sorted(board.id for board in all_boards() if board.timings_known or not board.codes))


def brands() -> dict[str, tuple[Board, ...]]:
    """Every brand, in order, with the boards that its furnaces may have."""
    names = sorted({brand for board in all_boards() for brand in board.brands}, key=str.lower)
    return {name: tuple(board for board in all_boards() if name in board.brands) for name in names}


def names_one_board(word: str) -> bool:
    """Whether a word is a built-in board's id or a board file's path, and not a brand or a model."""
    return fold(word) in builtin_ids() or is_path(word)


def search(words: str) -> tuple[Board, ...]:
    """The boards of a brand, or those with some words in their brands, models or names. None is an error."""
    by_brand = {_bare(name): boards for name, boards in brands().items()}
    if boards := by_brand.get(_bare(words)):
        return boards
    for terms in ([words], words.split()):
        if _bare(words) and (boards := tuple(board for board in all_boards() if _fits(board, terms))):
            return boards
    known = builtin_ids() if "_" in words else [name.lower() for name in brands()]
    hint = suggestion(words, known)
    raise HeatCallError("board", f"{shown(words)} is not a built-in board, brand or model; {hint}")


def look_up(brand_or_board: str, code: str, read: Reader | None = None) -> list[Match]:
    """What a code means on each board that has it. One count can mean opposite things, so none is chosen."""
    boards = [find_board(brand_or_board, read)] if names_one_board(brand_or_board) else search(brand_or_board)
    return matches(boards, code)


def matches(boards: Iterable[Board], code: str) -> list[Match]:
    """A code's meaning on those of some boards that have it."""
    return [Match(board, name, board.codes[name]) for board in boards if (name := board.code_named(code))]


def answer(brand_or_board: str, code: str, found: Sequence[Match], own: Collection[str] = ()) -> str:
    """What a look-up found, in a few sentences. `own` are the ids of the boards that the owner has."""
    if not found:
        one = [board for board in all_boards() if board.id == fold(brand_or_board)]
        boards = one if names_one_board(brand_or_board) else search(brand_or_board)
        names = {name for board in boards for name in board.codes if len(name) > 1}
        longer = sorted(name for name in names if name.isdecimal() and same_code(name[:-1], code))
        hint = f"Their codes have two parts, so count both groups of flashes: {', '.join(longer)}. "
        advice = hint + CHECK_THE_LABEL if longer else CHECK_THE_LABEL
        return f"No board for {shown(brand_or_board)} has the code {shown(code)}. {advice}"
    if ours := next((match for match in found if match.board.id in own), None):
        return f"On your {ours.board.name}: {ours.meaning.description} {ours.meaning.advice}"
    meanings = dict.fromkeys(match.meaning.fault for match in found)
    if len(meanings) == 1:
        return f"{found[0].meaning.description} {found[0].meaning.advice}"
    options = "; or ".join(fault_name(fault).lower() if fault else "no fault" for fault in meanings)
    return f"It depends on the board: {options}. Do not reset it until you know which. {CHECK_THE_LABEL}"


def summary(board: Board) -> dict[str, Any]:
    """What tells a board from the others of its brand."""
    return {
        "id": board.id,
        "name": board.name,
        "brands": list(board.brands),
        "models": list(board.models),
        "indicator": board.looks,
        "heat_stages": board.heat_stages,
        "certainty": board.certainty,
    }


def _fits(board: Board, terms: Iterable[str]) -> bool:
    names = [_bare(name) for name in (board.id, board.name, *board.brands, *board.models)]
    starts = tuple(bare for model in board.models if len(bare := _bare(model)) >= _SHORTEST_MODEL)
    return all(term.startswith(starts) or any(term in name for name in names) for term in map(_bare, terms))


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())
