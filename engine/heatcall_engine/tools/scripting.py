"""The engine for a notebook or a script: plain data in, and plain rows out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..boards import builtin_ids, find_board, load_board
from ..boards.scenario import parse_scenario, run_scenario
from ..core.documents import load_yaml
from ..core.documents.references import Reader
from ..core.errors import HeatCallError
from .scenarios.closed_loop import is_closed_loop, parse_closed_loop
from .scenarios.run import Run

Row = dict[str, Any]
Readings = bytes | str | Iterable[tuple[float, float | None]]


def list_boards() -> list[Row]:
    """The built-in boards: `id`, `name`, `certainty`, and the fault that each of their `codes` means."""
    return [
        {
            "id": board.id,
            "name": board.name,
            "certainty": board.certainty,
            "codes": {code: meaning.fault for code, meaning in board.codes.items()},
        }
        for board in map(load_board, builtin_ids())
    ]


def simulate(scenario: Mapping[str, Any] | bytes | str, read: Reader | None = None) -> Iterator[Row]:
    """Run a scenario, given as data or as its YAML. The rows are those of `heatcall simulate`."""
    document = load_yaml(scenario) if isinstance(scenario, bytes | str) else scenario
    if is_closed_loop(document):
        return Run(parse_closed_loop(document, read)).timeline()
    return ({"t": t, **signals._asdict()} for t, signals in run_scenario(parse_scenario(document, read)))


def replay(
    power: Readings | None = None,
    led: Readings | None = None,
    board: str = "generic",
    read: Reader | None = None,
) -> Row:
    """The document of `heatcall observe`, for a CSV file's contents or pairs of seconds and a value.

    Times are seconds from the first reading.
    """
    from .analysis import RecordingAnalysis, Recordings  # here, so that a bridge does not hold it in memory

    given = {kind: _pairs(kind, each) for kind, each in (("power", power), ("led", led)) if each is not None}
    if not given:
        raise HeatCallError("", "give a recording, as power or led")
    origin = min(pairs[0][0] for pairs in given.values())
    series: Row = {kind: [(at - origin, value) for at, value in pairs] for kind, pairs in given.items()}
    return RecordingAnalysis(find_board(board, read), Recordings(series)).document()


def _pairs(kind: str, readings: Readings) -> list[tuple[float, float | None]]:
    from .recordings import read_recording

    if isinstance(readings, bytes | str):
        return list(read_recording(readings, kind))
    pairs = [(float(at), None if value is None or value != value else float(value)) for at, value in readings]
    if not pairs:
        raise HeatCallError(kind, "holds no readings")
    return sorted(pairs, key=lambda pair: pair[0])
