"""Gathers both opinions of each title that a person may bear, and says what the scorer is told."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from extractor.document.candidates import Analysis, Mention, Tie, TiedDetail, Title
from extractor.document.pairs.outputs import LEAST_ODDS
from extractor.document.text.categories import last_part
from extractor.patterns import PatternBook, Rule
from extractor.records import IS_A, Span, Status
from extractor.roles.patterns import links_of, rule_for, valid_titles
from extractor.statements.scorer import Features, doubt_features, odds_features, precision_features
from extractor.story import Story
from extractor.vocabulary import words


@dataclass(slots=True)
class Post:
    """One person, and one use of a title. The parse, the model or both may link them."""

    subject: Mention
    excerpt: int
    wording: Title | None  # the parse's reading of the title, whoever it gives it to
    is_parsed: bool = False  # and whether that is this person
    rule: Rule | None = None
    detail: TiedDetail | None = None
    tie: Tie | None = None

    @property
    def category(self) -> str:
        if self.wording:
            return self.wording.category
        assert self.detail
        return self.detail.value

    @property
    def span(self) -> Span:
        if self.wording:
            return self.wording.span
        assert self.detail
        return self.detail.span

    @property
    def syntax_votes(self) -> list[Status]:
        return [self.wording.status] if self.rule and self.wording and self.wording.status else []

    def employers(self) -> Iterator[tuple[Mention, float]]:
        """Each name that it may be a title at, with the model's odds. The parse's comes first."""
        ties = {tie.mention.named: tie for tie in self.detail.objects} if self.detail else {}
        ties.pop(self.subject.named, None)
        if self.wording and (stated := self.wording.object):
            tie = ties.pop(stated.named, None)
            yield stated, tie.odds if tie else LEAST_ODDS
        yield from ((tie.mention, tie.odds) for tie in ties.values())


def _is_at(title: Title, detail: TiedDetail) -> bool:
    return title.span[0] <= detail.span[0] < title.span[1]


def find_posts(story: Story, book: PatternBook) -> Iterator[Post]:
    names = story.analysis.names
    titles: dict[int, list[Title]] = defaultdict(list)
    for title in valid_titles(story):
        if names[title.subject.named].kind == "person":
            titles[title.subject.excerpt].append(title)
    details: dict[int, list[TiedDetail]] = defaultdict(list)
    for detail in (detail for detail in story.analysis.details if detail.kind == "title"):
        details[detail.excerpt].append(detail)
    for excerpt in sorted({*titles, *details}):
        yield from _posts_in(titles[excerpt], details[excerpt], story.analysis, book)


def _posts_in(
    titles: list[Title], details: list[TiedDetail], analysis: Analysis, book: PatternBook
) -> Iterator[Post]:
    linked = set()
    for title in titles:
        person, rule = title.subject.named, rule_for(title, book)
        own = [
            (tie, detail)
            for detail in details
            for tie in detail.subjects
            if _is_at(title, detail) and tie.mention.named == person
        ]
        linked |= {(detail.span, person) for _, detail in own}
        nearby = next((detail for detail in details if _is_at(title, detail)), None)
        tie, detail = max(own, key=lambda found: found[0].odds, default=(None, nearby))
        if (rule or tie) and not any(book.is_silenced(IS_A, link) for link in links_of(title)):
            yield Post(title.subject, title.subject.excerpt, title, True, rule, detail, tie)
    for detail in details:
        wording = next((title for title in titles if _is_at(title, detail)), None)
        for tie in detail.subjects:
            person = tie.mention.named
            if (detail.span, person) not in linked and analysis.names[person].kind == "person":
                yield Post(tie.mention, detail.excerpt, wording, detail=detail, tie=tie)


def role_features(post: Post, analysis: Analysis) -> Features:
    noun = last_part(post.wording.noun if post.wording else post.category.split()[-1].lower())
    features = odds_features("odds", post.tie.odds if post.tie else LEAST_ODDS) | {
        "bias": 1,
        "listed job": noun in words("jobs", "roles"),
        **doubt_features("X", analysis.names[post.subject.named]),
        "sentences apart": post.subject.excerpt != post.excerpt,
        "in the title": analysis.excerpts[post.excerpt].span is None,
        "ambiguous": post.subject.reference == "ambiguous",
        "parsed": post.is_parsed,
        "another's by the parse": bool(post.wording) and not post.is_parsed,
    }
    if post.wording and post.rule:
        features |= precision_features(post.rule.precision)
        features["pattern by reference"] = post.subject.reference != "name"
        features["not stated"] = post.wording.status is None
    return features


def employer_features(post: Post, employer: Mention, odds: float, analysis: Analysis) -> Features:
    named, stated = analysis.names[employer.named], post.wording.object if post.wording else None
    is_stated = stated is not None and stated.named == employer.named
    rivals = (other for mention, other in post.employers() if mention.named != employer.named)
    return odds_features("odds", odds) | {
        "bias": 1,
        "stated": is_stated,
        "odds if stated": is_stated and min(odds, 2),
        f"case {post.wording and post.wording.case}": is_stated,
        "stated by reference": is_stated and employer.reference != "name",
        "another is stated": stated is not None and not is_stated,
        "rival's odds": max(rivals, default=LEAST_ODDS) - LEAST_ODDS,
        "sentences apart": employer.excerpt != post.excerpt,
        "ambiguous": employer.reference == "ambiguous",
        **doubt_features("Y", named),
        named.kind: named.kind != "organization",
    }
