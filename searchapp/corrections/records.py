"""Corrections as they are stored and exchanged: JSON Lines, one a line, oldest first.

They depend on no id of an entity or fact, since a rebuild can change those, and quote no
sentence, since removing a document must erase its text.
"""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from extractor.errors import AskwhoError
from extractor.records import IS_A, OWNERSHIP, Kind, Stake, Stance, Status
from searchapp.corrections.values import check_date, check_stake, day_of

FORMAT = 2  # of the newest actions; the others keep 1, and release 0.1 still reads them
PATTERN_NOTATION = 2
LONGEST_NAME = 200
LONGEST_NOTE = 2000
LONGEST_SOURCE = 500
DOCUMENTS_LISTED = 20  # for an entity; release 0.1 listed no more for a fact either

Name = Annotated[str, Meta(pattern=r"\w", max_length=LONGEST_NAME)]


class EntityRef(Struct, frozen=True, omit_defaults=True):
    """Enough to know an entity again, and to tell it from its namesakes."""

    name: str
    kind: Kind
    id: str = ""  # as it was then
    spellings: tuple[str, ...] = ()  # what documents call it, the commonest first
    documents: tuple[str, ...] = ()  # the ids of some that mention it
    split_by: str | None = None  # the correction that made it, without which it does not exist
    is_apart: bool = False  # the user made it, and said that it is none of its namesakes

    @property
    def document_name(self) -> str:
        """A name that the extractor knows, which one given by the user is not."""
        return self.spellings[0] if self.spellings else self.name


class FactRef(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Enough to know a fact again."""

    type: str
    subject: EntityRef
    object: EntityRef | None = None
    field: str | None = None  # a role's object that is no name
    category: str | None = None
    bid: bool = False  # the bid for a company, as opposed to a holding in it
    documents: tuple[str, ...] = ()  # the ids of those that state it
    stance: Stance = "stated"
    statuses: tuple[Status, ...] = ()  # set for a lead that stands beside a fact of the same pair

    def __str__(self) -> str:
        return self._claim if self.stance == "stated" else f"{self._claim} ({self.stance})"

    @property
    def _claim(self) -> str:
        subject, target = self.subject.name, self.object.name if self.object else self.field
        if self.type == IS_A:
            return f"{subject} is {self.category}" + (f" of {target}" if target else "")
        if self.type == OWNERSHIP:
            return f"{subject}'s {'bid for' if self.bid else 'holding in'} {target}"
        return f"{subject} {self.type.replace('_', ' ')} {target}"


class Correction(Struct, frozen=True, kw_only=True, tag_field="action"):
    """What all corrections have."""

    format: int = 1
    id: Annotated[str, Meta(pattern=r"\A[0-9a-z]{1,32}\Z")]
    made: str  # an ISO time, in UTC
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""
    # Digests of the text of the documents that it names, by their ids, which can change.
    contents: dict[str, tuple[str, ...]] | UnsetType = UNSET

    @property
    def day(self) -> str | None:
        """None where release 0.1 imported an impossible time."""
        return day_of(self.made)

    @property
    def action(self) -> str:
        return str(self.__struct_config__.tag)

    def describe(self) -> str:
        raise NotImplementedError


class Reject(Correction, frozen=True, kw_only=True, tag="reject"):
    fact: FactRef
    whole_pair: bool = True  # nothing else was said of the two, so the pair itself is wrong
    # Digests of the like claims in its documents that were shown too, and were not rejected.
    spared: tuple[str, ...] | UnsetType = UNSET

    def describe(self) -> str:
        return f"Rejected: {self.fact}"


class RejectStatement(Correction, frozen=True, kw_only=True, tag="reject_statement"):
    fact: FactRef
    document: str  # its id
    sentence_digest: str
    status: Status  # one sentence can give a stake and a bid
    whole_pair: bool = False
    spared: tuple[str, ...] | UnsetType = UNSET  # as for a Reject

    def describe(self) -> str:
        return f"Rejected the statement in {self.document}: {self.fact}"


class Seen(Struct, frozen=True, omit_defaults=True):
    """What the statements behind a fact said when it was confirmed."""

    status: Status
    stake: Stake | None = None
    through: str | None = None  # the date of the newest
    is_superseded: bool = False  # only a later owner or holder showed that it had ended


class Confirm(Correction, frozen=True, kw_only=True, tag="confirm"):
    fact: FactRef
    seen: Seen | UnsetType = UNSET

    def describe(self) -> str:
        percent = self.seen and self.seen.stake and self.seen.stake.percent
        return f"Confirmed: {self.fact}" + (f" ({percent:g}%)" if percent else "")


class Swap(Correction, frozen=True, kw_only=True, tag="swap"):
    fact: FactRef

    def describe(self) -> str:
        return f"Swapped the direction of: {self.fact}"


class SetStatus(Correction, frozen=True, kw_only=True, tag="status"):
    fact: FactRef
    status: Status
    was: Status
    through: str | None  # the date of the newest document that the user could have seen
    rivals_through: str | UnsetType = UNSET  # the same for other owners or holders; "" if undated
    end: str | UnsetType = UNSET  # when it ended, if the user said

    def __post_init__(self) -> None:
        check_date(self.end or None)

    def describe(self) -> str:
        if self.end:
            return f"Ended {self.end}: {self.fact}"
        return f"Changed from {self.was} to {self.status}: {self.fact}"


class Add(Correction, frozen=True, kw_only=True, tag="add"):
    """A fact of the user's own. Its `documents` are those that spoke of the pair at the time."""

    format: int = 2
    fact: FactRef
    status: Status
    stake: Stake | None = None
    is_indirect: bool = False
    is_joint: bool = False
    start: str | None = None
    end: str | None = None
    date: str  # the day as of which the source says so
    source: Annotated[str, Meta(pattern=r"\w", max_length=LONGEST_SOURCE)]
    sentence: Annotated[str, Meta(min_length=1, max_length=LONGEST_NOTE)]  # Askwho's wording of it

    def __post_init__(self) -> None:
        for date in (self.start, self.end, self.date):
            check_date(date)
        check_stake(self.stake)
        if (self.fact.type == OWNERSHIP) != (self.stake is not None):
            raise ValueError("ownership has a stake, and nothing else has")
        if not (self.fact.category if self.fact.type == IS_A else self.fact.object):
            raise ValueError("a role needs a category, and a relation an object")

    def describe(self) -> str:
        return f"Added: {self.sentence} Source: {self.source}"


class Dismiss(Correction, frozen=True, kw_only=True, tag="dismiss"):
    """Takes an item off the review page, and changes no fact."""

    format: int = 2
    item: str  # a digest of what was shown
    about: Annotated[str, Meta(max_length=LONGEST_NOTE)]
    documents: tuple[str, ...] = ()  # the ids of those that were shown with it

    def describe(self) -> str:
        return f"Reviewed: {self.about}"


class Merge(Correction, frozen=True, kw_only=True, tag="merge"):
    entity: EntityRef
    into: EntityRef

    def describe(self) -> str:
        return f"Merged {self.entity.name} into {self.into.name}"


class Split(Correction, frozen=True, kw_only=True, tag="split"):
    entity: EntityRef
    names: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    new_name: Name
    seen: tuple[str, ...] | UnsetType = UNSET  # the ids of all documents that spoke of it
    apart_from: tuple[EntityRef, ...] | UnsetType = UNSET  # as for a Rename

    def describe(self) -> str:
        return f"Split {self.new_name} from {self.entity.name}"


class Rename(Correction, frozen=True, kw_only=True, tag="rename"):
    entity: EntityRef
    name: Name
    # Those that had the name already. Any other that gets it later is this entity.
    apart_from: tuple[EntityRef, ...] | UnsetType = UNSET

    def describe(self) -> str:
        return f"Renamed {self.entity.name} to {self.name}"


class Claim(Struct, frozen=True, omit_defaults=True):
    """What one document was read to say, in terms that outlast a change of the extractor."""

    document: str  # its id
    subject: tuple[str, ...]  # its spellings
    object: tuple[str, ...] = ()
    category: str | None = None
    sentence_digest: str | None = None  # None: whichever sentence says it


class DisablePattern(Correction, frozen=True, kw_only=True, tag="disable_pattern"):
    type: str
    pattern: str
    notation: int | UnsetType = UNSET  # of the pattern; release 0.1 wrote the first, and no number
    hid: tuple[Claim, ...] | UnsetType = UNSET  # in release 0.1, as the upgrade found

    def describe(self) -> str:
        return f"Switched off the {self.type} pattern: {self.pattern}"


class _Version(Struct):
    format: int = 1


_decode_version = msgspec.json.Decoder(_Version).decode
OfFact = Reject | RejectStatement | Confirm | Swap | SetStatus | Add
_ANY = OfFact | Merge | Split | Rename | DisablePattern | Dismiss


def _check_times(correction: Correction) -> None:
    if correction.day is None:
        raise ValueError(f"{correction.made[:40]!r} is no date and time")
    if isinstance(correction, SetStatus):
        check_date(correction.through)
        check_date(correction.rivals_through or None)
    if isinstance(correction, Confirm) and correction.seen:
        check_date(correction.seen.through)


def parse_corrections(text: str, name: str, *, is_import: bool = False) -> list[Correction]:
    """Only an import's times are checked, as release 0.1 stored any."""
    corrections: list[Correction] = []
    decode = msgspec.json.Decoder(_ANY).decode  # made once: it costs more than a line does
    # Not splitlines(), which also breaks at characters that JSON leaves unescaped.
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            if _decode_version(line).format > FORMAT:
                raise AskwhoError(f"A newer release wrote line {number} of {name}. Upgrade Askwho.")
            corrections.append(decode(line))
            if is_import:
                _check_times(corrections[-1])
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise AskwhoError(
                f"Line {number} of {name} is not a correction ({error}). Mend or delete that line."
            ) from error
    return corrections


def read_corrections(path: Path) -> list[Correction]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return []
    except (OSError, UnicodeError) as error:
        raise AskwhoError(
            f"Cannot read the corrections in {path} ({error}). It must be a readable UTF-8 file."
        ) from error
    return parse_corrections(text, str(path))
