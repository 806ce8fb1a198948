"""What corrections do to entities."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from extractor.entities.keys import name_key, name_words
from extractor.facts import Fact
from extractor.facts.fact import digest, pair_of_fact
from extractor.records import Entity
from searchapp.corrections import records
from searchapp.corrections.anchors import (
    citations_of,
    commonest_spellings,
    counterparts,
    find_entity,
    is_part_of,
    namesakes,
    spelling,
    unseen,
)
from searchapp.corrections.marks import marked
from searchapp.corrections.records import EntityRef
from searchapp.corrections.regroup import change_statements
from searchapp.index.schema import Citation
from searchapp.index.view import View


def _put(view: View, entity: Entity, mark: str | None, other_names: Iterable[str]) -> None:
    aliases = tuple(name for name in dict.fromkeys(other_names) if name != entity.name)
    view.changes.entities[entity.id] = replace(entity, aliases=aliases)
    if mark:
        marks = view.changes.entity_marks.get(entity.id, ())
        view.changes.entity_marks[entity.id] = tuple(dict.fromkeys((*marks, mark)))


def _reassign(view: View, old_id: str, new: Callable[[Citation], tuple[str, str | None]]) -> None:
    """Give each statement about an entity its new party and any mark, under the present names."""

    def reassigned(_: Fact, citation: Citation) -> Citation:
        party, mark = new(citation)
        side = "subject" if citation.subject == old_id else "object"
        return replace(marked(citation, mark) if mark else citation, **{side: party})

    pairs = [pair_of_fact(fact.id) for fact in view.facts_about(old_id)]
    change_statements(view, pairs, reassigned)


def _absorb(view: View, kept: Entity, absorbed: Entity, mark: str | None) -> None:
    merged = replace(kept, document_count=kept.document_count + absorbed.document_count)
    _put(view, merged, mark, (*kept.aliases, absorbed.name, *absorbed.aliases))
    _reassign(view, absorbed.id, lambda _: (kept.id, mark))
    view.changes.entities[absorbed.id] = None
    view.changes.successors[absorbed.id] = kept.id


def merge(view: View, correction: records.Merge) -> bool:
    absorbed, kept = find_entity(view, correction.entity), find_entity(view, correction.into)
    if absorbed is None or kept is None or absorbed.id == kept.id:
        return False
    _absorb(view, kept, absorbed, "merged")
    return True


def _gather(
    view: View, entity: Entity, name: str, apart: Sequence[EntityRef] | UnsetType, *others: str
) -> None:
    """Take in the one that later documents call by the name which the user gave.

    People share names, so they must also share an employer or the like.
    """
    if apart is UNSET:
        return
    excepted = {entity.id, *others, *(e.id for ref in apart if (e := find_entity(view, ref)))}
    found = [
        each
        for each in namesakes(view, name, entity.kind)
        if name_key(each.name) == name_key(name) and each.id != entity.id
    ]
    found = [each for each in found if name_words(each.name) == name_words(name)] or found
    if len(found) != 1 or found[0].id in excepted:
        return
    related = counterparts(view, entity.id)
    is_same_person = not related.isdisjoint(counterparts(view, found[0].id))
    # Two parties to one fact are two.
    if found[0].id not in related and (entity.kind != "person" or is_same_person):
        _absorb(view, entity, found[0], None)


def gather_renamed(view: View, correction: records.Rename) -> None:
    if entity := find_entity(view, correction.entity):
        _gather(view, entity, correction.name, correction.apart_from)


def rename(view: View, correction: records.Rename) -> bool:
    gather_renamed(view, correction)
    entity = find_entity(view, correction.entity)
    if entity is None:
        return False
    _put(view, replace(entity, name=correction.name), "renamed", (entity.name, *entity.aliases))
    _reassign(view, entity.id, lambda _: (entity.id, "renamed"))
    return True


def own_party(view: View, ref: EntityRef, other: EntityRef | None) -> Entity:
    """A party to a fact of the user's, which is made if no document names it."""
    if not ref.is_apart and ref.documents and (found := find_entity(view, ref)):
        return found
    if made := view.entity(ref.id) if not ref.documents else None:
        return made
    named = [] if ref.is_apart else namesakes(view, ref.name, ref.kind)
    if ref.kind == "person":
        firms = {each.id for each in namesakes(view, other.name)} if other else set()
        named = [each for each in named if not firms.isdisjoint(counterparts(view, each.id))]
    if len(named) == 1:
        return named[0]
    own_id = own_entity_id(ref.name, ref.kind, ref.id) if ref.documents else ref.id
    entity = view.entity(own_id) or Entity(own_id, ref.name, ref.kind)
    _put(view, entity, "added", entity.aliases)
    return entity


def own_entity_id(name: str, *particulars: str) -> str:
    return f"user-{digest(name_words(name), *particulars)}"


def split_statements(
    view: View, entity: Entity, names: Iterable[str], documents: Iterable[str]
) -> tuple[list[Citation], list[Citation]]:
    """An entity's statements that have one of these spellings or documents, and the rest."""
    spellings, chosen = [name_words(name) for name in names], set(documents)
    leaving: list[Citation] = []
    staying: list[Citation] = []
    for citation in citations_of(view, entity.id):
        leaves = (
            is_part_of(citation, chosen) or name_words(spelling(citation, entity.id)) in spellings
        )
        (leaving if leaves else staying).append(citation)
    return leaving, staying


def _following(
    entity_id: str, new: Sequence[Citation], leaving: Sequence[Citation], stayed: Sequence[Citation]
) -> tuple[list[Citation], list[Citation]]:
    """The new statements that belong to the split-off entity, and those that may be either's.

    A document means one of the two throughout, unless it repeats what is known of both.
    """

    def link(citation: Citation) -> str:
        other = citation.object if citation.subject == entity_id else citation.subject
        return other or pair_of_fact(citation.id.partition(".")[0])

    theirs, ours = set(map(link, leaving)), set(map(link, stayed))
    theirs, ours = theirs - ours, ours - theirs
    of_theirs = {each.document for each in new if link(each) in theirs and each.object}
    of_ours = {each.document for each in new if link(each) in ours and each.object}
    following, open_ = [], []
    for each in new:
        if link(each) in theirs or (each.document in of_theirs and each.document not in of_ours):
            following.append(each)
        elif link(each) not in ours and (each.document in of_theirs) == (each.document in of_ours):
            open_.append(each)
    return following, open_


def split(view: View, correction: records.Split) -> bool:
    entity = find_entity(view, correction.entity)
    if entity is None:
        return False
    chosen, rest = split_statements(view, entity, correction.names, correction.documents)
    if not chosen or not rest:
        return False
    new_ones = unseen(rest, correction.seen or correction.entity.documents, correction.day)
    new_ids = {each.id for each in new_ones}
    stayed = [each for each in rest if each.id not in new_ids]
    following, undecided = _following(entity.id, new_ones, chosen, stayed)
    if undecided:
        view.changes.questioned[correction.id] = undecided
    leaving, checked = [*chosen, *following], {each.id for each in chosen}
    moved = {each.id for each in leaving}
    staying = [each for each in rest if each.id not in moved]

    taken, left = commonest_spellings(leaving, entity.id), commonest_spellings(staying, entity.id)
    given_up = [name_words(name) for name in (*taken, *correction.names) if name not in left]
    names = [name for name in (entity.name, *entity.aliases) if name_words(name) not in given_up]
    name = entity.name if entity.name in names or not left else left[0]

    count = len({citation.document for citation in leaving})
    new = Entity(f"{entity.id}-{correction.id}", correction.new_name, entity.kind, (), count)
    _put(view, new, "split", taken)
    view.changes.split_off[correction.id] = new.id
    kept = replace(entity, name=name, document_count=max(1, entity.document_count - count))
    _put(view, kept, "split", (*names, *left))
    _reassign(
        view,
        entity.id,
        lambda each: (
            new.id if each.id in moved else entity.id,
            "split" if each.id in checked else None,
        ),
    )
    if name_key(new.name) != name_key(entity.name):
        _gather(view, view.entity(new.id) or new, new.name, correction.apart_from, entity.id)
    return True
