"""Makes corrections. Each takes effect at once; one that cannot be made raises AskwhoError."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, TypedDict

from msgspec import UNSET

from extractor.entities.keys import name_words
from extractor.errors import AskwhoError
from extractor.facts import STATUS_ORDER, Fact
from extractor.facts.evidence import bearing_out
from extractor.facts.fact import BIDS, CONFIRMED, pair_of_fact
from extractor.facts.periods import first_day, last_day
from extractor.records import IS_A, Entity, Status
from searchapp.corrections import records
from searchapp.corrections.anchors import (
    commonest_spellings,
    document_ids,
    entity_ref,
    fact_ref,
    namesakes,
    sentence_digest,
)
from searchapp.corrections.documents import contents_of, with_contents
from searchapp.corrections.log import editing
from searchapp.corrections.marks import OVERRULED, is_users
from searchapp.corrections.of_entities import split_statements
from searchapp.corrections.of_facts import is_beside_holding, rivals_of
from searchapp.corrections.records import LONGEST_NAME, LONGEST_NOTE, Correction, EntityRef, FactRef
from searchapp.corrections.recut import reading_digest, readings_of_fact
from searchapp.corrections.values import read_date
from searchapp.index.archive import Archive
from searchapp.index.view import View


class Stamp(TypedDict):
    id: str
    made: str
    note: str


class Sent(NamedTuple):
    """A note from a form, with the id that makes one correction of it however often it is sent."""

    note: str
    id: str


Note = str | Sent


class NameInUseError(AskwhoError):
    def __init__(self, name: str, others: Sequence[Entity]) -> None:
        super().__init__(f"This archive has another that is called {name} already.")
        self.others = others


def one_line(text: str) -> str:
    """Without control characters, or the undecodable bytes that a command line can hold."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def checked_name(text: str) -> str:
    name = one_line(text)
    if not name_words(name) or not any(map(str.isalnum, name)) or len(name) > LONGEST_NAME:
        raise AskwhoError(f"A name needs a letter or digit, and at most {LONGEST_NAME} characters.")
    return name


def record(archive: Archive, note: Note, make: Callable[[View, Stamp], Correction]) -> Correction:
    text, new_id = note if isinstance(note, Sent) else (note, secrets.token_hex(4))
    if len(text) > LONGEST_NOTE:
        raise AskwhoError(f"The note has {len(text)} characters. Shorten it to {LONGEST_NOTE}.")
    made = datetime.now(UTC).isoformat(timespec="seconds")
    with editing(archive.path) as corrections:
        # Under the lock, as the two requests of a double click arrive together.
        if earlier := next((each for each in corrections if each.id == new_id), None):
            return earlier
        view = archive.latest().view
        correction = make(view, {"id": new_id, "made": made, "note": one_line(text)})
        correction = with_contents(correction, contents_of(view.generation.store, correction))
        corrections.append(correction)
    return correction


def _fact(view: View, fact_id: str) -> tuple[Fact, FactRef]:
    fact = view.fact(fact_id)
    if fact is None:
        raise AskwhoError(
            f"There is no fact {fact_id}; a correction or a rebuild may have changed it. "
            "Look it up again, in the page or with `askwho correct show NAME`."
        )
    return fact, fact_ref(view, fact)


def _entity(view: View, entity_id: str) -> Entity:
    entity = view.entity(entity_id)
    if entity is None:
        raise AskwhoError(
            f"There is no entity {entity_id}; a correction or a rebuild may have changed it. "
            "Look it up again, in the page or with `askwho correct show NAME`."
        )
    return entity


def _is_alone(view: View, fact: Fact) -> bool:
    return len(view.pair(pair_of_fact(fact.id))) == 1


def _spared(
    view: View, fact: Fact, ref: FactRef, documents: Iterable[str], bid: bool
) -> tuple[str, ...]:
    own = {each.id for each in view.citations(fact.id)}
    alike = readings_of_fact(view, ref, documents, bid)
    return tuple(sorted({reading_digest(each) for each in alike if each.id not in own}))


def reject(archive: Archive, fact_id: str, note: Note = "") -> Correction:
    def make(view: View, stamp: Stamp) -> records.Reject:
        fact, ref = _fact(view, fact_id)
        spared = _spared(view, fact, ref, ref.documents, ref.bid)
        return records.Reject(fact=ref, whole_pair=_is_alone(view, fact), spared=spared, **stamp)

    return record(archive, note, make)


def reject_statement(archive: Archive, citation_id: str, note: Note = "") -> Correction:
    def make(view: View, stamp: Stamp) -> records.RejectStatement:
        fact, ref = _fact(view, citation_id.partition(".")[0])
        for citation in view.citations(fact.id):
            if citation.id == citation_id:
                if is_users(citation):
                    raise AskwhoError("That statement is your own. Undo its correction instead.")
                return records.RejectStatement(
                    fact=ref,
                    document=citation.document_id,
                    sentence_digest=sentence_digest(citation),
                    status=citation.status,
                    whole_pair=fact.statement_count == 1 and _is_alone(view, fact),
                    spared=_spared(
                        view, fact, ref, [citation.document_id], citation.status in BIDS
                    ),
                    **stamp,
                )
        raise AskwhoError(
            f"There is no statement {citation_id}. See `askwho correct show {fact.id}`."
        )

    return record(archive, note, make)


def confirm(archive: Archive, fact_id: str, note: Note = "") -> Correction:
    def make(view: View, stamp: Stamp) -> records.Confirm:
        fact, ref = _fact(view, fact_id)
        if ref.stance != "stated":
            raise AskwhoError(
                "An allegation or a denial is never a fact, so it cannot be confirmed. "
                "Index a document that states it."
            )
        if CONFIRMED in fact.corrected:
            raise AskwhoError("That fact is confirmed already, so there is nothing to do.")
        counted = [each for each in view.citations(fact.id) if OVERRULED not in each.corrected]
        behind = bearing_out(counted, fact)
        through = max(each.date or "" for each in behind) or None
        seen = records.Seen(behind[0].status, behind[0].stake, through, bool(fact.successor))
        return records.Confirm(fact=ref, seen=seen, **stamp)

    return record(archive, note, make)


def swap(archive: Archive, fact_id: str, note: Note = "") -> Correction:
    def make(view: View, stamp: Stamp) -> records.Swap:
        fact, ref = _fact(view, fact_id)
        if fact.type == IS_A or not view.directed.get(fact.type, True):
            raise AskwhoError(
                f"A fact of type {fact.type} cannot be swapped. Reject it if it is wrong."
            )
        return records.Swap(fact=ref, **stamp)

    return record(archive, note, make)


def _end(fact: Fact, new: Status, typed: str, today: str) -> str | None:
    end = read_date(typed)
    if end is None:
        return None
    if new != "former" or fact.status in BIDS or fact.stance != "stated":
        raise AskwhoError(
            "A date goes only with the end of something that held. Leave it out, or add a fact "
            "of your own to say when something began."
        )
    if first_day(end) > today:
        raise AskwhoError(f"{end} is still to come. Give the date on which it ended, or none.")
    if fact.start and last_day(end) < first_day(fact.start):
        raise AskwhoError(f"It began in {fact.start}, so it cannot have ended in {end}.")
    return end


def set_status(
    archive: Archive, fact_id: str, status: str, note: Note = "", *, end: str = ""
) -> Correction:
    """`end` is the date on which a former fact ended, as typed."""

    def make(view: View, stamp: Stamp) -> records.SetStatus:
        fact, ref = _fact(view, fact_id)
        new: Status | None = next((each for each in STATUS_ORDER if each == status), None)
        if new == "former" and is_beside_holding(view, fact):
            new = "cancelled"
        ended = new and _end(fact, new, end, stamp["made"][:10])
        if new is None or (new == fact.status and ended in (None, fact.end)):
            others = ", ".join(each for each in STATUS_ORDER if each != fact.status)
            raise AskwhoError(f"That fact is {fact.status}. Give it one of: {others}.")
        said = (each for each in view.citations(fact.id) if not is_users(each))
        rivals = (each.timeline[-1].date or "" for each in rivals_of(view, fact))
        return records.SetStatus(
            fact=ref,
            status=new,
            was=fact.status,
            through=max((each.date or "" for each in said), default="") or None,
            rivals_through=max((*rivals, fact.as_of or "")),
            end=ended or UNSET,
            **stamp,
        )

    return record(archive, note, make)


def merge(archive: Archive, entity_id: str, into_id: str, note: Note = "") -> Correction:
    def make(view: View, stamp: Stamp) -> records.Merge:
        entity, into = _entity(view, entity_id), _entity(view, into_id)
        if entity.id == into.id:
            raise AskwhoError(f"Both are {into.name} already. Name two different entities.")
        return records.Merge(entity=entity_ref(view, entity), into=entity_ref(view, into), **stamp)

    return record(archive, note, make)


def split(
    archive: Archive,
    entity_id: str,
    names: Iterable[str] = (),
    documents: Iterable[str] = (),
    new_name: str | None = None,
    note: Note = "",
) -> Correction:
    """Give a new entity the statements that have one of these spellings or document ids."""
    spellings, chosen = set(map(one_line, names)), set(documents)

    def make(view: View, stamp: Stamp) -> records.Split:
        entity = _entity(view, entity_id)
        leaving, staying = split_statements(view, entity, spellings, chosen)
        if not leaving or not staying:
            known = "; ".join(commonest_spellings(leaving + staying, entity.id)[:10])
            raise AskwhoError(
                f"That would move {'all' if leaving else 'none'} of the statements about "
                f"{entity.name}. Choose some of its documents, or of its spellings ({known})."
            )
        name = new_name or [*commonest_spellings(leaving, entity.id), entity.name][0]
        return records.Split(
            entity=entity_ref(view, entity),
            names=tuple(sorted(spellings)),
            documents=tuple(sorted(chosen.intersection(document_ids(leaving)))),
            seen=document_ids((*leaving, *staying)),
            apart_from=_others_called(view, name, entity),
            new_name=checked_name(name),
            **stamp,
        )

    return record(archive, note, make)


def _others_called(view: View, name: str, entity: Entity) -> tuple[EntityRef, ...]:
    """Also as they were built, since names are gathered before other corrections apply."""
    refs = {
        each.id: entity_ref(state, each)
        for state in (view, view.uncorrected())
        for each in namesakes(state, name, entity.kind)
        if each.id != entity.id
    }
    return tuple(refs.values())


def rename(
    archive: Archive, entity_id: str, name: str, note: Note = "", *, keep_apart: bool = False
) -> Correction:
    """A name that another has raises NameInUseError, unless the two are to be kept apart."""

    def make(view: View, stamp: Stamp) -> records.Rename:
        entity, new = _entity(view, entity_id), checked_name(name)
        if new == entity.name:
            raise AskwhoError(f"Its name is {entity.name} already. Give another.")
        others = [each for each in namesakes(view, new, entity.kind) if each.id != entity.id]
        if others and not keep_apart:
            raise NameInUseError(new, others)
        apart = _others_called(view, new, entity)
        return records.Rename(entity=entity_ref(view, entity), name=new, apart_from=apart, **stamp)

    return record(archive, note, make)


def disable_pattern(archive: Archive, type: str, pattern: str, note: Note = "") -> Correction:
    def make(view: View, stamp: Stamp) -> records.DisablePattern:
        if (type, pattern) in view.changes.disabled_patterns:
            raise AskwhoError("That pattern is switched off already. Undo that to switch it on.")
        if not any((each.type, each.pattern) == (type, pattern) for each in archive.patterns()):
            raise AskwhoError(
                f"{type} has no pattern {pattern!r}. Copy one from `askwho patterns`."
            )
        return records.DisablePattern(
            type=type, pattern=pattern, notation=records.PATTERN_NOTATION, **stamp
        )

    return record(archive, note, make)
