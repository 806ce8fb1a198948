"""What a question asks, once it has been read."""

from msgspec import Struct

from extractor.records import Entity, Stake
from searchapp.questions.dates import Time
from searchapp.questions.figures import PriceRange
from searchapp.questions.forms import Form


class Party(Struct, frozen=True):
    """A name in a question."""

    typed: str
    entities: list[Entity]  # empty if it is not in the index
    guess: str = ""  # how it was changed to find them


class Reading(Struct, frozen=True):
    """What a question asks."""

    form: Form
    parties: tuple[Party, ...]  # X, then Y
    role: str | None  # as typed
    cues: frozenset[str]  # the words outside the names, which tell "was" from "is"
    time: Time | None = None
    size: Stake | None = None  # the range in which a stake must lie
    price: PriceRange | None = None
    passed_over: tuple[Party, ...] = ()  # names for which the form has no place
    is_guess: bool = False  # no wording fits, and the classifier chose the form
    slip: tuple[str, str] | None = None  # a misspelled word that is no name, and what was meant

    @property
    def when(self) -> str | None:
        return self.time.date if self.time else None

    @property
    def missing(self) -> list[Party]:
        return [party for party in self.parties if not party.entities]
