"""Reruns both papers' experiments, and prints the tables of docs/papers.md.

    python -m benchmarks.papers ../shared WORK

Patterns are learned from all the corpora and scored on the labelled documents. The rows use neither
the pair model nor the shipped patterns. The analyses are kept in the folder WORK.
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
from typing import Any

from benchmarks.scoring import score
from benchmarks.surface_links import Link, surface_links
from extractor.corpus import Corpus
from extractor.document.syntax.download import ensure_model
from extractor.document.syntax.parser import Parser
from extractor.entities.keys import loose_key
from extractor.patterns import PatternBook, Rule
from extractor.records import IS_A, OWNERSHIP, Feedback
from extractor.relations.bootstrap import Seeds, bootstrap
from extractor.relations.occurrences import Occurrences
from extractor.relations.patterns import RelationPatterns, sure_links
from extractor.relations.settings import Settings
from extractor.relations.types import BUILT_IN_TYPES, RelationType
from extractor.roles.bootstrap import RoleSettings
from extractor.roles.patterns import learn_role_patterns, rule_for, valid_titles
from extractor.statements.pairs import find_pairs
from extractor.statements.verdicts import unweighed
from extractor.story import Story
from extractor.training.analyses import analyze
from extractor.training.labels import Text, read_labelled, read_texts

PAPER = Settings(top_pairs=10, rounds=3, agreement=0.5, supporting_pairs=1, known_share=0)
SEED_PAIRS = {
    OWNERSHIP: "Chrysler/American Motors, USAir/Piedmont Aviation, Alphabet/Google, "
    "Walmart/Flipkart, Facebook/Instagram",
    "partnership_with": "Renault/Nissan, Tesla/Panasonic, Microsoft/OpenAI, Ford/Volkswagen",
    "competitor_of": "Boeing/Airbus, Uber/Lyft, Intel/Advanced Micro Devices, Grab/Gojek",
    "supplier_of": "Foxconn/Apple, Qualcomm/Apple, Boeing/Ryanair, Raytheon/Navy",
    "sued": "Pennzoil/Texaco, Waymo/Uber, Sonos/Google, Oracle/Google",
}
TRIALS = 20
FREQUENT = 100  # as in the paper, seeds are drawn from this many best-supported pairs
Row = dict[str, Any]
Links = dict[str, list[Link]]  # of each story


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
    def __init__(self, corpus: Corpus, texts: list[Text], evaluation: Path) -> None:
        self.corpus, self.evaluation = corpus, evaluation
        self.texts = {text.id: text.text for text in texts}
        labelled = {one.document.id for one in read_labelled(texts, [evaluation / "labels"])}
        self.stories = [story for story in corpus.stories if story.id in labelled]

    def _score(self, rows: Iterable[Row], *measures: str) -> list[tuple[float, float]]:
        with tempfile.TemporaryDirectory() as scratch:
            export = Path(scratch) / "export.jsonl"
            export.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
            table = score(self.evaluation, "facts", export, "labels/*.jsonl")
        return [(table[measure]["P"], table[measure]["R"]) for measure in measures]

    def _print(self, cells: Sequence[object], rows: Iterable[Row], *measures: str) -> None:
        scores = [f"{precision} / {recall}" for precision, recall in self._score(rows, *measures)]
        print("|", " | ".join(map(str, [*cells, *scores])), "|", flush=True)

    def _quadruples(self, book: PatternBook, validate: bool) -> Iterator[Row]:
        for story in self.stories:
            for title in valid_titles(story) if validate else story.analysis.titles:
                if rule_for(title, book):
                    other = title.object.named if title.object and title.case != "verb" else None
                    yield _row(story, IS_A, title.subject.named, other) | {
                        "category": title.category
                    }

    def necoe(self) -> None:
        print("| patterns | WordNet check | learned | is-a | related-to |")
        for validate, patterns in product((False, True), ("seed", "exact", "sketch")):
            book = PatternBook(Feedback())
            for seed in ("X , Y", "Y X"):
                book.add(Rule(IS_A, seed, "seed"), [seed])
            settings = RoleSettings(patterns == "sketch", validate, known_share=0)
            teaching = [] if patterns == "seed" else self.corpus.stories
            cells = [
                patterns,
                "yes" if validate else "no",
                len(learn_role_patterns(teaching, book, settings)),
            ]
            self._print(cells, self._quadruples(book, validate), "roles", "role objects")

    def _seeds(self) -> dict[str, Seeds]:
        pairs = {
            name: [p.split("/") for p in text.split(", ")] for name, text in SEED_PAIRS.items()
        }
        ids = self.corpus.registry.find(
            n for found in pairs.values() for pair in found for n in pair
        )
        return {
            name: Seeds(
                BUILT_IN_TYPES[name].directed,
                {pair for x, y in found for pair in product(ids[loose_key(x)], ids[loose_key(y)])},
            )
            for name, found in pairs.items()
        }

    def _links(self) -> dict[str, Links]:
        parser, stories = Parser(ensure_model(None, print)), self.corpus.stories
        surface = {s.id: surface_links(self.texts[s.id], s.analysis.names, parser) for s in stories}
        paths = {s.id: [(p.link, p.x.named, p.y.named) for p in s.analysis.paths] for s in stories}
        contexts, phrases = ({name: both[i] for name, both in surface.items()} for i in (0, 1))
        return {"contexts": contexts, "key-phrases": phrases, "paths": paths}

    def _owners(
        self, links: Links, settings: Settings, seeds: dict[str, Seeds]
    ) -> tuple[int, list[Row]]:
        occurrences = Occurrences(
            (link, story.entities[x], story.entities[y])
            for story in self.corpus.stories
            for link, x, y in links[story.id]
            if not story.is_reprint and story.entities[x] != story.entities[y]
        )
        book = PatternBook(Feedback())
        occurring = {
            name: replace(seed, pairs=set(filter(occurrences.links, seed.pairs)))
            for name, seed in seeds.items()
        }
        for one in bootstrap(occurrences, occurring, settings):
            if one.type == OWNERSHIP:
                book.add(Rule(OWNERSHIP, one.link, "learned"), [one.link])
        return len(book.rules), [
            _row(story, OWNERSHIP, *((y, x) if is_swapped else (x, y)))
            for story in self.stories
            for link, x, y in links[story.id]
            for _, is_swapped in book.fitting(link)
        ]

    def ownership(self) -> None:
        print("\n| links | selection | holistic | learned | ownership |")
        links, seeds = self._links(), self._seeds()
        together = (
            _row(s, OWNERSHIP, x, y) for s in self.stories for _, x, y in links["contexts"][s.id]
        )
        self._print(["co-occurrence", "", "", ""], together, "ownership")
        surface = replace(PAPER, skips_lists=False)
        runs = [
            ("contexts", "Hit@10", surface),
            ("contexts", "Cov(0.7)", replace(surface, selection="cov")),
            ("key-phrases", "Hit@10", surface),
            ("key-phrases", "Cov(0.7)", replace(surface, selection="cov")),
            ("paths", "Hit@10", PAPER),
            ("paths", "Hit@10, guarded", Settings()),
        ]
        for (kind, selection, settings), holistic in product(runs, (False, True)):
            learned, rows = self._owners(links[kind], replace(settings, holistic=holistic), seeds)
            self._print([kind, selection, "yes" if holistic else "no", learned], rows, "ownership")

    def five_seeds(self) -> None:
        """Ownership taught anew from five random frequent pairs, as `--relations` would."""
        corpus, registry = self.corpus, self.corpus.registry
        stated = Counter(
            (s.subject, s.object) for s in corpus.statements() if s.type == OWNERSHIP and s.object
        )
        frequent = [
            (registry.entity(x).name, registry.entity(y).name)
            for (x, y), _ in stated.most_common(FREQUENT)
        ]
        others = {
            name: pairs for name, pairs in corpus.confident_pairs().items() if name != OWNERSHIP
        }
        occurrences, chance, scores = Occurrences(sure_links(corpus.stories)), random.Random(0), []
        for _ in range(TRIALS):
            types = {
                **BUILT_IN_TYPES,
                OWNERSHIP: RelationType(pairs=tuple(chance.sample(frequent, 5))),
            }
            book = PatternBook(Feedback())
            patterns = RelationPatterns(book, occurrences, registry, types, {}, Feedback())
            patterns.learn(others, Settings())
            rows = (
                _row(story, OWNERSHIP, pair.x, pair.y)
                for story in self.stories
                for pair in find_pairs(story, book, {OWNERSHIP: types[OWNERSHIP]})
                if unweighed(pair, story.analysis, patterns.party_kinds[OWNERSHIP])
            )
            scores += self._score(rows, "ownership")
        reached = sum(precision >= 80 and recall >= 30 for precision, recall in scores)
        print(f"\nFive seed pairs: {reached} of {TRIALS} draws reach 80 / 30.", *sorted(scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with corpora/ and eval/")
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    texts = read_texts([arguments.data / "corpora"])
    experiments = Experiments(
        Corpus(analyze(texts, arguments.work)), texts, arguments.data / "eval"
    )
    experiments.five_seeds()
    experiments.necoe()
    experiments.ownership()


if __name__ == "__main__":
    main()
