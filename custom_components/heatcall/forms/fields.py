"""A form is a table of fields, each of which stands for one place in a unit's settings.

Ranges and combinations are left to the engine, whose errors are shown on the form.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

import probatio
from homeassistant.data_entry_flow import section
from homeassistant.helpers import selector

from ..engine.core.documents import values
from ..hosting.link import Document
from ..scale import to_scale


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Field:
    """`default` is the engine's, which is shown but not stored. `suggested` is ours, and is stored."""

    path: str
    selector: selector.Selector[Any]
    required: bool = False
    default: object = None
    suggested: object = None
    to_form: Callable[[Any], Any] = _same
    to_setting: Callable[[Any], Any] = _same

    def show(self, settings: Mapping[str, Any]) -> Any:
        """Return what the form starts with."""
        found: Any = settings
        for key in self.path.split("."):
            found = found.get(key) if isinstance(found, Mapping) else None
        value = next((one for one in (found, self.suggested, self.default) if one is not None), None)
        return None if value is None else self.to_form(value)

    def store(self, settings: Document, entered: Any) -> None:
        """Put what was entered in its place, or clear that place."""
        *parents, key = self.path.split(".")
        for parent in parents:
            settings = settings.setdefault(parent, {})
        if entered in (None, "", []) or (self.default is not None and entered == self.to_form(self.default)):
            settings.pop(key, None)
        else:
            settings[key] = self.to_setting(entered)


Form = Mapping[str, "Field | Mapping[str, Field]"]
"""Fields by name. A nested table is a section, folded away."""


class Place(NamedTuple):
    """Where a field is on its form."""

    section: str | None
    name: str
    field: Field


def places_of(form: Form) -> dict[str, Place]:
    """Return each of a form's fields, by the path of its setting."""
    places = {}
    for name, row in form.items():
        for inner, field in ({name: row} if isinstance(row, Field) else row).items():
            places[field.path] = Place(None if field is row else name, inner, field)
    return places


def schema_of(
    form: Form,
    settings: Mapping[str, Any],
    entered: Mapping[str, Any] | None = None,
    wrong: Place | None = None,
) -> probatio.Schema:
    """Return the form, filled in from the settings, or just as it was `entered`.

    The frontend shows an error above a section, and never inside it. So the section of a field that is
    `wrong` is opened, with that field first.
    """
    schema: dict[Any, Any] = {}
    for name, row in form.items():
        if isinstance(row, Field):
            marker = probatio.Required if row.required else probatio.Optional
            value = row.show(settings) if entered is None else entered.get(name)
            schema[marker(name, description={"suggested_value": value})] = row.selector
        elif row:
            first = {wrong.name: wrong.field} if wrong and wrong.section == name else {}
            inner = schema_of({**first, **row}, settings, (entered or {}).get(name))
            schema[probatio.Optional(name)] = section(inner, {"collapsed": not first})
    return probatio.Schema(schema)


def entered_into(settings: Mapping[str, Any], form: Form, entered: Mapping[str, Any]) -> Document:
    """Return the settings with a submitted form applied. A section that was not sent changes nothing."""
    changed = deepcopy(dict(settings))
    for name, row in form.items():
        if isinstance(row, Field):
            row.store(changed, entered.get(name))
        elif name in entered:
            changed = entered_into(changed, row, entered[name])
    return _pruned(changed)


def name_of(form: Form, path: str) -> str:
    """Return the field or the section at which to show an error in a setting."""
    place = places_of(form).get(path)
    return place.section or place.name if place else "base"


def _pruned(settings: Document) -> Document:
    pruned = {key: _pruned(value) if isinstance(value, dict) else value for key, value in settings.items()}
    # Empty presets mean none at all, where absent ones mean the usual ones.
    return {key: value for key, value in pruned.items() if value not in ({}, []) or key == "presets"}


def text(path: str, **more: Any) -> Field:
    """A line of text."""
    return Field(path, selector.TextSelector(), to_setting=str.strip, **more)


def toggle(path: str, default: bool = False) -> Field:
    """On or off."""
    return Field(path, selector.BooleanSelector(), default=default)


def choice(path: str, options: Iterable[object], default: object = None, **config: Any) -> Field:
    """One of some words, which are translated under the last part of the path."""
    config |= {
        "options": list(map(_word, options)),
        "translation_key": path.rpartition(".")[2],
        "mode": "dropdown",
    }
    return Field(path, selector.selector({"select": config}), default=default, to_form=_word)


def labelled(labels: Mapping[str, str], **config: Any) -> selector.Selector[Any]:
    """Offer values whose labels have no translation, such as the names of boards or phones."""
    options = [{"value": value, "label": label} for value, label in labels.items()]
    return selector.selector({"select": {"options": options, **config}})


def _word(value: object) -> object:
    return f"{value:g}" if type(value) in (int, float) else value


def number(path: str, unit: str | None = None, **more: Any) -> Field:
    """A number, typed in."""
    config = {"mode": "box", "step": "any"} | ({"unit_of_measurement": unit} if unit else {})
    return Field(path, selector.selector({"number": config}), **more)


def quantity(path: str, unit: str, in_unit: Callable[[Any], float], **more: Any) -> Field:
    """A number that is stored with its unit, so that it keeps its meaning if the home's units change."""
    return number(
        path,
        unit,
        to_form=lambda kept: round(in_unit(kept), 2),
        to_setting=lambda n: f"{n:.10g} {unit}",
        **more,
    )


def temperature(path: str, unit: str, **more: Any) -> Field:
    """A temperature in the home's unit."""
    return quantity(
        path, unit, lambda kept: round(to_scale(values.temperature()(kept), "°C", unit), 1), **more
    )


def difference(path: str, unit: str, **more: Any) -> Field:
    """A temperature difference in the home's unit."""
    return quantity(
        path, unit, lambda kept: to_scale(values.temperature_difference()(kept), "K", unit), **more
    )


def minutes(path: str, **more: Any) -> Field:
    """A duration."""
    return quantity(path, "min", lambda kept: values.duration()(kept) / 60, **more)
