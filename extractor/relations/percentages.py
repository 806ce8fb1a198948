"""Reads the percentages that stand in and after a phrase."""

from collections.abc import Iterator

from extractor.language.graph import Graph
from extractor.language.paths import Route
from extractor.language.sentence import texts_of
from extractor.vocabulary import pairs, words

_BOUNDS = {"less than", "up to", "under", "below"}
_HEDGES = words("hedges", "relations/words")


def _percent_at(graph: Graph, index: int) -> float | None:
    """The figure before the word "percent" at `index`."""
    text = graph.text(index)
    if not text.startswith("percent") or text == "percentage":
        return None
    if graph.text(index - 2) == "/":
        return None  # a fraction, as in 5-1/2
    if _BOUNDS & {graph.text(index - 2), f"{graph.text(index - 3)} {graph.text(index - 2)}"}:
        return None  # an upper bound is not the stake
    figure = graph.text(graph.before(index, skipping="-"))
    try:
        value = float(pairs("numbers", "relations/words").get(figure, figure.replace(",", ".")))
    except ValueError:
        return None
    return value if 0 < value <= 100 else None


def percent_within(graph: Graph, first: int, end: int) -> float | None:
    texts = texts_of(graph.words[first:end])
    if "owned" in texts and any(text.startswith(("wholly", "fully")) for text in texts):
        return 100.0
    if "50 / 50" in " ".join(texts).replace("-", "/"):
        return 50.0
    if "half" in texts and ("owned" in texts or texts[-1] == "half"):
        return 50.0
    return next(filter(None, (_percent_at(graph, index) for index in range(first, end))), None)


def _is_a_holding(graph: Graph, percent: int) -> bool:
    """True of "to about 9 percent of", but not of "by 9 percent" or "9 percent higher"."""
    following = graph.text(percent + 1)
    if following and following not in words("after_a_stake", "relations/words"):
        return False
    index = percent - 2
    while graph.text(index) in _HEDGES:
        index -= 1
    return graph.text(index) not in ("by", "up", "down", "and")


def _same_matter(graph: Graph, stake: int, route: Route) -> Iterator[int]:
    """The words after a stake, until the sentence turns to something else."""
    said, ends = graph.words, (route.x, route.y)
    last_party = max((end for end in ends if said[end].reference != "implied"), default=stake)
    parties = [said[end].referent for end in ends]
    for index, word in enumerate(said[stake + 1 :], stake + 1):
        is_other_name = word.is_name and word.referent not in parties
        opens_clause = word.tag in ("WP", "WDT") and said[index - 1].is_name
        if index > last_party and (is_other_name or opens_clause):
            return
        if word.text == "with" and graph.is_stake(stake):
            return
        if graph.is_verb(index) and not graph.is_a(index, "amounts_to"):
            return
        yield index


def percent_after(graph: Graph, stake: int, route: Route) -> tuple[float | None, bool]:
    """As in "to 1,200 shares, or 9 percent". Also whether it is a new total."""
    direction = ""
    for index in _same_matter(graph, stake, route):
        if graph.text(index) in ("from", "to") and not graph.text(index - 1).startswith("amount"):
            direction = graph.text(index)
        percent = _percent_at(graph, index)
        if percent and direction != "from" and _is_a_holding(graph, index):
            return percent, direction == "to"
    return None, False
