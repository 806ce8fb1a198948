"""Names to offer while a user types, and questions to offer before."""

import re
from collections.abc import Iterable, Iterator

from extractor.facts.fact import WELL_ATTESTED, Fact
from extractor.records import IS_A, OWNERSHIP, Entity
from searchapp.index.archive import Archive
from searchapp.questions import LONGEST_QUESTION
from searchapp.questions.forms import FORMS

_MOST_WORDS_IN_A_NAME = 6
_TRIED = 10
_SURE = 0.8
_LARGE_ARCHIVE = 1000  # documents
_QUESTION_WORDS = {word for form in FORMS for word in re.findall(r"\w{2,}", form.usage.lower())}


def completions(archive: Archive, typed: str) -> list[tuple[Entity, str]]:
    """Entities whose name the text may end in, each with the text as it would then read."""
    if len(typed) > LONGEST_QUESTION:
        return []
    starts = [word.start() for word in re.finditer(r"\S+", typed)]
    for start in starts[-_MOST_WORDS_IN_A_NAME:]:
        ending = typed[start:]
        # "Who is the" is no start of a name, although "The Tin Co" may be one.
        if start and _QUESTION_WORDS.issuperset(ending.lower().split()):
            continue
        if entities := archive.completions(ending):
            return [(entity, typed[:start] + entity.name) for entity in entities]
    return []


def example_questions(archive: Archive) -> list[str]:
    """One question of each of several forms, about names that have an answer to it."""
    examples: dict[str, str] = {}
    for template, names in _answerable(archive):
        examples.setdefault(template, template.format(*names))
    return list(examples.values())


def _well_attested(facts: Iterable[Fact]) -> list[Fact]:
    sure = (fact for fact in facts if fact.status == "current" and fact.confidence >= _SURE)
    return sorted((fact for fact in sure if not fact.is_disputed), key=lambda fact: -fact.sources)


def _answerable(archive: Archive) -> Iterator[tuple[str, tuple[str, ...]]]:
    # In a large archive some lone sentence is sure to be misread, and a small one has few others.
    least = WELL_ATTESTED if archive.overview().documents >= _LARGE_ARCHIVE else 1

    def controlled(owner: str | None) -> list[Fact]:
        holdings = _well_attested(archive.facts(subject=owner, type=OWNERSHIP))
        return [fact for fact in holdings if fact.control and fact.sources >= least][:_TRIED]

    for owner, _ in archive.largest_owners(_TRIED):
        held = controlled(owner.id)
        if not held:
            continue
        yield "Who owns {}?", (str(held[0].object_name),)
        yield "What does {} own?", (owner.name,)
        for below in (below for fact in held for below in controlled(fact.object)):
            yield "Who ultimately owns {}?", (str(below.object_name),)
        for role in _well_attested(archive.facts(object=owner.id, type=IS_A))[:_TRIED]:
            if role.subject_kind == "person" and role.sources >= least:
                yield "Who is {}?", (role.subject_name,)
                yield "How is {} connected to {}?", (role.subject_name, str(held[0].object_name))
    for category, _ in archive.commonest_categories(_TRIED):
        for role in _well_attested(archive.roles(category)[:1]):
            yield "Who is {}?", (role.subject_name,)
        if re.fullmatch("[a-z]+[dklprt]", category):  # its plural is regular
            yield "Give me the list of {}s", (category,)
