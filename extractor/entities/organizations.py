"""Which names, in different documents, are one organisation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, groupby, pairwise

from extractor.entities.cast import Cast
from extractor.entities.company_groups import (
    JOINED,
    WELL_KNOWN,
    Company,
    CompanyGroups,
    family_key,
    pair_of,
)
from extractor.entities.company_names import (
    Likeness,
    is_contraction,
    is_in_capitals,
    is_ordinary,
    look_alike,
)
from extractor.entities.company_notes import Notes
from extractor.entities.company_signs import name_signs
from extractor.entities.distinctions import Distinctions
from extractor.entities.keys import name_key
from extractor.entities.merging import CERTAIN, Pairing, Signs, log_odds, merge, paired
from extractor.entities.side_by_side import are_side_by_side, signs_of_use
from extractor.entities.slips import slips
from extractor.entities.story_signs import Candidate, signs_of_subjects, with_story_signs
from extractor.entities.topics import Topics

MOST_NAMES = 60  # of one story that are compared with each other
_LEAST_SHARE, _LEAST_SHARE_IF_VAGUE = 0.08, 0.35
_OF_ANOTHER_TIME = 0.05  # is what a use counts for
_OF_THE_VERY_NAME = 2.0  # log odds
_LIKE_SUBJECTS = {"subject": 0.5}  # a pair that even these would not save is not worth comparing
_OF_A_SLIP: Signs = {"a slip": 1, "one letter for another": 0, "differ in a short word": 0}
# Each likeness is weighed by one table of data/entities.json.
_TABLES: dict[Likeness, str] = {
    "same": "same name",
    "reworded": "variant",
    "spelling": "variant",
    "clipped": "short form",
    "start": "short form",
    "end": "short form",
    "gap": "short form",
    "initials": "abbreviation",
    "contraction": "abbreviation",
    "other": "other name",
}


def _brevity(name: str) -> tuple[int, str]:
    return len(name), name


def _uses(short: Company, groups: Sequence[Company]) -> float:
    return sum(len(g.places) * (1 if short.is_near(g) else _OF_ANOTHER_TIME) for g in groups)


def _precedence(candidate: Candidate) -> float:
    """A bare name is first the firm that has just that name, unless that one is a stray."""
    short, long, *_ = candidate
    is_the_name = long.form and not short.form and name_key(short.name) == name_key(long.name)
    is_usual = short.is_near(long) and len(long.places) >= len(short.places)
    return _OF_THE_VERY_NAME * (1 + candidate.share) if is_the_name and is_usual else 0


class Organizations:
    """Weighs the pairs of groups whose names look alike, by all that the stories say of them."""

    def __init__(self, casts: Sequence[Cast], topics: Topics) -> None:
        self._casts, self._notes = casts, Notes(casts, CompanyGroups(casts, topics))
        self._topics = topics
        self._subject = lru_cache(maxsize=200)(lambda group: topics.subject(group.places))
        self._by_stem = self._notes.by_stem
        self._slips = set(slips(self._by_stem))
        pairings = [*self._weighed(), *self._renamed(), *self._numbered()]
        odds = {pair_of(each.short, each.long): each.odds for each in pairings}
        distinctions = Distinctions(odds, self._notes.holdings, self._notes.stands_for)
        self.merged = merge(self._notes.groups, pairings, distinctions.are_two, JOINED)

    def _numbered(self) -> Iterator[Pairing[Company]]:
        numbered = sorted(
            (g for g in self._notes.groups if g.number), key=lambda group: group.number
        )
        for one, other in pairwise(numbered):
            if one.number == other.number:
                yield Pairing(CERTAIN, one, other, "number")

    def _new_names(self, old: Company) -> Counter[Company] | None:
        """A story may leave out the old name's legal form, where it has had only one."""
        bare, known = f"{old.key.partition('|')[0]}|", self._notes.new_names
        if old.key in known or bare not in known:
            return known.get(old.key)
        forms = {group.form for group in self._by_stem[old.letters]} - {""}
        return known[bare] if len(forms) == 1 else None

    def _renamed(self) -> Iterator[Pairing[Company]]:
        """Where the documents give a name one successor and no other.

        One document is not enough to give away a name that many others use.
        """
        olds = {old: later for old in self._notes.groups if (later := self._new_names(old))}
        uses = Counter(old.key for old in olds for _ in old.places)
        for old, later in olds.items():
            is_enough = later.total() > 1 or uses[old.key] <= WELL_KNOWN
            is_agreed = len({group.stem for group in later}) == 1
            for new in later:
                if new is not old:
                    yield Pairing(CERTAIN if is_enough and is_agreed else 0, old, new, "renamed")

    def _alike_names(self) -> dict[tuple[str, str], Likeness]:
        stems = {name: groups[0].stem for name, groups in self._by_stem.items()}
        found = look_alike(stems)
        for short, long in sorted(sorted(pair, key=_brevity) for pair in self._slips):
            found[short, long] = "spelling"

        def add(one: str, other: str, *, is_told: bool) -> None:
            short, long = sorted((one, other), key=_brevity)
            if (short, long) not in found:
                if is_contraction(stems[short], stems[long]):
                    found[short, long] = "contraction"
                elif is_told:
                    found[short, long] = "other"

        for short, meanings in self._notes.short_for.items():
            for group in meanings:
                add(short, group.letters, is_told=True)
        for one, other in self._notes.alike:
            add(one.letters, other.letters, is_told=True)
        for groups in self._notes.at:
            names = sorted(group.letters for group in groups[:MOST_NAMES] if group)
            for _, own in groupby(names, key=lambda name: name[0]):
                for pair in combinations(own, 2):
                    add(*pair, is_told=False)
        return found

    def _candidates(self) -> Iterator[Candidate]:
        for groups in self._by_stem.values():
            for pair in combinations(groups, 2):
                short, long = sorted(pair, key=lambda g: (bool(g.form), len(g.key)))
                rivals = [group for group in groups if group is not short]
                share = _uses(short, [long]) / _uses(short, rivals)
                yield Candidate(short, long, "same", share, len(rivals))
        longer: dict[str, dict[str, Likeness]] = defaultdict(dict)
        for (shorter, name), kind in self._alike_names().items():
            if name != shorter:
                longer[shorter][name] = kind
        for shorter, readings in longer.items():
            for short in self._by_stem[shorter]:
                yield from self._readings(short, readings) if short.is_party else ()

    def _readings(self, short: Company, kinds: dict[str, Likeness]) -> Iterator[Candidate]:
        uses = {
            name: _uses(short, self._by_stem[name])
            for name, kind in kinds.items()
            if kind != "initials" or is_in_capitals(short.name)
        }
        rivals = {name for name in uses if kinds[name] in ("start", "initials")}
        total = sum(own for name, own in uses.items() if name in rivals)
        # Most pairs are of a common word and some name that has it. They need no weighing.
        told = {group.letters for group in self._notes.short_for.get(short.letters, ())}
        told |= {name for name in uses if _TABLES[kinds[name]] in ("variant", "other name")}
        told |= {name for name in uses if kinds[name] == "contraction"}
        is_vague = len(short.letters) < 4 or all(map(is_ordinary, short.stem))
        least_share = _LEAST_SHARE_IF_VAGUE if is_vague else _LEAST_SHARE
        for name, own in uses.items():
            share = own / (total if name in rivals else total + own)
            if name not in told and share < least_share:
                continue
            for long in self._by_stem[name]:
                if long.is_party:
                    yield Candidate(short, long, kinds[name], share, len(rivals | {name}))

    def _weighed(self) -> Iterator[Pairing[Company]]:
        for candidate in self._candidates():
            short, long, kind, *_ = candidate
            if short.key != long.key and family_key(short.name) == family_key(long.name):
                continue  # a story or a country told them apart
            signs = name_signs(short.name, long.name, short.stem, long.stem, kind)
            signs = with_story_signs(signs, candidate, self._notes)
            is_odd = any(map(signs.get, _OF_A_SLIP)) and short.is_near(long)
            if is_odd and frozenset((short.letters, long.letters)) in self._slips:
                signs |= _OF_A_SLIP
            table = _TABLES[kind]
            if log_odds(table, signs | _LIKE_SUBJECTS) < 0:
                continue
            is_short_for = table in ("short form", "abbreviation") or (
                kind == "same" and bool(long.form) and not short.form and short.is_near(long)
            )
            if table in ("same name", "short form") and are_side_by_side(signs):
                table, signs = "side by side", signs | signs_of_use(self._casts, short, long)
            subjects = self._subject(short), self._subject(long)
            likeness = self._topics.likeness(*subjects, (short.name, long.name))
            signs |= signs_of_subjects(candidate, signs, likeness, subjects[0].is_slight)
            first = _precedence(candidate)
            yield from paired(
                table, signs, short, long, kind, is_short_for=is_short_for, precedence=first
            )
