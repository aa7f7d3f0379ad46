"""Reading the documents of a unit that runs elsewhere. Each is checked whole before any part is used."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from ..core.documents import validate
from ..core.documents.typed import reader
from ..core.errors import HeatCallError
from ..core.faults import FAULTS, can_harm
from ..core.signals import Signals
from ..core.terminals import TERMINALS
from ..core.words import Scale, texts_in_scale
from .fields import VERSION
from .info import BridgedInfo
from .problems import HistoryEntry, ProblemDocument
from .records import AdvisoryDocument, CycleDocument, DayDocument
from .result import ResultDocument
from .state import StateDocument

T = TypeVar("T")
P = TypeVar("P", bound=ProblemDocument)

_reader: Callable[[Any], Any] = cache(reader)


class NewerFormatError(HeatCallError):
    """The bridge speaks a later version of the documents."""


def read_info(document: object) -> BridgedInfo:
    """Check an info document, filling in what an earlier release did not know."""
    return _read(BridgedInfo, document)


def read_state(document: Any) -> StateDocument:
    """Check a state document."""
    state = _read(StateDocument, document)
    # A null code or fault means that there is none, which one that was left out does not.
    left_out = (signal for signal in Signals._fields if signal not in document["furnace"])
    state["furnace"]["sources"] |= dict.fromkeys(left_out, "unknown")
    state["calls"] = dict.fromkeys(TERMINALS) | state["calls"]
    _explain(state["problems"])
    for incident in _explain(state["incidents"]):
        for each in (incident, *incident["troubles"]):
            if each["urgent"] is None:  # A lockout must ring, even if its bridge does not say so.
                each["urgent"] = can_harm(each["fault"], each["lockout"]) and not each["recovering"]
    return state


def read_problems(document: object) -> list[ProblemDocument]:
    """Check a list of problems, as a state holds them."""
    return _explain(_read(list[ProblemDocument], document))


def read_history(document: object) -> list[HistoryEntry]:
    """Check a unit's recent problems."""
    return _read(list[HistoryEntry], document)


def read_advisories(document: object) -> list[AdvisoryDocument]:
    """Check a list of advisories, as a state holds them."""
    return _read(list[AdvisoryDocument], document)


def read_cycle(document: object) -> CycleDocument:
    """Check a cycle record."""
    return _read(CycleDocument, document)


def read_days(document: object) -> list[DayDocument]:
    """Check a unit's last days."""
    return _read(list[DayDocument], document)


def read_result(document: object) -> ResultDocument:
    """Check the answer to a command."""
    return _read(ResultDocument, document)


def state_in_scale(state: StateDocument, scale: Scale) -> StateDocument:
    """The same state, with its sentences in a home's scale."""

    def scaled(documents: list[Any]) -> list[Any]:
        return [each | texts_in_scale(each, scale) for each in documents]

    return {
        **state,
        "problems": scaled(state["problems"]),
        "advisories": scaled(state["advisories"]),
        "incidents": [x | {"troubles": scaled(x["troubles"])} for x in scaled(state["incidents"])],
    }


def _read(kind: type[T], document: object) -> T:
    version = document.get("version") if isinstance(document, dict) else None
    if type(version) is int and version > VERSION:
        raise NewerFormatError("version", "the bridge is newer than this integration; update the integration")
    return cast(T, validate(_reader(kind), document))


def _explain(problems: list[P]) -> list[P]:
    """Give the usual words to each problem that came with none."""
    for problem in problems:
        if problem["description"] is None and (usual := FAULTS.get(problem["fault"])):
            problem["description"], problem["advice"] = usual.description, problem["advice"] or usual.advice
    return problems
