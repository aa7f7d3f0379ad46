"""`heatcall serve` as a process."""

import sys

import yaml

from tests.support.program import Program


class Bridge(Program):
    """Use as a context manager. `units` is that section of the bridge's file."""

    def __init__(self, folder, broker, units, heatcall=(sys.executable, "-m", "heatcall_cli")):
        folder.mkdir(parents=True, exist_ok=True)
        mqtt = {"host": broker.host, "port": broker.port, "bridge_id": "_".join(units)}
        file = folder / "bridge.yaml"
        file.write_text(yaml.safe_dump({"mqtt": mqtt, "state_dir": str(folder / "state"), "units": units}))
        command = [*heatcall, "serve", file]
        super().__init__("The bridge", command, folder / "output.log", RUNTIME_DIRECTORY=str(folder / "run"))
