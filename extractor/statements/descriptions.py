"""What a company or a place is: "Acme, a maker of pumps". With no labels, only seeds count."""

from collections.abc import Iterator

from msgspec.structs import replace

from extractor.document.candidates import Title
from extractor.patterns import PatternBook
from extractor.records import IS_A, Statement
from extractor.roles.patterns import rule_for, valid_titles
from extractor.statements.citing import cite
from extractor.story import Story
from extractor.vocabulary import words

CONFIDENCE = 0.85
LEAST_CERTAINTY = 0.6  # of the tagger's, that the name is of its kind


def _is_telling(title: Title) -> bool:
    """A bare "company" says nothing, and "a unit of Acme" is a relation's to say."""
    if title.status == "planned" or not title.is_apposed:
        return False
    if not words("relational", "roles").isdisjoint(title.category.split()):
        return False
    return title.noun not in words("vague", "roles") or " " in title.category


def descriptions(story: Story, book: PatternBook) -> Iterator[Statement]:
    names, seen = story.analysis.names, set()
    for title in valid_titles(story):
        named, key = names[title.subject.named], (title.subject.named, title.category.lower())
        if named.kind == "person" or named.certainty < LEAST_CERTAINTY or key in seen:
            continue
        rule = rule_for(title, book)
        if not (rule and rule.origin == "seed" and _is_telling(title)) or title.status is None:
            continue
        seen.add(key)
        place = title.object if title.case in ("a", "b") else None
        places = [place] if place and place.named != title.subject.named else []
        statement = cite(story, IS_A, [title.subject], places, [title.subject.excerpt])
        yield replace(
            statement,
            category=title.category,
            related_to=title.related_to if places or title.field else None,
            object_text=statement.object_text or title.field,
            status=title.status,
            pattern=rule.pattern,
            confidence=CONFIDENCE,
        )
