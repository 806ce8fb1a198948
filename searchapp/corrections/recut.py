"""Finds what was hidden where its document is now read a little otherwise.

"Brom A" may have become "Brom A.S.", and a "developer" of somewhere a "software developer".
"""

from collections.abc import Iterable, Sequence

from extractor.entities.keys import legal_family, name_key, name_words
from extractor.facts import Fact
from extractor.facts.assemble import claim_of
from extractor.facts.categories import canonical
from extractor.facts.fact import BIDS, VOUCHING, digest, pair_of_fact
from extractor.records import OWNERSHIP
from searchapp.corrections.anchors import is_part_of, rests_on
from searchapp.corrections.documents import keys_with_id
from searchapp.corrections.records import Claim, FactRef
from searchapp.index.schema import Citation
from searchapp.index.view import View


def _claim_in(document: str, ref: FactRef) -> Claim:
    target = (ref.object.name, *ref.object.spellings) if ref.object else ()
    subject = (ref.subject.name, *ref.subject.spellings)
    return Claim(document, subject, target or ((ref.field,) if ref.field else ()), ref.category)


def reading_digest(citation: Citation) -> str:
    return digest(citation.subject_text, citation.object_text, citation.category, citation.status)


def readings_of(view: View, type: str, claim: Claim, is_bid: bool | None = None) -> list[Citation]:
    """Only in its own document, and never what the user has vouched for."""

    def is_party(names: Sequence[str], entity_id: str | None, text: str | None) -> bool:
        entity = view.entity(entity_id) if entity_id else None
        others = (entity.name, *entity.aliases) if entity else ()
        return _is_cut_from(names, text or "") or not set(names).isdisjoint(others)

    def has_parties(citation: Citation) -> bool:
        subject: tuple[str | None, str | None] = citation.subject, citation.subject_text
        target = citation.object, citation.object_text
        if not view.directed.get(type, True) and not is_party(claim.subject, *subject):
            subject, target = target, subject
        if subject[1] in claim.object and subject[1] not in claim.subject:
            return False  # the names of a parent and its unit are often cut from each other
        # A job may gain or lose its employer, but one at another employer is another claim.
        is_open = not (claim.object and citation.object_text)
        return is_party(claim.subject, *subject) and (is_open or is_party(claim.object, *target))

    def is_reading(citation: Citation) -> bool:
        return (
            citation.type == type
            and is_part_of(citation, [claim.document])
            and claim_of(citation) == "stated"
            and is_bid in (None, citation.status in BIDS)
            and VOUCHING.isdisjoint(citation.corrected)
            and (claim.sentence_digest is None or rests_on(citation, claim.sentence_digest))
            and _is_same_category(claim.category, citation.category)
            and has_parties(citation)
        )

    pairs = {pair_of_fact(fact.id) for fact in _facts_near(view, claim) if fact.type == type}
    said = (each for pair in sorted(pairs) for _, own in view.pair(pair) for each in own)
    return list(filter(is_reading, said))


def readings_of_fact(
    view: View, ref: FactRef, documents: Iterable[str], bid: bool
) -> list[Citation]:
    if ref.stance != "stated" or ref.statuses:
        return []
    is_bid = bid if ref.type == OWNERSHIP else None
    claims = (_claim_in(document, ref) for document in documents)
    return [each for claim in claims for each in readings_of(view, ref.type, claim, is_bid)]


def _facts_near(view: View, claim: Claim) -> Iterable[Fact]:
    """Those of its document as they were built, and those of its names as they were corrected."""
    for key in keys_with_id(view.generation.store, claim.document):
        yield from view.generation.facts.find((("document", key),))
    for form in {name_key(name) for name in claim.subject}:
        for entity in view.names.with_form("name", form):
            yield from view.facts(entity.id, "subject")


def _is_same_category(old: str | None, new: str | None) -> bool:
    if not (old and new):
        return True
    one, other = (set(canonical(each).split()) for each in (old, new))
    return one <= other or other <= one


def _is_cut_from(names: Iterable[str], text: str) -> bool:
    return any(
        _is_within(old, new) or _is_within(new, old)
        for name in names
        if len({legal_family(name), legal_family(text)} - {""}) < 2
        for old, new in [
            (name_words(name), name_words(text)),
            (name_key(name).split(), name_key(text).split()),
        ]
    )


def _is_within(part: Sequence[str], whole: Sequence[str]) -> bool:
    """Its last word may be cut short too."""
    return bool(part) and (set(part) <= set(whole) or " ".join(whole).startswith(" ".join(part)))
