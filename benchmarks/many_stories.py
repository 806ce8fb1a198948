"""The main process's memory for many stories: python -m benchmarks.many_stories INDEX [STORIES]

The analyses are generated from those of an index, so no language model runs. Each further copy of
a story has other rare names, wordings and digests, so that only what is common in the index recurs.
"""

import argparse
import string
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from benchmarks.reading_speed import measure_build
from extractor.document.candidates import Analysis
from extractor.document.syntax.download import ensure_model
from extractor.records import Document
from searchapp.index.cache import AnalysisCache
from searchapp.index.folder import IndexFolder
from searchapp.index.job import analysis_version
from searchapp.index.store import DocumentStore
from searchapp.index.stored import as_row, fingerprint_of
from searchapp.index.switch import next_generation

COMMON_WORD, COMMON_LINK = 20, 2  # stories that use it
_decode = msgspec.msgpack.Decoder(Analysis).decode

Original = tuple[Document, bytes]  # with its analysis


def _originals(index: Path, version: str) -> list[Original]:
    folder = IndexFolder(index)
    sql = "SELECT id, title, date, story FROM documents ORDER BY key"
    with (
        closing(DocumentStore(folder.require())) as store,
        closing(AnalysisCache(folder.cache_path, version)) as cache,
    ):
        return [
            (Document(id, "", title, date), analysis)
            for id, title, date, story in store.query(sql)
            if (analysis := cache.find(story))
        ]


class _Disguise:
    def __init__(self, originals: list[Original]) -> None:
        self._words: Counter[str] = Counter()
        self._links: Counter[str] = Counter()
        for analysis in (_decode(packed) for _, packed in originals):
            self._words.update({word for named in analysis.names for word in named.name.split()})
            middles = (middle for title in analysis.titles for middle in title.middles)
            self._links.update({*middles, *(path.link for path in analysis.paths)})

    def copy(self, packed: bytes, number: int) -> bytes:
        lower, upper, shift = string.ascii_lowercase, string.ascii_uppercase, number % 26
        rotated = lower[shift:] + lower[:shift] + upper[shift:] + upper[:shift]
        cipher = str.maketrans(lower + upper, rotated)

        def name(text: str) -> str:
            words = text.split()
            return " ".join(
                w.translate(cipher) if self._words[w] < COMMON_WORD else w for w in words
            )

        def link(text: str) -> str:
            return f"{text} {number}" if number and self._links[text] < COMMON_LINK else text

        analysis = _decode(packed)
        analysis.story += str(number)
        analysis.sketch = [digest ^ number for digest in analysis.sketch]
        for named in analysis.names:
            named.name = name(named.name)
            named.aliases = list(map(name, named.aliases))
            named.former_names = list(map(name, named.former_names))
        for path in analysis.paths:
            path.link = link(path.link)
        for title in analysis.titles:
            title.middles = list(map(link, title.middles))
        return msgspec.msgpack.encode(analysis)


def _copies(originals: list[Original]) -> Iterator[Original]:
    disguise = _Disguise(originals)
    for number in count():
        for position, (document, packed) in enumerate(originals):
            id, text = f"{document.id}-{number}", f"This is copy {number} of story {position}."
            yield Document(id, text, document.title, document.date), disguise.copy(packed, number)


def generate(source: Path, index: Path, stories: int) -> None:
    """Makes an index folder with the stories and their analyses, but no facts yet."""
    version, folder = analysis_version(ensure_model(None, print)), IndexFolder(index)
    if not (originals := _originals(source, version)):
        raise SystemExit(f"Run `askwho index --index {source}` first: it has no current analyses.")
    with (
        next_generation(folder) as (draft, _),
        closing(AnalysisCache(folder.cache_path, version)) as cache,
    ):
        draft.query("INSERT INTO files (path, name, has_removals) VALUES ('made', 'made', 1)")
        cache.put(
            (draft.add("made", document, fingerprint_of(as_row(document))), analysis)
            for document, analysis in islice(_copies(originals), stories)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, help="one that was built from ordinary stories")
    parser.add_argument("stories", type=int, nargs="?", default=250_000)
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        index, story = Path(name) / "index", Path(name) / "story.txt"
        generate(arguments.index, index, arguments.stories)
        story.write_text("Arvon Corp bought Belcourt Mills Inc.", encoding="utf-8")
        for what, paths in ((f"{arguments.stories:,} stories", []), ("one more", [str(story)])):
            seconds, peak = measure_build(*paths, "--index", str(index))
            each = peak / arguments.stories / 1000
            print(
                f"{what}: {seconds:.0f} s, {peak / 1e6:.0f} MB, {each:.1f} kB a story", flush=True
            )


if __name__ == "__main__":
    main()
