"""Filters and pages findings, and words those of one page."""

from collections import Counter
from collections.abc import Sequence
from typing import overload

from msgspec.structs import replace

from extractor.facts import STATUS_ORDER, Fact, Phase, as_told, is_stale
from extractor.facts.evidence import bearing_out
from extractor.facts.fact import denial_of
from extractor.records import Status
from searchapp.index.archive import Archive
from searchapp.index.roles import RoleList
from searchapp.questions import wording
from searchapp.questions.inquiry import Finding, found
from searchapp.questions.reply import MOST_SOURCES, Answer, Link, Reply

PER_PAGE = 25
UNDATED = "undated"  # in place of a year
_CITATIONS_READ = 20  # those that bear out a fact's latest state come first


class LongList(Sequence[Finding]):
    """A list of roles that stays in the index but for the page that is shown."""

    def __init__(self, facts: RoleList) -> None:
        self.facts = facts

    def __len__(self) -> int:
        return len(self.facts)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> list[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | list[Finding]:
        return (
            found(self.facts[index]) if isinstance(index, slice) else Finding((self.facts[index],))
        )


def with_status(findings: Sequence[Finding], status: Status) -> Sequence[Finding]:
    if isinstance(findings, LongList):
        return LongList(findings.facts.with_status(status))
    return [finding for finding in findings if finding.status == status]


def paged(
    archive: Archive,
    reply: Reply,
    findings: Sequence[Finding],
    *,
    page: int = 1,
    per_page: int | None = PER_PAGE,
    status: Status | None = None,
    year: str | None = None,
) -> Reply:
    """The reply with one page of the findings as its answers."""
    if isinstance(findings, LongList):
        labels = findings.facts.labels()
    else:
        labels = [(finding.status, (finding.as_of or "")[:4]) for finding in findings]
    labels = [(its_status, its_year or UNDATED) for its_status, its_year in labels]
    kept = [
        position
        for position, (its_status, its_year) in enumerate(labels)
        if status in (None, its_status) and year in (None, its_year)
    ]
    size = per_page or len(kept) or 1
    pages = max(1, -(-len(kept) // size))
    page = min(max(page, 1), pages)
    # Each filter's counts are those that choosing it would give, with the other as it is.
    statuses = Counter(its_status for its_status, its_year in labels if year in (None, its_year))
    years = Counter(its_year for its_status, its_year in labels if status in (None, its_status))
    return replace(
        reply,
        answers=tuple(
            answer(archive, findings[at]) for at in kept[(page - 1) * size : page * size]
        ),
        total=len(kept),
        page=page,
        pages=pages,
        statuses={each: statuses[each] for each in STATUS_ORDER if statuses[each]},
        years=dict(sorted(years.items())),
    )


def with_aside(archive: Archive, reply: Reply, aside: Sequence[Finding]) -> Reply:
    """The reply with its leads and claims, among them the denial of each disputed answer."""
    links = (link.fact for each in reply.answers for link in each.links)
    denials = (archive.fact(denial_of(fact.id)) for fact in links if fact.is_disputed)
    by_id = {each.facts[0].id: each for each in (*found(filter(None, denials)), *aside)}
    leads = [finding for finding in by_id.values() if finding.facts[0].doubt]
    claims = [finding for finding in by_id.values() if not finding.facts[0].doubt]
    return replace(
        reply,
        leads=tuple(answer(archive, finding) for finding in leads[:PER_PAGE]),
        lead_count=len(leads),
        claims=tuple(answer(archive, finding) for finding in claims),
    )


def _link(archive: Archive, fact: Fact, event: Phase | None = None) -> Link:
    """With only the sentences that bear out the fact as it is told, or one event of its past."""
    last = fact.timeline[-1]
    is_latest = (last.status, last.as_of) == (fact.status, fact.as_of) and not (
        event or fact.successor
    )
    citations = archive.citations(fact, _CITATIONS_READ if is_latest else None)
    evidence = bearing_out(citations, event or fact)[:MOST_SOURCES]
    later = archive.fact(fact.successor.fact) if fact.successor else None
    ending = None
    if later:
        # As it stood when it took over, whatever has become of it since.
        ended = fact.timeline[-1]
        term = next((each for each in later.timeline if each.latest == ended.latest), None)
        told = replace(as_told(later, term), as_of=term.as_of) if term else later
        ending = _link(archive, replace(told, successor=None), term)
    return Link(fact, wording.sentence(fact), tuple(evidence), ending)


def answer(archive: Archive, finding: Finding) -> Answer:
    first = finding.facts[0]
    clause = finding.clause or wording.clause(first)
    asked, is_subject = finding.facts[finding.link], finding.side == "subject"
    links = tuple(_link(archive, fact, finding.event) for fact in finding.facts)
    if finding.evidence:
        links = (replace(links[0], evidence=finding.evidence[:MOST_SOURCES]),)
    return Answer(
        name=asked.subject_name if is_subject else asked.object_name or "",
        entity=asked.subject if is_subject else asked.object,
        claim=wording.full_stop(clause),
        text=wording.dated(clause, finding.as_of),
        status=finding.status,
        as_of=finding.as_of,
        is_stale=is_stale(finding.as_of, archive.newest_date),
        stake=first.stake if len(finding.facts) == 1 else finding.stake,
        links=links,
        group=finding.group,
    )
