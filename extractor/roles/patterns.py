"""The patterns of roles: the seeds, those that ship, and those that a corpus teaches."""

from collections.abc import Iterable, Iterator

from extractor.document.candidates import Title
from extractor.document.text.categories import kinds_of
from extractor.entities.keys import name_key
from extractor.patterns import PatternBook, Rule
from extractor.records import IS_A
from extractor.roles.bootstrap import LearnedMiddle, Occurrence, RoleSettings, bootstrap
from extractor.story import Story


def links_of(title: Title) -> tuple[str, ...]:
    return *title.verb_links, *title.middles


def rule_for(title: Title, book: PatternBook) -> Rule | None:
    rules = (rule for link in links_of(title) for rule, _ in book.fitting(link))
    return next((rule for rule in rules if rule.type == IS_A), None)


def valid_titles(story: Story) -> Iterator[Title]:
    """The paper's WordNet check: a person's category is a kind of person."""
    names = story.analysis.names
    return (t for t in story.analysis.titles if names[t.subject.named].kind in kinds_of(t.noun))


def learn_role_patterns(
    stories: Iterable[Story],
    book: PatternBook,
    settings: RoleSettings,
    known: Iterable[tuple[str, str]] = (),
) -> list[LearnedMiddle]:
    """Adds what the stories teach to the book. Each of `known` is a name's key and a noun."""
    seeds, unmatched = set(known), []
    for story in (story for story in stories if not story.is_reprint):
        for title in valid_titles(story) if settings.validate else story.analysis.titles:
            name = name_key(story.analysis.names[title.subject.named].name)
            if rule_for(title, book):
                seeds.add((name, title.noun))
                continue
            links = (*title.verb_links, *title.middles[: 2 if settings.sketches else 1])
            allowed = [link for link in links if not book.is_silenced(IS_A, link)]
            unmatched.append(Occurrence(allowed, name, title.noun))
    learned = bootstrap(seeds, unmatched, settings)
    for middle in learned:
        book.add(Rule(IS_A, middle.link, "learned", middle.round, middle.precision), [middle.link])
    return learned
