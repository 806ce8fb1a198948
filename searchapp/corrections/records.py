"""Corrections as they are stored and exchanged: JSON Lines, one a line, oldest first.

They depend on no id of an entity or fact, since a rebuild can change those, and quote no
sentence, since removing a document must erase its text.
"""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from extractor.errors import AskwhoError
from extractor.records import IS_A, OWNERSHIP, Kind, Stance, Status

FORMAT = 1
PATTERN_NOTATION = 2
LONGEST_NAME = 200
LONGEST_NOTE = 2000

Name = Annotated[str, Meta(pattern=r"\w", max_length=LONGEST_NAME)]


class EntityRef(Struct, frozen=True, omit_defaults=True):
    """Enough to know an entity again, and to tell it from its namesakes."""

    name: str
    kind: Kind
    id: str = ""  # as it was then
    spellings: tuple[str, ...] = ()  # what documents call it, the commonest first
    documents: tuple[str, ...] = ()  # the ids of some that mention it
    split_by: str | None = None  # the correction that made it, without which it does not exist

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
    documents: tuple[str, ...] = ()  # the ids of some that state it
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

    format: int = FORMAT
    id: Annotated[str, Meta(pattern=r"\A[0-9a-z]{1,32}\Z")]
    made: str  # an ISO time, in UTC
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""

    @property
    def action(self) -> str:
        return str(self.__struct_config__.tag)

    def describe(self) -> str:
        raise NotImplementedError


class Reject(Correction, frozen=True, kw_only=True, tag="reject"):
    fact: FactRef
    whole_pair: bool = True  # nothing else was said of the two, so the pair itself is wrong

    def describe(self) -> str:
        return f"Rejected: {self.fact}"


class RejectStatement(Correction, frozen=True, kw_only=True, tag="reject_statement"):
    fact: FactRef
    document: str  # its id
    sentence_digest: str
    status: Status  # one sentence can give a stake and a bid
    whole_pair: bool = False

    def describe(self) -> str:
        return f"Rejected the statement in {self.document}: {self.fact}"


class Confirm(Correction, frozen=True, kw_only=True, tag="confirm"):
    fact: FactRef

    def describe(self) -> str:
        return f"Confirmed: {self.fact}"


class Swap(Correction, frozen=True, kw_only=True, tag="swap"):
    fact: FactRef

    def describe(self) -> str:
        return f"Swapped the direction of: {self.fact}"


class SetStatus(Correction, frozen=True, kw_only=True, tag="status"):
    fact: FactRef
    status: Status
    was: Status
    through: str | None  # the date of the newest document that the user could have seen

    def describe(self) -> str:
        return f"Changed from {self.was} to {self.status}: {self.fact}"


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

    def describe(self) -> str:
        return f"Split {self.new_name} from {self.entity.name}"


class Rename(Correction, frozen=True, kw_only=True, tag="rename"):
    entity: EntityRef
    name: Name

    def describe(self) -> str:
        return f"Renamed {self.entity.name} to {self.name}"


class DisablePattern(Correction, frozen=True, kw_only=True, tag="disable_pattern"):
    type: str
    pattern: str
    notation: int | UnsetType = UNSET  # of the pattern; release 0.1 wrote the first, and no number

    def describe(self) -> str:
        return f"Switched off the {self.type} pattern: {self.pattern}"


class _Version(Struct):
    format: int = FORMAT


_decode_version = msgspec.json.Decoder(_Version).decode
_ANY = (
    Reject | RejectStatement | Confirm | Swap | SetStatus | Merge | Split | Rename | DisablePattern
)


def parse_corrections(text: str, name: str) -> list[Correction]:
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
        except (msgspec.DecodeError, RecursionError) as error:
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
