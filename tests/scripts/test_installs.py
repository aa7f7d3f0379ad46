"""Installing inside the checkout."""

import os

import pytest

from scripts.tooling import programs
from scripts.tooling.environments import offer
from scripts.tooling.installs import MissingError, install_once


class Installer:
    def __init__(self, folder):
        self.folder = folder
        self.times = 0

    def __call__(self, recipe="one", interrupt=False):
        program = self.folder / "bin/tool"

        def install():
            program.parent.mkdir(parents=True)
            program.touch()
            self.times += 1
            (self.folder / f"file{self.times}").touch()
            if interrupt:
                raise KeyboardInterrupt

        install_once(program, recipe, "a tool", install)
        return [path.name for path in self.folder.glob("file*")]


@pytest.fixture
def install(tmp_path):
    return Installer(tmp_path / "tool")


def test_an_install_is_done_once(install):
    assert install() == install() == ["file1"]


def test_a_changed_recipe_is_installed_from_nothing(install):
    install("one")

    assert install("two") == ["file2"]


@pytest.mark.parametrize("interrupted", ["one", "two"])
def test_an_interrupted_install_is_done_again(install, interrupted):
    install("two")
    with pytest.raises(KeyboardInterrupt):
        install("three", interrupt=True)

    assert install(interrupted) == ["file3"]


def test_a_checkout_that_has_moved_is_installed_again(install, tmp_path):
    install()
    install.folder = install.folder.rename(tmp_path / "moved")

    assert install() == ["file2"]


def test_a_program_that_has_gone_is_installed_again(install):
    install()
    (install.folder / "bin/tool").unlink()

    assert install() == ["file2"]


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """It has uv and nothing else, and the place that Pythons are downloaded from is empty."""
    uv = programs.uv()
    monkeypatch.setattr(programs, "uv", lambda: uv)
    monkeypatch.setattr(programs, "TOOLS", tmp_path)
    monkeypatch.setattr(programs, "DAEMON_FOLDERS", [])
    monkeypatch.delenv("MAMBA_EXE", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("UV_PYTHON_INSTALL_DIR", str(tmp_path))
    monkeypatch.setenv("UV_PYTHON_INSTALL_MIRROR", tmp_path.as_uri())


@pytest.mark.usefixtures("bare_machine")
def test_a_python_that_cannot_be_had_is_named_with_what_would_help():
    with pytest.raises(MissingError, match=r"(?s)Python 3\.14 is missing.*micromamba.*uv could not download"):
        programs.python("3.14", 2)


@pytest.mark.usefixtures("bare_machine")
def test_a_mosquitto_that_cannot_be_had_is_named_with_what_would_help():
    with pytest.raises(MissingError, match=r"Mosquitto is missing.*apt install mosquitto.*micromamba"):
        programs.mosquitto()


@pytest.mark.usefixtures("bare_machine")
def test_an_ntfy_that_cannot_be_had_stops_nothing(capsys):
    path = os.environ["PATH"]
    offer(programs.ntfy)
    assert "ntfy is missing. Its tests will skip" in capsys.readouterr().err
    assert os.environ["PATH"] == path
