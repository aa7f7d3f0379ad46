"""Compares a unit's incidents with what has been told of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from ..engine.host import STILL_HEATS, contract
from ..hosting.link import UnitLink
from . import messages
from .memory import Memory, Told
from .news import News


def catch_up(link: UnitLink, memory: Memory) -> list[News]:
    """Return what is new, and note it in `memory` as told."""
    real = any(not incident["rehearsal"] for incident in link.state["incidents"])
    news = list(_follow(link, "alert", memory.alert))
    # The end of a rehearsal is no all-clear while something is really wrong.
    return news + [
        each for each in _follow(link, "rehearsal", memory.rehearsal) if not (real and each.kind == "ended")
    ]


def _follow(link: UnitLink, topic: Literal["alert", "rehearsal"], told: Told) -> Iterator[News]:
    hass, entry, rehearsal = link.hass, link.entry, topic == "rehearsal"
    incident = next((each for each in link.state["incidents"] if each["rehearsal"] == rehearsal), None)
    problems = [each for each in link.state["problems"] if (each["source"] == "rehearsal") == rehearsal]
    if told.alert and (incident is None or incident["id"] != told.id):
        if incident is None:
            yield News(
                entry=entry, kind="ended", topic=topic, alert=messages.all_clear(hass, entry, told.alert)
            )
        told.forget()
    elif incident is None and not problems:
        told.forget()
    if incident and told.alert and incident["level"] > told.level:
        if incident["fault"] != told.alert.fault:
            # A lasting lesser problem has held the incident open, and a fault that was mended is back.
            told.seen = [seen for seen in told.seen if seen[0] != incident["fault"]]
            told.locked_out &= told.alert.lockout or not incident["lockout"]
        if incident["recurring"] and incident["lockout"]:
            told.locked_out = False
    for problem in problems:
        if (sighting := (problem["fault"], problem["code"])) not in told.seen:
            alert = messages.about_problem(hass, entry, problem)
            yield News(entry=entry, kind="problem", topic=topic, alert=alert, earlier=tuple(told.seen))
            told.seen.append(sighting)
    if incident:
        yield from _develop(link, topic, told, incident, problems)


def _develop(
    link: UnitLink,
    topic: Literal["alert", "rehearsal"],
    told: Told,
    incident: contract.IncidentDocument,
    problems: list[contract.ProblemDocument],
) -> Iterator[News]:
    hass, entry = link.hass, link.entry
    # The leading problem need not be the lockout, and a lockout that is retrying has no problem at all.
    lockout = incident if incident["lockout"] else next((each for each in problems if each["lockout"]), None)
    if lockout and not told.locked_out:
        told.locked_out = True
        yield News(
            entry=entry, kind="locked_out", topic=topic, alert=messages.about_problem(hass, entry, lockout)
        )
    faults = {incident["fault"], *(fault for fault, _ in told.seen)}
    minor = not told.locked_out and faults.issubset(STILL_HEATS)
    alert = replace(messages.about_incident(hass, entry, incident), minor=minor)
    if told.id is None or incident["level"] > told.level:
        yield News(entry=entry, kind="raised", topic=topic, alert=alert)
    elif alert != told.alert:
        yield News(entry=entry, kind="updated", topic=topic, alert=alert)
    # The level of an incident from a release 0.1 bridge falls with each retry, and that is not news.
    told.level = incident["level"] if incident["fault"] in STILL_HEATS else max(incident["level"], told.level)
    told.id, told.alert = incident["id"], alert
