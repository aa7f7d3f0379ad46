"""The `web` section of the bridge's file."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from heatcall_engine.core.documents import Invalid, Validator, validate, values
from heatcall_engine.host import HeatCallError

from .addresses import http_address, is_ip_address, is_loopback
from .broker import is_false
from .secrets import MAX_SECRET, read_password, secret_record


@dataclass(frozen=True)
class Web:
    """Where the page listens. `url` is the address by which its owner reaches it."""

    host: str = "127.0.0.1"
    port: int = 8480
    password: str | None = field(default=None, repr=False)
    url: str | None = None

    def __str__(self) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}/"


def parse_web(document: object, path: Path) -> Web | None:
    """Read the section, which may be empty, `true` or `false`. Files are relative to the one at `path`."""
    if is_false(document):
        return None
    fields: dict[str, Validator[Any]] = {
        "host": _host,
        "port": values.integer(1, 65535),
        "password": values.text(MAX_SECRET),
        "password_file": values.text(4096),
        "url": _url,
    }
    section = secret_record(partial(_build, path), fields)
    return validate(partial(_section, section), document, "web")


def _section(keys: Validator[Web], value: object) -> Web:
    if value is None or isinstance(value, dict):
        return keys(value)
    try:
        return Web() if values.boolean(value) else keys(value)
    except Invalid:
        raise Invalid("expected true, false, or keys and values such as port: 8480") from None


def _build(path: Path, password: str | None = None, password_file: str | None = None, **fields: Any) -> Web:
    password = read_password(path, password, password_file)
    web = Web(password=password and password.strip(), **fields)
    if web.password and len(web.password.splitlines()) > 1:
        raise HeatCallError("password_file" if password_file else "password", "expected one line")
    for key, host in (("host", web.host), ("url", web.url and urlsplit(web.url).hostname)):
        if host and not is_loopback(host) and not web.password:
            raise HeatCallError(key, "other machines could reach the page, so it needs a password_file")
    return web


def _host(value: object) -> str:
    host = values.text(253)(value).strip().strip("[]").lower()
    if host != "localhost" and not is_ip_address(host):
        raise Invalid("expected an IP address of this machine, or 0.0.0.0 for all; a name goes under url")
    return Web.host if host == "localhost" else host


def _url(value: object) -> str:
    url = http_address(value)
    if "@" in url.netloc or url.query:
        raise Invalid("expected the page's address alone, with no login, as alerts will show it")
    return url._replace(path=url.path.rstrip("/") + "/").geturl()
