"""Makes a fact of the user's own from what they typed."""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from extractor.entities.keys import legal_form
from extractor.errors import AskwhoError
from extractor.facts import STATUS_ORDER, Fact
from extractor.facts.assemble import pair_id
from extractor.facts.fact import ADDED, BIDS
from extractor.facts.periods import first_day, last_day
from extractor.records import IS_A, OWNERSHIP, RELATIVE, Entity, Kind, Status
from searchapp.corrections import records
from searchapp.corrections.actions import Note, Stamp, checked_name, one_line, record
from searchapp.corrections.anchors import document_ids, entity_ref, namesakes
from searchapp.corrections.of_entities import own_entity_id
from searchapp.corrections.records import LONGEST_SOURCE, Correction, EntityRef, FactRef
from searchapp.corrections.values import read_date, read_stake
from searchapp.index.archive import Archive
from searchapp.index.view import Side, View
from searchapp.questions import wording

NEW_KINDS: tuple[Kind, ...] = ("organization", "person")
_MOST_OFFERED = 6


class Typed(NamedTuple):
    """Every field is text, as a form or a command line gives it. A party is a name or an id."""

    subject: str
    object: str
    source: str
    type: str = OWNERSHIP
    role: str = ""  # a post, or what kin the subject is
    field: str = ""  # what a role is in, where that is no name: "marketing"
    stake: str = ""
    indirect: str = ""  # any text says that it is held through others
    joint: str = ""  # and this, that the stake is the subject's and other holders' together
    status: str = ""  # by default former if it has an end, and otherwise current
    start: str = ""
    end: str = ""
    date: str = ""  # as of which the source says so; by default today
    new_subject: str = ""  # its kind, where the user says that it is none of those in the archive
    new_object: str = ""


class WhichPartyError(AskwhoError):
    """A name fits several entities, or none but is close to some."""

    def __init__(self, side: Side, name: str, candidates: list[Entity]) -> None:
        super().__init__(f'Say which "{name}" you mean.')
        self.side, self.name, self.candidates = side, name, candidates


def _party(view: View, side: Side, typed: Typed, stamp: Stamp) -> EntityRef:
    text, new = (
        (typed.subject, typed.new_subject)
        if side == "subject"
        else (typed.object, typed.new_object)
    )
    name = checked_name(text)
    found = [entity] if (entity := view.entity(name)) else namesakes(view, name)
    if new:
        kind = next((each for each in NEW_KINDS if each == new), None)
        if kind is None:
            raise AskwhoError(f"A new name is one of: {', '.join(NEW_KINDS)}.")
        own_id = own_entity_id(name, kind, stamp["id"] if found else "")
        return EntityRef(name, kind, own_id, is_apart=bool(found))
    if len(found) == 1:
        return entity_ref(view, found[0])
    close = found or [
        *(match.entity for match in view.names.named(name)),
        *view.names.completions(name, _MOST_OFFERED),
        *(near.entity for near in view.names.near(name, _MOST_OFFERED)),
    ]
    is_person = typed.type == RELATIVE or (typed.type == IS_A and side == "subject")
    # An owner with no legal form may be a person as well as a firm.
    is_open = side == "subject" and not is_person and not legal_form(name)
    if close or is_open:
        raise WhichPartyError(side, name, list(dict.fromkeys(close))[:_MOST_OFFERED])
    kind = "person" if is_person and not legal_form(name) else "organization"
    return EntityRef(name, kind, own_entity_id(name, kind, ""))


def _dates(typed: Typed, today: str) -> tuple[Status, str | None, str | None, str]:
    start, end = read_date(typed.start), read_date(typed.end)
    date = read_date(typed.date) or today
    wanted = typed.status or ("former" if end else "current")
    status = next((each for each in STATUS_ORDER if each == wanted), None)
    if status is None:
        raise AskwhoError(f"A status is one of: {', '.join(STATUS_ORDER)}.")
    if end and status != "former":
        raise AskwhoError(f"What has an end is former, not {status}. Change one of the two.")
    if start and status in BIDS:
        raise AskwhoError(f"What is {status} has not begun, so leave out its start.")
    if first_day(date) > today:
        raise AskwhoError(f"{date} is still to come. Give the day as of which the source says so.")
    if len(date) < len(today):
        raise AskwhoError(f"Give the source's date as a whole day, such as {first_day(date)}.")
    if start and end and first_day(start) > last_day(end):
        raise AskwhoError(f"It cannot end in {end}, before it began in {start}.")
    for late in (each for each in (start, end) if each and first_day(each) > date):
        raise AskwhoError(f"{late} is after {date}, the day as of which this is said.")
    return status, start, end, date


def _check_shape(view: View, typed: Typed) -> None:
    if typed.type != IS_A and typed.type not in view.directed:
        known = ", ".join(sorted((IS_A, *view.directed)))
        raise AskwhoError(f"The index has no type {typed.type}. Choose from: {known}.")
    if typed.type == IS_A and not typed.role.strip():
        raise AskwhoError("Give the role, such as director.")
    if typed.type not in (IS_A, RELATIVE) and typed.role.strip():
        raise AskwhoError(
            "Only a role or a relative has a title. Leave it out, or change the type."
        )
    if typed.type != OWNERSHIP and (typed.stake.strip() or typed.indirect or typed.joint):
        raise AskwhoError("Only ownership has a stake. Leave it out, or change the type.")
    if typed.type != IS_A and not typed.object.strip():
        raise AskwhoError("Name both parties.")
    if not any(map(str.isalnum, typed.source)) or len(typed.source) > LONGEST_SOURCE:
        raise AskwhoError(
            f"Say where you have it from, in at most {LONGEST_SOURCE} characters: a register, a "
            "filing or a web address. The source is shown with the fact."
        )


def _sentence(added: records.Add) -> str:
    ref, target = added.fact, added.fact.object
    fact = Fact(
        id="",
        type=ref.type,
        subject=ref.subject.id,
        subject_name=ref.subject.name,
        subject_kind=ref.subject.kind,
        object_name=target.name if target else ref.field,
        category=ref.category,
        status=added.status,
        stake=added.stake,
        is_indirect=added.is_indirect,
        is_joint=added.is_joint,
    )
    words = ("from" if added.status == "former" else "since", "until")
    dates = zip(words, (added.start, added.end), strict=True)
    period = " ".join(f"{word} {wording.date_in_words(date)}" for word, date in dates if date)
    return wording.full_stop(wording.clause(fact) + (f", {period}" if period else ""))


def pair_of_added(view: View, ref: FactRef) -> str:
    target = ref.object.id if ref.object else None
    directed = view.directed.get(ref.type, True)
    return pair_id(ref.type, ref.subject.id, target, ref.field, ref.category, directed)


def add(archive: Archive, typed: Typed, note: Note = "") -> Correction:
    """Raises WhichPartyError where a name needs a choice."""

    def make(view: View, stamp: Stamp) -> records.Add:
        _check_shape(view, typed)
        status, start, end, date = _dates(typed, max(stamp["made"][:10], _local_day()))
        stake = read_stake(typed.stake) if typed.type == OWNERSHIP else None
        subject = _party(view, "subject", typed, stamp)
        target = _party(view, "object", typed, stamp) if typed.object.strip() else None
        if target and subject.id == target.id:
            raise AskwhoError(f"Both parties are {subject.name}. Name two different ones.")
        role = checked_name(typed.role) if typed.role.strip() else None
        ref = FactRef(
            type=typed.type,
            subject=subject,
            object=target,
            field=checked_name(typed.field) if typed.field and not target else None,
            category=role,
            bid=typed.type == OWNERSHIP and status in BIDS,
        )
        said = [each for _, own in view.pair(pair_of_added(view, ref)) for each in own]
        added = records.Add(
            fact=replace(ref, documents=document_ids(said)),
            status=status,
            stake=stake,
            is_indirect=bool(typed.indirect),
            is_joint=bool(typed.joint),
            start=start,
            end=end,
            date=date,
            source=one_line(typed.source),
            sentence="?",
            **stamp,
        )
        added = replace(added, sentence=_sentence(added))
        same = (added.sentence, added.source, added.date, (ADDED,))
        if any((each.sentence, each.title, each.date, each.corrected) == same for each in said):
            raise AskwhoError("You have added just that already, so there is nothing to do.")
        return added

    return record(archive, note, make)


def _local_day() -> str:
    """East of Greenwich, the user's today can be tomorrow in UTC."""
    return datetime.now().astimezone().date().isoformat()
