"""What the stories say of each group of an organisation's names, and of each two."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import filterfalse
from math import log

from extractor.entities.cast import Cast
from extractor.entities.company_groups import WELL_KNOWN, Company, CompanyGroups, Pair, pair_of
from extractor.entities.company_names import MOST_READINGS, is_in_capitals, stem_of
from extractor.entities.keys import legal_family, name_key

_LARGE_ARCHIVE = 20_000  # groups, as in the archive that the weights were fitted on
_MOST_KEPT = 200  # of a group's staff, and of its ties


class Notes:
    def __init__(self, casts: Sequence[Cast], grouping: CompanyGroups) -> None:
        self._grouping = grouping
        self.groups = sorted(grouping, key=Company.obscurity)
        # In a small archive, chance brings few like names together.
        self.smallness = min(1, max(0, log(_LARGE_ARCHIVE / (len(self.groups) + 1), 100)))
        self.by_stem: dict[str, tuple[Company, ...]] = {}
        self.at: list[list[Company | None]] = [[None] * len(cast.names) for cast in casts]
        for group in self.groups:
            if len(namesakes := self.by_stem.get(group.letters, ())) < MOST_READINGS:
                self.by_stem[group.letters] = (*namesakes, group)
            for story, number in group.places:
                self.at[story][number] = group
        self.names_with = Counter(word for own in self.by_stem.values() for word in own[0].stem)
        self.short_for: dict[str, Counter[Company]] = defaultdict(Counter)
        self.new_names: dict[str, Counter[Company]] = defaultdict(Counter)
        self.holdings: Counter[Pair] = Counter()
        self.alike: Counter[Pair] = Counter()
        for cast, groups in zip(casts, self.at, strict=True):
            self._note_other_names(cast, groups)
            self._note_links(cast, groups)

    def _is_ticker(self, alias: str) -> bool:
        """That "ACE" is Acer's symbol says nothing of the firm that other stories call "Ace"."""
        known = self.by_stem.get(alias.lower(), ()) if alias.isupper() and len(alias) < 6 else ()
        return any(len(g.places) > WELL_KNOWN and not is_in_capitals(g.name) for g in known[:1])

    def _note_other_names(self, cast: Cast, groups: list[Company | None]) -> None:
        for named, group in zip(cast.names, groups, strict=True):
            if group is None or not (named.aliases or named.former_names):
                continue
            aliases = filterfalse(self._is_ticker, named.aliases)
            for short in sorted({"".join(stem_of(alias)) for alias in aliases}):
                if short in self.by_stem and short != group.letters:
                    self.short_for[short][group] += 1
            others = (*named.former_names, *filter(legal_family, named.aliases))
            distinctive = (each for each in others if legal_family(each) or " " in name_key(each))
            keys = (self._grouping.key(each) for each in distinctive if stem_of(each) != group.stem)
            for key in dict.fromkeys(keys):
                self.new_names[key][group] += 1

    def _note_links(self, cast: Cast, groups: list[Company | None]) -> None:
        for counts, links in ((self.holdings, cast.holdings), (self.alike, cast.alike)):
            for one, other in ((groups[one], groups[other]) for one, other in links):
                if one and other:
                    counts[pair_of(one, other)] += 1
        for job in cast.jobs:
            if job.employer is not None and (employer := groups[job.employer]):
                employer.staff = _with(employer.staff, cast.names[job.holder].name)
        for number in {owned for _, owned in cast.holdings}:
            if group := groups[number]:
                group.times_owned += 1
        for ends in cast.holdings:
            for own, tied in (ends, ends[::-1]):
                house = stem_of(cast.names[tied].name)[:1]
                if (group := groups[own]) and house and house != group.stem[:1]:
                    group.ties = _with(group.ties, house[0])

    def stands_for(self, one: Company, other: Company) -> bool:
        """Stories use the one's name for the other, as where a firm later goes by its initials."""
        short, long = sorted((one, other), key=lambda group: (len(group.letters), group.letters))
        meanings = self.short_for.get(short.letters, ())
        is_told = any(group.stem == long.stem for group in meanings)
        is_rare = 10 * len(short.places) < len(self.by_stem[short.letters][0].places)
        return is_told and long.stem[0] != short.stem[0] and (is_rare or not short.is_near(long))


def _with(known: tuple[str, ...], name: str) -> tuple[str, ...]:
    """A tuple takes a fraction of a set's memory, and most groups have one name or none."""
    return known if len(known) == _MOST_KEPT or name in known else (*known, name)
