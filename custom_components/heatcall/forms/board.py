"""Finding the control board: its brand, its model, and a check against the label in the furnace's door."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from homeassistant.config_entries import ConfigFlowResult
from homeassistant.helpers import selector

from ..engine.core.documents import fold
from ..engine.host import BOARD_FAULTS, Board, HeatCallError, brands, code_on_label
from ..hosting.link import Document
from ..hosting.settings import heat_source_of, without
from .fields import Field, Form, labelled
from .steps import SettingsFlow

_UNLISTED = "unlisted"
_GENERIC = "generic"
_NO_FAULT, _NO_FAULT_IN_WORDS = "none", "No fault"
_LATER = ("sensors", "options", "thermostat", "equipment")
_NEVER_ON_A_LABEL = ("unknown_code", "power_lost")


def brand_field(boards: Iterable[Board]) -> Field:
    """The name on the cabinet. It leads to the board."""
    names = sorted({brand for board in boards for brand in board.brands}, key=str.lower)
    options = {**{name: name for name in names}, _UNLISTED: "Another brand, or my own codes"}
    return Field("brand", labelled(options, mode="dropdown"))


def with_brand(settings: Document, boards: Iterable[Board]) -> Document:
    """Fill in the brand that the saved board implies, unless another of that board's brands was saved."""
    names = next((board.brands for board in boards if board.id == settings.get("board")), ())
    if "codes" in settings:
        return settings | {"brand": _UNLISTED}
    if not names or "board_file" in settings or heat_source_of(settings) != "gas":
        return settings
    return {"brand": names[0]} | settings


def asks_for_board(before: Document, settings: Document) -> bool:
    """Whether the brand that was submitted is to lead to a board: it is new, or stands for typed codes."""
    brand = settings.get("brand")
    if not brand or heat_source_of(settings) != "gas":
        return False
    if brand != before.get("brand"):
        return True
    return brand == _UNLISTED and settings["board"] == before["board"] and "board_file" not in settings


class BoardFlow(SettingsFlow):
    """The steps between a brand and a board."""

    _brand: str

    async def async_choose_board(self, brand: str) -> ConfigFlowResult:
        """Start from the brand that was chosen."""
        self._brand = brand
        self.settings = without(self.settings, "board_file")
        return await (self.async_step_codes() if brand == _UNLISTED else self.async_step_model())

    async def async_board_chosen(self) -> ConfigFlowResult:
        """Go on to the rest of the unit."""
        raise NotImplementedError

    async def async_step_model(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Offer all of a brand's boards, and choose none for the owner."""
        boards = (await self.hass.async_add_executor_job(brands))[self._brand]
        if user_input is not None and user_input["model"] == _UNLISTED:
            return await self.async_step_codes()
        options = {**{board.id: _described(board) for board in boards}, _UNLISTED: "None of these"}
        listed = labelled(options, mode="list")
        # The frontend would tick the first of a required list, so this one starts with "None of these".
        form = {
            "model": Field("board", listed, True, to_form=lambda was: was if was in options else _UNLISTED)
        }
        if user_input is not None:
            self._forget_codes_unless(user_input["model"])
        shown = await self.async_ask("model", form, user_input, _LATER, brand=self._brand)
        return shown or await self.async_step_label()

    async def async_step_label(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Show the board's codes, to compare with the furnace's own."""
        board = self.parsed.board
        codes = "\n".join(_rows_to_compare(board))
        return self.async_show_menu(
            step_id="label",
            menu_options=["agreed", "model", "codes"],
            description_placeholders={"board": board.name, "codes": codes},
        )

    async def async_step_agreed(self, user_input: Document | None = None) -> ConfigFlowResult:
        """The label lists the same codes."""
        return await self.async_board_chosen()

    async def async_step_codes(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Take the codes of a board that is not built in."""
        self._forget_codes_unless(_GENERIC)
        self.settings = self.settings | {"board": _GENERIC}
        shown = await self.async_ask("codes", _codes_form(), user_input, _LATER)
        return shown or await self.async_board_chosen()

    def _forget_codes_unless(self, board: str) -> None:
        """Codes that were typed in for one board must not outlive it."""
        if board != self.settings.get("board"):
            self.settings = without(self.settings, "codes")


def _described(board: Board) -> str:
    models = f" Models: {', '.join(board.models)}." if board.models else ""
    return f"{board.name}.{models} Codes: {board.looks}."


def _rows_to_compare(board: Board) -> Iterator[str]:
    """Each code with its fault's name, which is closer to a label's wording than its description is."""
    for name, code in board.codes.items():
        named = _in_words(", or ".join(code.faults))
        yield f"| {name} | {named if named and 'other_fault' not in code.faults else code.description} |"


def _in_words(faults: str) -> str:
    return _NO_FAULT_IN_WORDS if faults == _NO_FAULT else faults.replace("_", " ").capitalize()


def _codes_form() -> Form:
    # The frontend shows a row's values as they are, so the words themselves are the values.
    meanings = [_in_words(name) for name in (*BOARD_FAULTS, _NO_FAULT) if name not in _NEVER_ON_A_LABEL]
    options = [{"value": meaning, "label": meaning} for meaning in meanings]
    fault: Any = {"select": {"options": options, "mode": "dropdown", "custom_value": True}}
    rows = selector.ObjectSelector(
        {
            "multiple": True,
            "label_field": "code",
            "description_field": "fault",
            "translation_key": "codes",
            "fields": {
                "code": {"required": True, "selector": {"text": {}}},
                "fault": {"required": True, "selector": fault},
                "description": {"selector": {"text": {}}},
            },
        }
    )
    return {"codes": Field("codes", rows, to_form=_rows_of, to_setting=_table_of)}


def _table_of(rows: Iterable[Mapping[str, str]]) -> Document:
    """A code that is entered again, with another fault, can mean either."""
    table: Document = {}
    for row in rows:
        code = code_on_label(row["code"])
        fault = _NO_FAULT if row["fault"] == _NO_FAULT_IN_WORDS else fold(row["fault"])
        if fault not in (*BOARD_FAULTS, _NO_FAULT):
            raise HeatCallError("codes", f"choose the meaning of “{row['code']}” from the list")
        entry = table.setdefault(code, {"fault": fault})
        if entry["fault"] == _NO_FAULT:
            entry["fault"] = fault
        elif fault not in (entry["fault"], _NO_FAULT):
            entry.setdefault("alternatives", []).append(fault)
        if words := row.get("description", "").strip():
            entry["description"] = f"{entry.get('description', '')} {words}".strip()
    return table


def _rows_of(table: Mapping[str, Any]) -> list[Document]:
    return [
        row
        for code, entry in table.items()
        for row in (
            {"code": code, "fault": _in_words(entry["fault"])}
            | {key: entry[key] for key in entry.keys() & {"description"}},
            *({"code": code, "fault": _in_words(fault)} for fault in entry.get("alternatives", ())),
        )
    ]
