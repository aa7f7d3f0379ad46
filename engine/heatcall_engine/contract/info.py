"""The info document: what a client needs to know of a unit, none of which changes while it runs."""

from typing import Annotated, NotRequired, TypedDict

from ..core.documents import Invalid
from ..core.documents.typed import Checked, Default, Longest, Needed, Range
from ..core.targets import MAX_TARGET, MIN_TARGET
from .fields import Amount, Count, Flag, Name, Prose, Word

FORWARDER = "$forwarder"
"""In place of an input's name: the topic on which a client says that it still forwards some readings."""


def _level_and_seconds(step: list[float]) -> list[float]:
    if len(step) != 2 or step[0] not in (0, 1, 2, 3):
        raise Invalid("expected a level and its seconds")
    return [int(step[0]), step[1]]


Pattern = list[Annotated[list[Annotated[float, Range(0, 1e6)]], Checked(_level_and_seconds)]]
"""How an LED blinks: each level that it takes, with the seconds for which it holds it."""
_Target = Annotated[float, Range(-50, 100)]


class BoardInfo(TypedDict):
    """The control board, and the `steps` of its normal start."""

    id: str | None
    name: Prose | None
    certainty: str | None
    note: Prose | None
    steps: list[str]
    max_trials: Count | None


class CodeInfo(TypedDict):
    """What one of the board's codes means."""

    fault: str | None
    lockout: bool | None
    forbids_reset: Flag
    description: Prose | None
    advice: Prose | None
    pattern: Pattern | None


class LedInfo(TypedDict):
    """The LED while nothing is wrong."""

    style: str | None
    normal: Pattern | None
    heating: Pattern | None


class FuelInfo(TypedDict):
    """What the heater burns. The `tank` holds so many of `unit`, and one of those costs `price`."""

    kind: Word
    unit: Word
    tank: Amount | None
    price: Amount | None
    currency: str | None


class InfoDocument(TypedDict):
    """What a unit has, and what a command may ask of it."""

    version: Count | None
    name: Prose | None
    role: Word
    speed: Annotated[float, Range(0, 1e6), Default(1)]
    board: Annotated[BoardInfo, Needed()]
    heat_source: Annotated[str, Default("gas")]
    signals: list[str]
    terminals: list[str]
    modes: list[str]
    fan_modes: list[str]
    presets: list[str]
    emergency_heat: Flag
    scheduled: Flag
    min_target: Annotated[_Target, Default(MIN_TARGET)]
    max_target: Annotated[_Target, Default(MAX_TARGET)]
    cold_alert: _Target | None
    faults: list[str]
    inputs: dict[Name, str]
    gas_metered: Flag
    rated_input: Amount | None
    fuel: FuelInfo | None
    has_tank: Flag
    codes: dict[str, CodeInfo]
    led: Annotated[LedInfo, Default({})]


class BridgedInfo(InfoDocument):
    """What a bridge adds. `own_sources` are the inputs that its file connects; `flat` is for flat topics."""

    unit: NotRequired[str]
    bridge: Annotated[Name, Needed()]
    warnings: list[Annotated[str, Longest(5000)]]
    own_sources: list[str]
    flat: NotRequired[bool]
    heeds_forwarder: NotRequired[bool]
