"""The faults and codes that each incident has shown, so that a trigger fires only on the first of each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine.host import Topic, contract
from ..hosting.link import UnitLink
from .news import News, Sighting, worded

_Incident = Mapping[str, Any] | None


def new_sightings(
    link: UnitLink, topic: Topic, seen: list[Sighting], before: _Incident, now: _Incident
) -> Iterator[News]:
    """Add to `seen`, given the incident `before` and `now`. A fault that has come back counts anew."""
    if before and not (now and now["id"] == before["id"]):
        before, seen[:] = None, []
    news = contract.news_in(now, before["level"] if before else 0) if now else []
    hass, entry, rehearsal = link.hass, link.entry, topic == "rehearsal"
    problems = [each for each in link.state["problems"] if (each["source"] == "rehearsal") == rehearsal]
    stands = problems or any(each["rehearsal"] == rehearsal for each in link.state["incidents"])
    back = {each["fault"] for each in news if each["recurring"]}
    seen[:] = [sighting for sighting in seen if stands and sighting[0] not in back]
    for problem in problems:
        if (sighting := (problem["fault"], problem["code"])) not in seen:
            alert = worded(hass, entry, {**problem, "type": "raised"})
            yield News(entry=entry, kind="problem", topic=topic, alert=alert, earlier=tuple(seen))
            seen.append(sighting)
    if lockout := next((each for each in news if each["lockout"]), None):
        alert = worded(hass, entry, {**lockout, "type": "raised"})
        yield News(entry=entry, kind="locked_out", topic=topic, alert=alert)
