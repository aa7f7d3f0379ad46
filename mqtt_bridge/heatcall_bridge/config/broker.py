"""The `mqtt` section of the bridge's file, and the client that it describes."""

from __future__ import annotations

import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion

from heatcall_engine.core.documents import (
    Invalid,
    Validator,
    fold,
    optional,
    validate,
    values,
)
from heatcall_engine.host import HeatCallError

from ..mqtt.topics import topic_prefix
from .files import within
from .secrets import MAX_SECRET, read_password, secret_record


@dataclass(frozen=True)
class Tls:
    """With no `ca_file`, the system's authorities are trusted. The host's name is always checked."""

    ca_file: Path | None = None
    cert_file: Path | None = None
    key_file: Path | None = None

    def context(self) -> ssl.SSLContext:
        """Read the files anew, so that a renewed certificate is used from the next connection."""
        key = "ca_file"
        try:
            context = ssl.create_default_context(cafile=self.ca_file)
            if self.cert_file:
                key = "cert_file"
                # Without a password, OpenSSL would ask for an encrypted key's on the terminal.
                context.load_cert_chain(self.cert_file, self.key_file, password="")
        except ssl.SSLError:
            needed = "a PEM certificate" if key == "ca_file" else "a PEM certificate and its unencrypted key"
            raise HeatCallError(key, f"expected {needed}") from None
        except OSError as error:
            # No file is named, since a key may have been pasted in place of its path.
            which = "it or key_file" if key == "cert_file" and self.key_file else "it"
            raise HeatCallError(key, f"cannot read {which}: {error.strerror}") from None
        return context


@dataclass(frozen=True)
class Broker:
    """Where the broker is, and who this bridge is on it."""

    bridge_id: str
    host: str = "127.0.0.1"
    port: int = 1883
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    tls: Tls | None = None
    prefix: str = "heatcall"
    flat: bool = False

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    def client(self, run: str) -> Client:
        """Return an unconnected client. Its id holds `run`, so no other process can take its session."""
        client = Client(
            CallbackAPIVersion.VERSION2,
            f"heatcall-{self.bridge_id}-{run}",
            protocol=MQTTv5,
            reconnect_on_failure=False,
        )
        if self.username:
            client.username_pw_set(self.username, self.password)
        if self.tls:
            client.tls_set_context(self.tls.context())
        return client


def parse_broker(document: object, path: Path, default_id: str) -> Broker:
    """Read the section. Files that it names are relative to the bridge's file, at `path`."""
    fields: dict[str, Validator[Any]] = {
        "host": _host,
        "port": values.integer(1, 65535),
        "username": optional(values.text(1024)),
        "password": optional(values.text(MAX_SECRET)),
        "password_file": values.text(4096),
        "tls": partial(_tls, path.parent),
        "prefix": topic_prefix,
        "bridge_id": values.name,
        "flat": values.boolean,
    }
    return validate(secret_record(partial(_build, path, bridge_id=default_id), fields), document, "mqtt")


def is_false(document: object) -> bool:
    """Whether a section is `false`, in any of its spellings."""
    return isinstance(document, str | bool) and fold(document) in ("false", "off", "no", "none")


def _build(path: Path, password_file: str | None = None, **fields: Any) -> Broker:
    fields["password"] = read_password(path, fields.get("password"), password_file)
    if fields.get("password") and not fields.get("username"):
        raise HeatCallError("username", "is required with a password")
    if fields.get("tls"):
        fields.setdefault("port", 8883)
    return Broker(**fields)


def _host(value: object) -> str:
    host = values.text(253)(value).strip().strip("[]")
    # Never quoted: people paste addresses that hold a password.
    if host.count(":") == 1 or not re.fullmatch(r"([\w:%-]{1,63}\.?)(?:(?<=\.)[\w%-]{1,63}\.?)*", host):
        raise Invalid("expected a name or an address alone; port, username and password have their own keys")
    return host


def _tls(folder: Path, value: object) -> Tls | None:
    def file(name: object) -> Path:
        return within(folder, values.text(4096)(name))

    if not isinstance(value, Mapping):
        try:
            return Tls() if value is None or values.boolean(value) else None
        except Invalid:
            raise Invalid("expected true, false, or keys such as ca_file") from None
    return secret_record(_checked_tls, dict.fromkeys(("ca_file", "cert_file", "key_file"), file))(value)


def _checked_tls(**files: Path) -> Tls:
    if "key_file" in files and "cert_file" not in files:
        raise HeatCallError("cert_file", "is required with key_file")
    tls = Tls(**files)
    tls.context()
    return tls
