"""One view of the furnace: observed outranks inferred, which outranks expected."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from ..signals import AT_REST, FurnaceView, Signals, Source

Claims = Mapping[str, Any]
"""Signals by name, with the values that some evidence gives them."""

_VERDICTS = ("lockout", "code", "fault")
_RANKS: tuple[Source, ...] = ("observed", "inferred", "expected")


def reconcile(expected: Signals, known: Collection[str], observed: Claims) -> FurnaceView:
    """Lay the evidence over the model, which speaks only for the calls that are `known`."""
    signals: dict[str, tuple[Any, Source]] = {
        name: (value, "expected")
        for name, value in expected._asdict().items()
        if name not in _VERDICTS and ("y1" if name == "compressor" else "w1") in known
    }
    signals |= {name: (value, "observed") for name, value in observed.items()}
    if observed.get("gas") == 0:
        signals["flame"] = (False, "inferred")
    present = {source for _, source in signals.values()}
    main = (
        signals["phase"][1] if "phase" in signals else next((r for r in _RANKS if r in present), "expected")
    )
    sources: dict[str, Source] = {n: signals[n][1] if n in signals else "unknown" for n in Signals._fields}
    return FurnaceView(
        AT_REST._replace(**{name: value for name, (value, _) in signals.items()}),
        main,
        {name: source for name, source in sources.items() if source != main},
    )
