"""A problem, an advisory or an alert in an owner's words, for every host and tool.

Each function takes a published document, which may be from another release. A test or a guess never reads
as a fact. What a problem is called and means is in `core/faults.py`.
"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime, timedelta, tzinfo
from typing import Any, Literal

from ..boards.led import PAIRS, UNCOUNTED
from ..core.advisories import ADVISORIES
from ..core.faults import FAULTS, fault_name, or_else
from ..core.words import Scale, in_scale, join, say, texts_in_scale

Document = Mapping[str, Any]
Absence = Literal["bridge_away", "bridge_too_old", "not_running"]
"""Why a host cannot hear a unit."""

_ABSENCE = "out_of_reach"
"""The `fault` of an alert that tells of a unit that its host cannot hear."""
GUESSES = ("expected", "inferred")
MARKS = {"rehearsal": "[Rehearsal] ", "simulated": "[Simulated] "}
"""What goes before a title, where no real furnace is in trouble."""
HOW_KNOWN = {
    "rehearsal": "This is a rehearsal: nothing is wrong.",
    "simulated": "This is a simulated furnace, not a real one.",
    "expected": "Expected from the calls that were made; nothing was sensed.",
    "inferred": "Inferred from other readings, so it could be wrong.",
    "observed": "Observed directly.",
}
LED_STATES = {code: f"The LED is {words}." for code, words in UNCOUNTED.items()} | {
    code: f"The two LEDs: {words}." for code, words in PAIRS.items()
}
ACKNOWLEDGE = "Acknowledge"
TO_RING = {
    "app": "If this did not ring with the phone on silent: on an iPhone, allow Critical Alerts for the Home "
    "Assistant app; on Android, turn up the alarm volume, and allow alarms in Do Not Disturb.",
    "ntfy": "For this to ring at night on Android, turn on Instant delivery in ntfy, and let its Max "
    "priority override Do Not Disturb. On an iPhone, allow ntfy in each Focus, and leave the ringer on.",
    "other": "For this to wake you, let this app's notifications through Do Not Disturb.",
}
"""What a test tells its reader to allow, by where it is sent."""

_LATE = timedelta(minutes=5)
_ESCALATED = "You are being told because nobody else has answered."
_REMINDING = "These reminders stop when somebody acknowledges this."
_ACKNOWLEDGED = "Somebody has acknowledged this, so there are no reminders unless it gets worse."
_NOT_SHOWING = "The fault is not showing at the moment."
_RECOVERING = "The all-clear waits for a good start."
_RECURRING = "This has come back, so the all-clear waits until it has stayed away for an hour or more."
_LAPSED = (
    "The fault has not shown for a long time, but HeatCall has not seen the equipment work since. "
    "Try it before you rely on it. The fault was: {}."
)
_ABSENCES = {
    "bridge_away": (
        "Home Assistant has lost contact with this unit, so a fault would go unnoticed.",
        "That the house is warm, and the power and network of the bridge and its MQTT broker.",
    ),
    "bridge_too_old": (
        "This unit's bridge is too old to send Home Assistant its alerts, so a fault would go unnoticed.",
        "That the house is warm. Then update the bridge, as Repairs says.",
    ),
    "not_running": (
        "This unit is not running, so it calls for no heat, and a fault would go unnoticed.",
        "That the house is warm, and the error shown for it under Settings, Devices & services.",
    ),
}


def advisory_title(advisory: str) -> str:
    """One from a later release has only its key."""
    return ADVISORIES[advisory].title if advisory in ADVISORIES else advisory.replace("_", " ").capitalize()


def headline(problem: Document) -> str:
    """Name a problem in a few words, with any doubt: `Probably ignition lockout, or else igniter fault`."""
    name, others = (
        fault_name(problem["fault"]),
        " or ".join(map(fault_name, problem.get("alternatives", ()))).lower(),
    )
    if others:
        return f"Probably {name.lower()}, or else {others}"
    return f"Probably {name.lower()}" if problem["source"] in GUESSES else name


def what_is_wrong(problem: Document) -> str:
    """Its description, and what else it could be."""
    fault, others = problem["fault"], or_else(problem.get("alternatives", ()))
    usual = FAULTS[fault].description if fault in FAULTS else f"{fault_name(fault)}."
    return _sentences(others and "Probably:", problem.get("description") or usual, others)


def with_code(problem: Document) -> str:
    """What is wrong, and what the board shows."""
    code = problem.get("code")
    return _sentences(what_is_wrong(problem), code and LED_STATES.get(code, f"Code {code}."))


def began(document: Document, zone: tzinfo | None) -> str:
    """A sentence on when it did, if that is known. With no `zone` it is in this computer's."""
    since = _local(document.get("since"), zone)
    subject = "This was first seen" if "advisory" in document else "The trouble began"
    return f"{subject} on {_moment(since)}." if since else ""


def absence(why: Absence, last_known: Document | None) -> dict[str, Any]:
    """The words and the `fault` for a unit that cannot be heard, with any incident that it last had."""
    what, advice = _ABSENCES[why]
    last = f"When it was last heard: {_uncapitalised(headline(last_known))}." if last_known else None
    return {
        "fault": _ABSENCE,
        "source": "unknown",
        "description": _sentences(what, last),
        "advice": advice,
    }


def title(alert: Document) -> str:
    """The alert's `name` is what the owner calls the unit."""
    kind, fault, guess = alert["type"], alert.get("fault"), alert["source"] in GUESSES
    who = f"{MARKS.get(alert['source'], '')}{'Reminder: ' * (kind == 'reminder')}{alert['name']}"
    if kind == "advisory":
        return f"{who}: {advisory_title(alert.get('advisory', ''))}"
    if kind == "cleared" and not alert.get("recovering"):
        return f"{who}: all clear"
    if fault == _ABSENCE:
        return f"{who} is {'back in' if kind == 'cleared' else 'out of'} reach"
    if kind != "raised" and alert.get("recovering") and not alert.get("urgent"):
        return f"{who}: not yet seen to work"
    if fault == "freeze_risk":
        return f"{who} {'seems to be' if guess else 'is'} too cold"
    return (
        f"{who} {'seems to have' if guess else 'has'} {'locked out' if alert.get('lockout') else 'a problem'}"
    )


def message(alert: Document, scale: Scale, zone: tzinfo | None, now: datetime | None = None) -> str:
    """What matters most comes first, since a phone shows only the start. Give `now` when it is sent."""
    alert = {**alert, **texts_in_scale(alert, scale)}
    kind, source, advice = alert["type"], alert["source"], alert.get("advice")
    check = advice and f"What to check: {advice}"
    if kind == "advisory":
        paragraphs = [alert.get("evidence"), check, "This is not urgent."]
    elif kind == "cleared":
        paragraphs = [_ending(alert), _room(alert, scale)]
    else:
        escalated = _ESCALATED if alert.get("escalated") and kind == "raised" else None
        paragraphs = [_sentences(with_code(alert), _also(alert)), _sentences(_room(alert, scale), escalated)]
        paragraphs += [check, _status(alert)]
    how = HOW_KNOWN.get(source) if kind != "cleared" or source in MARKS else None
    when = began(alert, zone) if source != "rehearsal" else None
    return "\n\n".join(filter(None, [*paragraphs, _sentences(when, _delay(alert, zone, now), how)]))


def _ending(alert: Document) -> str:
    if alert["fault"] == _ABSENCE:
        return "Home Assistant is in contact with this unit again."
    several = "All the trouble is over. The last of it was: {}." if alert["level"] > 1 else None
    ending = _LAPSED if alert.get("recovering") else several or "This problem has ended: {}."
    return ending.format(_uncapitalised(headline(alert)))


def _also(alert: Document) -> str:
    """Each other fault that stands, with its doubt."""
    known = {each["fault"]: each for each in alert.get("troubles", ())}
    others = [fault for fault in dict.fromkeys(alert.get("faults", ())) if fault != alert["fault"]]
    names = "; ".join(_uncapitalised(headline(known[x]) if x in known else fault_name(x)) for x in others)
    return names and f"Also: {names}."


def _status(alert: Document) -> str:
    recovering = alert.get("recovering")
    return _sentences(
        _NOT_SHOWING if recovering else None,
        _RECURRING if alert.get("recurring") else _RECOVERING if recovering else None,
        _ACKNOWLEDGED if alert.get("acknowledged") else _REMINDING if alert["type"] == "reminder" else None,
    )


def _room(alert: Document, scale: Scale) -> str | None:
    celsius, falling, seconds = (alert.get(key) for key in ("temperature", "falling", "freezes_in"))
    if celsius is None:
        return None
    key = "room_falling" if falling else "room_warming" if alert.get("warming") else "room_was"
    room = say(key, room=celsius, rate=falling)
    if celsius <= 0 and not alert.get("rehearsal"):
        room = join(room, say("room_freezing"))
    elif seconds:
        hours = round(seconds / 3600)
        room = join(room, say("freezes_in_hours", hours=hours) if hours > 1 else say("freezes_soon"))
    return in_scale(room, scale)


def _delay(alert: Document, zone: tzinfo | None, now: datetime | None) -> str | None:
    then = _local(alert.get("time"), zone)
    late = then and now and now - then >= _LATE
    return f"This message is from {_moment(then)}, and could not be sent sooner." if then and late else None


def _local(time: str | None, zone: tzinfo | None) -> datetime | None:
    try:
        return datetime.fromisoformat(time or "").astimezone(zone)
    except (ValueError, OverflowError):
        return None


def _moment(time: datetime) -> str:
    return f"{time:%A} {time.day} {time:%B at %H:%M %Z}".rstrip()


def _uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def _sentences(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))
