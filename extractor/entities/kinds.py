"""A person whom one story's tagger took for a firm, as it may take a bidder or a shareholder."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from extractor.entities.cast import Cast

_LEAST_STORIES = 2  # that have the name as a person's


def with_usual_kinds(casts: Sequence[Cast]) -> Iterator[tuple[int, Cast]]:
    """The stories that change, by number. A firm may bear its founder's name, so none does where
    any story gives that firm an owner, staff or a longer name."""
    people = Counter(named.name for cast in casts for named in cast.names if named.kind == "person")
    known = {name for name, count in people.items() if count >= _LEAST_STORIES and " " in name}
    taken: dict[str, list[tuple[int, int]]] = {name: [] for name in known}
    for story, cast in enumerate(casts):
        for number, named in enumerate(cast.names):
            if named.kind != "organization":
                continue
            if named.name in known and not _is_run_by_others(cast, number):
                taken[named.name].append((story, number))
            else:
                known.difference_update(_beginnings(named.name))
    for name in sorted(name for name in known if len(taken[name]) <= people[name]):
        for story, number in taken[name]:
            names = list(casts[story].names)
            names[number] = replace(names[number], kind="person")
            yield story, replace(casts[story], names=names)


def _is_run_by_others(cast: Cast, number: int) -> bool:
    is_owned = any(owned == number for _, owned in cast.holdings)
    return is_owned or any(job.employer == number for job in cast.jobs)


def _beginnings(name: str) -> Iterator[str]:
    parts = name.replace(",", "").split()
    return (" ".join(parts[:size]) for size in range(2, len(parts) + 1))
