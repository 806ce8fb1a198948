"""What a company or a place is: "Acme, a maker of pumps". With no labels, only seeds count."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from extractor.document.candidates import Analysis, Title
from extractor.document.text.wordnet import marks
from extractor.patterns import PatternBook
from extractor.records import IS_A, Statement
from extractor.roles.patterns import rule_for, valid_titles
from extractor.statements.citing import cite
from extractor.story import Story
from extractor.vocabulary import words

CONFIDENCE = 0.85
LEAST_CERTAINTY = 0.6  # of the tagger's, that the name is of its kind
_NTH = re.compile(r"\d+(?:st|nd|rd|th)")


def _is_a_ranking(word: str) -> bool:
    return not words("rankings", "roles").isdisjoint(word.split("-")) or bool(_NTH.fullmatch(word))


def _without_ranking(category: str) -> str:
    """ "The nation's largest bank" and "one of the largest banks" are a bank, and not the largest.

    An adverb whose adjective was passed over goes too, as that of "hugely popular".
    """
    *modifiers, noun = category.split()
    ends = (
        place + 1
        for place, (word, following) in enumerate(pairwise([*modifiers, noun]))
        if _is_a_ranking(word) or (marks(word).rstrip("f") == "r" and "n" in marks(following))
    )
    return " ".join([*modifiers[max(ends, default=0) :], noun])


def _is_telling(title: Title, category: str) -> bool:
    """A "major company" says nothing, and "a unit of Acme" is a relation's to say."""
    if title.status == "planned" or not title.is_apposed:
        return False
    if not words("relational", "roles").isdisjoint(category.split()):
        return False
    modifiers = (w for w in category.split()[:-1] if w not in words("empty_modifiers", "roles"))
    core, has_object = " ".join([*modifiers, title.noun]), title.object or title.field
    is_incomplete = core in words("vague_by_itself", "roles") and not has_object
    return not (is_incomplete or core in words("vague", "roles"))


def _is_of_the_name(title: Title, analysis: Analysis) -> bool:
    """Not of "Acme+", which is a product, nor of an "it" unless Acme is the story's subject."""
    subject, named = title.subject, analysis.names[title.subject.named]
    if subject.is_name:
        written = analysis.excerpts[subject.excerpt].text[slice(*subject.span)]
        return "+" in named.name or "+" not in written
    return named.mentions == max(each.mentions for each in analysis.names)


def descriptions(story: Story, book: PatternBook) -> Iterator[Statement]:
    names, seen = story.analysis.names, set()
    for title in valid_titles(story):
        named, category = names[title.subject.named], _without_ranking(title.category)
        key = title.subject.named, category.lower()
        if named.kind == "person" or named.certainty < LEAST_CERTAINTY or key in seen:
            continue
        rule = rule_for(title, book)
        if not (rule and rule.origin == "seed" and _is_telling(title, category)):
            continue
        if title.status is None or not _is_of_the_name(title, story.analysis):
            continue
        seen.add(key)
        place = title.object if title.case in ("a", "b") else None
        places = [place] if place and place.named != title.subject.named else []
        statement = cite(story, IS_A, [title.subject], places, [title.subject.excerpt])
        yield replace(
            statement,
            category=category,
            related_to=title.related_to if places or title.field else None,
            object_text=statement.object_text or title.field,
            status=title.status,
            pattern=rule.pattern,
            confidence=CONFIDENCE,
        )
