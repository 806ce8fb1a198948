"""Filters and pages findings, and words those of one page."""

from collections import Counter
from collections.abc import Sequence
from typing import overload

from msgspec.structs import replace

from extractor.facts import STATUS_ORDER
from extractor.records import OWNERSHIP, Status
from searchapp.index.archive import Archive
from searchapp.index.roles import RoleList
from searchapp.questions import wording
from searchapp.questions.inquiry import Finding, found, is_credible
from searchapp.questions.reply import MOST_SOURCES, Answer, Link, Reply

PER_PAGE = 25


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
    kept = [
        position
        for position, (its_status, its_year) in enumerate(labels)
        if status in (None, its_status) and year in (None, its_year)
    ]
    size = per_page or len(kept) or 1
    pages = max(1, -(-len(kept) // size))
    page = min(max(page, 1), pages)
    statuses = Counter(its_status for its_status, _ in labels)
    return replace(
        reply,
        answers=tuple(
            answer(archive, findings[at]) for at in kept[(page - 1) * size : page * size]
        ),
        total=len(kept),
        page=page,
        pages=pages,
        statuses={each: statuses[each] for each in STATUS_ORDER if statuses[each]},
        years=dict(sorted(Counter(its_year for _, its_year in labels if its_year).items())),
    )


def answer(archive: Archive, finding: Finding) -> Answer:
    first = finding.facts[0]
    clause = finding.clause or wording.clause(first)
    if any(fact.type == OWNERSHIP and not is_credible(fact) for fact in finding.facts):
        clause = f"{clause}, on doubtful evidence"
    asked, is_subject = finding.facts[finding.link], finding.side == "subject"
    return Answer(
        name=asked.subject_name if is_subject else asked.object_name or "",
        entity=asked.subject if is_subject else asked.object,
        claim=wording.full_stop(clause),
        text=wording.dated(clause, finding.as_of),
        status=finding.status,
        as_of=finding.as_of,
        stake=first.stake if len(finding.facts) == 1 else finding.stake,
        links=tuple(
            Link(fact, wording.sentence(fact), tuple(archive.citations(fact, MOST_SOURCES)))
            for fact in finding.facts
        ),
        group=finding.group,
    )
