"""Bootstrap from the seeds on a corpus, and write what was learned as the shipped patterns.

python scripts/learn_patterns.py ../shared/corpora
"""

import argparse
import json
from pathlib import Path

import msgspec

from benchmarks.labelled import analyze, read_corpora
from extractor.corpus import Corpus
from extractor.relations import patterns as relation_patterns
from extractor.relations.types import built_in_types
from extractor.roles import patterns as role_patterns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    documents = analyze(read_corpora(parser.parse_args().corpora))
    corpus = Corpus(documents, built_in_types(), shipped=False)
    for file, learned in (
        (relation_patterns.SHIPPED, corpus.relations.learned),
        (role_patterns.SHIPPED, corpus.roles.learned),
    ):
        rows = [json.dumps(row, ensure_ascii=False) for row in msgspec.to_builtins(learned)]
        file.write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="utf-8")
        print(f"{file.name}: {len(rows)} patterns")


if __name__ == "__main__":
    main()
