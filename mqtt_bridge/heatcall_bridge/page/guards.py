"""Who may use the page: no other site in the owner's browser, and nobody who lacks its password."""

from __future__ import annotations

import hashlib
import hmac
import logging
import math
import socket
from time import monotonic
from unicodedata import normalize
from urllib.parse import urlsplit

from aiohttp import web

from ..config.addresses import is_ip_address, is_loopback
from ..config.web import Web

FREE_GUESSES = 5
SECONDS_A_GUESS = 10.0
_MOST_GUESSERS = 64
"""Further addresses share one allowance, so that changing address gains little."""

log = logging.getLogger(__name__)


class Guards:
    """Each check raises the HTTP error that refuses the request."""

    def __init__(self, settings: Web) -> None:
        self._password = settings.password and _digest(settings.password)
        self._url = urlsplit(settings.url or "")
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local", self._url.hostname}
        self._penalty_ends: dict[str | None, float] = {}

    def check_site(self, request: web.BaseRequest) -> None:
        """Refuse another site's script: by its Origin or, after DNS rebinding, by its Host."""
        host = request.headers.get("Host", "").lower()
        if not self._is_ours(host):
            raise web.HTTPForbidden(
                text="The bridge does not know this name. Use its IP address, or give this one as web.url"
            )
        origins = {f"http://{host}", f"{self._url.scheme}://{self._url.netloc}".lower()}
        if "Origin" in request.headers and request.headers["Origin"].lower() not in origins:
            raise web.HTTPForbidden(text="Another site may not use this page")

    def check_api(self, request: web.BaseRequest) -> None:
        """A link on another site may lead to the page, but to nothing behind it."""
        if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
            raise web.HTTPForbidden(text="Another site may not use this page")
        if self._password:
            scheme, _, guess = request.headers.get("Authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not self._is_password(guess, self._password, request.remote):
                raise web.HTTPUnauthorized(
                    text="Give the page's password as a bearer token", headers={"WWW-Authenticate": "Bearer"}
                )

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        if not name or "@" in host:
            return False
        return is_ip_address(name) or name in self._names if self._password else is_loopback(name)

    def _is_password(self, guess: str, password: bytes, address: str | None) -> bool:
        """While an address has to wait, the right password is refused too: otherwise it could guess on."""
        now = monotonic()
        penalised = self._penalty_ends = {each: at for each, at in self._penalty_ends.items() if at > now}
        guesser = address if address in penalised or len(penalised) < _MOST_GUESSERS else None
        penalty_ends = penalised.get(guesser, now)
        if (wait := math.ceil(penalty_ends - now - (FREE_GUESSES - 1) * SECONDS_A_GUESS)) > 0:
            raise web.HTTPTooManyRequests(
                text=f"Too many wrong passwords. Try again in {wait} s", headers={"Retry-After": str(wait)}
            )
        if hmac.compare_digest(_digest(guess), password):
            return True
        penalised[guesser] = penalty_ends + SECONDS_A_GUESS
        log.warning("A wrong password for the page came from %s", address)
        return False


def _digest(password: str) -> bytes:
    """Keyboards differ in how they encode an accent."""
    return hashlib.sha256(normalize("NFC", password.strip()).encode(errors="replace")).digest()
