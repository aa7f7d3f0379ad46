"""What every command shares."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from heatcall_cli.main import COMMANDS, main


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: heatcall {command}")


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"heatcall {version('heatcall')}\n"


def test_an_ascii_terminal_does_not_stop_a_command(tmp_path):
    board = tmp_path / "board.yaml"
    board.write_text("version: 1\nextends: generic\nname: Chaudière\n", encoding="utf-8")
    command = [sys.executable, "-m", "heatcall_cli", "boards", board]
    run = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"Chaudi?re" in run.stdout
