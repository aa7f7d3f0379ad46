"""One HTTP request, to the address in the file and to no other.

It goes straight to httpx's transport. A client would add only what is not wanted: proxies from the
environment, redirects, and a log line with the address, which is a secret.

Each request blocks a thread of its own. httpx's asynchronous transport would load anyio, which takes more
memory than httpx itself.
"""

from __future__ import annotations

import os
import socket
import ssl
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from functools import partial
from http import HTTPStatus
from math import inf
from threading import Event, Thread
from time import monotonic
from typing import Any, NamedTuple

from heatcall_engine.host import HeatCallError

from ..config.addresses import Address
from ..loop import Loop

TIMEOUT = 10.0
"""For connecting, and again for all that follows up to the end of the answer's headers."""
_LISTEN_FOR = 300.0
"""How long an answer's lines are read. A connection that has silently died is so replaced."""
_LONGEST_LINE = 16_384
_RATE_LIMITED_WAIT = 5.0  # ntfy allows one more request every 5 s
_LONGEST_WAIT = 3600.0
_ABOUT_THE_CONTENT = (400, 413, 422)
_HINTS = {
    **dict.fromkeys((301, 302, 303, 307, 308), "; put the address that it leads to in the file"),
    **dict.fromkeys((401, 403), "; check the token"),
    404: "; check the address",
}


class Request(NamedTuple):
    """With no `body` it is a GET, and otherwise a POST. With `on_line`, it takes each line of the answer."""

    address: Address
    headers: Mapping[str, str]
    body: bytes | None = None
    on_line: Callable[[bytes], None] | None = None


class Failure(NamedTuple):
    """`why` is safe to log: it holds nothing of the address, and nothing that the server wrote.

    `wait` is the least that the server wants before another try. `rejected` says that the trouble is with
    this request's content, so that another might pass.
    """

    why: str
    wait: float = 0.0
    rejected: bool = False


def send(request: Request) -> Failure | None:
    """Block until the server has answered."""
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]  # leaves out its command line: 3 MiB
    import httpx  # only here, so that a bridge with nothing to send does not hold it in memory

    try:
        status, retry_after = _exchange(request)
    except (TimeoutError, httpx.TimeoutException):
        return Failure(f"no answer in {TIMEOUT:g} s")
    except httpx.RemoteProtocolError:
        return Failure("the connection was closed, or its answer is not HTTP")
    except (httpx.NetworkError, OSError) as error:
        return Failure(_network_cause(error))
    except (httpx.InvalidURL, httpx.LocalProtocolError, UnicodeError) as error:
        return _unsendable(error)
    except HeatCallError as error:
        return Failure(str(error))
    if 200 <= status < 300:
        return None
    asked = min(float(retry_after), _LONGEST_WAIT) if retry_after.isdecimal() else 0.0
    phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
    return Failure(
        f"it answered {status}{phrase}{_HINTS.get(status, '')}",
        max(asked, _RATE_LIMITED_WAIT if status == HTTPStatus.TOO_MANY_REQUESTS else 0.0),
        status in _ABOUT_THE_CONTENT,
    )


def in_background(
    loop: Loop, work: Callable[[], Failure | None], then: Callable[[Failure | None], None]
) -> None:
    """Send something on a thread of its own, and tell `then` on the control thread."""

    def run() -> None:
        try:
            failure = work()
        except Exception as error:  # the control thread must be told of any, or no retry would follow
            failure = _unsendable(error)
        loop.post(partial(then, failure))

    Thread(target=run, name="web", daemon=True).start()


class _TimeLimit:
    """Shuts a connection down when its time `ends`. httpx's own timeouts start again at each byte."""

    def __init__(self) -> None:
        self.ends = inf
        self._closed = Event()

    def trace(self, event: str, details: Mapping[str, Any]) -> None:
        """httpx calls this at each step of a request."""
        if event == "connection.connect_tcp.complete":
            self.ends = monotonic() + TIMEOUT
            duplicate = details["return_value"].get_extra_info("socket").dup()  # TLS takes over the original
            Thread(target=self._enforce, args=[duplicate], name="time limit", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _enforce(self, connection: socket.socket) -> None:
        with connection, suppress(OSError):
            while (left := self.ends - monotonic()) > 0:
                if self._closed.wait(left):
                    return
            connection.shutdown(socket.SHUT_RDWR)


def _exchange(request: Request) -> tuple[int, str]:
    import httpx

    address, limit = request.address, _TimeLimit()
    headers = {"User-Agent": "HeatCall", "Connection": "close"}
    headers |= {name: value.strip() for name, value in request.headers.items()}
    if address.authorization:
        headers["Authorization"] = address.authorization
    method = "GET" if request.body is None else "POST"
    options = {"timeout": {"connect": TIMEOUT}, "trace": limit.trace}
    outgoing = httpx.Request(method, address.url, headers=headers, content=request.body, extensions=options)
    tls = address.tls.context() if outgoing.url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    response = None
    with httpx.HTTPTransport(verify=tls, trust_env=False) as transport, closing(limit):
        try:
            response = transport.handle_request(outgoing)
            if request.on_line and response.is_success:
                limit.ends = monotonic() + _LISTEN_FOR
                _read_lines(response.iter_raw(), request.on_line)
        except httpx.TransportError:
            if monotonic() < limit.ends:
                raise
    if response is None:
        raise TimeoutError
    return response.status_code, response.headers.get("Retry-After", "")


def _read_lines(chunks: Iterator[bytes], on_line: Callable[[bytes], None]) -> None:
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest[:_LONGEST_LINE] + chunk).split(b"\n")
        for line in lines:
            on_line(line)


def _unsendable(error: Exception) -> Failure:
    return Failure(f"the request could not be made ({type(error).__name__})", rejected=True)


def _network_cause(error: BaseException | None) -> str:
    """The system's words for what lies behind an error. The libraries' own words may hold the address."""
    match error:
        case None | ssl.SSLEOFError():
            return "the connection was closed"
        case ssl.SSLCertVerificationError():
            return "its certificate is not trusted; check this machine's clock, and ca_file"
        case ssl.SSLError():
            return f"TLS failed ({error.reason})"
        case socket.gaierror(strerror=str(words)):
            return words
        case OSError(errno=int(number)):
            return os.strerror(number)
    return _network_cause(error.__cause__ or error.__context__)
