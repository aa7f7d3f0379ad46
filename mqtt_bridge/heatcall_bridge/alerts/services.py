"""An alert as a request to ntfy or to a webhook."""

from __future__ import annotations

import hashlib
import json
from base64 import b64encode
from datetime import UTC, datetime

from heatcall_engine.host import is_grave

from ..config.addresses import Destination
from .web import Request
from .wording import Alert, message, title

# ntfy refuses a longer title, and turns a message of 4,096 bytes or more into an attachment.
_TITLE_BYTES = 1024
_MESSAGE_BYTES = 4095


def request_for(destination: Destination, alert: Alert) -> Request:
    heading, text = title(alert), message(alert, datetime.now(UTC))
    if destination.service == "webhook":
        body = json.dumps({**alert, "title": heading, "message": text}).encode()
        return Request(destination.address, {"Content-Type": "application/json"}, body)
    priority, tag = _urgency(alert)
    headers = {
        "Content-Type": "text/plain; charset=utf-8",
        "Title": _header(_within(" ".join(heading.split()), _TITLE_BYTES)),
        "Priority": str(priority),
        "Tags": tag,
        "Sequence-ID": _sequence(alert),
    }
    return Request(destination.address, headers, _within(text, _MESSAGE_BYTES).encode())


def _urgency(alert: Alert) -> tuple[int, str]:
    """ntfy's priority, of which 2 makes no sound and 5 the most, and the name of an emoji."""
    if alert["type"] == "advisory":
        return 2, "wrench"
    if alert["type"] == "cleared":
        return 3, "white_check_mark"
    if alert.get("lockout") or any(is_grave(fault, False) for fault in alert.get("faults", ())):
        return 5, "rotating_light"
    return 4, "warning"


def _sequence(alert: Alert) -> str:
    """A repeat, or the all-clear, replaces its notification on the phone. Worse news gets a new one."""
    return hashlib.sha256(f"{alert['unit']} {alert['id']} {alert.get('level')}".encode()).hexdigest()[:24]


def _header(text: str) -> str:
    """Anything but plain ASCII goes as an RFC 2047 word, and so does what would be taken for one."""
    if text.isascii() and text.isprintable() and "=?" not in text:
        return text
    return f"=?UTF-8?B?{b64encode(text.encode()).decode()}?="


def _within(text: str, limit: int) -> str:
    return text.encode(errors="replace")[:limit].decode(errors="ignore")
