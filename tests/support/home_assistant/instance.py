"""Start Home Assistant, and use it as its owner would."""

import re
import secrets
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

from scripts.tooling import ROOT
from scripts.tooling.environments import HOME_ASSISTANT
from tests.support.broker import HOST, free_port
from tests.support.program import Program

from .api import RefusedError, Websocket, request
from .folder import lay_out

ENTRY_POINT = Path(__file__).with_name("offline.py")
LOG_RECORD = re.compile(r"^(?=\d{4}-\d\d-\d\d \S+ [A-Z]+ )", re.MULTILINE)
SAID_OF_EVERY_CUSTOM_INTEGRATION = "which has not been tested by Home Assistant"


class HomeAssistant(Program):
    """Use as a context manager. `folder` must be new; `configuration` adds to configuration.yaml."""

    username = "demo"

    def __init__(self, folder, port=None, fahrenheit=False, configuration=None):
        self.port = port or free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.password = secrets.token_hex(6)
        self.token = None
        lay_out(folder, self.port, fahrenheit, configuration or {})
        command = [HOME_ASSISTANT.python, "-P", ENTRY_POINT, "-c", folder, "--skip-pip", "--log-no-color"]
        # If its port is taken, recovery mode opens SETUP_PORT on every interface. So that is the same port.
        super().__init__("Home Assistant", command, folder / "output.log", SETUP_PORT=str(self.port))

    def start(self):
        """Return once it is onboarded and fully started."""
        super().start()
        self.wait_until(self._answers, "Home Assistant to answer")
        self.token = self.token or self._onboard()
        self.wait_until(lambda: self.rest("GET", "config")["state"] == "RUNNING", "Home Assistant to start")

    def _answers(self):
        if "Activating recovery mode" in self.log:
            raise RuntimeError(f"Home Assistant could not start. Its log begins:\n{self.log[:3000]}")
        with suppress(OSError, RefusedError):
            return request("GET", f"{self.url}/manifest.json")

    def _onboard(self):
        client = {"client_id": f"{self.url}/"}
        user = {"name": "Demo", "username": self.username, "password": self.password, "language": "en"}
        code = self.rest("POST", "onboarding/users", client | user)["auth_code"]
        form = urlencode(client | {"grant_type": "authorization_code", "code": code}).encode()
        with Websocket(self.url, request("POST", f"{self.url}/auth/token", form)["access_token"]) as socket:
            return socket.command("auth/long_lived_access_token", client_name="HeatCall", lifespan=365)

    def rest(self, method, path, body=None):
        """`path` is under /api/."""
        return request(method, f"{self.url}/api/{path}", body, self.token)

    def websocket(self):
        return Websocket(self.url, self.token)

    def command(self, kind, /, **fields):
        with self.websocket() as socket:
            return socket.command(kind, **fields)

    def call(self, action, **data):
        with self.websocket() as socket:
            socket.call(action, **data)

    @contextmanager
    def listen(self, event_type):
        """Yield a function that returns the data of every such event so far."""
        with self.websocket() as socket:
            socket.command("subscribe_events", event_type=event_type)
            yield lambda: [event["data"] for event in socket.events()]

    def entity(self, entity_id):
        """Its state and attributes, or None."""
        return next((state for state in self.rest("GET", "states") if state["entity_id"] == entity_id), None)

    def state(self, entity_id):
        return (self.entity(entity_id) or {}).get("state")

    def wait_for(self, entity_id, state):
        self.wait_until(
            lambda: self.state(entity_id) == state,
            lambda: f"{entity_id} to be {state}; it is {self.state(entity_id)}",
        )

    def complaints(self, since=0):
        """The log's warnings and errors that concern HeatCall, from a position in it."""
        # The checkout's own name would make every traceback look like ours.
        log = self.log[since:].replace(str(ROOT), "")
        return [
            record
            for record in LOG_RECORD.split(log)
            if re.match(r"\S+ \S+ (WARNING|ERROR|CRITICAL) ", record)
            and "heatcall" in record.lower()
            and SAID_OF_EVERY_CUSTOM_INTEGRATION not in record
        ]
