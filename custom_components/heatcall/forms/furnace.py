"""Forms about the furnace: its board, relays, jumpers and equipment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from homeassistant.helpers import selector

from ..engine.core.documents import values
from ..engine.host import CERTAINTIES, HEATERS, Board, Option
from ..hosting.relays import RELAY_DOMAINS
from ..hosting.settings import heat_source_of
from .board import brand_field
from .fields import Field, Form, choice, labelled, number, quantity, temperature, text, toggle

SPEED = number("simulation.speed", default=1)
FREEZE_PROTECTION = Field("thermostat.freeze_protection", selector.BooleanSelector(), suggested=True)

_TO_TRY = "white_rodgers_50a55"
"""Its code for no gas cannot also mean a rollout, so its lockout offers Try again."""
_BTU_PER_HOUR = values.power()("1 BTU/h")
RATED_INPUT = quantity("equipment.rated_input", "BTU/h", lambda kept: values.power()(kept) / _BTU_PER_HOUR)


def basics_form(settings: Mapping[str, Any], boards: Sequence[Board], degrees: str) -> Form:
    """Ask for a name, the control board, and whatever else the role cannot do without."""
    role = settings["role"]
    labels = {board.id: _label(board, settings) for board in boards}
    simulated = role == "simulate"
    form: dict[str, Field | dict[str, Field]] = {
        "name": text("name", required=True, suggested="Simulated furnace" if simulated else "Furnace"),
        **({} if simulated else {"brand": brand_field(boards)}),
        "board": Field(
            "board",
            labelled(labels, mode="dropdown", sort=True),
            required=True,
            suggested=_TO_TRY if simulated else "generic",
        ),
    }
    if simulated:
        form["speed"] = SPEED
    if role == "control":
        form |= _relays("w1", "y1", "g")
        form["more_relays"] = _relays("w2", "y2", "o") | _heat_pump(degrees) | _relays("hum")
    form["other_heat"] = {"heat_source": choice("equipment.heat_source", HEATERS, "gas")}
    return form | {"own_board": {"board_file": text("board_file")}}


def board_form(role: str, board: Board, degrees: str) -> Form:
    """Ask for the board's jumpers, and for the equipment that the relays do not already tell."""
    equipment = {"rated_input": RATED_INPUT}
    if role != "control":
        equipment |= {
            key: choice(f"equipment.{key}", ["0", "1", "2"]) for key in ("heat_stages", "cool_stages")
        }
        equipment |= _heat_pump(degrees)
    if role == "watch":
        del equipment["changeover"], equipment["strips_lockout"]
    if board.id in HEATERS and board.id != "oil":
        del equipment["rated_input"]
    if board.id != "electric":
        equipment.pop("strips_lockout", None)
    return {
        "options": {key: _jumper(key, option) for key, option in board.options.items()},
        "equipment": equipment,
    }


def _label(board: Board, settings: Mapping[str, Any]) -> str:
    """The saved board is named for whatever stands in its place."""
    if board.id == settings.get("board"):
        if (heat := heat_source_of(settings)) != "gas":
            return f"None: {'a boiler' if heat == 'boiler' else f'{heat} heat'}"
        if "board_file" in settings or "codes" in settings:
            return "My own board file" if "board_file" in settings else "My own codes"
    return f"{board.name} ({CERTAINTIES[board.certainty]})"


def _relays(*terminals: str) -> dict[str, Field]:
    switch = selector.EntitySelector({"domain": RELAY_DOMAINS})
    return {terminal: Field(f"relays.{terminal}", switch) for terminal in terminals}


def _heat_pump(degrees: str) -> dict[str, Field]:
    return {
        "heat_pump": choice("equipment.heat_pump", ["o", "b"]),
        "changeover": temperature("equipment.changeover", degrees),
        "strips_lockout": temperature("equipment.strips_lockout", degrees),
    }


def _jumper(key: str, option: Option) -> Field:
    path = f"options.{key}"
    if isinstance(option.default, bool):
        return toggle(path, option.default)
    if option.choices:
        return choice(path, option.choices, option.default)
    return number(path, default=option.default)
