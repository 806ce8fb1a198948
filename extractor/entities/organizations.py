"""Which names, in different documents, are one organisation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, filterfalse, groupby, pairwise
from math import log
from typing import NamedTuple

from extractor.entities.cast import Cast
from extractor.entities.company_groups import (
    WELL_KNOWN,
    Company,
    CompanyGroups,
    Pair,
    family_key,
    pair_of,
)
from extractor.entities.company_names import (
    MOST_READINGS,
    Likeness,
    have_in_common,
    is_contraction,
    is_national,
    is_ordinary,
    look_alike,
    stem_of,
)
from extractor.entities.company_signs import name_signs
from extractor.entities.distinctions import Distinctions
from extractor.entities.keys import has_umbrella, legal_family, name_key
from extractor.entities.merging import CERTAIN, Pairing, Signs, log_odds, merge, paired
from extractor.entities.side_by_side import are_side_by_side, signs_of_use
from extractor.entities.slips import slips
from extractor.entities.topics import Topics, likeness

MOST_NAMES = 60  # of one story that are compared with each other
MOST_STORIES = 50  # that are searched for two names together
_LARGE_ARCHIVE = 20_000  # groups, as in the archive that the weights were fitted on
_SELDOM = 0.1  # of the stories with the rarer name
_LEAST_SHARE, _LEAST_SHARE_IF_VAGUE = 0.08, 0.35
_OF_ANOTHER_TIME = 0.05  # is what a use counts for
_A_STRAY = 20  # a full name that is so many times rarer than the bare one may be misread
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


class _Candidate(NamedTuple):
    short: Company
    long: Company
    likeness: Likeness
    share: float  # that `long` has of the uses of all names that `short` may stand for
    readings: int  # how many such names there are


def _brevity(name: str) -> tuple[int, str]:
    return len(name), name


def _uses(short: Company, groups: Sequence[Company]) -> float:
    return sum(len(g.places) * (1 if short.is_near(g) else _OF_ANOTHER_TIME) for g in groups)


def _is_in_capitals(name: str) -> bool:
    """ "Ace" may have the initials of Acme Coal Exports by chance. "ACE" is more telling."""
    word = name.partition(" ")[0]
    return sum(map(str.isupper, word)) > 1 or "." in word


def _signs_of_silence(candidate: _Candidate, signs: Signs) -> Signs:
    """Where stories would be expected to link the two names, and few or none do."""
    short, long, kind, *_ = candidate
    if kind == "other":
        is_told_once = not signs["is short for it"] and signs["read as one"] < log(3)
        is_seldom_told = is_told_once or signs["told share"] < _SELDOM
        return {
            "unlike, and seldom told": is_seldom_told and not have_in_common(short.stem, long.stem)
        }
    if not signs["no story says so"]:
        return {}
    is_in_full = long.form or any(
        signs.get(f"drops {what}") for what in ("its sort", "a trade", "only a country")
    )
    are_known = min(len(short.places), len(long.places)) > WELL_KNOWN and short.is_near(long)
    return {
        "untold, though both are well known": are_known,
        "untold, of a word": kind == "contraction" and not _is_in_capitals(short.name),
        # A ticker is cut from one word. Other names that have some of its letters do so by chance.
        "untold, cut from one word": kind == "contraction"
        and len(long.stem) == 1
        and not short.name.isupper(),
        "untold, of ordinary words": all(map(is_ordinary, short.stem)) and not is_in_full,
        "untold, of a rare longer name": not is_in_full
        and len(short.places) > 4 * len(long.places),
    }


def _signs_of_a_full_name(candidate: _Candidate, signs: Signs) -> Signs:
    """Where a bare name has an obvious full one. Stories on one firm may share no subject."""
    short, long, kind, *_ = candidate
    if short.form or signs["a place"] or signs["whole name"] or not short.is_near(long):
        return {}
    is_told = kind == "start" and signs["is short for it"] and not signs["undated"]
    is_a_firm = any((long.form, signs.get("drops its sort"), signs.get("drops a trade")))
    lead = len(short.places) / len(long.places)
    return {
        "its only full name": kind == "same" and bool(long.form) and lead < _A_STRAY,
        "told in its time": is_told and is_a_firm and lead <= 4,
    }


def _signs_of_another_firm(candidate: _Candidate, signs: Signs) -> Signs:
    """Where like names are more often two firms than the stories' subjects suggest."""
    short, long, kind, *_ = candidate
    is_whole = short.form or signs["whole name"] or has_umbrella(short.name)
    are_in_full = kind == "initials" and short.form and long.form and short.years_from(long) == 0
    is_a_branch = is_whole and signs.get("drops only where it is") and short.is_near(long)
    return {
        "a branch of a whole name": bool(is_a_branch),
        "two full names of one time": bool(are_in_full and signs["no story says so"]),
    }


def _precedence(candidate: _Candidate) -> float:
    """A bare name is first the firm that has just that name, unless that one is a stray."""
    short, long, *_ = candidate
    is_the_name = long.form and not short.form and name_key(short.name) == name_key(long.name)
    is_usual = short.is_near(long) and len(long.places) >= len(short.places)
    return _OF_THE_VERY_NAME * (1 + candidate.share) if is_the_name and is_usual else 0


class Organizations:
    """Weighs the pairs of groups whose names look alike, by all that the stories say of them."""

    def __init__(self, casts: Sequence[Cast], topics: Topics) -> None:
        self._casts, self._grouping = casts, CompanyGroups(casts, topics)
        self._subject = lru_cache(maxsize=200)(lambda group: topics.subject(group.places))
        self.groups = sorted(self._grouping, key=Company.obscurity)
        # In a small archive, chance brings few like names together.
        self._smallness = min(1, max(0, log(_LARGE_ARCHIVE / (len(self.groups) + 1), 100)))
        self._by_stem: dict[str, tuple[Company, ...]] = {}
        self._at: list[list[Company | None]] = [[None] * len(cast.names) for cast in casts]
        for group in self.groups:
            if len(namesakes := self._by_stem.get(group.letters, ())) < MOST_READINGS:
                self._by_stem[group.letters] = (*namesakes, group)
            for story, number in group.places:
                self._at[story][number] = group
        self._short_for: dict[str, Counter[Company]] = defaultdict(Counter)
        self._new_names: dict[str, Counter[Company]] = defaultdict(Counter)
        self._holdings: Counter[Pair] = Counter()
        self._alike: Counter[Pair] = Counter()
        self._staff: dict[Company, set[str]] = defaultdict(set)
        for cast, groups in zip(casts, self._at, strict=True):
            self._note(cast, groups)
        self._slips = set(slips(self._by_stem))
        pairings = [*self._weighed(), *self._renamed(), *self._numbered()]
        odds = {pair_of(each.short, each.long): each.odds for each in pairings}
        distinctions = Distinctions(odds, self._holdings, self._stands_for)
        self.merged = merge(self.groups, pairings, distinctions.are_two)

    def _is_ticker(self, alias: str) -> bool:
        """That "ACE" is Acer's symbol says nothing of the firm that other stories call "Ace"."""
        known = self._by_stem.get(alias.lower(), ()) if alias.isupper() and len(alias) < 6 else ()
        return any(len(g.places) > WELL_KNOWN and not _is_in_capitals(g.name) for g in known[:1])

    def _note(self, cast: Cast, groups: list[Company | None]) -> None:
        for named, group in zip(cast.names, groups, strict=True):
            if group is None or not (named.aliases or named.former_names):
                continue
            aliases = filterfalse(self._is_ticker, named.aliases)
            for short in sorted({"".join(stem_of(alias)) for alias in aliases}):
                if short in self._by_stem and short != group.letters:
                    self._short_for[short][group] += 1
            for other in dict.fromkeys((*named.former_names, *filter(legal_family, named.aliases))):
                is_distinctive = legal_family(other) or " " in name_key(other)
                if is_distinctive and stem_of(other) != group.stem:
                    self._new_names[self._grouping.key(other)][group] += 1
        for counts, links in ((self._holdings, cast.holdings), (self._alike, cast.alike)):
            ends = ((groups[one], groups[other]) for one, other in links)
            counts.update(pair_of(one, other) for one, other in ends if one and other)
        for job in cast.jobs:
            if job.employer is not None and (employer := groups[job.employer]):
                self._staff[employer].add(cast.names[job.holder].name)

    def _numbered(self) -> Iterator[Pairing[Company]]:
        numbered = sorted((g for g in self.groups if g.number), key=lambda group: group.number)
        for one, other in pairwise(numbered):
            if one.number == other.number:
                yield Pairing(CERTAIN, one, other, "number")

    def _renamed(self) -> Iterator[Pairing[Company]]:
        """Where the documents give a name one successor and no other.

        One document is not enough to give away a name that many others use.
        """
        olds = (group for group in self.groups if group.key in self._new_names)
        for old in olds:
            later = self._new_names[old.key]
            is_enough = later.total() > 1 or len(old.places) <= WELL_KNOWN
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

        for short, meanings in self._short_for.items():
            for group in meanings:
                add(short, group.letters, is_told=True)
        for one, other in self._alike:
            add(one.letters, other.letters, is_told=True)
        for groups in self._at:
            names = sorted(group.letters for group in groups[:MOST_NAMES] if group)
            for _, own in groupby(names, key=lambda name: name[0]):
                for pair in combinations(own, 2):
                    add(*pair, is_told=False)
        return found

    def _candidates(self) -> Iterator[_Candidate]:
        for groups in self._by_stem.values():
            for pair in combinations(groups, 2):
                short, long = sorted(pair, key=lambda g: (bool(g.form), len(g.key)))
                rivals = [group for group in groups if group is not short]
                share = _uses(short, [long]) / _uses(short, rivals)
                yield _Candidate(short, long, "same", share, len(rivals))
        longer: dict[str, dict[str, Likeness]] = defaultdict(dict)
        for (shorter, name), kind in self._alike_names().items():
            if name != shorter:
                longer[shorter][name] = kind
        for shorter, readings in longer.items():
            for short in self._by_stem[shorter]:
                yield from self._readings(short, readings) if short.is_party else ()

    def _readings(self, short: Company, kinds: dict[str, Likeness]) -> Iterator[_Candidate]:
        uses = {
            name: _uses(short, self._by_stem[name])
            for name, kind in kinds.items()
            if kind != "initials" or _is_in_capitals(short.name)
        }
        rivals = {name for name in uses if kinds[name] in ("start", "initials")}
        total = sum(own for name, own in uses.items() if name in rivals)
        # Most pairs are of a common word and some name that has it. They need no weighing.
        told = {group.letters for group in self._short_for.get(short.letters, ())}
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
                    yield _Candidate(short, long, kinds[name], share, len(rivals | {name}))

    def _weighed(self) -> Iterator[Pairing[Company]]:
        for candidate in self._candidates():
            short, long, kind, *_ = candidate
            if short.key != long.key and family_key(short.name) == family_key(long.name):
                continue  # a story or a country told them apart
            signs = name_signs(short.name, long.name, short.stem, long.stem, kind)
            signs |= self._story_signs(candidate)
            signs |= _signs_of_silence(candidate, signs)
            signs |= _signs_of_a_full_name(candidate, signs)
            signs |= _signs_of_another_firm(candidate, signs)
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
            signs["subject"] = likeness(*subjects, f"{short.name} {long.name}")
            is_told = signs["is short for it"] and not signs["years apart"]
            signs["short for it, on no other subject"] = is_told and subjects[0].is_slight
            first = _precedence(candidate)
            yield from paired(
                table, signs, short, long, kind, is_short_for=is_short_for, precedence=first
            )

    def _story_signs(self, candidate: _Candidate) -> Signs:
        short, long, _, share, readings = candidate
        votes = others = 0
        for group, count in self._short_for.get(short.letters, {}).items():
            if group.stem == long.stem:
                votes += count
            elif short.is_near(group):
                others += count
        few, many = (short, long) if len(short.places) < len(long.places) else (long, short)
        searched = few.places[:MOST_STORIES]
        together = sum(many in self._at[story][: 10 * MOST_NAMES] for story, _ in searched)
        alike = self._alike[pair_of(short, long)]
        is_undated = bool(short.first) != bool(long.first)
        return {
            "whole name": any(
                group.form and (short.is_near(group) or long.is_near(group))
                for group in self._by_stem[short.letters]
                if group is not short and group is not long
            ),
            "undated": is_undated,
            "years apart": not short.is_near(long),
            "national, of another time": (is_undated or not short.is_near(long))
            and is_national(short.name),
            "the rarer name was given up": long.key in self._new_names
            and len(long.places) < len(short.places),
            "small archive": self._smallness,
            "short for it, in a small archive": self._smallness * (votes > 0),
            "short for it": log(1 + votes),
            "is short for it": votes > 0,
            "short for others": others / (votes + others + 1),
            "read as one": log(1 + alike),
            "told share": min(1, (votes + alike) / len(few.places)),
            "no story says so": not votes + alike,
            "share": share,
            "rivals": log(readings),
            "uses of the short": log(len(short.places)),
            "uses of the long": log(len(long.places)),
            "both are well known": log(len(few.places)) * short.is_near(long),
            "named together": together / (len(searched) + 1),
            "one holds the other": pair_of(short, long) in self._holdings,
            "same staff": not self._staff.get(few, set()).isdisjoint(self._staff.get(many, ())),
        }

    def _stands_for(self, one: Company, other: Company) -> bool:
        """Stories use the one's name for the other, as where a firm later goes by its initials."""
        short, long = sorted((one, other), key=lambda group: _brevity(group.letters))
        meanings = self._short_for.get(short.letters, ())
        is_told = any(group.stem == long.stem for group in meanings)
        is_rare = 10 * len(short.places) < len(self._by_stem[short.letters][0].places)
        return is_told and long.stem[0] != short.stem[0] and (is_rare or not short.is_near(long))
