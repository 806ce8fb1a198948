"""A story's posts as NECOE's quadruples: one for each job that a person has at one place."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import msgspec

from extractor.document.candidates import Analysis, Mention, Title
from extractor.document.pairs.outputs import LEAST_ODDS, STATUSES
from extractor.document.syntax.titles.bearers import LONGEST_WITH_FIELD
from extractor.document.text.wordnet import place_type
from extractor.entities.keys import name_key
from extractor.patterns import PatternBook
from extractor.records import IS_A, Stance, Statement, Status
from extractor.records.statement import LEAST_CONFIDENCE, PAIR_MODEL
from extractor.statements import trusts
from extractor.statements.citing import cite
from extractor.statements.date_places import beginning_of
from extractor.statements.features import status_features
from extractor.statements.post_dates import date_of, status_on_the_day
from extractor.statements.posts import Post, employer_features, find_posts, role_features
from extractor.statements.remits import remit_of
from extractor.statements.scorer import LEAST_LEAD, chance, log_odds
from extractor.statements.status import claimed, stance_of
from extractor.story import Story

LEAST_EMPLOYER_CONFIDENCE = 0.75
LEAST_IMPLIED_ODDS = 1.0  # the model's, for an employer that only another sentence names
WAVERING_ODDS = -1.5  # above these the model does not gainsay the parse's employer
ROLE_DOUBT = 0.75  # off the log odds, since a false role is worse than a missed one
# The labels have too few of these for the model to know that the post is not held.
_NOMINATING = {f"{verb} X as Y" for verb in ("nominate", "propose", "tip")}
_DIRECTIONS = ("North", "South", "East", "West")
_OPENS_A_SOURCE = re.compile(r", (?:an?|the) [^,]*$")
_ENDS_ON_SAYING = re.compile(r"(?: [\w.&'’-]+){0,5} (?:said|says)\.?")
_AND_HIS = re.compile(r" and (?:his|her) (?:[\w-]+ ){0,2}")
_NEVER_HELD = re.compile(
    r"\b(?:(?:passed over|vetoed|rejected) (?:as|for)|(?:pos(?:es|ed|ing)|masquerad\w+) as"
    r"|(?:wrongly|falsely|mistakenly|incorrectly) \w+ as) (?:[a-z-]+ ){0,4}$"
)
_DECLINING = {f"X {verb} post of Y" for verb in ("decline", "refuse", "reject", "turn down")}

Employers = list[tuple[Mention | None, float]]  # each with its chance


@dataclass(slots=True)
class Quadruple:
    post: Post
    employer: Mention | None
    status: Status
    confidence: float
    stance: Stance = "stated"

    @property
    def job(self) -> str:
        category = self.post.category.lower().removeprefix("co-")
        return category.replace("ceo", "chief executive").removesuffix(" officer")


def _is_half_a_name(post: Post, employer: Mention, analysis: Analysis) -> bool:
    """As "West" is in "West German Chancellor Jane Roe", or a "German" taken for a firm."""
    named = analysis.names[employer.named]
    is_an_origin = named.kind == "organization" and place_type(named.name) == "nationality"
    is_before = employer.excerpt == post.excerpt and employer.span < post.span
    return is_before and (is_an_origin or named.name in _DIRECTIONS)


def _employers(post: Post, analysis: Analysis) -> Employers:
    """The parse's stands where the model agrees, or finds none at all."""
    names = analysis.names
    rated = (
        (mention, chance(log_odds("employer", employer_features(post, mention, odds, analysis))))
        for mention, odds in post.employers()
        if names[mention.named].kind != "person" and not _is_half_a_name(post, mention, analysis)
        if mention.excerpt == post.excerpt or odds > LEAST_IMPLIED_ODDS
    )
    if likely := [found for found in rated if found[1] >= LEAST_EMPLOYER_CONFIDENCE]:
        return [*likely]
    stated = post.wording.object if post.rule and post.wording else None
    if stated and names[stated.named].kind == "organization":
        own, *others = (odds for _, odds in post.employers())
        # The model has seen few of "analyst Jane Roe of Acme", and its doubt says little there.
        is_doubted = LEAST_ODDS < own < WAVERING_ODDS and not (
            post.wording and post.wording.case == "c"
        )
        is_unopposed = stated.reference == "name" and not (others or is_doubted)
        is_agreed = stated.reference != "name" and own > 1
        if is_unopposed or is_agreed:
            return [(stated, LEAST_EMPLOYER_CONFIDENCE)]
    return [(None, 1)]


def _in_turn(post: Post, employers: Employers, analysis: Analysis) -> Employers:
    """Those who are "directors of Acme and Brisco, respectively" have one board each."""
    bearers = [tie.mention for tie in post.detail.subjects if tie.odds > 0] if post.detail else []
    is_shared = len(bearers) > 1 and len(employers) > 1
    if not is_shared or "respectively" not in analysis.excerpts[post.excerpt].text:
        return employers
    bearers.sort(key=lambda mention: mention.span)
    employers = sorted(employers, key=lambda found: found[0].span if found[0] else ())
    if len(bearers) != len(employers) or post.subject not in bearers:
        return [(None, 1)]
    return [employers[bearers.index(post.subject)]]


def _is_someone_elses(post: Post, analysis: Analysis) -> bool:
    """As in "Roe and her new deputy", and in "... a visit by Roe, a spokesman said"."""
    if post.subject.excerpt != post.excerpt or post.subject.span > post.span:
        return False
    text = analysis.excerpts[post.excerpt].text
    between, after = text[post.subject.span[1] : post.span[0]], text[post.span[1] :]
    is_quoted = _OPENS_A_SOURCE.search(between) and _ENDS_ON_SAYING.fullmatch(after)
    return bool((is_quoted and not post.is_parsed) or _AND_HIS.fullmatch(between))


def _is_never_held(post: Post, analysis: Analysis) -> bool:
    """As in "turned down the post", "was passed over for chairman" and "posed as a director"."""
    if post.wording and post.is_parsed and not _DECLINING.isdisjoint(post.wording.verb_links):
        return True
    between = analysis.excerpts[post.excerpt].text[post.subject.span[1] : post.span[0]]
    return post.subject.excerpt == post.excerpt and bool(_NEVER_HELD.search(between))


def _claimed(post: Post, title: Title, analysis: Analysis) -> Iterator[Quadruple]:
    """Only a post in an organisation is kept, so that no insult stands under a person's name."""
    employer = title.object
    if title.noun == "owner":
        return  # it is claimed as a holding
    if title.mood.is_claim and employer and analysis.names[employer.named].kind == "organization":
        confidence = (post.rule and post.rule.precision) or LEAST_CONFIDENCE
        yield Quadruple(post, employer, claimed(title.mood), confidence, stance_of(title.mood))


def _weighed(post: Post, analysis: Analysis) -> Iterator[Quadruple]:
    title = post.wording
    is_sure = post.rule or (
        title and post.is_parsed and (title.mood.is_hearsay or title.mood.is_claim)
    )
    if title and is_sure and title.status is None and stance_of(title.mood) != "stated":
        yield from _claimed(post, title, analysis)
        return
    if title and (trust := trusts.trust_of(post, analysis)):
        yield Quadruple(post, trust, title.status or "current", trusts.CONFIDENCE)
        return
    odds = log_odds("role", role_features(post, analysis))
    if title and not post.is_parsed and not title.subject.is_name:
        odds = min(odds, 0)  # the parse takes "he" for another, and the model knows no genders
    if _is_someone_elses(post, analysis):
        odds = min(odds, 0)
    if chance(odds) < LEAST_LEAD or _is_never_held(post, analysis):
        return
    confidence = max(chance(odds - ROLE_DOUBT), LEAST_LEAD)
    qualities, votes = post.tie.qualities if post.tie else {}, post.syntax_votes
    statuses = (status for status in STATUSES if status != "cancelled")
    status = max(statuses, key=lambda s: log_odds("status", status_features(s, qualities, votes)))
    if title and post.is_parsed and not _NOMINATING.isdisjoint(title.verb_links):
        status = "planned"
    for employer, its_chance in _in_turn(post, _employers(post, analysis), analysis):
        yield Quadruple(post, employer, status, min(confidence, its_chance))


def _year(quadruple: Quadruple) -> str:
    when = quadruple.post.wording.mood.when if quadruple.post.wording else ""
    return when if when[:1].isdigit() else ""


def _last_word(same: list[Quadruple]) -> Quadruple:
    """A sentence that says a job has ended, or not begun, outweighs a bare title. A later start,
    as of a second term, outweighs that. Of sentences that agree, one with a year says most."""
    sound = [q for q in same if q.confidence >= LEAST_CONFIDENCE] or same
    best = max(sound, key=lambda q: (q.status != "current", q.confidence))
    again = [q for q in sound if q.status == "current" and _year(q) > _year(best)]
    if best.status == "former" and again and again[0].post.excerpt != best.post.excerpt:
        return again[0]
    dated = (q for q in sound if q.status == best.status and q.post.wording and _year(q))
    if not _year(best) and (fuller := next(dated, None)) and fuller.confidence >= LEAST_CONFIDENCE:
        return replace(fuller, employer=fuller.employer or best.employer)
    return best


def _settled(group: list[Quadruple]) -> Iterator[Quadruple]:
    """ "Roe resigned as chairman" names no company, and speaks of the only one."""
    sound = [q for q in group if q.confidence >= LEAST_CONFIDENCE] or group
    places = {q.employer.named: q.employer for q in sound if q.employer}
    if len(places) > 1:
        for place in places:
            yield _last_word([q for q in sound if q.employer and q.employer.named == place])
    else:
        placed = [q for q in sound if q.employer or q.status == "former" or _year(q) or not places]
        best = _last_word(placed)
        yield replace(best, employer=best.employer or next(iter(places.values()), None))


def find_quadruples(story: Story, book: PatternBook) -> list[Quadruple]:
    by_job: dict[tuple[int, str, Stance], list[Quadruple]] = defaultdict(list)
    for post in find_posts(story, book):
        for found in _weighed(post, story.analysis):
            by_job[post.subject.named, found.job, found.stance].append(found)
    return [quadruple for group in by_job.values() for quadruple in _settled(group)]


def role_statement(story: Story, quadruple: Quadruple) -> Statement:
    post, title = quadruple.post, quadruple.post.wording
    employers = [quadruple.employer] if quadruple.employer else []
    excerpts = post.excerpt, post.subject.excerpt, *(mention.excerpt for mention in employers)
    statement = cite(story, IS_A, [post.subject], employers, excerpts)
    field = title.field if title else None
    category = post.category
    if (
        field
        and employers
        and f" {name_key(statement.object_text or '')}".endswith(f" {name_key(field)}")
    ):
        field = None  # the tagger missed that use of the name
    if remit := remit_of(post, quadruple.employer, story.analysis):
        category = category if " of " in category else f"{category} {remit}"
    elif title and field and employers and len(f"{category} {field}".split()) <= LONGEST_WITH_FIELD:
        category = f"{category} {title.related_to} {field}"
    is_worded = (
        title is not None and not remit and (not employers or title.object == quadruple.employer)
    )
    related_to = title.related_to if title and is_worded else "at" if field or remit else "of"
    status = status_on_the_day(story, post, quadruple.status)
    day = date_of(story, post, status)
    return msgspec.structs.replace(
        statement,
        category=category,
        related_to=related_to if employers or field else None,
        object_text=statement.object_text or field,
        status=status,
        event_date=day,
        since=beginning_of(story, post.excerpt, day) if status == "former" else None,
        stance=quadruple.stance,
        speaker=title.speaker if title and quadruple.stance != "stated" else None,
        pattern=post.rule.pattern if post.rule else PAIR_MODEL,
        confidence=round(quadruple.confidence, 3),
    )
