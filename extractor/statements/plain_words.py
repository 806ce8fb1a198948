"""Where plain words overrule the scorer, which has seen too few such cases to go by."""

import re

from extractor.document.candidates import Analysis, Mention, Path
from extractor.document.pairs.outputs import STATUSES
from extractor.records import OWNERSHIP, Status
from extractor.relations.bootstrap import WORDLESS
from extractor.statements.citing import position
from extractor.statements.features import syntax_votes
from extractor.statements.misread import plain_status
from extractor.statements.outcomes import (
    is_closed_later,
    is_dropped_after_all,
    may_be_off,
    may_have_ended,
)
from extractor.statements.pairs import Pair
from extractor.statements.status import is_held
from extractor.vocabulary import words

SURE_ODDS = 2.5  # above this the model has seen more than the parse, such as a stake beside a bid
LIKELY_ODDS = 1.5  # above this it is mostly right that "after its purchase" looks ahead
FEW_WORDS = 6
_ENDED: tuple[Status, ...] = ("former", "cancelled")
_OF_A_THING = re.compile(r"X (?:buy|acquire|purchase) Y \w+")  # "bought the Acme mailing list"
_A_THIRD_NAME = re.compile(r" [A-Z][a-z]")
_A_TAKEOVER = re.compile(r"X's (?:takeover|purchase|acquisition) of Y")
_A_VEHICLE = re.compile(
    r"(?:['’]s?)? (?:[\w-]+ )?(?:holding|shell|front|offshore|personal|family)"
    r" (?:investment )?(?:company|business),? <?"
)
_A_PURCHASE = re.compile(r"X (?:buy|acquire|purchase|take over) Y")
_BUYING_A_PART = re.compile(
    r"\b(?:[Aa]cqui|buy|bought|purchas|take over).{0,80}\b(?:certain assets|divisions?|portfolio"
    r"|subsidiaries|properties|operations|businesses|those) of (?:\w+ ){0,2}<?$"
)


def _rests_on_the_patterns(pair: Pair, status: Status, analysis: Analysis) -> bool:
    """Whether the model has that status from no sentence of the body but those with a pattern."""
    opinion = pair.opinions.get(f"owns {status}")
    shown = {opinion.y.excerpt, *opinion.cited} if opinion else set()
    in_body = {excerpt for excerpt in shown if analysis.excerpts[excerpt].span}
    return in_body <= {path.x.excerpt for _, path in pair.matches}


def _is_hedged(path: Path) -> bool:
    """Supposed, denied, not carried out, or only approved: "cleared Acme's takeover of Brisco"."""
    if path.mood.modality in ("dropped", "offered"):  # a date speaks for a deal that was done
        return bool(_A_PURCHASE.fullmatch(path.link)) and not path.mood.when
    is_approved = path.mood.modality == "agreed" and _A_TAKEOVER.fullmatch(path.link)
    return path.mood.modality in ("possible", "denied") or bool(is_approved)


def ruled_out(pair: Pair, analysis: Analysis) -> set[Status]:
    """What the words exclude, where the model has no other sentence to go by."""
    votes = syntax_votes(pair)
    # Where the likelier statuses are ruled out, one that nothing speaks for must not be left.
    excluded = {s for s in _ENDED if s not in votes and f"owns {s}" not in pair.opinions}
    held, off = (pair.opinions.get(f"owns {status}") for status in ("current", "cancelled"))
    is_hedged = all(_is_hedged(path) for _, path in pair.matches)
    is_in_body = held and analysis.excerpts[held.y.excerpt].span
    is_sure = held and is_in_body and held.odds > SURE_ODDS and not is_hedged
    is_only_sought = votes and not any(map(is_held, votes))
    if is_only_sought and not is_sure and _rests_on_the_patterns(pair, "current", analysis):
        excluded |= {"current", "former"} if pair.odds("owns former") < 0 else {"current"}
    is_rumoured = votes == {"planned"} and all(
        p.mood.modality == "possible" for _, p in pair.matches
    )
    is_taken_back = off and is_dropped_after_all(off, analysis)
    if is_rumoured and not is_taken_back and _rests_on_the_patterns(pair, "cancelled", analysis):
        excluded.add("cancelled")
    if off and "cancelled" not in votes and not may_be_off(off, analysis):
        excluded.add("cancelled")
    is_denied = votes == {"cancelled"} and all(p.mood.modality == "denied" for _, p in pair.matches)
    if is_denied and _rests_on_the_patterns(pair, "planned", analysis):
        excluded.add("planned")
    is_done = votes == {"current"} and all(p.mood.modality == "done" for _, p in pair.matches)
    if is_done and pair.odds("owns planned") < LIKELY_ODDS:
        excluded.add("planned")
    if (
        is_done
        and off
        and off.odds < SURE_ODDS
        and _rests_on_the_patterns(pair, "cancelled", analysis)
    ):
        excluded.add("cancelled")
    ended = pair.opinions.get("owns former")
    is_bought = votes == {"current"} and all(path.x_side == "buys" for _, path in pair.matches)
    if ended and ended.odds < SURE_ODDS and is_bought and not may_have_ended(ended, analysis):
        excluded.add("former")
    return excluded


def is_plainly_held(pair: Pair, possible: list[Status], analysis: Analysis) -> bool:
    """A later sentence closes the deal, or the parse says done and the model says no other."""
    held = pair.opinions.get("owns current")
    if held and is_closed_later(held, analysis, is_likely=held.odds > pair.odds("owns planned")):
        return True
    is_undecided = all(pair.odds(f"owns {status}") < 0 for status in possible)
    best = max(possible, key=lambda status: pair.odds(f"owns {status}"))
    is_best = best == "current" or "cancelled" not in possible
    return syntax_votes(pair) == {"current"} and is_undecided and is_best


def _is_bought_back(pair: Pair) -> bool:
    """As in "sold it in 2012 and bought it back in 2017"."""
    deals = [path for _, path in pair.matches if path.x_side]
    if not all(path.mood.when[:4].isdigit() and path.mood.tense == "past" for path in deals):
        return False
    sold = [path.mood.when[:4] for path in deals if path.x_side == "sells"]
    done = (path for path in deals if path.x_side != "sells" and not path.mood.modality)
    return bool(sold) and any(path.mood.when[:4] > max(sold) for path in done)


def plainly_said(pair: Pair, analysis: Analysis) -> Status | None:
    """Its status, by words that the model does not know, if no other sentence has a pattern."""
    if _is_bought_back(pair):
        return "current"
    shown = {path.x.excerpt for _, path in pair.matches}
    alone = (path for path in pair.paths if shown <= {path.x.excerpt})
    return next(filter(None, (plain_status(path, analysis) for path in alone)), None)


def is_known_slip(pair: Pair, analysis: Analysis) -> bool:
    """What the model gets wrong where no pattern is there to check it."""
    if pair.reverse_matches or pair.reverse_odds(pair.type) > pair.odds(pair.type):
        return True  # it sees that the two are linked, and guesses which way round
    on_paths = {word for path in pair.paths for word in path.link.split()}
    if pair.type == "supplier_of":  # selling a plant is no supply, and nor is a loan
        sells = any(path.x_side for path in pair.paths) or "lend" in on_paths
        return sells and on_paths.isdisjoint(words("goods", "relation_words"))
    if pair.type == OWNERSHIP and not on_paths.isdisjoint(words("debt", "relation_words")):
        return "stake" not in on_paths
    if pair.type == OWNERSHIP and any(_OF_A_THING.fullmatch(path.link) for path in pair.paths):
        return on_paths.isdisjoint(words("named_by_modifier", "relation_words") | {"stake"})
    name = analysis.names[pair.y].name
    looks_like_a_product = name[0].islower() or name[-1].isdigit()
    return looks_like_a_product and bool(pair.paths) and all(p.link in WORDLESS for p in pair.paths)


def is_either_way(pair: Pair) -> bool:
    """The model is as sure of the reverse, and no pattern but "Acme and Brisco merged" fits."""
    is_mutual = all(path.link.startswith(("X and Y", "Y and X")) for _, path in pair.matches)
    return pair.type == OWNERSHIP and is_mutual and pair.reverse_odds(OWNERSHIP) > SURE_ODDS


def is_only_a_part(pair: Pair, analysis: Analysis) -> bool:
    """Whoever buys "the coal division of Acme" does not buy Acme, though the model may think so."""
    opinion = pair.opinions.get(OWNERSHIP)
    if pair.type != OWNERSHIP or pair.matches or not opinion:
        return False
    x, y = opinion.x, opinion.y
    text = analysis.excerpts[y.excerpt].text
    is_a_unit = text[y.span[1] :].startswith((" unit", " division", " subsidiary"))
    is_the_buyer = x.excerpt != y.excerpt or x.span < y.span
    return is_the_buyer and not is_a_unit and bool(_BUYING_A_PART.search(text[: y.span[0]][-150:]))


def is_of_another(pair: Pair, analysis: Analysis) -> bool:
    """The model joins two sentences, where the later one's "the carmaker" describes a third."""
    opinion = pair.opinions.get(pair.type)
    if pair.matches or not opinion or opinion.x.excerpt == opinion.y.excerpt:
        return False

    def is_described(mention: Mention) -> bool:
        said = analysis.excerpts[mention.excerpt].text[slice(*mention.span)].split()[-1:]
        return any(t.subject.named == mention.named and [t.noun] == said for t in analysis.titles)

    later = max(opinion.x, opinion.y, key=lambda end: position(analysis, end.excerpt))
    return any(
        (own.named, own.excerpt) == (later.named, later.excerpt)
        and other.named not in (pair.x, pair.y)
        and is_described(other)
        for path in analysis.paths
        for own, other in ((path.x, path.y), (path.y, path.x))
    )


def is_an_alleged_front(pair: Pair, analysis: Analysis) -> bool:
    """As the wife is in "prosecutors say that he controls Acme through his wife, Jane Roe"."""
    opinion = pair.opinions.get(OWNERSHIP)
    if pair.type != OWNERSHIP or pair.matches or not opinion:
        return False
    return any(
        path.mood.is_hearsay and " through " in path.link and path.x.span < opinion.x.span
        for path in analysis.paths
        if (path.x.named, path.x.excerpt) == (pair.y, opinion.x.excerpt)
    )


def is_a_persons_vehicle(pair: Pair, analysis: Analysis) -> bool:
    """ "Jane Roe's company" may only employ her, so the model doubts. Her shell company is hers."""
    is_plain = any(
        _A_VEHICLE.fullmatch(analysis.excerpts[path.x.excerpt].text, path.x.span[1], path.y.span[0])
        for _, path in pair.matches
        if path.x.reference in ("name", "pronoun") and not path.is_guessed
    )
    is_held_now = syntax_votes(pair) == {"current"} and pair.odds("owns former") < 0
    return analysis.names[pair.x].kind == "person" and is_plain and is_held_now


def said_in_so_many_words(pair: Pair, analysis: Analysis) -> float:
    """The precision of a pattern that is its whole sentence, as in "Acme owns Brisco".

    There the parse is seldom wrong, so only another status, or a model that sees nothing at all,
    can speak against it.
    """
    others = (f"owns {status}" for status in STATUSES if status != "current")
    is_opposed = pair.type == OWNERSHIP and (
        OWNERSHIP not in pair.opinions or any(pair.odds(link) > 0 for link in others)
    )
    if syntax_votes(pair) != {"current"} or is_opposed or pair.called_off_in is not None:
        return 0
    found = [0.0]
    for rule, path in pair.matches:
        text, (first, last) = (
            analysis.excerpts[path.x.excerpt].text,
            sorted((path.x.span, path.y.span)),
        )
        is_bare = first[0] == 0 and text[last[1] :] in ("", ".")
        is_named = path.x.reference == path.y.reference == "name"
        between = text[first[1] : last[0]]
        is_plain = len(between.split()) <= FEW_WORDS and not _A_THIRD_NAME.search(between)
        if is_bare and is_named and is_plain:
            found.append(rule.precision or 0)
    return max(found)
