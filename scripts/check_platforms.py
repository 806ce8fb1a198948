"""Checks that Askwho installs with no compiler on each system: every dependency has a wheel there.

    python scripts/check_platforms.py

It needs uv, which can resolve for another system than its own.
"""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.12", "3.13")
ENVIRONMENT = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "15.0"}


def main() -> None:
    failures = 0
    for system, python in product(SYSTEMS, PYTHONS):
        command = ["uv", "pip", "compile", str(PROJECT), "--only-binary", ":all:"]
        command += [
            "--python-platform",
            system,
            "--python-version",
            python,
            "--no-python-downloads",
        ]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", env=ENVIRONMENT)
        print(f"{system}, Python {python}: {result.stderr if result.returncode else 'all wheels'}")
        failures += result.returncode != 0
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
