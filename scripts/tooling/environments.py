"""The two virtual environments in .tools."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import REQUIREMENTS, ROOT, TOOLS, programs
from .installs import MissingError, install_once, run


@dataclass(frozen=True)
class Environment:
    name: str
    title: str
    series: str
    patch: int
    with_project: bool

    @property
    def folder(self) -> Path:
        return TOOLS / self.name

    @property
    def python(self) -> Path:
        return self.folder / "bin/python"

    @property
    def requirements(self) -> Path:
        return REQUIREMENTS / f"{self.name}.txt"

    def prepare(self) -> None:
        """Install it, unless it is up to date."""
        files = [self.requirements, ROOT / "pyproject.toml"] if self.with_project else [self.requirements]
        recipe = "\n".join([self.series, *(file.read_text(encoding="utf-8") for file in files)])
        install_once(self.python, recipe, self.title, self._install)

    def _install(self) -> None:
        base = programs.python(self.series, self.patch)
        uv, failure = programs.uv(), f"uv could not install {self.title}"
        run(uv, "venv", "--no-project", "--python", base, self.folder, failure=failure)
        install = [str(uv), "pip", "install", "--python", str(self.python), "--no-deps"]
        run(*install, "--requirements", self.requirements, failure=failure)
        if self.with_project:
            run(*install, "--no-build-isolation", "--editable", ROOT, failure=failure)


DEV = Environment("dev", "HeatCall and its test tools", "3.11", 0, with_project=True)
HOME_ASSISTANT = Environment("home-assistant", "Home Assistant", "3.14", 2, with_project=False)


def offer(server: Callable[[], Path]) -> None:
    """Put a server on the PATH of the programs that this one starts, or say why there is none."""
    try:
        folder = server().parent
    except MissingError as error:
        print(error, file=sys.stderr)
    else:
        # conda-forge keeps the broker in sbin, and mosquitto_passwd in bin.
        os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(folder), str(folder.parent / "bin")])
