"""How much of a company a sentence speaks of."""

from typing import Literal

from extractor.language.graph import OBJECT, POSSESSOR, Graph
from extractor.language.paths import Route
from extractor.vocabulary import words

Extent = Literal["", "part", "majority", "rest"]
_NUMBER_NAMES = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {name: float(value) for value, name in enumerate(_NUMBER_NAMES.split())} | {
    **{"fifteen": 15.0, "twenty": 20.0, "thirty": 30.0, "forty": 40.0, "fifty": 50.0},
}
_HEDGES = {
    "about",
    "around",
    "approximately",
    "nearly",
    "almost",
    "roughly",
    "some",
    "a",
    "an",
    "just",
    "over",
}
_AFTER_A_STAKE = {
    "of",
    ",",
    ".",
    "from",
    "in",
    "stake",
    "interest",
    "and",
    "on",
    "with",
    "for",
    "to",
    "after",
    "by",
    "through",
    "",
}
_WORDS = "relations/words"


def _percent_at(graph: Graph, index: int) -> float | None:
    """The figure before the word "percent" at `index`."""
    said = graph.words
    if not index or not said[index].text.startswith("percent") or said[index].text == "percentage":
        return None
    figure = said[index - 1 - (said[index - 1].text == "-")].text
    if index > 2 and said[index - 2].text == "/":
        return None  # a fraction, as in 5-1/2
    if graph.text(index - 3) in ("less", "up") or graph.text(index - 2) in ("under", "below"):
        return None  # an upper bound is not the stake
    try:
        value = _NUMBERS.get(figure) or float(figure.replace(",", "."))
    except ValueError:
        return None
    return value if 0 < value <= 100 else None


def _word_before_figure(graph: Graph, percent: int) -> str:
    index = percent - 2
    while index > 0 and graph.words[index].text in _HEDGES:
        index -= 1
    return graph.words[index].text


def _within(graph: Graph, first: int, end: int) -> float | None:
    texts = [word.text for word in graph.words[first:end]]
    if any(text.startswith(("wholly", "fully")) for text in texts) and "owned" in texts:
        return 100.0
    if "half" in texts and ("owned" in texts or texts[-1] == "half"):
        return 50.0
    return next(filter(None, (_percent_at(graph, index) for index in range(first, end))), None)


def _after(graph: Graph, stake: int, route: Route) -> tuple[float | None, bool]:
    """A percentage that follows, as in "to 1,200 shares, or 9 pct", and whether it is a new total."""
    said, after_from, total = graph.words, False, False
    party = max(
        (end for end in (route.x, route.y) if said[end].reference != "implied"), default=stake
    )
    parties = said[route.x].referent, said[route.y].referent
    for index in range(stake + 1, len(said)):
        word = said[index]
        if word.text == "with" and graph.is_stake(stake):
            break
        if word.text in ("from", "to"):
            after_from, total = word.text == "from", word.text == "to"
        other_company = word.is_name and word.referent not in parties
        if index > party and (
            other_company or (word.tag in ("WP", "WDT") and said[index - 1].is_name)
        ):
            break
        if graph.is_verb(index) and word.lemma not in words("amounts_to", _WORDS):
            break
        percent = _percent_at(graph, index)
        following = said[index + 1].text if index + 1 < len(said) else ""
        if percent and not after_from and following in _AFTER_A_STAKE:
            if _word_before_figure(graph, index) not in ("by", "up", "down", "and"):
                return percent, total
    return None, False


def _extent(texts: set[str], default: Extent) -> Extent:
    for extent in ("rest", "part", "majority"):
        if not texts.isdisjoint(words(f"{extent}_words", _WORDS)):
            return extent
    return default


def stake_of(graph: Graph, route: Route) -> tuple[float | None, Extent]:
    said = graph.words
    if bracketed := said[route.x].stake or said[route.y].stake:
        return bracketed, "part"
    stakes = [node for node in route.inner if graph.is_stake(node) and node in graph.phrase_of]
    if route.text in ("X = part of Y", "Y = part of X"):
        return None, ""
    if not stakes:
        top = route.top
        first = graph.phrase_of[top].first if top in graph.phrase_of else max(0, top - 4)
        if graph.is_verb(top):  # "sold its wholly owned Acme unit"
            sold = [
                graph.phrase_of[node]
                for node in graph.targets(top, OBJECT)
                if node in graph.phrase_of
            ]
            for phrase in sold:
                texts_inside = [word.text for word in said[phrase.first : phrase.end]]
                if "owned" in texts_inside and (
                    graph.is_a(top, "sell") or top in range(phrase.first, phrase.end)
                ):
                    if (
                        inside := _within(graph, phrase.first, phrase.end)
                    ) and route.text.startswith("X"):
                        return inside, ""
        about_shares = said[top].lemma in words("holder", _WORDS) | words("unit", _WORDS) | {
            "own",
            "owned",
            "control",
            "hold",
            "venture",
        }
        percent = _within(graph, first, top + 1) if about_shares else None
        if (
            percent is None
            and graph.text(top) in ("owned", "held")
            and graph.words[top].tag == "VBN"
        ):
            percent = _within(graph, top, min(top + 4, len(said)))  # "is owned 38.6 percent by"
        if percent is None and said[top].lemma in words("holder", _WORDS):
            percent = _after(graph, top, route)[0]
        texts = {part for word in said[first : top + 1] for part in word.text.split("-")}
        if (
            percent is None
            and said[top].lemma in ("own", "control")
            and any(word.text == "percent" for word in said[max(0, top - 6) : top + 6])
        ):
            return None, "part"  # a figure that was not understood is no reason to say "all"
        shared = len(graph.lists.get(route.x, ())) or any(
            route.x in rest for rest in graph.lists.values()
        )
        is_shared = shared and graph.is_verb(top) and "X" in route.text[:2]
        return percent, "part" if is_shared else _extent(texts - {"all", "remaining", "other"}, "")
    phrase = graph.phrase_of[stakes[-1]]
    first = phrase.first
    while first > 1 and said[first - 1].text == "of" and graph.is_stake(first - 2):
        first = graph.phrase_of[first - 2].first if first - 2 in graph.phrase_of else first - 2
    percent = _within(graph, first, phrase.end)
    if phrase.end + 1 < len(said) and said[phrase.end].text == "of":  # "a stake of about 9 percent"
        percent = percent or _within(graph, phrase.end, min(phrase.end + 5, len(said)))
    is_held = route.top == stakes[-1] and graph.targets(route.top, POSSESSOR)
    later, is_total = _after(graph, stakes[-1], route)
    if not (is_held and is_total):  # what a holder already has is not what it raises its stake to
        percent = later if later and (is_total or percent is None) else percent
    texts = {word.text for word in said[first : phrase.end]}
    tail = [word.text for word in said[phrase.end : phrase.end + 12]]
    if "already" in tail and "not" in tail:
        texts.add("rest")
    return percent, _extent(texts, "part")
