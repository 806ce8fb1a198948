"""Makes corrections. Each takes effect at once; one that cannot be made raises AskwhoError."""

import secrets
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import TypedDict, TypeVar

from extractor.entities.keys import name_words
from extractor.errors import AskwhoError
from extractor.facts import STATUS_ORDER, Fact
from extractor.facts.fact import CONFIRMED, pair_of_fact
from extractor.records import IS_A, Entity, Status
from searchapp.corrections import records
from searchapp.corrections.anchors import commonest_spellings, entity_ref, fact_ref, sentence_digest
from searchapp.corrections.apply import split_statements
from searchapp.corrections.log import editing
from searchapp.corrections.records import LONGEST_NAME, LONGEST_NOTE, Correction, FactRef
from searchapp.index.archive import Archive
from searchapp.index.view import View

C = TypeVar("C", bound=Correction)


class _Stamp(TypedDict):
    id: str
    made: str
    note: str


def _one_line(text: str) -> str:
    """Without control characters, or the undecodable bytes that a command line can hold."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def _name(text: str) -> str:
    name = _one_line(text)
    if not name_words(name) or not any(map(str.isalnum, name)) or len(name) > LONGEST_NAME:
        raise AskwhoError(f"A name needs a letter or digit, and at most {LONGEST_NAME} characters.")
    return name


def _record(archive: Archive, note: str, make: Callable[[View, _Stamp], C]) -> C:
    if len(note) > LONGEST_NOTE:
        raise AskwhoError(f"The note has {len(note)} characters. Shorten it to {LONGEST_NOTE}.")
    made = datetime.now(UTC).isoformat(timespec="seconds")
    with editing(archive.path) as corrections:
        # Read under the lock, so that a form which is sent twice does not swap a fact back.
        view = archive.latest().view
        correction = make(view, {"id": secrets.token_hex(4), "made": made, "note": _one_line(note)})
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


def reject(archive: Archive, fact_id: str, note: str = "") -> records.Reject:
    def make(view: View, stamp: _Stamp) -> records.Reject:
        fact, ref = _fact(view, fact_id)
        return records.Reject(fact=ref, whole_pair=_is_alone(view, fact), **stamp)

    return _record(archive, note, make)


def reject_statement(archive: Archive, citation_id: str, note: str = "") -> records.RejectStatement:
    def make(view: View, stamp: _Stamp) -> records.RejectStatement:
        fact, ref = _fact(view, citation_id.partition(".")[0])
        for citation in view.citations(fact.id):
            if citation.id == citation_id:
                return records.RejectStatement(
                    fact=ref,
                    document=citation.document_id,
                    sentence_digest=sentence_digest(citation),
                    status=citation.status,
                    whole_pair=fact.statement_count == 1 and _is_alone(view, fact),
                    **stamp,
                )
        raise AskwhoError(
            f"There is no statement {citation_id}. See `askwho correct show {fact.id}`."
        )

    return _record(archive, note, make)


def confirm(archive: Archive, fact_id: str, note: str = "") -> records.Confirm:
    def make(view: View, stamp: _Stamp) -> records.Confirm:
        fact, ref = _fact(view, fact_id)
        if ref.stance != "stated":
            raise AskwhoError(
                "An allegation or a denial is never a fact, so it cannot be confirmed. "
                "Index a document that states it."
            )
        if all(CONFIRMED in citation.corrected for citation in view.citations(fact.id)):
            raise AskwhoError("That fact is confirmed already, so there is nothing to do.")
        return records.Confirm(fact=ref, **stamp)

    return _record(archive, note, make)


def swap(archive: Archive, fact_id: str, note: str = "") -> records.Swap:
    def make(view: View, stamp: _Stamp) -> records.Swap:
        fact, ref = _fact(view, fact_id)
        if fact.type == IS_A or not view.directed.get(fact.type, True):
            raise AskwhoError(
                f"A fact of type {fact.type} cannot be swapped. Reject it if it is wrong."
            )
        return records.Swap(fact=ref, **stamp)

    return _record(archive, note, make)


def set_status(archive: Archive, fact_id: str, status: str, note: str = "") -> records.SetStatus:
    new: Status | None = next((each for each in STATUS_ORDER if each == status), None)

    def make(view: View, stamp: _Stamp) -> records.SetStatus:
        fact, ref = _fact(view, fact_id)
        if new is None or new == fact.status:
            others = ", ".join(each for each in STATUS_ORDER if each != fact.status)
            raise AskwhoError(f"That fact is {fact.status}. Give it one of: {others}.")
        through = max(citation.date or "" for citation in view.citations(fact.id)) or None
        return records.SetStatus(fact=ref, status=new, was=fact.status, through=through, **stamp)

    return _record(archive, note, make)


def merge(archive: Archive, entity_id: str, into_id: str, note: str = "") -> records.Merge:
    def make(view: View, stamp: _Stamp) -> records.Merge:
        entity, into = _entity(view, entity_id), _entity(view, into_id)
        if entity.id == into.id:
            raise AskwhoError(f"Both are {into.name} already. Name two different entities.")
        return records.Merge(entity=entity_ref(view, entity), into=entity_ref(view, into), **stamp)

    return _record(archive, note, make)


def split(
    archive: Archive,
    entity_id: str,
    names: Iterable[str] = (),
    documents: Iterable[str] = (),
    new_name: str | None = None,
    note: str = "",
) -> records.Split:
    """Give a new entity the statements that have one of these spellings or document ids."""
    spellings, document_ids = set(map(_one_line, names)), set(documents)

    def make(view: View, stamp: _Stamp) -> records.Split:
        entity = _entity(view, entity_id)
        leaving, staying = split_statements(view, entity, spellings, document_ids)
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
            documents=tuple(sorted(document_ids & {citation.document_id for citation in leaving})),
            new_name=_name(name),
            **stamp,
        )

    return _record(archive, note, make)


def rename(archive: Archive, entity_id: str, name: str, note: str = "") -> records.Rename:
    def make(view: View, stamp: _Stamp) -> records.Rename:
        entity = _entity(view, entity_id)
        if _name(name) == entity.name:
            raise AskwhoError(f"Its name is {entity.name} already. Give another.")
        return records.Rename(entity=entity_ref(view, entity), name=_name(name), **stamp)

    return _record(archive, note, make)


def disable_pattern(
    archive: Archive, type: str, pattern: str, note: str = ""
) -> records.DisablePattern:
    def make(view: View, stamp: _Stamp) -> records.DisablePattern:
        if (type, pattern) in view.changes.disabled_patterns:
            raise AskwhoError("That pattern is switched off already. Undo that to switch it on.")
        if not any((each.type, each.pattern) == (type, pattern) for each in archive.patterns()):
            raise AskwhoError(
                f"{type} has no pattern {pattern!r}. Copy one from `askwho patterns`."
            )
        return records.DisablePattern(
            type=type, pattern=pattern, notation=records.PATTERN_NOTATION, **stamp
        )

    return _record(archive, note, make)
