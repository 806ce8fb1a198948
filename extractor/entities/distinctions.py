"""What shows two organisations to be two, however well their names fit."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product

from extractor.entities.company_groups import JOINED, WELL_KNOWN, Company, Pair, pair_of
from extractor.entities.keys import has_umbrella
from extractor.entities.merging import CERTAIN, DOUBTFUL

_MISREAD = 0.05  # of a firm's stories may tell wrongly that it owns itself under another name
_AT_HOME, _ABROAD = 0.4, 0.15  # of a body's stories name its own country, and any one other


@dataclass(frozen=True)
class Distinctions:
    odds: Mapping[Pair, float]  # of the pairs that may be one
    holdings: Counter[Pair]  # how many stories say that one holds the other
    stands_for: Callable[[Company, Company], bool]

    def are_two(self, ones: list[Company], others: list[Company]) -> bool:
        own, theirs = ({g.number for g in groups if g.number} for groups in (ones, others))
        if own & theirs:
            return False
        if _registers(own) & _registers(theirs):
            return True
        pairs = [pair_of(one, other) for one, other in product(ones, others)]
        if any(self.odds.get(pair) == CERTAIN for pair in pairs):
            return False
        return (
            any(self._does_one_hold_the_other(*pair) for pair in pairs)
            or _is_dwarfed(ones, others)
            or _is_dwarfed(others, ones)
            or _are_of_two_countries(ones, others)
            or self._are_only_bridged(ones, others)
            or self._have_unlike_full_names(pairs)
        )

    def _does_one_hold_the_other(self, one: Company, other: Company) -> bool:
        return self.holdings[one, other] > _MISREAD * min(len(one.places), len(other.places))

    def _are_only_bridged(self, ones: list[Company], others: list[Company]) -> bool:
        """Two much-used names of one time need more than a third name to link them."""
        own, theirs = (
            [g for g in groups if len(g.places) > WELL_KNOWN and (g.form or len(g.stem) > 1)]
            for groups in (ones, others)
        )
        pairs = [pair_of(one, other) for one, other in product(own, theirs)]
        return any(a.years_from(b) == 0 for a, b in pairs) and not any(
            self.odds.get(pair, DOUBTFUL) > 0 for pair in pairs
        )

    def _have_unlike_full_names(self, pairs: list[Pair]) -> bool:
        """A short or a misspelt name must not join two full ones that nothing else would join."""
        full = [(a, b) for a, b in pairs if a.form and b.form and not self.stands_for(a, b)]
        if any(_are_parent_and_unit(a, b) for a, b in full):
            return True
        if len(pairs) == 1:
            return False  # no third name stands between them
        odds = {pair: self.odds.get(pair, DOUBTFUL) for pair in full}
        return max(odds.values(), default=0) < 0 or any(
            a.stem == b.stem and a.form != b.form and a.years_from(b) == 0
            for (a, b), own in odds.items()
            if own < JOINED
        )


def _are_parent_and_unit(one: Company, other: Company) -> bool:
    """Acme Group Inc and Acme Inc, where stories of one time keep to each name."""
    are_habits = min(len(one.places), len(other.places)) > 1 and one.years_from(other) == 0
    return (
        are_habits and one.stem == other.stem and has_umbrella(one.name) != has_umbrella(other.name)
    )


def _is_dwarfed(little: list[Company], known: list[Company]) -> bool:
    """Much-used initials are not some little firm of another time that has them as its name."""
    if not any(g.form and len(g.letters) < 4 for g in little) or any(g.form for g in known):
        return False
    few, many = (sum(len(group.places) for group in own) for own in (little, known))
    return 10 * few < many and all(a.years_from(b) != 0 for a, b in product(little, known))


def _are_of_two_countries(ones: list[Company], others: list[Company]) -> bool:
    """As two Treasuries are, where the stories of each seldom name the other's country."""
    own, theirs = _country_shares(ones), _country_shares(others)
    return _is_foreign(own, theirs) and _is_foreign(theirs, own)


def _country_shares(groups: list[Company]) -> dict[str, float]:
    stories = sum(len(group.places) for group in groups if group.countries)
    named = Counter(country for group in groups for country in group.countries)
    return {country: count / stories for country, count in named.items()}


def _is_foreign(own: dict[str, float], theirs: dict[str, float]) -> bool:
    homes = [country for country, share in own.items() if share >= _AT_HOME]
    return bool(homes) and all(theirs.get(country, 0) < _ABROAD for country in homes)


def _registers(numbers: set[str]) -> set[str]:
    return {number.partition(":")[0] for number in numbers}
