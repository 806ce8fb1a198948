"""What corrections do to facts. Each covers what the user saw; what came later is questioned."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from extractor.facts import Fact
from extractor.facts.assemble import claim_of, pair_of
from extractor.facts.fact import ADDED, BIDS, CONFIRMED, STATUS_SET, SWAPPED, pair_of_fact
from extractor.facts.periods import last_day
from extractor.facts.posts import is_single_post, post_of
from extractor.facts.timeline import known_by, order, phases
from extractor.records import IS_A, OWNERSHIP, Status
from extractor.records.statement import LEAST_CONFIDENCE
from searchapp.corrections import records
from searchapp.corrections.anchors import find_pairs, is_part_of, rests_on, unseen
from searchapp.corrections.marks import OVERRULED, is_ending, is_users, marked, without
from searchapp.corrections.of_entities import own_party
from searchapp.corrections.own import contradicted_by, users_statement
from searchapp.corrections.records import Correction, FactRef
from searchapp.corrections.recut import reading_digest, readings_of, readings_of_fact
from searchapp.corrections.regroup import change_fact, change_statements
from searchapp.index.schema import Citation
from searchapp.index.view import View

_ENDED_BY_HAND = "A user's correction"
_PARTIES = ("type", "subject", "subject_text", "object", "object_text", "category", "related_to")


def _meant(view: View, ref: FactRef) -> list[tuple[Fact, Citation]]:
    def is_meant(fact: Fact, citation: Citation) -> bool:
        if claim_of(citation) != ref.stance or (
            ref.statuses and citation.status not in ref.statuses
        ):
            return False
        # What was said of a bid stays with its statements once news of the purchase has come.
        is_own = (fact.is_bid or citation.status in BIDS) if ref.bid else not fact.is_bid
        return is_own or fact.type != OWNERSHIP

    said = [(fact, own) for pair in find_pairs(view, ref) for fact, own in view.pair(pair)]
    meant = [(fact, each) for fact, own in said for each in own if is_meant(fact, each)]
    # To confirm a holding is not to confirm the unclear report of its sale that stands beside it.
    return [(fact, each) for fact, each in meant if fact.doubt != "unclear"] or meant


def _statements(view: View, ref: FactRef) -> list[Citation]:
    return [citation for _, citation in _meant(view, ref)]


def _change(
    view: View,
    citations: Sequence[Citation],
    change: Callable[[Citation], Citation | None],
    added: Sequence[Citation] = (),
) -> bool:
    ids = {each.id for each in citations}
    pairs = [pair_of(each, view.directed) for each in citations]
    return change_statements(
        view, pairs, lambda _, each: change(each) if each.id in ids else each, added
    )


def _question(view: View, correction: Correction, citations: Iterable[Citation]) -> None:
    if clear := [each for each in citations if each.confidence >= LEAST_CONFIDENCE]:
        view.changes.questioned.setdefault(correction.id, []).extend(clear)


def _hide(
    view: View,
    correction: records.Reject | records.RejectStatement,
    rejected: list[Citation],
    readings: list[Citation],
) -> bool:
    """With any other reading of the same claim in its documents that the user did not see."""
    spared = correction.spared or ()
    others = [each for each in readings if reading_digest(each) not in spared]
    return _change(view, rejected + others, lambda _: None)


def reject(view: View, correction: records.Reject) -> bool:
    ref = correction.fact
    said = _statements(view, ref)
    _question(view, correction, unseen(said, ref.documents, correction.day))
    return _hide(view, correction, said, readings_of_fact(view, ref, ref.documents, ref.bid))


def reject_statement(view: View, correction: records.RejectStatement) -> bool:
    ref, is_bid = correction.fact, correction.status in BIDS
    in_document = [
        citation
        for pair in find_pairs(view, replace(ref, documents=(correction.document,)))
        for _, own in view.pair(pair)
        for citation in own
        if is_part_of(citation, [correction.document]) and claim_of(citation) == ref.stance
    ]
    alike = [each for each in in_document if (each.status in BIDS) == is_bid]
    same = [each for each in alike if rests_on(each, correction.sentence_digest)]
    # A later release may cite another of the document's sentences for it, or cut it otherwise.
    readings = readings_of_fact(view, ref, [correction.document], is_bid)
    others = [each for each in readings if each not in in_document]
    return _hide(view, correction, same or alike, others)


def _seen_by_first_release(ref: FactRef, said: Sequence[Citation]) -> records.Seen | None:
    """It listed a fact's documents best first, so the first says what the user saw."""
    listed = [each for document in ref.documents for each in said if is_part_of(each, [document])]
    through = max((each.date or "" for each in listed), default=None)
    return records.Seen(listed[0].status, listed[0].stake, through) if listed else None


def confirm(view: View, correction: records.Confirm) -> bool:
    ref = correction.fact
    said = _statements(view, ref)
    seen = correction.seen or _seen_by_first_release(ref, said)
    if seen is None:
        return False
    same = [
        each
        for each in said
        if (each.status, each.stake) == (seen.status, seen.stake)
        if (each.date or "") <= (seen.through or "") or is_part_of(each, ref.documents)
    ]
    applies = _change(view, same, lambda each: marked(each, CONFIRMED))
    if applies and not any(CONFIRMED in fact.corrected for fact, _ in _meant(view, ref)):
        _question(view, correction, unseen(said, ref.documents, seen.through))
    return applies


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


def swap(view: View, correction: records.Swap) -> bool:
    said = _statements(view, correction.fact) if correction.fact.object else []
    _question(view, correction, unseen(said, correction.fact.documents, correction.day))
    return _change(view, said, _swapped)


def is_beside_holding(view: View, bid: Fact) -> bool:
    others = (fact for fact, _ in view.pair(pair_of_fact(bid.id)))
    return bid.is_bid and any(fact.is_sound and not fact.is_bid for fact in others)


def _with_status(citation: Citation, status: Status) -> Citation | None:
    if is_ending(citation):
        return None  # an ending that this takes back
    citation = marked(
        replace(citation, corrected=without(citation.corrected, OVERRULED)), STATUS_SET
    )
    if citation.status == status:
        return citation
    # The sentence's deal and date belong to the status that it was read with.
    deal = citation.deal if citation.deal == "purchase" and status != "former" else None
    return replace(citation, status=status, deal=deal, firmness=None, event_date=None, since=None)


def set_status(view: View, correction: records.SetStatus) -> bool:
    meant = _meant(view, correction.fact)
    if not meant:
        return False
    said, status = [each for _, each in meant], correction.status
    if status == "former" and any(is_beside_holding(view, fact) for fact, _ in meant):
        status = "cancelled"  # it is the bid that is over, and not the stake
    new = unseen(said, correction.fact.documents, correction.through)
    _question(view, correction, (each for each in new if each.status != status))
    is_held = correction.was not in BIDS and correction.fact.stance == "stated"
    if status == "former" and is_held:
        return _end(view, correction, said, new)
    news = {
        each.id
        for each in new
        if (each.date or "") > (correction.through or "")
        if each.status != correction.was or (each.event_date or "") > (correction.through or "")
    }
    retold = [each for each in said if each.id not in news]
    return _change(view, retold, lambda each: _with_status(each, status))


def _end(
    view: View, correction: records.SetStatus, said: list[Citation], new: list[Citation]
) -> bool:
    """It held, as the documents say, and the user adds that it has ended."""
    new_ids, end = {each.id for each in new}, correction.end or None
    seen = sorted((each for each in said if each.id not in new_ids), key=order) or said
    seen = [each for each in seen if each.status not in BIDS and not is_ending(each)] or seen
    held = phases(seen)[-1]
    through = max(known_by(each) if is_users(each) else each.date or "" for each in seen)
    earliest = max(through, last_day(end) if end else "")
    # A story that only says again what the user saw does not bring it back.
    news = {
        each.id
        for each in new
        if each.status == "current" and known_by(each) > earliest
        if each.deal == "purchase" or each.event_date or each.percent not in (None, held.percent)
    }
    # It is said as of the day of the correction, unless that would put it after the news.
    date = max(through, (end if news else correction.day) or "")
    last = seen[-1]
    ending = users_statement(
        correction,
        _ENDED_BY_HAND,
        f"Ended {end}: {correction.fact}." if end else f"Ended: {correction.fact}.",
        **{name: getattr(last, name) for name in _PARTIES},
        status="former",
        stake=held.stake,
        is_indirect=last.is_indirect,
        is_joint=held.is_joint,
        event_date=end,
        date=date or None,
        corrected=(STATUS_SET,),
    )
    overruled = contradicted_by(ending, (each for each in said if each.id not in news))
    is_lead = all(each.confidence < LEAST_CONFIDENCE for each in seen)

    def after_it(citation: Citation) -> Citation | None:
        if is_ending(citation):
            return None  # an earlier ending
        if citation.id in overruled:
            return marked(citation, OVERRULED)
        return marked(citation, STATUS_SET) if is_lead and citation.id not in new_ids else citation

    return _change(view, said, after_it, [ending])


def add(view: View, correction: records.Add) -> bool:
    ref = correction.fact
    if ref.type != IS_A and ref.type not in view.directed:
        return False
    subject = own_party(view, ref.subject, ref.object)
    target = own_party(view, ref.object, ref.subject) if ref.object else None
    if subject == target:
        return False
    is_former = correction.status == "former"
    own = users_statement(
        correction,
        correction.source,
        correction.sentence,
        type=ref.type,
        subject=subject.id,
        subject_text=ref.subject.name,
        object=target.id if target else None,
        object_text=ref.object.name if ref.object else ref.field,
        category=ref.category,
        related_to="of" if ref.type == IS_A and (target or ref.field) else None,
        status=correction.status,
        stake=correction.stake,
        is_indirect=correction.is_indirect,
        is_joint=correction.is_joint,
        event_date=correction.end if is_former else correction.start,
        since=correction.start if is_former else None,
        date=correction.date,
        corrected=(ADDED,),
    )
    said = [each for _, cited in view.pair(pair_of(own, view.directed)) for each in cited]
    overruled = contradicted_by(own, said)
    _question(
        view,
        correction,
        (
            each
            for each in unseen(said, ref.documents, None)
            if (each.status in BIDS) == (own.status in BIDS)
            if each.status != own.status
            or each.stance != "stated"
            or (each.stake and own.stake and not each.stake.contains(own.stake))
        ),
    )
    contradicted = [each for each in said if each.id in overruled]
    return _change(view, contradicted, lambda each: marked(each, OVERRULED), [own])


def disable_pattern(view: View, correction: records.DisablePattern) -> bool:
    pattern = (correction.type, correction.pattern)
    view.changes.disabled_patterns.add(pattern)

    def unless_found_by_it(_: Fact, citation: Citation) -> Citation | None:
        found_by_it = (citation.type, citation.pattern) == pattern
        return None if found_by_it and CONFIRMED not in citation.corrected else citation

    found = view.find((("pattern", correction.pattern),))
    change_statements(view, [pair_of_fact(fact.id) for fact in found], unless_found_by_it)
    for claim in correction.hid or ():
        _change(view, readings_of(view, correction.type, claim), lambda _: None)
    return any((each.type, each.pattern) == pattern for each in view.generation.patterns)


def rivals_of(view: View, fact: Fact) -> list[Fact]:
    """The others that control the same company, or hold the same single post."""
    if fact.object is None or not (fact.type == OWNERSHIP or is_single_post(fact)):
        return []
    return [
        each
        for each in view.facts(fact.object, "object", fact.type)
        if each.subject != fact.subject and each.is_sound and each.status == "current"
        if each.control or (fact.type == IS_A and post_of(each.category) == post_of(fact.category))
    ]


def yield_to_new_rivals(view: View, corrections: Iterable[Correction]) -> None:
    """A fact that the user made current outlasts the later owners that they saw, and no others."""
    for correction in corrections:
        if not isinstance(correction, records.SetStatus) or correction.status != "current":
            continue
        known = correction.day if correction.rivals_through is UNSET else correction.rivals_through
        for pair in find_pairs(view, correction.fact):
            for fact in [fact for fact, _ in view.pair(pair) if STATUS_SET in fact.corrected]:
                rivals = rivals_of(view, fact)
                new = [each for each in rivals if (each.timeline[-1].date or "") > (known or "")]
                if new:
                    change_fact(view, replace(fact, corrected=without(fact.corrected, STATUS_SET)))
                    _question(view, correction, view.citations(new[0].id, 1))


def unmark_superseded(view: View, corrections: Iterable[Correction]) -> None:
    """That a later owner or holder has ended a fact is not what the user confirmed or added."""
    ended = {
        pair_of_fact(fact.id): fact
        for fact, _ in view.changed_facts()
        if fact.successor and (CONFIRMED in fact.corrected or ADDED in fact.corrected)
    }
    seen_ended = set()
    for correction in corrections:
        if not ended or not isinstance(correction, records.Confirm | records.Add):
            continue
        seen = correction.seen if isinstance(correction, records.Confirm) else None
        for fact in filter(None, map(ended.get, find_pairs(view, correction.fact))):
            if seen and seen.is_superseded:
                seen_ended.add(fact.id)
            elif fact.successor:
                _question(view, correction, view.citations(fact.successor.fact, 1))
    for fact in ended.values():
        dropped = (ADDED,) if fact.id in seen_ended else (ADDED, CONFIRMED)
        change_fact(view, replace(fact, corrected=without(fact.corrected, *dropped)))
