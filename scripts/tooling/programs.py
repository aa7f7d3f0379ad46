"""Find or fetch uv, a Python, Mosquitto and ntfy."""

import os
import shutil
import sys
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from . import REQUIREMENTS, TOOLS
from .installs import MissingError, install_once, run

DAEMON_FOLDERS = ["/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin"]


def uv() -> Path:
    """The pinned uv, from PyPI."""
    folder, pin = TOOLS / "uv", (REQUIREMENTS / "uv.txt").read_text().strip()

    def install() -> None:
        command = [_python_with_pip(folder), "-m", "pip", "install", "--no-cache-dir", "--no-user"]
        run(*command, "--target", folder, pin, failure="pip could not install uv")

    return install_once(folder / "bin/uv", pin, "uv", install)


def _python_with_pip(folder: Path) -> str:
    if find_spec("pip"):
        return sys.executable
    failure = "pip is missing. Install it (Debian and Ubuntu: apt install python3-pip). venv says"
    run(sys.executable, "-m", "venv", folder / "pip", failure=failure)
    return str(folder / "pip/bin/python")


def python(series: str, patch: int) -> Path:
    """A Python of this series, such as "3.14", at `patch` or later: this machine's, or else a download."""
    wanted = f">={series}.{patch},=={series}.*"
    find = [str(uv()), "python", "find", "--system", "--no-project", "--no-python-downloads", wanted]
    with suppress(MissingError):
        return Path(run(*find, failure="Not found"))
    folder = TOOLS / f"python{series}"
    download = partial(_download_python, folder, series, wanted)
    return install_once(folder / f"bin/python{series}", wanted, f"Python {series}", download)


def _download_python(folder: Path, series: str, wanted: str) -> None:
    try:
        _from_conda_forge(folder, f"python{wanted.replace('==', '')}")
    except MissingError as first:
        shutil.rmtree(folder, ignore_errors=True)
        run(
            *(uv(), "python", "install", "--install-dir", folder, "--no-bin", wanted),
            failure=f"Python {series} is missing. Install it, or micromamba, and run this again.\n"
            f"{first}\nuv could not download it",
            UV_HTTP_RETRIES="0",
        )
        (folder / "bin").symlink_to(max(folder.glob("cpython-*/bin")))


def mosquitto() -> Path:
    """The MQTT broker."""
    advice = "Install it (apt install mosquitto, brew install mosquitto), or micromamba"
    return _server("Mosquitto", "sbin/mosquitto", "mosquitto>=2", advice)


def ntfy() -> Path:
    """The server of push messages."""
    return _server("ntfy", "bin/ntfy", "ntfy>=2.17,<3", "Its tests will skip. Install it, or micromamba")


def _server(title: str, program: str, package: str, advice: str) -> Path:
    """This machine's, or else conda-forge's, in whose package it is `program`."""
    name = Path(program).name
    if found := shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *DAEMON_FOLDERS])):
        return Path(found)
    folder = TOOLS / name
    try:
        return install_once(folder / program, package, title, partial(_from_conda_forge, folder, package))
    except MissingError as error:
        raise MissingError(f"{title} is missing. {advice}.\n{error}") from None


def _from_conda_forge(folder: Path, package: str) -> None:
    micromamba = shutil.which("micromamba") or os.environ.get("MAMBA_EXE")
    if not micromamba:
        raise MissingError("micromamba is not on the PATH.")
    run(
        *(micromamba, "create", "--yes", "--quiet", "--root-prefix", TOOLS / "cache/mamba"),
        *("--prefix", folder, "--override-channels", "--channel", "conda-forge", package),
        failure="micromamba could not install it",
    )
