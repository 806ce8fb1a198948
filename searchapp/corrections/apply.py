"""Lays corrections over a generation, in the order in which they were made."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from extractor.entities.keys import name_words
from extractor.facts import Fact
from extractor.facts.assemble import claim_of
from extractor.facts.fact import BIDS, CONFIRMED, STATUS_SET, SWAPPED, pair_of_fact
from extractor.records import OWNERSHIP, Entity
from searchapp.corrections import records
from searchapp.corrections.anchors import (
    citations_of,
    commonest_spellings,
    find_entity,
    find_pairs,
    is_part_of,
    rests_on,
    spelling,
)
from searchapp.corrections.records import Correction, FactRef
from searchapp.corrections.recut import reject_recut
from searchapp.corrections.regroup import change_statements, marked, settle_again
from searchapp.index.schema import Citation
from searchapp.index.view import View


def apply_all(view: View, corrections: Iterable[Correction]) -> list[bool]:
    """Change the view, and tell for each correction whether it found anything to apply to."""
    applied = [_apply(view, correction) for correction in corrections]
    settle_again(view)
    return applied


def _apply(view: View, correction: Correction) -> bool:
    match correction:
        case records.Reject():
            ref = correction.fact
            return _change_fact(view, ref, lambda citation: None) or (
                reject_recut(view, ref, ref.documents, ref.bid)
            )
        case records.Confirm():
            return _change_fact(view, correction.fact, lambda citation: marked(citation, CONFIRMED))
        case records.Swap():
            return bool(correction.fact.object) and _change_fact(view, correction.fact, _swapped)
        case records.SetStatus():
            return _change_fact(view, correction.fact, lambda each: _with_status(each, correction))
        case records.RejectStatement():
            is_bid = correction.status in BIDS
            return _reject_statement(view, correction) or (
                reject_recut(view, correction.fact, [correction.document], is_bid)
            )
        case records.Merge():
            return _merge(view, correction)
        case records.Split():
            return _split(view, correction)
        case records.Rename():
            return _rename(view, correction)
        case records.DisablePattern():
            return _disable_pattern(view, correction)
    raise TypeError(correction)


def _change_fact(view: View, ref: FactRef, change: Callable[[Citation], Citation | None]) -> bool:
    def is_meant(fact: Fact, citation: Citation) -> bool:
        if claim_of(citation) != ref.stance or (
            ref.statuses and citation.status not in ref.statuses
        ):
            return False
        # What was said of a bid stays with its statements once news of the purchase has come.
        is_own = (fact.is_bid or citation.status in BIDS) if ref.bid else not fact.is_bid
        return is_own or fact.type != OWNERSHIP

    pairs = find_pairs(view, ref)
    said = [(fact, each) for pair in pairs for fact, own in view.pair(pair) for each in own]
    meant = [(fact, each) for fact, each in said if is_meant(fact, each)]
    # To confirm a holding is not to confirm the unclear report of its sale that stands beside it.
    clear = [each for fact, each in meant if fact.doubt != "unclear"]
    ids = {each.id for each in clear or (each for _, each in meant)}
    return change_statements(view, pairs, lambda _, each: change(each) if each.id in ids else each)


def _swapped(citation: Citation) -> Citation:
    return replace(
        marked(citation, SWAPPED),
        subject=citation.object,
        subject_text=citation.object_text or "",
        object=citation.subject,
        object_text=citation.subject_text,
        sentences=tuple(
            replace(each, subject_span=each.object_span, object_span=each.subject_span)
            for each in citation.sentences
        ),
    )


def _with_status(citation: Citation, correction: records.SetStatus) -> Citation:
    is_news = (citation.date or "") > (
        correction.through or ""
    ) and citation.status != correction.was
    if is_news:
        return citation
    citation = marked(citation, STATUS_SET)
    if citation.status == correction.status:
        return citation
    # The sentence's deal and date belong to the status that it was read with.
    bought = citation.deal == "purchase" and correction.status != "former"
    deal = citation.deal if bought else None
    return replace(citation, status=correction.status, deal=deal, firmness=None, event_date=None)


def _reject_statement(view: View, correction: records.RejectStatement) -> bool:
    pairs = find_pairs(view, replace(correction.fact, documents=(correction.document,)))
    in_document = [
        citation
        for pair in pairs
        for _, own in view.pair(pair)
        for citation in own
        if is_part_of(citation, [correction.document])
        if (citation.status in BIDS) == (correction.status in BIDS)
        if claim_of(citation) == correction.fact.stance
    ]
    same = [each for each in in_document if rests_on(each, correction.sentence_digest)]
    # A later release may cite another of the document's sentences for it, or cut it otherwise.
    rejected = {each.id for each in same or in_document}
    return change_statements(view, pairs, lambda _, each: None if each.id in rejected else each)


def _disable_pattern(view: View, correction: records.DisablePattern) -> bool:
    pattern = (correction.type, correction.pattern)
    view.changes.disabled_patterns.add(pattern)

    def unless_found_by_it(_: Fact, citation: Citation) -> Citation | None:
        found_by_it = (citation.type, citation.pattern) == pattern
        return None if found_by_it and CONFIRMED not in citation.corrected else citation

    found = view.find((("pattern", correction.pattern),))
    change_statements(view, [pair_of_fact(fact.id) for fact in found], unless_found_by_it)
    return any((each.type, each.pattern) == pattern for each in view.generation.patterns)


def _put(view: View, entity: Entity, mark: str, other_names: Iterable[str]) -> None:
    aliases = tuple(name for name in dict.fromkeys(other_names) if name != entity.name)
    view.changes.entities[entity.id] = replace(entity, aliases=aliases)
    view.changes.entity_marks[entity.id] = tuple(
        dict.fromkeys((*view.changes.entity_marks.get(entity.id, ()), mark))
    )


def _reassign(view: View, old_id: str, mark: str, new_id: Callable[[Citation], str]) -> None:
    """Give each statement about an entity to the one that it belongs to, under its present name."""

    def reassigned(_: Fact, citation: Citation) -> Citation:
        side = "subject" if citation.subject == old_id else "object"
        return replace(marked(citation, mark), **{side: new_id(citation)})

    change_statements(
        view, [pair_of_fact(fact.id) for fact in view.facts_about(old_id)], reassigned
    )


def _rename(view: View, correction: records.Rename) -> bool:
    entity = find_entity(view, correction.entity)
    if entity is None:
        return False
    _put(view, replace(entity, name=correction.name), "renamed", (entity.name, *entity.aliases))
    _reassign(view, entity.id, "renamed", lambda _: entity.id)
    return True


def _merge(view: View, correction: records.Merge) -> bool:
    absorbed, kept = find_entity(view, correction.entity), find_entity(view, correction.into)
    if absorbed is None or kept is None or absorbed.id == kept.id:
        return False
    merged = replace(kept, document_count=kept.document_count + absorbed.document_count)
    _put(view, merged, "merged", (*kept.aliases, absorbed.name, *absorbed.aliases))
    _reassign(view, absorbed.id, "merged", lambda _: kept.id)
    view.changes.entities[absorbed.id] = None
    view.changes.successors[absorbed.id] = kept.id
    return True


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


def _split(view: View, correction: records.Split) -> bool:
    entity = find_entity(view, correction.entity)
    if entity is None:
        return False
    leaving, staying = split_statements(view, entity, correction.names, correction.documents)
    if not leaving or not staying:
        return False
    taken, left = commonest_spellings(leaving, entity.id), commonest_spellings(staying, entity.id)
    given_up = [name_words(name) for name in (*taken, *correction.names) if name not in left]
    names = [name for name in (entity.name, *entity.aliases) if name_words(name) not in given_up]
    name = entity.name if entity.name in names or not left else left[0]

    count = len({citation.document for citation in leaving})
    new = Entity(f"{entity.id}-{correction.id}", correction.new_name, entity.kind, (), count)
    _put(view, new, "split", taken)
    view.changes.split_off[correction.id] = new.id
    rest = replace(entity, name=name, document_count=max(1, entity.document_count - count))
    _put(view, rest, "split", (*names, *left))
    moved = {citation.id for citation in leaving}
    _reassign(view, entity.id, "split", lambda each: new.id if each.id in moved else entity.id)
    return True
