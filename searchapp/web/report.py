"""Gathers the report on an entity or on an answer, with a source for each claim."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from extractor.facts import Fact, Phase
from extractor.facts.fact import denial_of
from extractor.records import IS_A, OWNERSHIP, Entity
from searchapp.export import labels
from searchapp.export.citations import passages, supporting
from searchapp.export.report import Claim, Column, Report, Sources, Table
from searchapp.questions import paging, wording
from searchapp.questions.inquiry import Finding
from searchapp.questions.reply import Answer, Link, Mention, Reply
from searchapp.web import graph, profile
from searchapp.web.replies import aside_from, facts_in
from searchapp.web.site import archive

MOST_ROWS = 500  # in one table
_LINKS_ON_A_PAGE = 20  # as many as a diagram can have and still be read on paper
_SOURCES_A_CLAIM = 2
_FEW = 5  # answers, which are worth saying in sentences as well as in a table

_SOURCE = Column("Source", 11)
_SENTENCES = (Column("Claim", 55), Column("Status", 16), Column("As of", 18), _SOURCE)
_HOLDINGS = (
    *(Column("Owner", 21), Column("Company", 21), Column("Stake", 14)),
    *(Column("Status", 15), Column("As of", 18), _SOURCE),
)
_EVENTS = (Column("Date", 18), Column("Claim", 52), Column("Status", 19), _SOURCE)
_KINDS = {"person": "a person", "organization": "an organisation", "location": "a place"}


class Choices(NamedTuple):
    drawn: Sequence[Fact] = ()  # the diagram's links, where the user has chosen them
    with_leads: bool = False


class Gathered(NamedTuple):
    report: Report
    graph: dict[str, Any] | None
    lead_count: int


def on_entity(entity: Entity, choices: Choices) -> Gathered:
    gathering = _Gathering(choices)
    facts = archive().facts_about(entity.id)
    sections = {section.name: section for section in profile.sections(entity, facts)}
    for section in (sections.pop("owners"), sections.pop("holdings")):
        gathering.add_facts(section.heading, section.facts)
    gathering.add_diagram(*_best_around(entity))
    aside = aside_from(archive().set_aside(entity.id))
    gathering.add_claims(aside)
    gathering.add_timeline(facts)
    for section in sections.values():
        gathering.add_facts(section.heading, section.facts)
    gathering.add_leads(aside)
    notes = () if facts else ("The documents give no fact about this name.",)
    return gathering.finish(
        Report(title=entity.name, kicker=f"Report on {_KINDS[entity.kind]}", notes=notes), [entity]
    )


def on_reply(reply: Reply, choices: Choices, filters: Sequence[str] = ()) -> Gathered:
    gathering = _Gathering(choices)
    facts = facts_in(reply)
    notes = [reply.message, *reply.notes]
    if filters:
        notes.append(f"These are only the answers with {wording.series(filters)}.")
    if reply.total > len(reply.answers):
        notes.append(_cut(len(reply.answers), reply.total))
    is_repeated = len(reply.answers) > _FEW and all(map(_is_plain_holding, reply.answers))
    answers = None if is_repeated else gathering.answers(reply)
    gathering.add_facts("Holdings", [fact for fact in facts if fact.type == OWNERSHIP])
    if entity := graph.portrayed_by(reply):
        gathering.add_diagram(*_best_around(entity))
    else:
        links = graph.links_in(reply)
        gathering.add_diagram(links[:_LINKS_ON_A_PAGE], len(links), as_asked=facts)
    gathering.add_claims(reply)
    gathering.add_timeline(archive().fact(fact.id) or fact for fact in facts)
    gathering.add_leads(reply)
    report = Report(
        title=reply.reading or reply.question,
        kicker=f"Report on the question “{reply.question}”",
        verdict=reply.verdict_in_words,
        notes=tuple(filter(None, notes)),
        answers=answers,
    )
    return gathering.finish(report, reply.entities)


def _best_around(entity: Entity) -> tuple[list[Fact], int]:
    """Owners and holdings stand in two columns, so each side may fill the page."""
    return graph.best_ownership(entity, _LINKS_ON_A_PAGE)


def _is_plain_holding(answer: Answer) -> bool:
    """Whether a row in the table of holdings says all that the answer does."""
    return not answer.group and [answer.claim] == [
        wording.claim(link.fact) if link.fact.type == OWNERSHIP else None for link in answer.links
    ]


def _cut(shown: int, total: int) -> str:
    return f"These are the first {shown:,} of {total:,}."


def _reported(as_of: str | None) -> str:
    return wording.date_in_words(as_of) if as_of else "undated"


def _link(fact: Fact, event: Phase | None = None) -> Link:
    return paging.answer(archive(), Finding((fact,), event=event)).links[0]


class _Gathering:
    """A report's parts, added in the order in which they are read, as that numbers the sources."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._sources = Sources()
        self._tables: list[Table] = []
        self._numbers: dict[str, tuple[int, ...]] = {}  # by the id of each fact that has a row
        self._drawn: Sequence[Fact] = ()
        self._diagram_note: str | None = None
        self._lead_count = 0

    def answers(self, reply: Reply) -> Table | None:
        # An answer about a name rests on no fact, but on the passages that have the name.
        mentions = () if facts_in(reply) else reply.mentions
        claims = [self._answer(answer, mentions) for answer in reply.answers]
        heading = "Answers" if len(claims) > 1 else "Answer"
        return Table(heading, _SENTENCES, claims) if claims else None

    def add_facts(self, heading: str, facts: Sequence[Fact]) -> None:
        if not facts:
            return
        are_holdings = all(fact.type == OWNERSHIP for fact in facts)
        claims = [
            self._holding(fact) if are_holdings else self._sentence(fact)
            for fact in facts[:MOST_ROWS]
        ]
        note = _cut(MOST_ROWS, len(facts)) if len(facts) > MOST_ROWS else ""
        self._tables.append(Table(heading, _HOLDINGS if are_holdings else _SENTENCES, claims, note))

    def add_diagram(self, best: Sequence[Fact], total: int, as_asked: Iterable[Fact] = ()) -> None:
        """The question may be about an earlier time, so its version of a fact is the one drawn."""
        told = {fact.id: fact for fact in as_asked}
        chosen = [told.get(fact.id, fact) for fact in self._choices.drawn]
        self._drawn = chosen or best
        if not self._drawn:
            return
        further = [fact for fact in self._drawn if fact.id not in self._numbers]
        self.add_facts("Further links in the diagram", further)
        part = ""
        if chosen:
            part = "These are the links that were opened on the page, and there may be more. "
        elif total > len(best):
            part = f"The diagram has the best {len(best)} of {total:,} links. "
        self._diagram_note = f"{part}The numbers in brackets are the sources."

    def add_timeline(self, facts: Iterable[Fact]) -> None:
        # That someone was quoted as an analyst on some day is no event, and has a row elsewhere.
        events = [
            event
            for event in reversed(profile.timeline(facts))
            if event.fact.type != IS_A or event.phase.exact or event.phase.status != "current"
        ]
        claims = [self._event(event) for event in events[-MOST_ROWS:]]
        note = "" if events else "The documents date no event."
        if len(events) > MOST_ROWS:
            note = f"These are the latest {MOST_ROWS:,} of {len(events):,} events."
        self._tables.append(Table("Timeline", _EVENTS, claims, note))

    def add_claims(self, reply: Reply) -> None:
        claims = {answer.links[0].fact.id: answer for answer in reply.claims}
        # An arrow that the user opened may be disputed too.
        disputed = (fact for fact in self._drawn if fact.is_disputed)
        for denial in filter(None, (archive().fact(denial_of(fact.id)) for fact in disputed)):
            if not denial.doubt:
                claims.setdefault(denial.id, paging.answer(archive(), Finding((denial,))))
        note = "None of these counts as a fact." if claims else "No allegation or denial was found."
        rows = [self._answer(answer) for answer in claims.values()]
        self._tables.append(Table("Alleged or denied", _SENTENCES, rows, note))

    def add_leads(self, reply: Reply) -> None:
        self._lead_count = reply.lead_count
        if self._choices.with_leads and reply.leads:
            note = "These are leads, not facts."
            if reply.lead_count > len(reply.leads):
                note += f" {_cut(len(reply.leads), reply.lead_count)}"
            rows = [self._answer(answer) for answer in reply.leads]
            self._tables.append(Table("Less certain", _SENTENCES, rows, note))

    def finish(self, report: Report, focus: Sequence[Entity]) -> Gathered:
        drawing = graph.graph_of(self._drawn, focus)
        for link in drawing["links"] if drawing else ():
            numbers = ",\N{NO-BREAK SPACE}".join(map(str, self._numbers[link["id"]]))
            link["label"] = f"{link['label']} [{numbers}]".strip()
        whole = replace(
            report,
            made=graph.provenance(),
            diagram_note=self._diagram_note,
            tables=self._tables,
            sources=self._sources.listed(),
        )
        return Gathered(whole, drawing, self._lead_count)

    def _cite(self, link: Link) -> tuple[int, ...]:
        ending = supporting(link.ended_by.evidence)[:1] if link.ended_by else ()
        return self._sources.numbers((*supporting(link.evidence)[:_SOURCES_A_CLAIM], *ending))

    def _cite_fact(self, fact: Fact) -> tuple[int, ...]:
        self._numbers[fact.id] = self._cite(_link(fact))
        return self._numbers[fact.id]

    def _answer(self, answer: Answer, mentions: Iterable[Mention] = ()) -> Claim:
        numbers = set(self._sources.numbers(passages(mentions)))
        for link in answer.links:
            numbers.update(cited := self._cite(link))
            if link.fact.type != OWNERSHIP:  # which gets a row in the table of holdings
                self._numbers.setdefault(link.fact.id, cited)
        doubts = [wording.doubt(link.fact) for link in answer.links]
        return Claim(
            (answer.claim, labels.standing_of(answer, archive()), _reported(answer.as_of)),
            tuple(sorted(numbers)),
            " ".join(filter(None, (answer.group, *doubts))),
        )

    def _sentence(self, fact: Fact) -> Claim:
        standing = ", ".join(labels.standing(fact, archive()))
        return Claim((wording.claim(fact), standing, _reported(fact.as_of)), self._cite_fact(fact))

    def _holding(self, fact: Fact) -> Claim:
        stake = labels.stake(fact.stake, fact)
        standing = ", ".join(labels.standing(fact, archive()))
        cells = (fact.subject_name, fact.object_name or "", stake, standing, _reported(fact.as_of))
        is_plain = fact.status == "current" and fact.deal != "sale"
        return Claim(cells, self._cite_fact(fact), "" if is_plain else wording.claim(fact))

    def _event(self, event: profile.Event) -> Claim:
        told = replace(event.fact, as_of=event.phase.as_of)
        numbers = self._cite(_link(told, None if told.successor else event.phase))
        return Claim((_reported(event.date), wording.claim(told), event.standing), numbers)
