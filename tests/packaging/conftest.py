import subprocess

import pytest

from scripts.tooling import ROOT


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([ROOT / "scripts/package", folder], check=True)
    return folder
