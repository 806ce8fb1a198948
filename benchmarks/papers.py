"""Reruns both papers' experiments, and prints the tables of docs/papers.md.

    python benchmarks/papers.py ../shared/corpora ../shared/eval

Patterns are learned from all the corpora and scored on the labelled documents. The papers' rows use
neither the scorer nor Askwho's own seed patterns.
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from benchmarks.labelled import Row, analyze, load_scorer, read_corpora, read_rows
from extractor.corpus import Corpus
from extractor.records import IS_A, OWNERSHIP, Feedback
from extractor.relations.claims import find_claims
from extractor.relations.patterns import RelationPatterns
from extractor.relations.settings import Settings
from extractor.relations.types import RelationType, built_in_types
from extractor.roles.bootstrap import RoleSettings
from extractor.roles.patterns import RolePatterns
from extractor.story import Story

PAPER = Settings(top_pairs=10, rounds=3, agreement=0.5, supporting_pairs=1, known_share=0)
PAPERS_CASES = ("object:a", "object:b", "object:c", "object:d")
TRIALS = 20
FREQUENT = 100  # as in the paper, seeds are drawn from this many best-supported pairs


def _row(story: Story, type_name: str, subject: int, other: int | None) -> Row:
    names = story.analysis.names
    object_name = None if other is None else names[other].name
    return {
        "document": story.id,
        "type": type_name,
        "subject": names[subject].name,
        "subject_kind": names[subject].kind,
        "object": object_name,
        "object_text": object_name,
        "status": "current",
    }


class Experiments:
    def __init__(self, corpus: Corpus, folder: Path) -> None:
        self.corpus, self.scorer = corpus, load_scorer(folder)
        self.label_files = sorted((folder / "labels").glob("*.jsonl"))
        labelled = {row["id"] for file in self.label_files for row in read_rows(file)}
        self.stories = [story for story in corpus.stories if story.id in labelled]

    def _score(self, rows: Iterable[Row], *measures: str) -> list[tuple[float, float]]:
        with tempfile.TemporaryDirectory() as scratch:
            export = Path(scratch) / "export.jsonl"
            export.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
            table = self.scorer.score_facts(export, self.label_files, [])
        return [(table[measure]["P"], table[measure]["R"]) for measure in measures]

    def _print(self, cells: Sequence[object], rows: Iterable[Row], *measures: str) -> None:
        scores = [f"{precision} / {recall}" for precision, recall in self._score(rows, *measures)]
        print("|", " | ".join(map(str, [*cells, *scores])), "|", flush=True)

    def _quadruples(self, patterns: RolePatterns) -> Iterator[Row]:
        for story in self.stories:
            for candidate in filter(patterns.rule_for, patterns.valid_candidates(story)):
                is_stated = candidate.object and candidate.traits.split()[0] in PAPERS_CASES
                other = candidate.object.named if candidate.object and is_stated else None
                row = _row(story, IS_A, candidate.subject.named, other)
                yield row | {"category": candidate.category}

    def necoe(self) -> None:
        print("| patterns | WordNet check | learned | is-a | related-to |")
        paper = RoleSettings(paper_seeds_only=True, known_share=0)
        for validate, settings in product(
            (False, True),
            (replace(paper, patterns="seed"), replace(paper, patterns="exact"), paper),
        ):
            checked = replace(settings, validate=validate)
            patterns = RolePatterns(self.corpus.stories, Feedback(), checked, shipped=False)
            cells = [settings.patterns, "yes" if validate else "no", len(patterns.learned)]
            self._print(cells, self._quadruples(patterns), "roles", "role objects")

    def _bootstrap(self, types: dict[str, RelationType], settings: Settings) -> RelationPatterns:
        stories, registry = self.corpus.stories, self.corpus.registry
        return RelationPatterns(stories, registry, types, {}, Feedback(), settings, shipped=False)

    def _owners(self, patterns: RelationPatterns, settings: Settings) -> Iterator[Row]:
        for story in self.stories:
            for claim in find_claims(story, patterns, settings):
                if claim.rule.type == OWNERSHIP:
                    yield _row(story, OWNERSHIP, claim.subject.named, claim.object.named)

    def ownership(self) -> None:
        print("\n| links | selection | holistic | learned | ownership |")
        together = (
            _row(story, OWNERSHIP, pair.x.named, pair.y.named)
            for story in self.stories
            for pair in story.analysis.contexts
        )
        self._print(["co-occurrence", "", "", ""], together, "ownership")
        types = {
            name: RelationType(built_in.directed, built_in.pairs)
            for name, built_in in built_in_types().items()
        }
        runs = [
            ("Hit@10", replace(PAPER, links="contexts")),
            ("Cov(0.7)", replace(PAPER, links="contexts", selection="cov")),
            ("Hit@10", replace(PAPER, links="key_phrases")),
            ("Cov(0.7)", replace(PAPER, links="key_phrases", selection="cov")),
            ("Hit@10", PAPER),
            ("Hit@10, guarded", Settings()),
        ]
        for (selection, settings), holistic in product(runs, (False, True)):
            patterns = self._bootstrap(types, replace(settings, holistic=holistic))
            learned = sum(pattern.type == OWNERSHIP for pattern in patterns.learned)
            cells = [settings.links, selection, "yes" if holistic else "no", learned]
            self._print(cells, self._owners(patterns, settings), "ownership")

    def five_seeds(self) -> None:
        """Ownership taught anew from five random frequent pairs, as `--relations` would."""
        name_of = self.corpus.registry.entity
        stated = Counter(
            (statement.subject, statement.object)
            for statement in self.corpus.statements()
            if statement.type == OWNERSHIP and statement.object
        )
        frequent = [
            (name_of(x).name, name_of(y).name) for (x, y), _ in stated.most_common(FREQUENT)
        ]
        chance, scores = random.Random(0), []
        for _ in range(TRIALS):
            taught = RelationType(pairs=tuple(chance.sample(frequent, 5)))
            patterns = self._bootstrap({**built_in_types(), OWNERSHIP: taught}, Settings())
            scores += self._score(self._owners(patterns, Settings()), "ownership")
        reached = sum(precision >= 80 and recall >= 30 for precision, recall in scores)
        print(f"\nFive seed pairs: {reached} of {TRIALS} draws reach 80 / 30.", *sorted(scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("eval", type=Path)
    arguments = parser.parse_args()
    corpus = Corpus(analyze(read_corpora(arguments.corpora)), built_in_types())
    experiments = Experiments(corpus, arguments.eval)
    experiments.necoe()
    experiments.ownership()
    experiments.five_seeds()


if __name__ == "__main__":
    main()
