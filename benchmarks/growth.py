"""Ten times an awkward input must take at most twelve times as long: python -m benchmarks.growth

The times are the processor's, less that of the least input, which stands for start-up.
"""

import os
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reading_speed import invented_name
from benchmarks.report import HEADER, row
from extractor.corpus import extract
from extractor.document.analysis import Analyzer
from extractor.document.syntax.download import ensure_model
from extractor.facts.assemble import assemble
from extractor.readers import Options
from extractor.records import AnalyzedDocument
from searchapp.index.draft import Draft
from searchapp.index.update import Updater


def compare(what: str, size: int, work: Callable[[int], None]) -> None:
    def seconds(count: int) -> float:
        start = time.process_time() + sum(os.times()[2:4])
        work(count)
        return time.process_time() + sum(os.times()[2:4]) - start

    work(2)  # loads what is loaded once
    least, small, large = seconds(2), seconds(size), seconds(10 * size)
    small, large = small - least, large - least
    row(
        f"{size:,} and {10 * size:,} {what}",
        f"{small:.2f} s and {large:.2f} s",
        f"{large / small:.1f}",
    )


def store_files(count: int) -> None:
    with TemporaryDirectory() as name, closing(Draft(Path(name, "draft"), None)) as draft:
        paths = [Path(name, f"{number}.txt") for number in range(count)]
        for number, path in enumerate(paths):
            path.write_text(f"{invented_name(number)} Ltd had a quiet year.", encoding="utf-8")
        Updater(draft, Options(), lambda story: None).update(paths)
        draft.finish()


def main() -> None:
    model = ensure_model(None, print)
    analyzer = Analyzer(model)

    def find_facts(text: str) -> None:
        [analysis] = analyzer.analyze([("", text)])
        found = extract([AnalyzedDocument("", "", None, analysis)], model=model)
        list(assemble(found.statements, found.entities, found.directed))

    def list_names(count: int) -> None:
        names = (f"Arvon {invented_name(count + number)} Ltd" for number in range(count))
        find_facts(f"Arvon Corp owns {', '.join(names)}.")

    print(HEADER)
    compare("names with one first word, in a list", 200, list_names)
    compare("files that are named one by one, read and stored", 100, store_files)
    compare('times "1,"', 10_000, lambda count: find_facts(f"Arvon Corp owns {'1,' * count}1."))


if __name__ == "__main__":
    main()
