"""The time and memory of a register's build: python -m benchmarks.reading_speed [ROWS]

Whole indexes are built from a register of ROWS records, and from one of a tenth of the size.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import ASKWHO

_SYLLABLES = ("bar", "cul", "dov", "fen", "gar", "hol", "jas", "kel", "lum", "mor")


def invented_name(number: int) -> str:
    return "".join(_SYLLABLES[int(digit)] for digit in f"{number:03}").title()


def write_register(path: Path, rows: int) -> None:
    """As Companies House's snapshot of people with significant control: a company a record."""
    with path.open("w", encoding="utf-8") as file:
        for row in range(rows):
            data = {
                "name": f"Mr {invented_name(row % 997)} {invented_name(row // 2)}",
                "kind": "individual-person-with-significant-control",
                "date_of_birth": {"month": 1 + row % 12, "year": 1970},
                "natures_of_control": ["ownership-of-shares-75-to-100-percent"],
                "notified_on": f"20{16 + row % 8}-04-06",
            }
            print(json.dumps({"company_number": f"{row + 1:08}", "data": data}), file=file)


def measure_build(*arguments: object) -> tuple[float, int]:
    """The processor's seconds of `askwho index` in all, and the bytes of its largest process."""
    with subprocess.Popen([*ASKWHO, "index", *map(str, arguments)], stdout=sys.stderr) as build:
        _, status, usage = os.wait4(build.pid, 0)
    if status:
        sys.exit("The build failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="?", default=1_000_000)
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for rows in (arguments.rows // 10, arguments.rows):
            write_register(register := folder / "register.txt", rows)
            seconds, peak = measure_build(register, "--index", folder / f"register-{rows}")
            print(f"{rows:>9,} records: {seconds:7.1f} s, {peak / 1e6:5.0f} MB", flush=True)


if __name__ == "__main__":
    main()
