"""Pads an extraction with invented statements whose names are as skewed as those of the news."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from extractor.records import (
    IS_A,
    OWNERSHIP,
    Entity,
    Evidence,
    Extraction,
    Kind,
    Stake,
    Statement,
    Status,
)
from extractor.records.stake import CONTROL
from searchapp.index.schema import DocumentInfo

_SYLLABLES = [
    onset + vowel + coda
    for onset in (
        "b",
        "br",
        "c",
        "d",
        "f",
        "g",
        "h",
        "j",
        "k",
        "l",
        "m",
        "n",
        "p",
        "r",
        "s",
        "st",
        "t",
        "v",
        "w",
    )
    for vowel in "aeiou"
    for coda in ("", "l", "n", "r")
]
_TRADES = ("Industries", "Capital", "Foods", "Energy", "Systems", "Bank", "Group", "Motors")
_LEGAL_FORMS = ("Inc", "Corp", "Ltd", "Plc", "AG")
_JOBS = (
    "chairman",
    "analyst",
    "president",
    "chief executive",
    "vice president",
    "spokesman",
    "director",
    "economist",
    "senior analyst",
    "strategist",
    "lawyer",
    "founder",
)
_TYPES = {
    IS_A: 55,
    OWNERSHIP: 35,
    "partnership_with": 4,
    "competitor_of": 2,
    "supplier_of": 2,
    "sued": 2,
}
_STATUSES: dict[Status, int] = {"current": 70, "planned": 17, "former": 10, "cancelled": 3}

_STATEMENTS_PER_ENTITY = 4
_STATEMENTS_PER_DOCUMENT = 3


class _Skewed:
    """Draws entities by Zipf's law, flattened at the top: the first gets about 1% of the draws."""

    def __init__(self, entities: Sequence[Entity], chance: random.Random) -> None:
        self.entities = entities
        self._weights = list(accumulate(1 / (place + 10) for place in range(len(entities))))
        self._chance = chance

    def famous(self) -> Entity:
        return self._chance.choices(self.entities, cum_weights=self._weights)[0]

    def any(self) -> Entity:
        return self._chance.choice(self.entities)


def _word(chance: random.Random) -> str:
    return "".join(chance.choices(_SYLLABLES, k=chance.randint(2, 3))).capitalize()


def _population(kind: Kind, real: Extraction, size: int, chance: random.Random) -> _Skewed:
    """Real entities take every other place from the top, so that real questions meet the skew."""
    known = [entity for entity in real.entities.values() if entity.kind == kind]
    known.sort(key=lambda entity: entity.document_count)
    given_names = [_word(chance) for _ in range(500)]
    entities = []
    for place in range(size):
        if known and place % 2:
            entities.append(known.pop())
            continue
        word = _word(chance)
        if kind == "person":
            name = f"{chance.choice(given_names)} {word}"
        else:
            name = f"{word} {chance.choice(_TRADES)} {chance.choice(_LEGAL_FORMS)}"
        entities.append(
            Entity(f"generated-{kind}-{place}", name, kind, (word,), 1 + size // (place + 10))
        )
    return _Skewed(entities, chance)


def _statements(
    people: _Skewed, firms: _Skewed, documents: Sequence[DocumentInfo], chance: random.Random
) -> Iterator[Statement]:
    while True:
        [type] = chance.choices(list(_TYPES), list(_TYPES.values()))
        category, stake = None, None
        if type == IS_A:
            subject, target = people.any(), firms.famous()
            category = _JOBS[int(len(_JOBS) * chance.random() ** 2)]
        else:
            is_famous = type != OWNERSHIP or chance.random() < 0.1
            subject, target = firms.famous(), firms.famous() if is_famous else firms.any()
            if type == OWNERSHIP:
                # A well-known firm controls many, and has many shareholders but not many parents.
                percent = 4.5 if is_famous else chance.choice((None, None, None, 9.5, 60.0))
                stake = Stake.exactly(percent) if percent else CONTROL
        # Most facts are stated once, and a few a thousand times.
        for _ in range(min(2000, int(chance.paretovariate(1.4)))):
            document = chance.choice(documents)
            filler = " ".join(chance.choices(_SYLLABLES, k=30))
            sentence = f"{subject.name} {filler} {target.name}."
            yield Statement(
                type=type,
                subject=subject.id,
                object=target.id,
                subject_text=subject.name,
                object_text=target.name,
                category=category,
                related_to="of" if category else None,
                status=chance.choices(list(_STATUSES), list(_STATUSES.values()))[0],
                stake=stake,
                document=document.id,
                date=document.date,
                sentences=(Evidence(sentence, (0, 0), (0, len(subject.name))),),
                pattern="generated",
                confidence=round(chance.uniform(0.65, 1), 2),
            )


def padded(
    real: Extraction, total: int
) -> tuple[Extraction, dict[str, DocumentInfo], list[Entity]]:
    """The extraction with `total` statements, its new documents, and its firms, busiest first."""
    chance = random.Random(1)
    wanted = max(0, total - len(real.statements))
    size = max(2, wanted // _STATEMENTS_PER_ENTITY // 2)
    people, firms = (_population(kind, real, size, chance) for kind in ("person", "organization"))
    documents = [
        DocumentInfo(
            f"generated-{number}",
            f"{_word(chance)} {_word(chance)} {_word(chance)}",
            f"{chance.randint(1987, 2020)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
        )
        for number in range(1 + wanted // _STATEMENTS_PER_DOCUMENT)
    ]
    statements = [*real.statements, *islice(_statements(people, firms, documents, chance), wanted)]
    entities = {
        each.id: each for each in (*real.entities.values(), *people.entities, *firms.entities)
    }
    extraction = Extraction(statements, entities, real.patterns, real.directed, [])
    return extraction, {document.id: document for document in documents}, list(firms.entities)
