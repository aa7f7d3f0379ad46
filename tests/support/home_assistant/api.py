"""Home Assistant's REST and websocket interfaces."""

import json
from itertools import count
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests.support.waiting import PATIENCE

_DIRECT = build_opener(ProxyHandler({}))


class RefusedError(RuntimeError):
    """Home Assistant answered with an error."""


def request(method, url, body=None, token=None):
    """Send a JSON body, or bytes as a form, and return the JSON answer."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    try:
        with _DIRECT.open(Request(url, data, headers, method=method), timeout=PATIENCE) as response:
            return json.load(response)
    except HTTPError as error:
        with error:
            raise RefusedError(f"{method} {url}: {error.code} {error.read().decode()}") from None


class Websocket:
    """One authenticated connection. Use as a context manager."""

    def __init__(self, url, token):
        self._address, self._token = url.replace("http", "ws", 1) + "/api/websocket", token
        self._ids = count(1)
        self._events = []

    def __enter__(self):
        self._socket = connect(
            self._address,
            proxy=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            max_size=None,
            max_queue=None,
        ).__enter__()
        self._receive()
        self._socket.send(json.dumps({"type": "auth", "access_token": self._token}))
        if (answer := self._receive())["type"] != "auth_ok":
            self._socket.close()
            raise RefusedError(answer["message"])
        return self

    def __exit__(self, *_):
        self._socket.close()

    def command(self, kind, /, **fields):
        self._socket.send(json.dumps({"id": next(self._ids), "type": kind, **fields}))
        while (answer := self._receive())["type"] == "event":
            self._events.append(answer["event"])
        if "error" in answer:
            raise RefusedError(answer["error"]["message"])
        return answer.get("result")

    def call(self, action, **data):
        domain, service = action.split(".")
        return self.command("call_service", domain=domain, service=service, service_data=data)

    def events(self):
        """Every event of this connection's subscriptions so far."""
        self.command("ping")
        return list(self._events)

    def _receive(self):
        return json.loads(self._socket.recv(PATIENCE))
