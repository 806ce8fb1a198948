"""All that the registry takes from one story: its names, and what it says of each."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from operator import attrgetter

from msgspec import Struct

from extractor.document.candidates import Analysis, Named
from extractor.entities.company_names import is_national, stem_of
from extractor.entities.countries import country_of, state_of
from extractor.entities.keys import name_words
from extractor.entities.parted import Run, runs_in
from extractor.entities.register_numbers import numbers_in
from extractor.entities.renaming import Renaming, renamings_in
from extractor.entities.topics import topic_of
from extractor.records import OWNERSHIP
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.statements.roles import Quadruple
from extractor.story import Story
from extractor.vocabulary import words

_SURE = 1.5  # the pair model's log odds
_MOST_MARKS = 500  # of each kind in one story, as each is sought through all of it
_HOLDER = attrgetter("holder")
_year = cache(int)  # so that all groups share one number for a year
_LEAD = 1000  # letters, in which a story names its country
_CAPITALISED = re.compile(r"\b[A-Z][\w.]+")
_LOOKED_BACK = 30  # letters before a name, in which its country may stand


class Job(Struct, array_like=True, gc=False, frozen=True):
    holder: int  # in Cast.names
    noun: str
    employer: int | None


class Cast(Struct, array_like=True, gc=False):
    story: str  # a digest of the whole text
    date: str | None
    names: list[Named]  # as in the analysis
    topic: bytes
    jobs: tuple[Job, ...]  # in the order of their holders
    # All that follow hold positions in `names`.
    parties: tuple[int, ...]  # the story may say something of these; in order
    holdings: tuple[tuple[int, int], ...]  # one owns or bids for the other, so they are two
    alike: tuple[tuple[int, int], ...]  # the pair model takes the two for one
    # What tells namesakes apart: the country of a "Finance Ministry", or a firm's register number.
    marks: dict[int, str]
    countries: dict[str, int]  # how often it names each, if it has such a name as "Labour Party"
    runs: tuple[Run, ...]
    renamings: tuple[Renaming, ...]

    @property
    def year(self) -> int:
        """0 if the story is undated."""
        return _year(self.date[:4]) if self.date else 0

    def is_party(self, number: int) -> bool:
        return bisect_left(self.parties, number) < bisect_right(self.parties, number)

    def jobs_of(self, number: int) -> tuple[Job, ...]:
        start = bisect_left(self.jobs, number, key=_HOLDER)
        return self.jobs[start : bisect_right(self.jobs, number, key=_HOLDER)]


def _rank_and_noun(job: str) -> str:
    """A vice president is not the president of the same name."""
    *modifiers, noun = job.partition(" of ")[0].replace("-", " ").split()
    return " ".join([*(word for word in modifiers if word in ("vice", "deputy")), noun])


def _sure_pairs(analysis: Analysis, link: str) -> tuple[tuple[int, int], ...]:
    sure = (each for each in analysis.opinions if each.link == link and each.odds > _SURE)
    return tuple(sorted({(each.x.named, each.y.named) for each in sure}))


def _parties(analysis: Analysis, jobs: Iterable[Job]) -> Iterator[int]:
    yield from (end.named for path in analysis.paths for end in (path.x, path.y))
    yield from (end.named for opinion in analysis.opinions for end in (opinion.x, opinion.y))
    for title in analysis.titles:
        yield from (mention.named for mention in (title.subject, title.object) if mention)
    for detail in analysis.details:
        yield from (tie.mention.named for tie in (*detail.subjects, *detail.objects))
    yield from (mention.named for _, mention in analysis.listed)
    yield from (job.holder for job in jobs)


def _country_before(name: str, text: str) -> str:
    for found in re.finditer(re.escape(name), text):
        before = text[max(0, found.start() - _LOOKED_BACK) : found.start()].rstrip()
        parts = name_words(re.sub(r"['’]s$", "", before)) if before[-1:] not in ",;:" else []
        if country := country_of(" ".join(parts[-2:])) or country_of(" ".join(parts[-1:])):
            return country
    return ""


def _countries_in(text: str) -> Iterator[str]:
    parts = [" ".join(name_words(part)) for part in _CAPITALISED.findall(text)]
    found = (country_of(f"{a} {b}") or country_of(a) for a, b in pairwise([*parts, ""]))
    return filter(None, found)


def _countries(names: Sequence[Named], text: str) -> dict[str, int]:
    is_of_use = any(named.kind == "organization" and is_national(named.name) for named in names)
    return dict(Counter(map(state_of, _countries_in(text[: 5 * _LEAD])))) if is_of_use else {}


def _marks(names: Sequence[Named], text: str) -> Iterator[tuple[int, str]]:
    organizations = {n.name: number for number, n in enumerate(names) if n.kind == "organization"}
    for name in islice(filter(is_national, organizations), _MOST_MARKS):
        is_of_state = words("of_the_state", "entities") & {*stem_of(name), name.lower()}
        first = next(_countries_in(text[:_LEAD]), "") if is_of_state else ""
        if country := _country_before(name, text) or first:
            yield organizations[name], state_of(country)
    for end, register_number in islice(numbers_in(text), _MOST_MARKS):
        named = (name for name in organizations if text.endswith((name, f"{name}."), 0, end))
        if (name := max(named, key=len, default="")) and not is_national(name):
            yield organizations[name], register_number


def cast_of(story: Story, quadruples: Iterable[Quadruple]) -> Cast:
    analysis = story.analysis
    jobs = tuple(
        Job(
            one.post.subject.named,
            _rank_and_noun(one.job),
            one.employer.named if one.employer else None,
        )
        for one in quadruples
        if one.confidence >= LEAST_CONFIDENCE
    )
    text = " ".join(excerpt.text for excerpt in analysis.excerpts)
    return Cast(
        analysis.story,
        story.date,
        analysis.names,
        topic_of(analysis.names, text),
        tuple(sorted(jobs, key=_HOLDER)),
        tuple(sorted(set(_parties(analysis, jobs)))),
        _sure_pairs(analysis, OWNERSHIP),
        _sure_pairs(analysis, "same"),
        dict(_marks(analysis.names, text)),
        _countries(analysis.names, text),
        tuple(runs_in(analysis.names, text)),
        tuple(dict.fromkeys(renamings_in(analysis))),
    )
