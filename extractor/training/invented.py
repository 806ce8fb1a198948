"""Fills the templates of invented.txt, to give labelled documents of what is rare in real ones."""

import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from random import Random

import msgspec

from extractor.records import OWNERSHIP, RELATIVE, Kind, Status
from extractor.training.invented_names import company, person, pick
from extractor.training.labels import Labelled, Labels, NameLabel, RelationLabel, RoleLabel, Text

_TYPES = {
    "own": OWNERSHIP,
    "partner": "partnership_with",
    "rival": "competitor_of",
    "supplies": "supplier_of",
    "sued": "sued",
}
_KINDS: dict[str, Kind] = {"P": "person", "Q": "person", "G": "location"}
_EXTENTS = {"whole", "majority", "minority", "unsized"}
_FRAMED = 0.25  # the share of single sentences
_DESCRIBED = 0.12  # the share of firms that open or end a template
_BEFORE_AN_ASIDE = re.compile(
    r"^\{[A-F]\}(?= (?:is|was|has|will|owns|holds|bought|sold|[a-z]+ed) )|(?<= )\{[A-F]\}(?=\.$)"
)


def _percentage(random: Random) -> tuple[str, float]:
    unit = pick("units", random)
    if random.random() < 0.1:
        written, figure = pick("percentages_in_words", random).split("=")
        return f"{written} {random.choice(['percent', 'per cent'])}", float(figure)
    value = random.choice([random.randint(2, 99), random.randint(10, 990) / 10])
    if random.random() < 0.06:
        value = random.randint(1, 99) / 100
        return f"{value:g}{unit}".removeprefix(random.choice(["", "0"])), value
    bound = f"{pick('bounds', random)} " if random.random() < 0.15 else ""
    return f"{bound}{value:g}{unit}", value


def _framed(wording: str, random: Random) -> str:
    """Now and then with who says so, lest a model know a sentence only by how it opens and ends."""
    if not re.fullmatch(r"\{[A-Z]\}[^.:?]*\.", wording) or random.random() > _FRAMED:
        return wording
    if random.random() < 0.6:
        return f"{pick('lead_ins', random)} {wording}"
    return f"{wording[:-1]}, {pick('sign_offs', random)}."


def _described(wording: str, random: Random) -> str:
    """Now and then with an aside on a firm, as real sentences have."""

    def with_aside(slot: re.Match[str]) -> str:
        is_wanted = random.random() < _DESCRIBED
        return f"{slot[0]}, {pick('descriptions', random)}," if is_wanted else slot[0]

    return _BEFORE_AN_ASIDE.sub(with_aside, wording).replace(",.", ".")


class _Filling:
    """One template's slots, and the labels that they come to."""

    def __init__(self, template: str, random: Random) -> None:
        is_man = random.random() < 0.5
        self.names = {letter: company(random) for letter in "ABCDEF"}
        self.names |= {"P": person(is_man, random), "Q": person(not is_man, random)}
        self.names["G"] = [pick("places", random)]
        self.values = {letter: spellings[0] for letter, spellings in self.names.items()}
        self.values |= {letter.lower(): names[-1] for letter, names in self.names.items()}
        pronouns = ("he", "his", "she", "her") if is_man else ("she", "her", "he", "his")
        self.values |= dict(zip(("he", "his", "she", "her"), pronouns, strict=True))
        self.values |= {letter: pick("titles", random) for letter in "TU"}
        self.values |= {letter: pick("jobs", random) for letter in "JI"}
        self.values["K"] = pick("kinships", random)
        self.percents: dict[str, float] = {"100": 100}
        for letter in "NML":
            self.values[letter], self.percents[letter] = _percentage(random)
        for letter, year in zip("YZ", sorted(random.sample(range(1960, 2025), 2)), strict=True):
            self.values[letter] = random.choice(["", "", f"{pick('months', random)} "]) + str(year)
        wording, _, facts = template.partition(" =>")
        wording = re.sub(r"\[(.*?)\]", lambda m: random.choice(m[1].split("|")), wording)
        self.wording = _framed(_described(wording, random), random)
        self.facts = [fact.split() for fact in facts.split(";") if fact.strip()]

    def uses(self, slot: str) -> bool:
        return f"{{{slot}}}" in self.wording

    def text(self) -> str:
        wording = re.sub(
            r"(?<=\. )\{(s?he|her|his)\}", lambda m: self.values[m[1]].title(), self.wording
        )
        text = " ".join(wording.format(**self.values).replace("..", ".").split())
        return re.sub(r"\ba (?=[aeio])", "an ", text.replace(" ,", ","))

    def _relation(self, kind: str, source: str, target: str, rest: list[str]) -> RelationLabel:
        label = RelationLabel(type=RELATIVE, source=self.names[source], target=self.names[target])
        if kind == "kin":
            label.kin = self.values["K"]
            return label
        label.type, label.status = _TYPES[kind], msgspec.convert(rest[0], Status)
        label.optional = "?" in rest
        for word in rest[1:]:
            side, _, slot = word.partition(":")
            if word in self.percents:
                label.percent = self.percents[word]
                label.extent = "majority" if label.percent > 50 else "minority"
            elif word in _EXTENTS:
                label.extent = word
            elif self.uses(slot):
                setattr(label, "start" if side == "from" else "end", self.values[slot][-4:])
        return label

    def add_to(self, labels: Labels) -> None:
        for kind, first, second, *rest in self.facts:
            if kind == "same":
                self.names[first] += self.names.pop(second)
            elif kind == "role" and self.uses(first):
                labels.roles.append(
                    RoleLabel(
                        person=self.names[first],
                        category=self.values.get(second, second),
                        object=self.names.get(rest[0], []),
                        status=msgspec.convert(rest[1], Status),
                        optional="?" in rest,
                    )
                )
            elif self.uses(first) and self.uses(second):
                labels.relations.append(self._relation(kind, first, second, rest))
        assert labels.names is not None
        labels.names += [
            NameLabel(_KINDS.get(letter, "organization"), spellings)
            for letter, spellings in self.names.items()
            if self.uses(letter)
        ]


def _templates() -> list[str]:
    lines = Path(__file__).with_name("invented.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def invented_documents(random: Random, times: int) -> Iterator[Labelled]:
    """Each template so many times: alone, or beside others and lines that say nothing."""
    templates = _templates() * times
    random.shuffle(templates)
    while templates:
        labels, parts = Labels(f"invented-{len(templates)}", names=[]), []
        for _ in range(min(len(templates), random.choice([1, 1, 1, 2, 3]))):
            filling = _Filling(templates.pop(), random)
            filling.add_to(labels)
            parts.append(filling.text())
        if random.random() < 0.1:
            parts[0] = pick("openings", random) + parts[0]
        if random.random() < 0.15:
            parts.insert(random.choice([0, len(parts)]), pick("asides", random))
        yield Labelled(Text(labels.id, "\n\n".join(parts)), labels)


def with_invented_ending(host: Labelled, random: Random) -> Labelled:
    """A real document and two templates, so that what they teach holds amid other text too."""
    text, labels = host.document.text, deepcopy(host.labels)
    for template in random.sample(_templates(), 2):
        filling = _Filling(template, random)
        filling.add_to(labels)
        text += f"\n\n{filling.text()}"
    return Labelled(msgspec.structs.replace(host.document, text=text), labels)
