"""What an entity is called, out of all that its stories call it."""

from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from extractor.document.candidates import Named
from extractor.entities.company_groups import ERA
from extractor.entities.keys import legal_family, name_key


def spellings(uses: Sequence[Named]) -> Counter[str]:
    return Counter(spelling for named in uses for spelling in {named.name, *named.aliases})


def _given_up(uses: Sequence[Named], years: Sequence[int]) -> set[str]:
    """The keys of its former names, but for one that stories of many years later go back to."""
    dated = list(zip(uses, years, strict=True))
    until = {
        name_key(old): year
        for named, year in sorted(dated, key=itemgetter(1))
        for old in named.former_names
    }
    again = (
        name_key(named.name)
        for named, year in dated
        if 0 < until.get(name_key(named.name), 0) < year - ERA
    )
    return until.keys() - set(again) if until else set()


def _is_short_for(key: str, old: str) -> bool:
    return key == old or (" " in key and old.startswith(f"{key} "))


def best_name(uses: Sequence[Named], dates: Sequence[str | None]) -> str:
    """The commonest of the fullest and latest names, and none that it has given up."""
    if len({named.name for named in uses}) == 1:
        return uses[0].name
    years = [int(date[:4]) if date else 0 for date in dates]
    former = _given_up(uses, years)
    latest, counts = max(years), Counter[str]()
    for named, year in zip(uses, years, strict=True):
        counts[named.name] += 10 if latest - year <= ERA else 1
    is_person = uses[0].kind == "person"

    def merit(name: str) -> tuple[bool, bool, float, int, str]:
        is_shouted = name.isupper() and "&" not in name[:3]  # "A&B" is spelt so
        weight = 10 ** bool(legal_family(name)) * 5 ** (" " in name_key(name)) / 10**is_shouted
        is_surname = is_person and " " not in name
        is_former = any(_is_short_for(name_key(name), old) for old in former)
        return not is_former, not is_surname, counts[name] * weight, len(name), name

    return max(counts, key=merit)


def former_names(
    name: str, uses: Sequence[Named], dates: Sequence[str | None]
) -> tuple[tuple[str, str | None], ...]:
    """Each with the date of the first story that calls it former."""
    if not any(named.former_names for named in uses):
        return ()
    found: dict[str, str | None] = {}
    for named, date in zip(uses, dates, strict=True):
        for old in named.former_names:
            found[old] = min(filter(None, (date, found.get(old))), default=None)
    found.pop(name, None)
    keys = {old: name_key(old) for old in found}
    # A story's "Acme changed its name" gives only the short form of what it was called.
    is_short = {old: any(key.startswith(f"{keys[old]} ") for key in keys.values()) for old in found}
    return tuple(
        sorted(item for item in found.items() if not is_short[item[0]] or legal_family(item[0]))
    )
