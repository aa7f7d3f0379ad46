"""The zip that HACS unpacks into custom_components/heatcall."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from . import ROOT

INTEGRATION = ROOT / "custom_components/heatcall"


def build_zip(target: Path) -> None:
    """Write the integration with the engine copied in. The same sources always give the same bytes."""
    with ZipFile(target, "w") as archive:
        for name, source in sorted(_members()):
            member = ZipInfo(name)
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, source.read_bytes(), ZIP_DEFLATED)


def _members() -> Iterator[tuple[str, Path]]:
    yield "LICENSE", ROOT / "LICENSE"
    for folder, _, files in os.walk(INTEGRATION, followlinks=True):
        for file in files:
            source = Path(folder, file)
            name = source.relative_to(INTEGRATION)
            if not any(part.startswith(".") or part == "__pycache__" for part in name.parts):
                yield name.as_posix(), source
