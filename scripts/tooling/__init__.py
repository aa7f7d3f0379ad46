"""What the scripts share. It runs before anything is installed, so it imports the standard library only."""

import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"This needs Python 3.11 or later, and python3 is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools"
REQUIREMENTS = ROOT / "requirements"
