"""How the time and memory of reading grow: python -m benchmarks.reading_speed [ROWS]

A register of ROWS records is read and stored, and one of a tenth of the size. With --facts, whole
indexes are built from them. Then 100 and 1,000 text files are named one by one.
"""

import argparse
import json
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from extractor.readers import Options
from searchapp.index.draft import Draft
from searchapp.index.update import Updater

_SYLLABLES = ("bar", "cul", "dov", "fen", "gar", "hol", "jas", "kel", "lum", "mor")


def _name(number: int) -> str:
    return "".join(_SYLLABLES[int(digit)] for digit in f"{number:03}").title()


def write_register(path: Path, rows: int) -> None:
    """As Companies House's snapshot of people with significant control: a company a record."""
    with path.open("w", encoding="utf-8") as file:
        for row in range(rows):
            data = {
                "name": f"Mr {_name(row % 997)} {_name(row // 2)}",
                "kind": "individual-person-with-significant-control",
                "date_of_birth": {"month": 1 + row % 12, "year": 1970},
                "natures_of_control": ["ownership-of-shares-75-to-100-percent"],
                "notified_on": f"20{16 + row % 8}-04-06",
            }
            print(json.dumps({"company_number": f"{row + 1:08}", "data": data}), file=file)


def store(draft_path: Path, paths: list[Path]) -> None:
    with closing(Draft(draft_path, None)) as draft:
        Updater(draft, Options(), lambda story: None).update(paths)
        draft.finish()


def measure(*arguments: object) -> tuple[float, float]:
    """The processor's seconds in all, and the megabytes of the largest process."""
    seconds: dict[int, float] = {}
    peak = 0
    with subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)], stdout=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(run.pid)
                for process in (parent, *parent.children()):
                    seconds[process.pid] = sum(process.cpu_times()[:2])
                    peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if run.returncode:
        sys.exit(f"{arguments[0]} failed")
    return sum(seconds.values()), peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--facts", action="store_true")
    parser.add_argument("--store", nargs="+", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.store:
        return store(arguments.store[0], arguments.store[1:])
    with TemporaryDirectory() as name:
        folder = Path(name)
        only_store = ("benchmarks.reading_speed", "--store")
        for rows in (arguments.rows // 10, arguments.rows):
            write_register(register := folder / "register.txt", rows)
            target = folder / f"register-{rows}"
            build = ("searchapp", "index", "--index") if arguments.facts else only_store
            seconds, megabytes = measure(*build, target, register)
            print(f"{rows:>9,} records: {seconds:7.1f} s, {megabytes:5.0f} MB", flush=True)
        for count in (1, 100, 1000):
            paths = [folder / f"{number}.txt" for number in range(count)]
            for number, path in enumerate(paths):
                path.write_text(f"{_name(number)} Ltd had a quiet year.", encoding="utf-8")
            start = time.process_time() + sum(psutil.Process().cpu_times()[2:4])
            store(folder / f"files-{count}", paths)
            seconds = time.process_time() + sum(psutil.Process().cpu_times()[2:4]) - start
            print(f"{count:>9,} files:   {seconds:7.2f} s")
    return None


if __name__ == "__main__":
    main()
