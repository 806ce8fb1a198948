"""What the answerers work with, and what they give back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from extractor.facts import STATUS_ORDER, Fact, Phase, as_of
from extractor.facts.periods import first_day, last_day
from extractor.facts.posts import is_single_post, was_succeeded
from extractor.facts.timeline import known_by
from extractor.records import IS_A, Entity, Stake, Status
from searchapp.index.archive import Archive
from searchapp.index.schema import Citation
from searchapp.questions.reading import Reading
from searchapp.questions.reply import Answer, Verdict
from searchapp.questions.vocabulary import words
from searchapp.questions.wording import full_stop

Side = Literal["subject", "object"]


class Finding(Struct, frozen=True, gc=False):
    """An answer before it is worded and its sources are fetched: only one page's are."""

    facts: tuple[Fact, ...]
    side: Side = "subject"  # the party that was asked for
    clause: str | None = None  # in place of the fact's usual wording
    stake: Stake | None = None  # of a chain
    link: int = 0  # which of the facts has that party
    group: str = ""
    event: Phase | None = None  # the purchase, sale or bid that the clause tells of
    evidence: tuple[Citation, ...] = ()  # in place of the fact's usual sentences

    @property
    def status(self) -> Status:
        """A chain is as strong as its weakest link."""
        return max((fact.status for fact in self.facts), key=STATUS_ORDER.index)

    @property
    def as_of(self) -> str | None:
        """And as fresh as its oldest."""
        return min(fact.as_of or "" for fact in self.facts) or None


class Outcome(Struct, frozen=True):
    findings: Sequence[Finding]
    message: str = ""
    verdict: Verdict | None = None
    is_silence: bool = False  # the verdict is no only because nothing says yes
    names: tuple[Answer, ...] = ()  # answers about a name, which rest on no fact


@dataclass
class Inquiry:
    """A question about one choice of entities, at the time that it asks about."""

    archive: Archive
    reading: Reading
    entities: tuple[Entity, ...]
    left_out: set[str] = field(default_factory=set)  # the facts that nothing dates so early
    since_ended: set[str] = field(default_factory=set)  # those that held then and no longer do

    @property
    def x(self) -> Entity:
        return self.entities[0]

    @property
    def y(self) -> Entity:
        return self.entities[1]

    @property
    def second(self) -> str | None:
        """The id of Y, in a form that may leave it out."""
        return self.y.id if len(self.entities) > 1 else None

    def has_cue(self, name: str) -> bool:
        return not self.reading.cues.isdisjoint(words(name))

    def facts(
        self, type: str, *, subject: str | None = None, object: str | None = None
    ) -> list[Fact]:
        return self.at_the_time(self.archive.facts(subject=subject, object=object, type=type))

    def at_the_time(self, facts: Iterable[Fact]) -> list[Fact]:
        if self.reading.when is None:
            return list(facts)
        kept, since = [], self.reading.time.since if self.reading.time else ""
        for fact in facts:
            if fact.end and last_day(fact.end) < since:
                continue
            if then := as_of(fact, self.reading.when):
                if then.status == "current" and self._is_between_terms(fact, self.reading.when):
                    continue
                kept.append(then)
                if (then.status, fact.status) == ("current", "former"):
                    self.since_ended.add(fact.id)
            else:
                self.left_out.add(fact.id)
        # What was last reported nearest to that time comes first.
        kept.sort(key=lambda fact: (fact.as_of or "")[:4], reverse=True)
        return by_status(kept)

    def _is_between_terms(self, fact: Fact, when: str) -> bool:
        if not is_single_post(fact) or fact.timeline[-1].latest <= last_day(when):
            return False
        reports = (known_by(each) for each in self.archive.citations(fact))
        last = max((day for day in reports if day <= last_day(when)), default="")
        if not "" < last < first_day(when):
            return False
        return was_succeeded(fact, last, when, self.archive.facts(object=fact.object, type=IS_A))

    def holds(self, fact: Fact) -> bool:
        """Whether a fact makes the answer yes: "Did X ever own Y?" takes a former one too."""
        if self.has_cue("former"):
            return fact.status == "former"
        time = self.reading.time
        is_about_the_past = bool(time.before or time.since) if time else self.has_cue("past")
        return fact.status == "current" or (fact.status == "former" and is_about_the_past)

    def rules_out(self, fact: Fact) -> bool:
        """Whether a fact that does not make the answer yes shows that it is no."""
        return fact.status == "cancelled" or (fact.status == "former" and not self.holds(fact))


def by_status(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: STATUS_ORDER.index(fact.status))


def found(facts: Iterable[Fact], side: Side = "subject") -> list[Finding]:
    return [Finding((fact,), side) for fact in facts]


def other_party(facts: Iterable[Fact], entity: Entity) -> list[Finding]:
    return [
        Finding((fact,), "object" if fact.subject == entity.id and fact.object else "subject")
        for fact in facts
    ]


def no(inquiry: Inquiry, claim: str, findings: list[Finding], *, is_shown: bool) -> Outcome:
    """`is_shown`: the documents show otherwise, and are not merely silent."""
    if inquiry.reading.time:
        claim = f"{claim} {inquiry.reading.time.in_words}"
    if is_shown:
        return Outcome(findings, "The documents show otherwise.", "no")
    rest = "; this is what they do say" if findings else ""
    message = full_stop(f"The documents do not say that {claim}{rest}")
    return Outcome(findings, message, "no", is_silence=True)
