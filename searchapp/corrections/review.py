"""What most needs a human eye. Each list is best first, with watched names before all others."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from extractor.entities.keys import name_key
from extractor.errors import AskwhoError
from extractor.facts import Fact
from extractor.facts.fact import digest, pair_of_fact, shares_of
from extractor.facts.owners import CHAIN_DEPTH
from extractor.records import IS_A, OWNERSHIP, Entity
from extractor.records.extraction import Lookalike
from searchapp.corrections import records
from searchapp.corrections.actions import Note, Stamp, record
from searchapp.corrections.anchors import document_ids, namesakes, sentence_digest
from searchapp.corrections.records import LONGEST_NOTE, Correction
from searchapp.index.archive import Archive
from searchapp.index.schema import Citation
from searchapp.index.view import View

_MOST_POINTS = 101  # stakes that are rounded may add up to a little over the whole


class Questioned(NamedTuple):
    key: str  # by which it is dismissed; it changes when there is more to see
    correction: Correction
    citations: list[Citation]  # the newest first


class Duplicate(NamedTuple):
    key: str
    entity: str  # the id of the better known
    other: str
    reason: str


class Contradiction(NamedTuple):
    key: str
    reason: str
    facts: list[Fact]


def _dismissed(archive: Archive) -> set[str]:
    return {each.item for each, _ in archive.corrections() if isinstance(each, records.Dismiss)}


def _parties(facts: Iterable[Fact]) -> set[str | None]:
    return {party for fact in facts for party in (fact.subject, fact.object)}


def questioned(archive: Archive) -> list[Questioned]:
    """The corrections against which documents have come that the user had not seen."""
    dismissed, against = _dismissed(archive), archive.view.changes.questioned
    found = []
    for correction, _ in reversed(archive.corrections()):
        if citations := list(dict.fromkeys(against.get(correction.id, ()))):
            key = digest(correction.id, *sorted(set(map(sentence_digest, citations))))
            citations.sort(key=lambda each: each.date or "", reverse=True)
            found.append(Questioned(key, correction, citations))
    return [each for each in found if each.key not in dismissed]


def _named_by_the_user(archive: Archive) -> Iterator[Lookalike]:
    """The build knows nothing of these names, so it cannot have compared them."""
    view = archive.view
    apart = {
        frozenset((each.entity.id, other.id))
        for each, _ in archive.corrections()
        if isinstance(each, records.Rename)
        for other in each.apart_from or ()
    }
    told_apart = {
        party.id
        for each, _ in archive.corrections()
        if isinstance(each, records.Add)
        for party in (each.fact.subject, each.fact.object)
        if party and party.is_apart
    } | set(view.changes.split_off.values())
    for entity_id, marks in view.changes.entity_marks.items():
        entity = view.entity(entity_id)
        if entity is None or entity_id in told_apart or not {"renamed", "added"} & set(marks):
            continue
        for other in namesakes(view, entity.name, entity.kind):
            is_same_name = name_key(other.name) == name_key(entity.name) and other != entity
            is_open = other.id not in told_apart and {entity_id, other.id} not in apart
            if is_same_name and is_open:
                yield Lookalike(other.id, entity_id, 1, "You gave one of them the other's name.")


def duplicates(archive: Archive, watched: Collection[str] = ()) -> list[Duplicate]:
    view, seen = archive.view, _dismissed(archive)

    def present(entity_id: str) -> str:
        while view.changes.entities.get(entity_id, True) is None:
            entity_id = view.changes.successors[entity_id]
        return entity_id

    found = []
    for pair in (*_named_by_the_user(archive), *view.generation.lookalikes):
        one, other = present(pair.entity), present(pair.other)
        key = digest("duplicate", *sorted((one, other)))
        if one != other and key not in seen:
            seen.add(key)
            found.append(Duplicate(key, one, other, pair.reason))
    return sorted(found, key=lambda each: each.entity not in watched and each.other not in watched)


def telling_fact(archive: Archive, entity: Entity) -> Fact | None:
    """What best shows who it is: a role of its own, or else anything."""
    facts = archive.view.facts_about(entity.id)
    return min(
        facts,
        key=lambda fact: (
            not fact.is_sound,
            (fact.type, fact.subject) != (IS_A, entity.id),
            fact.object is None,
            -fact.sources,
        ),
        default=None,
    )


def _ancestors(owners: dict[str, list[Fact]], company: str) -> set[str]:
    found: set[str] = set()
    level = {company}
    for _ in range(CHAIN_DEPTH):
        level = {fact.subject for each in level for fact in owners.get(each, ())} - found
        found |= level
    return found


def _overfull(owners: dict[str, list[Fact]], company: str) -> list[Fact]:
    """Its owners, if they hold more than there is. A parent holds the same shares as its unit."""
    direct = [f for f in owners[company] if f.stake and f.stake.low and not f.is_indirect]
    if len(direct) < 2:
        return []
    above = set().union(*(_ancestors(owners, fact.subject) for fact in direct))
    lowest = [fact for fact in direct if fact.subject not in above]
    once = {shares_of(fact): fact for fact in lowest}.values()
    points = sum(fact.stake.low for fact in once if fact.stake)
    return lowest if points > _MOST_POINTS or sum(fact.control for fact in once) > 1 else []


def _clashes(view: View) -> Iterator[tuple[str, list[Fact]]]:
    for denial in view.find((("standing", "denied"),)):
        fact = view.fact(pair_of_fact(denial.id))
        if fact and fact.is_disputed and fact.is_sound:
            yield "One document says so, and another denies it.", [fact, denial]
    owners: dict[str, list[Fact]] = defaultdict(list)
    for fact in view.find((("type", OWNERSHIP), ("status", "current"), ("standing", "fact"))):
        owners[fact.object or ""].append(fact)
    for company, facts in list(owners.items()):
        if crowd := _overfull(owners, company):
            yield f"These owners hold more than all of {crowd[0].object_name}.", crowd
        for fact in (each for each in facts if each.control and each.subject < company):
            for back in owners.get(fact.subject, ()):
                if back.subject == company and back.control:
                    yield "Each of the two is said to control the other.", [fact, back]


def contradictions(archive: Archive, watched: Collection[str] = ()) -> list[Contradiction]:
    """Among what answers show as facts."""
    dismissed = _dismissed(archive)
    found = [
        Contradiction(digest(*sorted((f.id, str(f.stake)) for f in facts)), reason, facts)
        for reason, facts in _clashes(archive.view)
    ]
    return sorted(
        (each for each in found if each.key not in dismissed),
        key=lambda each: (
            _parties(each.facts).isdisjoint(watched),
            -min(fact.sources for fact in each.facts),
            -sum(fact.sources for fact in each.facts),
        ),
    )


def leads(archive: Archive, watched: Collection[str] = ()) -> list[Fact]:
    """Relations before roles, as a missed owner matters more, and then the likeliest."""
    found = archive.view.find((("standing", "lead"),))
    return sorted(
        (fact for fact in found if fact.stance == "stated" or fact.is_bid),
        key=lambda fact: (
            fact.subject not in watched and fact.object not in watched,
            fact.type == IS_A,
            -fact.confidence,
            fact.id,
        ),
    )


def _described(archive: Archive, key: str) -> tuple[str, Sequence[Citation]]:
    for item in (each for each in questioned(archive) if each.key == key):
        return f"this stands against newer documents. {item.correction.describe()}", item.citations
    for pair in (each for each in duplicates(archive) if each.key == key):
        entities = [
            entity for each in (pair.entity, pair.other) if (entity := archive.entity(each))
        ]
        facts = filter(None, (telling_fact(archive, entity) for entity in entities))
        names = " and ".join(entity.name for entity in entities)
        return f"{names} are not the same", [c for f in facts for c in archive.citations(f, 1)]
    for clash in (each for each in contradictions(archive) if each.key == key):
        names = ", ".join(dict.fromkeys(fact.subject_name for fact in clash.facts))
        about = f"what is said of {names} and {clash.facts[0].object_name} stays as it is"
        return about, [c for fact in clash.facts for c in archive.citations(fact, 1)]
    raise AskwhoError("That is no longer up for review. A correction or a build has changed it.")


def dismiss(archive: Archive, key: str, note: Note = "") -> Correction:
    """Take an item off the lists until there is something new to it."""

    def make(_: View, stamp: Stamp) -> records.Dismiss:
        about, citations = _described(archive.latest(), key)
        return records.Dismiss(
            item=key, about=about[:LONGEST_NOTE], documents=document_ids(citations), **stamp
        )

    return record(archive, note, make)
