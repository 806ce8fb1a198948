"""Which date of its sentence is that on which a post began or ended.

The pair model ties a date to a person and a firm, so it cannot tell the two dates apart in "became
president in 2014 and chairman in 2017". The order of the words can.
"""

from collections.abc import Iterator

from extractor.document.candidates import Title
from extractor.document.syntax.mood.cues import NOT_YET
from extractor.records import Span, Status
from extractor.statements.citing import past_date
from extractor.statements.date_places import date_places
from extractor.statements.outcomes import lemmas_in
from extractor.statements.posts import Post
from extractor.statements.scorer import Features, chance, log_odds
from extractor.statements.status import is_held
from extractor.story import Story
from extractor.vocabulary import words

LEAST_CONFIDENCE = 0.6
_NEAR, _NEXT = 60, 15  # characters
_NOTICE = 6  # months
_DOINGS = ("taking", "leaving", "founding")


def _lies_ahead(story: Story, title: Title) -> bool:
    """Whether its date, which has no year, is still to come: "steps down on 1 July", in May."""
    mood = title.mood
    if not (mood.when.startswith("--") and story.date):
        return False
    is_later = mood.when[2:] > story.date[5 : 3 + len(mood.when)]
    months = (int(mood.when[2:4]) - int(story.date[5:7])) % 12
    is_soon = months <= _NOTICE and (months > 0 or is_later)
    is_a_change = bool(title.verb_links) and mood.tense == "present"
    return mood.modality in NOT_YET or (is_a_change and is_soon)


def _is_to_come(story: Story, excerpt: int, when: str) -> bool:
    """Whether any title of the sentence shows this date to lie ahead."""
    return when.startswith("--") and any(
        (title.subject.excerpt, title.mood.when) == (excerpt, when) and _lies_ahead(story, title)
        for title in story.analysis.titles
    )


def _is_taken_up(title: Title) -> bool:
    """As in "became chairman" and "was named chairman". Who is succeeded gives the post up."""
    links = (link for link in title.verb_links if not link.startswith("succeed X"))
    return any(lemmas_in(link) & words("taking", "roles") for link in links)


def status_on_the_day(story: Story, post: Post, status: Status) -> Status:
    """Who "retires on 1 July" is still in the post, and who "takes over" then is not yet."""
    title = post.wording
    if not (title and post.is_parsed and _lies_ahead(story, title)) or title.mood.modality:
        return status
    return "current" if status == "former" else "planned" if _is_taken_up(title) else status


def possible_dates(story: Story, post: Post, status: Status) -> Iterator[tuple[str, Features]]:
    text, title = story.analysis.excerpts[post.excerpt].text, post.wording
    side = "end" if status == "former" else "founding" if "founder" in post.category else "start"
    parsed = title.mood.when if title else ""
    began = parsed if side == "end" and title and post.is_parsed and _is_taken_up(title) else ""

    def before(span: Span, reach: int) -> set[str]:
        return lemmas_in(text[max(0, span[0] - reach) : span[0]])

    for date, of_its_place in date_places(text, post.span, side) if is_held(status) else ():
        day = past_date(story, date.when)
        is_its_start = date.when == began and date.cue in ("on", "since")
        if not day or is_its_start or _is_to_come(story, post.excerpt, date.when):
            continue
        before_the_title = before(post.span, _NEAR)
        nearness = "further" if of_its_place["dates between"] else "nearest"
        said = {
            f"before the title, {nearness}": before_the_title,
            "before the date": before(date.period, _NEAR),
            "next to the date": before(date.period, _NEXT),
        }
        of_the_verbs = {
            f"{side}: {doing} {where}": bool(lemmas & words(doing, "roles"))
            for where, lemmas in said.items()
            for doing in _DOINGS
        }
        of_the_title: Features = {
            side: 1,
            "parsed": parsed == date.when,
            "another is parsed": parsed not in ("", date.when),
            f"{side}: by a verb": bool(title and title.verb_links),
            f"{side}: apposed, {date.cue}": bool(title and title.is_apposed),
            f"{side}: called former": bool(before_the_title & {"former", "ex"}),
            "a founder by title": "founder" in text[slice(*post.span)].lower(),
        }
        yield day, of_its_place | of_the_verbs | of_the_title


def date_of(story: Story, post: Post, status: Status) -> str | None:
    rated = (
        (log_odds("post's date", each), day) for day, each in possible_dates(story, post, status)
    )
    odds, day = max(rated, default=(0, None))
    return day if chance(odds) >= LEAST_CONFIDENCE else None
