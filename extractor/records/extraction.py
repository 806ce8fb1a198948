"""What comes out of the extractor, and what the user tells it."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec import Struct

from extractor.records.statement import Statement
from extractor.records.terms import Kind, Origin


class Entity(Struct, frozen=True, gc=False):
    """The mentions across documents that are one person, organisation or place."""

    id: str  # URL-safe; namesakes share a name but not an id
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()  # the other names that documents use for it
    document_count: int = 0
    # Each with the date of the document that calls it former.
    former_names: tuple[tuple[str, str | None], ...] = ()
    documents_by_year: tuple[tuple[str, int], ...] = ()  # the year of undated ones is ""


class Lookalike(Struct, frozen=True, gc=False):
    """Two entities that may be one, and that were left apart for the user to review."""

    entity: str  # the id of the better known
    other: str
    likelihood: float  # between 0 and 1, by which pairs are ranked
    reason: str  # for the user, in whole sentences


class Pattern(Struct, frozen=True, kw_only=True):
    """A link that expresses one type. X stands for the subject and Y for the object."""

    type: str
    pattern: str  # readable, and unique within its type
    origin: Origin
    direction: Literal["X to Y", "either"] = "X to Y"
    support: int = 0  # the distinct pairs that it found in this corpus
    round: int = 0  # of bootstrapping; 0 for a seed
    precision: float | None = None  # where it was measured
    example: str | None = None  # a sentence of this corpus
    enabled: bool = True


class Feedback(Struct, frozen=True):
    """What the user's corrections teach. A pair is (type, subject's name, object's name)."""

    confirmed: tuple[tuple[str, str, str], ...] = ()
    rejected: tuple[tuple[str, str, str], ...] = ()
    disabled_patterns: tuple[tuple[str, str], ...] = ()  # (type, Pattern.pattern)
    released_patterns: tuple[tuple[str, str], ...] = ()  # those of them that release 0.1 wrote


class Extraction(Struct, frozen=True):
    """All that a corpus says. Statements are in an order that the content alone decides."""

    statements: Collection[Statement]  # a build keeps these two on disk, if they are many
    entities: Mapping[str, Entity]  # by id: every party to a statement
    patterns: list[Pattern]
    directed: dict[str, bool]  # every relation type, and whether it has a direction
    notices: list[str]  # for the user: seeds that never occur, types that learned too little
    lookalikes: list[Lookalike] = []  # among `entities`, the likeliest first
