"""Each way of installing gives a `heatcall` that works away from the checkout."""

import json
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from scripts.tooling import ROOT, programs
from scripts.tooling.environments import DEV
from scripts.tooling.installs import run
from tests.support.bridge import Bridge
from tests.support.broker import Broker, find_mosquitto
from tests.support.client import Client
from tests.support.needs import need

SCENARIO = """
board: goodman_pcbag123
until: 60
events: [{at: 0, w1: true}]
"""


def wheel(dist, _):
    return next(dist.glob("*.whl"))


def sdist(dist, _):
    return next(dist.glob("*.tar.gz"))


def git_url(_, folder):
    """A repository of the files as they are now, committed or not."""
    git = [need(shutil.which("git"), "git is not installed"), "-C", folder / "repository"]
    shutil.copytree(ROOT, git[-1], symlinks=True, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-verify", "-m", "Test"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    return f"git+{git[-1].as_uri()}"


@pytest.fixture(scope="module", params=[wheel, sdist, git_url])
def heatcall(request, dist, tmp_path_factory):
    """The command, in a new environment that holds only what the package itself asks for."""
    folder, uv = tmp_path_factory.mktemp(request.param.__name__), programs.uv()
    pins = ["--constraints", DEV.requirements, "--build-constraints", DEV.requirements]
    try:
        run(uv, "venv", "--python", sys.executable, folder / "venv", failure="No environment")
        run(
            uv,
            "pip",
            "install",
            "--python",
            folder / "venv",
            *pins,
            request.param(dist, folder),
            failure="No install",
        )
    except SystemExit as error:
        pytest.fail(str(error))
    return folder / "venv/bin/heatcall"


@pytest.fixture(autouse=True)
def _away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_it_simulates(heatcall, tmp_path):
    (tmp_path / "scenario.yaml").write_text(SCENARIO)

    lines = subprocess.check_output([heatcall, "simulate", "scenario.yaml", "--format", "jsonl"]).splitlines()

    timeline = [(row["t"], row["phase"]) for row in map(json.loads, lines)]
    assert timeline[:3] == [(0, "pre_purge"), (15, "ignition"), (16, "heating")]


def test_it_serves(heatcall, tmp_path):
    need(find_mosquitto(), "Mosquitto is not installed")
    with (
        Broker() as broker,
        closing(Client(broker.port)) as client,
        Bridge(tmp_path, broker, {"hall": {"board": "goodman_pcbag123"}}, [heatcall]),
    ):
        client.sees("bridges/hall/availability", "online")

        assert client.command({"mode": "heat", "target": 25})["ok"]
        assert client.state(mode="heat")["calls"]["w1"]
