"""The `alerts` and `heartbeat` sections of the bridge's file.

An address is a secret: whoever knows an ntfy topic can read it and write to it. So no message here quotes
what the file says, and an address is only ever named by its place in the file.
"""

from __future__ import annotations

import hashlib
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from string import punctuation
from typing import Any
from urllib.parse import SplitResult, quote, unquote, urlsplit

from heatcall_engine.core.documents import Invalid, Validator, fold, list_of, validate, values
from heatcall_engine.host import REPEAT, HeatCallError, Recipient

from .broker import Tls
from .files import within
from .secrets import read_secret, secret_record

SERVICES = ("ntfy", "webhook", "apprise")
MAX_DESTINATIONS = 16
_LONGEST = 4096
FASTEST_REPEAT = 60.0
_WEEK = 7 * 86_400
_FASTEST_HEARTBEAT = 15.0
"""Seconds. healthchecks.io takes five a minute."""
_CHAT_SERVICES = re.compile(
    r"(?:(?:\w+\.)?discord(?:app)?\.com/api/|hooks\.slack\.com/services/|api\.telegram\.org/"
    r"|api\.pushover\.net/|chat\.googleapis\.com/|[\w-]+\.webhook\.office\.com/)"
)
"""They take only messages in a format of their own."""


@dataclass(frozen=True)
class Address:
    """`url` is plain ASCII, and holds no login: that is in `authorization`. Apprise's is as it was typed."""

    url: str = field(repr=False)
    authorization: str | None = field(default=None, repr=False)
    tls: Tls = field(default_factory=Tls)


@dataclass(frozen=True)
class Destination:
    """Where alerts go. `place` names it in the log."""

    service: str
    address: Address
    place: str = "alerts"
    recipient: Recipient = field(default_factory=Recipient)

    @property
    def key(self) -> str:
        """Names it in the saved state, whatever its place or its token."""
        return hashlib.sha256(f"{self.service} {self.address.url}".encode()).hexdigest()[:12]

    def button_url(self, ending: str = "", query: str = "") -> str:
        """The second ntfy topic. Only a `query` of the bridge's own gets this one's, which may be a login."""
        url = urlsplit(self.address.url)
        server, _, topic = url.path.rpartition("/")
        if query:
            query = "&".join(filter(None, (url.query, query)))
        return url._replace(path=f"{server}/ack-{topic[-60:]}{ending}", query=query).geturl()


@dataclass(frozen=True)
class Heartbeat:
    address: Address
    every: float = 300.0


def parse_alerts(document: object, path: Path) -> tuple[Destination, ...]:
    """Read a list of destinations, or one alone. Files are relative to the bridge's, at `path`."""
    listed = document if document is None or isinstance(document, list) else [document]
    fields = {
        "ntfy": http_address,
        "webhook": http_address,
        "apprise": _apprise,
        "repeat": _repeat,
        "after": values.duration(0, _WEEK),
    }
    one = _section(partial(_destination, path.parent), fields)
    found = validate(list_of(one, MAX_DESTINATIONS), listed, "alerts")
    keys = [destination.key for destination in found]
    for index, key in enumerate(keys):
        if keys.index(key) != index:
            raise HeatCallError(f"alerts[{index}]", f"is the same address as alerts[{keys.index(key)}]")
    return tuple(replace(each, place=f"alerts[{index}].{each.service}") for index, each in enumerate(found))


def parse_heartbeat(document: object, path: Path) -> Heartbeat | None:
    """Read the section, or an address alone."""
    if document is None:
        return None
    section: Validator[Heartbeat] = _section(
        partial(_heartbeat, path.parent), {"url": http_address, "every": values.duration(1, 86_400)}
    )
    return validate(section, {"url": document} if isinstance(document, str) else document, "heartbeat")


def _section(build: Any, own: dict[str, Validator[Any]]) -> Validator[Any]:
    fields = own | dict.fromkeys(("token", "token_file", "ca_file"), values.text(_LONGEST))
    check: Validator[Any] = secret_record(build, fields)

    def guarded(value: object) -> Any:
        if not isinstance(value, Mapping):
            raise Invalid(f"expected keys and values, such as {next(iter(own))}: https://example.org/...")
        return check(value)

    return guarded


def _destination(folder: Path, **fields: Any) -> Destination:
    given = [service for service in SERVICES if service in fields]
    if len(given) != 1:
        raise HeatCallError(
            "", "give one of ntfy, webhook and apprise; each has an entry of its own in the list"
        )
    service, url = given[0], fields.pop(given[0])
    program = service == "webhook"
    recipient = Recipient(
        fields.pop("repeat", None if program else REPEAT), fields.pop("after", 0.0), program
    )
    if service == "apprise":
        if fields:
            raise HeatCallError(next(iter(fields)), "does not go with apprise, whose address holds its login")
        return Destination(service, Address(url), recipient=recipient)
    if _CHAT_SERVICES.match(f"{url.hostname}{url.path}/"):
        raise HeatCallError(service, "this is a chat service, which would refuse it; use apprise instead")
    if service == "ntfy":
        url = url._replace(path=url.path.rstrip("/"))
        if not re.search(r"/[\w-]{1,64}$", url.path, re.ASCII):
            raise HeatCallError("ntfy", "must end with a topic of up to 64 letters, digits, '_' and '-'")
    return Destination(service, _address(folder, url, **fields), recipient=recipient)


def _heartbeat(
    folder: Path, url: SplitResult | None = None, every: float = Heartbeat.every, **fields: str
) -> Heartbeat:
    if url is None:
        raise HeatCallError("url", "is required")
    if every < _FASTEST_HEARTBEAT and not is_loopback(url.hostname or ""):
        cause = f"must be at least {_FASTEST_HEARTBEAT:g} s, as the common services block a faster one"
        raise HeatCallError("every", cause)
    return Heartbeat(_address(folder, url, **fields), every)


def _repeat(value: object) -> float | None:
    if isinstance(value, bool) or fold(value) in ("false", "off", "no", "never"):
        return REPEAT if value is True else None
    return values.duration(FASTEST_REPEAT, _WEEK)(value)


def _apprise(value: object) -> str:
    text = values.text(_LONGEST)(value).strip()
    if not re.match(r"(?i)[a-z][a-z0-9]{1,31}://", text):
        raise Invalid("expected an Apprise address, such as tgram://TOKEN/CHAT")
    return text


def _address(
    folder: Path,
    url: SplitResult,
    token: str | None = None,
    token_file: str | None = None,
    ca_file: str | None = None,
) -> Address:
    login, _, host = url.netloc.rpartition("@")
    if sum(map(bool, (token, token_file, login))) > 1:
        raise HeatCallError("", "give only one of token, token_file and a login in the address")
    authorization = None
    if token:
        authorization = _bearer("token", token)
    elif token_file:
        authorization = _bearer("token_file", read_secret("token_file", within(folder, token_file)))
    elif login:
        authorization = (
            f"Basic {b64encode(unquote(login if ':' in login else f'{login}:').encode()).decode()}"
        )
    tls = Tls(within(folder, ca_file) if ca_file else None)
    if ca_file:
        tls.context()
    return Address(url._replace(netloc=host).geturl(), authorization, tls)


def _bearer(key: str, text: str) -> str:
    match = re.fullmatch(rf"(?i:bearer\s+)?([!-~]{{1,{_LONGEST - 1}}})", text.strip())
    if not match:
        raise HeatCallError(key, "expected the token alone, on one line and with no spaces")
    return f"Bearer {match[1]}"


def is_loopback(host: str) -> bool:
    """Whether this name or address can only mean this machine."""
    return ip_address(host).is_loopback if is_ip_address(host) else host == "localhost"


def is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def http_address(value: object) -> SplitResult:
    text = values.text(_LONGEST)(value).strip()
    if not re.match(r"(?i)https?://", text):
        raise Invalid("expected an address that starts with https:// or http://")
    if len(text.split()) > 1:
        raise Invalid("an address cannot hold a space; write it as %20")
    try:
        url = urlsplit(text)
        login, at, host = url.netloc.rpartition("@")
        if not url.hostname or url.port == 0:
            raise ValueError
        netloc = login + at + host.encode("idna").decode()
    except ValueError:
        raise Invalid("the address has no valid host and port") from None
    return SplitResult(url.scheme, netloc, quote(url.path, punctuation), quote(url.query, punctuation), "")
