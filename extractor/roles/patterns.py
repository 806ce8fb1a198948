"""The patterns of roles: the seeds, those that ship, and those that a corpus teaches."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from extractor.document.candidates import Title
from extractor.document.text.categories import kinds_of
from extractor.entities.keys import name_key
from extractor.patterns import PatternBook, Rule
from extractor.records import IS_A
from extractor.roles.bootstrap import LearnedMiddle, Occurrence, RoleSettings, bootstrap
from extractor.scratch import Pile, Scratch
from extractor.story import Story


def links_of(title: Title) -> tuple[str, ...]:
    return *title.verb_links, *title.middles


def rule_for(title: Title, book: PatternBook) -> Rule | None:
    return _rule_for(links_of(title), book)


def _rule_for(links: Iterable[str], book: PatternBook) -> Rule | None:
    rules = (rule for link in links for rule, _ in book.fitting(link))
    return next((rule for rule in rules if rule.type == IS_A), None)


def valid_titles(story: Story) -> Iterator[Title]:
    """The paper's WordNet check: a person's category is a kind of person."""
    names = story.analysis.names
    return (t for t in story.analysis.titles if names[t.subject.named].kind in kinds_of(t.noun))


class TitleUse(Struct, array_like=True, gc=False):
    """What the loop takes from one title."""

    links: tuple[str, ...]
    name: str  # its key
    noun: str
    has_sketch: bool  # as the last of the links


def title_uses(story: Story, *, validate: bool = True) -> Iterator[TitleUse]:
    for title in valid_titles(story) if validate else story.analysis.titles:
        name = name_key(story.analysis.names[title.subject.named].name)
        yield TitleUse(links_of(title), name, title.noun, len(title.middles) > 1)


def learn_role_patterns(
    stories: Iterable[Story],
    book: PatternBook,
    settings: RoleSettings,
    known: Iterable[tuple[str, str]] = (),
) -> list[LearnedMiddle]:
    """Adds what the stories teach to the book. Each of `known` is a name's key and a noun."""
    originals = (story for story in stories if not story.is_reprint)
    uses = (use for story in originals for use in title_uses(story, validate=settings.validate))
    return learn_from_titles(uses, book, settings, Scratch(), known)


def learn_from_titles(
    uses: Iterable[TitleUse],
    book: PatternBook,
    settings: RoleSettings,
    scratch: Scratch,
    known: Iterable[tuple[str, str]] = (),
) -> list[LearnedMiddle]:
    seeds = set(known)
    unmatched: Pile[Occurrence] = Pile(scratch, Occurrence)
    for use in uses:
        if _rule_for(use.links, book):
            seeds.add((use.name, use.noun))
            continue
        links = use.links[:-1] if use.has_sketch and not settings.sketches else use.links
        allowed = [link for link in links if not book.is_silenced(IS_A, link)]
        unmatched.append(Occurrence(allowed, use.name, use.noun))
    learned = bootstrap(seeds, unmatched, settings, scratch)
    for middle in learned:
        book.add(Rule(IS_A, middle.link, "learned", middle.round, middle.precision), [middle.link])
    return learned
