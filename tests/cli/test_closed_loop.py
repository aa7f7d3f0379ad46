"""`heatcall simulate` with a thermostat in the loop."""

import csv
import itertools
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from heatcall_cli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples" / "houses"
LOCKOUT = EXAMPLES / "setback-and-lockout.yaml"


def simulate(capsys, *words):
    assert main(["simulate", *map(str, words)]) == 0
    printed = capsys.readouterr()
    assert printed.err == ""
    return printed.out


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_example_prints_a_summary_and_draws_a_chart(example, capsys, tmp_path):
    summary = simulate(capsys, example, "--plot", tmp_path / "chart.svg")
    assert all(word in summary for word in ("K RMS", "starts", "kWh", "Problems"))
    texts = set(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert "Room °C" in texts
    assert ("ignition_lockout" in texts) == ("ignition_lockout raised" in summary) == (example == LOCKOUT)


def test_other_formats_give_the_timeline_unless_asked_for_the_summary(capsys):
    rows = [json.loads(line) for line in simulate(capsys, LOCKOUT, "--format", "jsonl").splitlines()]
    assert rows[0]["t"] == 0
    assert any(row["lockout"] and row["w1"] for row in rows)
    (summary,) = csv.DictReader(
        simulate(capsys, LOCKOUT, "--format", "csv", "--show", "summary").splitlines()
    )
    calls = itertools.groupby(rows, key=lambda row: row["w1"])
    lit = [any(row["flame"] for row in call) for called, call in calls if called]
    assert int(summary["burner_starts"]) == sum(lit)  # a relight in the same call is no further start


def test_a_run_with_no_target_says_so(capsys, tmp_path):
    (tmp_path / "off.yaml").write_text("{board: generic, house: light, until: 1}")
    assert "no target" in simulate(capsys, tmp_path / "off.yaml", "--plot", tmp_path / "chart.svg")


def test_an_error_names_the_file_and_the_field(capsys, tmp_path):
    (tmp_path / "bad.yaml").write_text("{board: generic, weather: gone.epw, until: 1d}")
    assert main(["simulate", str(tmp_path / "bad.yaml")]) == 2
    error = capsys.readouterr().err
    assert "bad.yaml: weather.file: cannot read gone.epw" in error
    assert error.count("bad.yaml") == 1


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("heatcall_cli.progress.BAR_DELAY", 0)
    assert main(["simulate", str(LOCKOUT)]) == 0
    assert "0/2" in capsys.readouterr().err
