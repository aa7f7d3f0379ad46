"""Lists a unit's lasting problems, its advisories and the notes on its evidence under Repairs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from homeassistant.core import CALLBACK_TYPE, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..engine.host import contract, messages
from ..hosting import issues
from ..hosting.link import UnitLink
from ..naming import unit_name


@callback
def async_list_under_repairs(link: UnitLink) -> CALLBACK_TYPE:
    """Keep an issue for each. While the unit is unavailable, they stand as they were."""
    hass, entry = link.hass, link.entry
    shown: object = None

    @callback
    def update() -> None:
        nonlocal shown
        state = link.state
        problems, advisories, notes = state["problems"], state["advisories"], state["furnace"]["notes"]
        if not link.available or (problems, advisories, notes) == shown:
            return
        shown = problems, advisories, notes
        for note in issues.NOTES:
            issues.report(hass, entry, note, note in notes)
        with ir.async_refresh_issues(hass, DOMAIN, issue_id_pattern=f"problem_{entry.entry_id}_"):
            for problem in filter(_lasts, problems):
                _list_problem(link, problem)
        with ir.async_refresh_issues(hass, DOMAIN, issue_id_pattern=f"advisory_{entry.entry_id}_"):
            for advisory in advisories:
                _list_advisory(link, advisory)

    update()
    return link.async_add_listener(update)


def _lasts(problem: contract.ProblemDocument) -> bool:
    return not (problem["source"] == "rehearsal" or problem["fault"] == "ignition_failure")


def _list_problem(link: UnitLink, problem: contract.ProblemDocument) -> None:
    source, code = problem["source"], problem["code"]
    _list(
        link,
        "problem",
        problem,
        severity=ir.IssueSeverity.WARNING if source == "simulated" else ir.IssueSeverity.ERROR,
        translation_key="problem" if code is None or code in messages.LED_STATES else "problem_with_code",
        fault=messages.headline(problem),
        code=code or "",
        source=source,
        description=messages.with_code(problem),
    )


def _list_advisory(link: UnitLink, advisory: contract.AdvisoryDocument) -> None:
    _list(
        link,
        "advisory",
        advisory,
        severity=ir.IssueSeverity.WARNING,
        translation_key="advisory",
        title=messages.advisory_title(advisory["advisory"]),
        evidence=advisory["evidence"] or "",
    )


def _list(
    link: UnitLink,
    kind: str,
    document: Mapping[str, Any],
    severity: ir.IssueSeverity,
    translation_key: str,
    **placeholders: str,
) -> None:
    ir.async_create_issue(
        link.hass,
        DOMAIN,
        f"{kind}_{link.entry.entry_id}_{document['id']}",
        config_entry_id=link.entry.entry_id,
        is_fixable=False,
        is_persistent=True,  # a bridge may be away when Home Assistant restarts
        severity=severity,
        translation_key=translation_key,
        translation_placeholders={
            "name": messages.MARKS.get(document["source"], "") + unit_name(link.hass, link.entry),
            "how_known": messages.HOW_KNOWN.get(document["source"], ""),
            "began": messages.began(document, dt_util.get_default_time_zone()),
            "advice": document["advice"] or "",
            **placeholders,
        },
    )
