"""`heatcall boards`: list the control boards, or show one."""

from __future__ import annotations

import argparse
import json
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from heatcall_bridge.config.files import beside
from heatcall_engine.tools.api import (
    BASES,
    CERTAINTIES,
    CHECK_THE_LABEL,
    Board,
    Match,
    Table,
    all_boards,
    find_board,
    names_one_board,
    search,
    sheet,
    summary,
)

from .output import aligned

_NARROWEST_PROSE = 36


def configure(parser: argparse.ArgumentParser) -> None:
    """Add this command's arguments."""
    parser.add_argument(
        "board", nargs="*", metavar="WORD", help="a brand or model to list; or a board's id or file to show"
    )
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> int:
    """Print a list, or one board's timings, bases and codes."""
    word = " ".join(args.board)
    if names_one_board(word):
        board = find_board(word, beside(Path("here")))
        if args.format == "json":
            codes = [Match(board, *each).to_dict() for each in board.codes.items()]
            print(json.dumps(summary(board) | {"source": board.source, "codes": codes}, indent=2))
        else:
            print(*_describe(board, terminal_width()), sep="\n")
        return 0
    boards = search(word) if word else all_boards()
    if args.format == "json":
        print(json.dumps(list(map(summary, boards)), indent=2))
    else:
        print(*(_choices(boards, terminal_width()) if word else _list(boards)), sep="\n")
    return 0


def terminal_width() -> int:
    """The columns to wrap prose at."""
    return max(min(shutil.get_terminal_size((120, 24)).columns, 140), _NARROWEST_PROSE)


def _list(boards: Iterable[Board]) -> Iterator[str]:
    rows = [(board.id, board.name, CERTAINTIES[board.certainty]) for board in boards]
    yield from aligned([("Id", "Board", "Certainty"), *rows])
    yield "\nNarrow it with: heatcall boards BRAND. Show one with: heatcall boards ID."
    yield "If yours is not listed, use generic."


def _choices(boards: Iterable[Board], width: int) -> Iterator[str]:
    for board in boards:
        yield f"{board.id}  {board.name} ({CERTAINTIES[board.certainty]})"
        for line in (_furnaces(board), f"Codes: {board.looks}."):
            yield from textwrap.wrap(line, width, initial_indent="  ", subsequent_indent="  ")
    yield ""
    yield from textwrap.wrap(f"Show one with: heatcall boards ID. {CHECK_THE_LABEL}", width)


def _furnaces(board: Board) -> str:
    lists = {"Brands": board.brands, "Models": board.models}
    return " ".join(f"{title}: {', '.join(names)}." for title, names in lists.items() if names)


def _describe(board: Board, width: int) -> Iterator[str]:
    yield f"{board.name} ({board.id})"
    for paragraph in (_furnaces(board), board.note, board.source and f"Source: {board.source}"):
        yield from textwrap.wrap(paragraph, width)
    for remark in board.remarks:
        yield from textwrap.wrap(remark, width, initial_indent="- ", subsequent_indent="  ")
    for table in sheet(board):
        yield f"\n{table.title}"
        yield from (f"  {line}" for line in _wrapped(table, width - 2))
    yield ""
    yield from aligned([("Basis", "Meaning"), *BASES.items()])


def _wrapped(table: Table, width: int) -> Iterator[str]:
    """Three columns, then any others as prose that wraps."""
    rows = [table.headings[:4], *table.rows]
    room = max(
        width - sum(max(len(row[column]) for row in rows) + 2 for column in range(3)), _NARROWEST_PROSE
    )
    lines = []
    for row in rows:
        first, *others = textwrap.wrap(" ".join(row[3:]), room) or [""]
        lines += [(*row[:3], first), *(("", "", "", line) for line in others)]
    return aligned(lines)
