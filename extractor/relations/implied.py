"""Gives "rival Acme", "the purchase of Acme" and "holds 5%" the party that they leave unsaid."""

from extractor.language.discourse import is_company
from extractor.language.graph import IS, MODIFIER, OBJECT, POSSESSOR, SUBJECT, Graph
from extractor.language.reading import Reading
from extractor.language.sentence import Referent, Word


def _imply(graph: Graph, noun: int, label: str, party: Referent) -> None:
    start = graph.words[noun].start
    graph.add(noun, label, len(graph.words))
    graph.words.append(Word("", start, start, party, "implied", tag="NAME", head=len(graph.words)))


def _company_in_view(reading: Reading, noun: int) -> Referent | None:
    graph, discourse = reading.graph, reading.discourse
    others = {graph.words[edge.node].referent for edge in graph.edges[noun]}
    named = [
        word
        for word in graph.words
        if is_company(word.referent) and discourse.can_be_subject(word.referent)
    ]
    earlier = [word for word in reversed(named) if word.start < graph.words[noun].start]
    subjects = [word for word in earlier or named if word.dep.startswith("nsubj") and word.is_name]
    choices = [*(word.referent for word in subjects + earlier), discourse.focus, discourse.topic]
    return next((choice for choice in choices if choice and choice not in others), None)


def _lacks_a_party(graph: Graph, noun: int) -> bool:
    named = {
        edge.label
        for edge in graph.edges[noun]
        if graph.words[edge.node].referent or graph.is_stake(edge.node)
    }
    if graph.is_a(noun, "deal_noun"):
        return bool(named) and not graph.targets(noun, SUBJECT) and IS not in named
    return named == {IS} and not graph.targets(noun, POSSESSOR, MODIFIER, "of", "in")


def _is_bare_stake(graph: Graph, noun: int) -> bool:
    phrase = graph.phrase_of[noun]
    texts = {word.text for word in graph.words[phrase.first : phrase.end]}
    following = [word.text for word in graph.words[phrase.end : phrase.end + 8]]
    is_held = any(
        graph.is_a(verb, "hold") or graph.is_a(verb, "buy")
        for verb in graph.verbs
        if noun in graph.targets(verb, OBJECT)
    )
    has_figure = ("percent" in texts and (is_held or graph.text(noun) != "percent")) or (
        graph.text(noun) == "stake" and "percent" in following
    )
    is_of_something = any(
        not graph.is_stake(node) and graph.text(node) != "total"
        for node in graph.targets(noun, "of", "in", MODIFIER)
    )
    return graph.is_stake(noun) and has_figure and not is_of_something


def add_implied_parties(reading: Reading) -> None:
    graph, discourse = reading.graph, reading.discourse
    for phrase in graph.phrases:
        noun = phrase.head if phrase.noun is None else phrase.noun
        if graph.words[noun].referent:
            continue
        if graph.is_stake(noun):
            issuers = [graph.words[node].referent for node in graph.targets(noun, "of")]
            if companies := [issuer for issuer in issuers if is_company(issuer)]:
                discourse.issuer = companies[0]
            elif discourse.issuer and _is_bare_stake(graph, noun):
                _imply(graph, noun, "of", discourse.issuer)
        elif graph.is_a(noun, "implies_party") and _lacks_a_party(graph, noun):
            if party := _company_in_view(reading, noun):
                _imply(graph, noun, SUBJECT if graph.is_a(noun, "deal_noun") else POSSESSOR, party)
