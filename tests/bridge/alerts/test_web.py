"""One request: where it goes, how long it may take, and what is said of a failure."""

import logging
import socket
import subprocess
import sys
import threading
import time

import pytest

from heatcall_bridge.alerts import web
from heatcall_bridge.alerts.web import Request, send
from heatcall_bridge.config.addresses import Address


def get(url, **headers):
    return send(Request(Address(url), headers))


def test_no_proxy_or_login_is_taken_from_the_environment(receiver, receivers, monkeypatch, tmp_path):
    proxy = receivers()
    (tmp_path / "netrc").write_text("default login me password s3cret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", proxy.url(""))
    monkeypatch.delenv("no_proxy", raising=False)
    assert get(receiver.url("ping?a=1%2F")) is None
    (request,) = receiver.taken
    assert (request.path, request.headers["Authorization"], proxy.tried) == ("/ping?a=1%2F", None, [])


def test_the_body_of_an_answer_is_not_read(receiver):
    receiver.answer = 200, {"Content-Length": str(2**40)}
    assert get(receiver.url("ping")) is None


def test_a_title_that_was_cut_at_a_space_is_sent(receiver):
    assert get(receiver.url("topic"), Title="Hall has ") is None


def test_the_address_is_not_logged(receiver, caplog):
    caplog.set_level(logging.INFO)
    assert get(receiver.url("s3cret")) is None
    assert not caplog.text


def test_a_failure_is_told_in_the_systems_words_and_without_the_address(receiver):
    assert get(receiver.url("s3cret").replace("http", "https")).why.startswith(("TLS failed", "Connection"))
    receiver.stop()
    assert get(receiver.url("s3cret")) == ("Connection refused", 0, False)


def test_a_name_is_looked_up_on_the_requests_own_thread(monkeypatch):
    def unknown(*_, **__):
        threads.append(threading.current_thread())
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    threads = []
    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert get("http://localhost/").why == "Name or service not known"
    assert threads == [threading.current_thread()]


@pytest.mark.parametrize("answer", ["drop", (302, {"Location": "http://[s3cret"})])
def test_a_broken_answer_is_tried_again_and_not_quoted(receiver, answer):
    receiver.answer = answer
    failure = get(receiver.url("ping"))
    assert (failure.rejected, "s3cret" in failure.why, len(receiver.tried)) == (False, False, 1)


@pytest.mark.parametrize("answer", ["hang", "trickle"])
def test_a_slow_server_is_cut_off(receiver, monkeypatch, answer):
    monkeypatch.setattr(web, "TIMEOUT", 0.2)
    receiver.answer = answer
    assert get(receiver.url("ping")) == ("no answer in 0.2 s", 0, False)


def test_lines_are_read_past_the_timeout_and_until_their_own_time_is_up(monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 1.0)
    monkeypatch.setattr(web, "_LISTEN_FOR", 2.5)

    def answer():
        with server.accept()[0] as visitor:
            visitor.sendall(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
            time.sleep(1.2)
            visitor.sendall(b"5\r\nlate\n\r\n")
            while visitor.recv(1024):
                pass

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer, daemon=True).start()
        address, lines = Address(f"http://127.0.0.1:{server.getsockname()[1]}/"), []
        assert (send(Request(address, {}, on_line=lines.append)), lines) == (None, [b"late"])


def test_sending_does_not_load_httpxs_command_line(receiver):
    program = (
        "import sys; from heatcall_bridge.alerts.web import Address, Request, send;"
        "sys.exit(send(Request(Address(sys.argv[1]), {})) or 'click' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, receiver.url("ping")], check=True)
