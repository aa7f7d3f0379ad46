"""Alerts as a real ntfy server reads them. They skip where scripts/test can find or install none."""

import json
import shutil
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from heatcall_bridge.alerts.services import deliver
from heatcall_bridge.config.addresses import Address, Destination
from tests.bridge.alerts.samples import ADVISORY, LOCKOUT
from tests.bridge.harness import CONTROL
from tests.bridge.hats import LAUNCH
from tests.support.broker import free_port
from tests.support.program import Program
from tests.support.waiting import wait_until

TOKEN = "tk_" + "a1" * 14 + "a"
NO_PASSWORD = "$2a$10$" + "." * 53  # a well-formed hash: the tests log in by token


class Ntfy(Program):
    """It lets in only `TOKEN`, but anybody may post to the topic of the button."""

    def __init__(self, folder, *options):
        self.port = free_port()
        (folder / "ntfy.yml").write_text("{}")
        words = ["ntfy", "serve", "--config", folder / "ntfy.yml", "--listen-http", f"127.0.0.1:{self.port}"]
        words += ["--auth-file", folder / "users.db", "--auth-default-access", "deny-all"]
        words += ["--auth-users", f"owner:{NO_PASSWORD}:admin", "--auth-tokens", f"owner:{TOKEN}"]
        words += ["--auth-access", "everyone:ack-furnace:write-only"]
        super().__init__("ntfy", [*words, *options], folder / "ntfy.log")
        self.url = f"http://127.0.0.1:{self.port}/furnace"

    def start(self):
        super().start()
        self.wait_until(lambda: "Listening on" in self.log and self._answers(), lambda: self.log)

    def push(self, alert, token=TOKEN):
        return deliver(Destination("ntfy", Address(self.url, f"Bearer {token}")), alert)

    def messages(self):
        with closing(HTTPConnection("127.0.0.1", self.port)) as link:
            link.request("GET", "/furnace/json?poll=1", headers={"Authorization": f"Bearer {TOKEN}"})
            return [json.loads(line) for line in link.getresponse()]

    def _answers(self):
        try:
            return self.messages() == []
        except ConnectionError:
            return False


@pytest.fixture
def ntfy(tmp_path, request):
    if not shutil.which("ntfy"):
        pytest.skip("ntfy is not installed")
    with Ntfy(tmp_path, *getattr(request, "param", ())) as server:
        yield server


def test_a_bridge_reaches_a_protected_topic_and_its_all_clear_replaces_its_alert(ntfy, serve, client):
    serve({"hall": CONTROL}, more={"alerts": [{"ntfy": ntfy.url, "token": TOKEN}]})
    client.command({"temperature": 2})
    client.command({"temperature": 12})
    wait_until(lambda: len(ntfy.messages()) == 2)
    alert, clear = ntfy.messages()
    assert (alert["priority"], clear["priority"], clear["title"]) == (5, 3, "hall: all clear")
    assert "pipes may freeze" in alert["message"]
    assert alert["sequence_id"] == clear["sequence_id"]


def test_its_button_acknowledges_that_alert_alone_and_holds_no_token(ntfy, serve, client):
    def press(button):
        with closing(HTTPConnection("127.0.0.1", ntfy.port)) as link:
            link.request("POST", urlsplit(button["url"]).path, button["body"])
            assert link.getresponse().status == 200

    alerts = [{"ntfy": f"{ntfy.url}?auth={b64encode(f'Bearer {TOKEN}'.encode()).decode().rstrip('=')}"}]
    bridge = serve({"hall": CONTROL}, more={"alerts": alerts}, program=LAUNCH, env={"HASTE": "1"})
    for celsius in (4, 1):
        client.command({"temperature": celsius})
    wait_until(lambda: len(ntfy.messages()) == 2)
    (old,), (new,) = (each["actions"] for each in ntfy.messages())
    assert (new["label"], new["url"]) == ("Acknowledge", ntfy.url.replace("furnace", "ack-furnace"))
    for button in (old, new | {"body": '{"mode": "off"}'}, new | {"body": "0" * 32}):
        press(button)
    bridge.stop()
    bridge.start()
    press(new)
    client.sees("units/hall/state", lambda state: any(x["acknowledged"] for x in state["incidents"]))
    bridge.stop()  # its log is written in the background, and is whole only now
    assert bridge.log.count("acknowledged from") == 1


def test_any_name_stays_text_and_nothing_becomes_an_attachment(ntfy):
    names = ["Hütte 🔥", "=?UTF-8?B?QQ==?=", "Hall\r\nPriority: 1", "𝄞" * 100, 'a, "b"; {{.c}}']
    for name in names:
        assert ntfy.push(LOCKOUT | {"name": name, "advice": "é" * 3000}) is None
    got = ntfy.messages()
    assert [each["title"] for each in got] == [f"{' '.join(name.split())} has locked out" for name in names]
    assert all(each["priority"] == 5 and each["message"].endswith("éé") for each in got)
    assert not any("attachment" in each for each in got)


def test_an_advisory_makes_no_sound_and_a_wrong_token_is_named(ntfy):
    assert ntfy.push(ADVISORY) is None
    assert "check the token" in ntfy.push(ADVISORY, token=TOKEN.replace("1", "2")).why
    (got,) = ntfy.messages()
    assert (got["priority"], got["message"][:16]) == (2, "9 of the last 40")


@pytest.mark.parametrize("ntfy", [["--visitor-request-limit-burst", "3"]], indirect=True)
def test_its_rate_limit_is_waited_out(ntfy):
    refusal = next(filter(None, (ntfy.push(LOCKOUT) for _ in range(100))))
    assert (refusal.wait, refusal.rejected) == (5, False)
