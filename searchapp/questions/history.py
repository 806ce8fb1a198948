"""What a name was before, and all that happened to it in order."""

from msgspec.structs import replace

from extractor.entities.keys import loose_key
from extractor.facts import as_told
from extractor.facts.periods import STILL
from extractor.records import IS_A
from searchapp.questions import wording
from searchapp.questions.inquiry import Inquiry, Outcome, other_party
from searchapp.questions.reply import Answer


def renamed(inquiry: Inquiry) -> Outcome:
    """Asked by an old name, it gives the present one; otherwise the old ones."""
    entity, typed = inquiry.x, loose_key(inquiry.reading.parties[0].typed)
    if not entity.former_names:
        # The stories under the old name may be an entity of their own.
        called = (match.entity for match in inquiry.archive.named(entity.name))
        typed = loose_key(entity.name)
        entity = next((e for e in called if typed in map(loose_key, dict(e.former_names))), entity)
    own = [each for each in entity.former_names if loose_key(each[0]) == typed]
    answers = []
    for name, date in own or entity.former_names:
        clause = f"{entity.name} was formerly called {name}"
        answers.append(
            Answer(
                name=entity.name if own else name,
                entity=entity.id,
                claim=wording.full_stop(clause),
                text=wording.dated(clause, date),
                status="former",
                as_of=date,
                is_stale=False,
                stake=None,
                links=(),
            )
        )
    return Outcome(
        [], "" if answers else "The documents give no former name.", names=tuple(answers)
    )


def timeline(inquiry: Inquiry) -> Outcome:
    """Oldest first, and undated last. To be quoted as its analyst on some day is no event."""
    time, x = inquiry.reading.time, inquiry.x
    events = [
        (fact, phase)
        for fact in inquiry.archive.facts_about(x.id)
        for phase in fact.timeline
        if time is None or (phase.date and time.takes_in(phase.date))
        # Undated reports show no order of events, so the last stands for all.
        if phase.date or phase is fact.timeline[-1]
        if fact.type != IS_A or fact.subject == x.id or phase.exact or phase.status != "current"
    ]
    events.sort(key=lambda event: event[1].date or STILL)
    findings = []
    for fact, phase in events:
        [finding] = other_party([replace(as_told(fact, phase), as_of=phase.date)], x)
        findings.append(replace(finding, event=None if finding.facts[0].successor else phase))
    return Outcome(findings)
