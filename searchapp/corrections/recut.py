"""Finds what was rejected where a later release cuts a name otherwise: "Brom A", "Brom A.S."."""

from collections.abc import Sequence

from extractor.entities.keys import name_key, name_words
from extractor.facts import Fact
from extractor.facts.assemble import claim_of
from extractor.facts.fact import BIDS, pair_of_fact
from searchapp.corrections.anchors import is_part_of
from searchapp.corrections.records import EntityRef, FactRef
from searchapp.corrections.regroup import change_statements
from searchapp.index.schema import Citation
from searchapp.index.view import View


def reject_recut(view: View, ref: FactRef, documents: Sequence[str], is_bid: bool) -> bool:
    """Only in the documents that were rejected, and only if one party still has its name."""

    def is_rejected(fact: Fact, citation: Citation) -> bool:
        return (
            is_part_of(citation, documents)
            and (citation.status in BIDS) == is_bid
            and claim_of(citation) == "stated"
            and (fact.type, fact.category) == (ref.type, ref.category)
            and _is_cut_from(ref.subject, citation.subject_text)
            # One who is no chairman at all is not the chairman of the employer that is now read.
            and (_is_cut_from(ref.object, citation.object_text) if ref.object else not ref.field)
        )

    pairs = [
        pair_of_fact(fact.id)
        for party in filter(None, (ref.subject, ref.object))
        for name in (party.name, *party.spellings)
        for entity in view.names.with_form("name", name_key(name))
        for fact in view.facts_about(entity.id)
        if fact.type == ref.type
    ]
    return change_statements(
        view, pairs, lambda fact, each: None if is_rejected(fact, each) else each
    )


def _is_cut_from(party: EntityRef, text: str | None) -> bool:
    new, olds = name_words(text or ""), map(name_words, (party.name, *party.spellings))
    return any(_is_within(old, new) or _is_within(new, old) for old in olds)


def _is_within(part: Sequence[str], whole: Sequence[str]) -> bool:
    """Its last word may be cut short too."""
    return bool(part) and (set(part) <= set(whole) or " ".join(whole).startswith(" ".join(part)))
