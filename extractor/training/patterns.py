"""Runs both papers' loops from the labelled pairs, and measures each pattern that they learn."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from extractor.entities.keys import name_key
from extractor.patterns import FOLDER, PatternBook, Rule, Shipped, shipped_patterns
from extractor.records import IS_A, Feedback
from extractor.relations.bootstrap import Seeds, bootstrap
from extractor.relations.occurrences import Occurrences
from extractor.relations.patterns import sure_links
from extractor.relations.settings import Settings
from extractor.relations.types import BUILT_IN_TYPES
from extractor.roles.bootstrap import RoleSettings
from extractor.roles.patterns import learn_role_patterns, rule_for, valid_titles
from extractor.statements.pairs import find_pairs
from extractor.statements.status import is_stated
from extractor.story import Story
from extractor.training.answer_key import AnswerKey

# Thousands of seeds need wider rounds than a user's five. The labels guard against drift and tell
# the type, where holistic assignment would favour whichever type has the fewest seeds.
RELATIONS = Settings(
    top_patterns=400, holistic=False, supporting_pairs=2, agreement=0.6, known_share=0
)
ROLES = RoleSettings(threshold=1, known_share=0.5)
LEAST_STORIES = 2  # labelled ones in which it is right, or it may fit just one sentence
LEAST_PRECISION = 0.5


def _relation_seeds(keys: Sequence[AnswerKey]) -> dict[str, Seeds]:
    """Two names that a path links and the labels do not are a pair to learn from as well."""
    seeds = {name: Seeds(relation.directed, set()) for name, relation in BUILT_IN_TYPES.items()}
    for key in keys:
        ids = key.story.entities
        linked = {(path.x.named, path.y.named) for path in key.story.analysis.paths}
        for x, y in linked | {(y, x) for x, y in linked}:
            for name, seed in seeds.items():
                (seed.pairs if key.statuses(name, x, y) else seed.rejected).add((ids[x], ids[y]))
    for seed in seeds.values():
        seed.rejected -= seed.pairs | {(y, x) for x, y in seed.pairs}
    return seeds


def _role_seeds(keys: Sequence[AnswerKey]) -> Iterator[tuple[str, str]]:
    for key in keys:
        for title in valid_titles(key.story):
            if key.roles(title.subject.named, title.category):
                yield name_key(key.story.analysis.names[title.subject.named].name), title.noun


def _outcomes(key: AnswerKey, book: PatternBook) -> list[tuple[Rule, bool]]:
    """Each pattern that fits in a labelled story, and whether it is right: once for each fact."""
    found = {}
    for pair in find_pairs(key.story, book, BUILT_IN_TYPES):
        for rule, _ in (match for match in pair.matches if is_stated(match.path, pair.type)):
            found[rule, pair.x, pair.y, ""] = bool(key.statuses(pair.type, pair.x, pair.y))
    for title in valid_titles(key.story):
        person = title.subject.named
        is_person = key.story.analysis.names[person].kind == "person"
        if is_person and title.status and (role_rule := rule_for(title, book)):
            found[role_rule, person, 0, title.category] = bool(key.roles(person, title.category))
    return [(rule, is_right) for (rule, *_), is_right in found.items()]


def learn_patterns(stories: Sequence[Story], keys: Sequence[AnswerKey]) -> None:
    book = PatternBook(Feedback())
    book.add_built_in(IS_A, ())
    learn_role_patterns(stories, book, ROLES, _role_seeds(keys))
    for one in bootstrap(Occurrences(sure_links(stories)), _relation_seeds(keys), RELATIONS):
        book.add(Rule(one.type, one.link, "learned", one.round), [one.link])
    for name in BUILT_IN_TYPES:
        book.add_built_in(name, ())

    counts: dict[Rule, Counter[bool]] = defaultdict(Counter)
    stories_right: Counter[Rule] = Counter()
    for outcomes in (_outcomes(key, book) for key in keys):
        stories_right.update({rule for rule, is_right in outcomes if is_right})
        for rule, is_right in outcomes:
            counts[rule][is_right] += 1
    kept: dict[str, list[Shipped]] = {name: [] for name in (IS_A, *BUILT_IN_TYPES)}
    for rule, count in counts.items():
        measured = Shipped(rule.pattern, rule.round, count[True], count.total())
        is_good = stories_right[rule] >= LEAST_STORIES and measured.precision >= LEAST_PRECISION
        if is_good or (rule.origin == "seed" and measured.found > LEAST_STORIES):
            kept[rule.type].append(measured)
    for name, patterns in kept.items():
        patterns.sort(key=lambda one: (-one.right, one.pattern))
        rows = [json.dumps(row, ensure_ascii=False) for row in msgspec.to_builtins(patterns)]
        (FOLDER / f"{name}.json").write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="utf-8")
        print(f"{name}: {len(rows)} patterns")
    shipped_patterns.cache_clear()
