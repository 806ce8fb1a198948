"""The date that a sentence itself gives to an event."""

import calendar

from extractor.language.graph import Graph
from extractor.language.sentence import Word
from extractor.vocabulary import pairs, words

_MONTHS = {
    spelling: int(number)
    for month, number in pairs("months", "grammar").items()
    for spelling in (month, month[:3], month[:3] + ".", month[:4] + ".")
}
_COUNTS = pairs("counts", "grammar")
_BEFORE_A_DATE = words("before_a_date", "grammar")


def _is_year(text: str) -> bool:
    return len(text) == 4 and text.isascii() and text.isdigit() and 1800 < int(text) < 2100


def _is_day(text: str) -> bool:
    return len(text) <= 2 and text.isascii() and text.isdigit() and 0 < int(text) < 32


def _date_at(sentence: list[Word], index: int) -> str:
    texts = [word.text.lower() for word in sentence[index : index + 6] if word.text != ","]
    texts += [""] * 4  # so that looking ahead is safe
    if texts[:2] == ["last", "year"]:
        return "-1"
    if texts[1:3] in (["years", "ago"], ["year", "ago"]) and texts[0] in _COUNTS:
        return f"-{_COUNTS[texts[0]]}"
    if texts[0] not in _BEFORE_A_DATE:
        return ""
    first, second, third = texts[1:4]
    if _is_year(first):
        return first
    if _is_day(first) and second in _MONTHS:
        first, second = second, first
    if first not in _MONTHS:
        return ""
    day = f"-{int(second):02}" if _is_day(second) else ""
    year = third if day else second
    if year == "last" or year == "next":
        return "-1" if year == "last" else ""
    return f"{year if _is_year(year) else '-'}-{_MONTHS[first]:02}{day}"


def date_near(graph: Graph, node: int) -> str:
    """The first date in the clause of a verb or a deal's noun, in the form of Mood.when."""
    said = graph.words
    if node and _is_year(said[node - 1].text):
        return said[node - 1].text  # "its 1986 purchase of"
    for index in range(node + 1, len(said)):
        if graph.is_verb(index) or said[index].tag in ("WDT", "WP") or said[index].text == ",":
            break
        if date := _date_at(said, index):
            return date
    first_verb = next((i for i, word in enumerate(said) if word.dep == "ROOT"), None)
    return _date_at(said, 0) if first_verb == node else ""


def resolve(when: str, written: str | None) -> str | None:
    """A Mood.when of something past as an ISO date, given the date of its document."""
    if when.startswith("-") and not written:
        return None
    if written and when.startswith("--"):
        is_later = when[2:] > written[5 : 3 + len(when)]
        year = int(written[:4]) - 1 if is_later else int(written[:4])
        when = f"{year}{when[1:]}"
    elif written and when.startswith("-"):
        when = str(int(written[:4]) + int(when))
    if (
        len(when) == len("YYYY-MM-DD")
        and int(when[8:]) > calendar.monthrange(int(when[:4]), int(when[5:7]))[1]
    ):
        return when[:7]
    return when or None
