"""Gives "rival Acme", "the purchase of Acme" and "holds 5%" the party that they leave unsaid."""

from extractor.language.discourse import is_company
from extractor.language.graph import IS, MODIFIER, OBJECT, POSSESSOR, SUBJECT, Graph
from extractor.language.reading import Reading
from extractor.language.sentence import Referent, Word, texts_of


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
    """As in "the purchase of Acme" and "rival Acme", which name only one side."""
    if not graph.is_a(noun, "implies_party"):
        return False
    named = {
        edge.label
        for edge in graph.edges[noun]
        if graph.words[edge.node].referent or graph.is_stake(edge.node)
    }
    if graph.is_a(noun, "deal_noun"):
        return bool(named) and not graph.targets(noun, SUBJECT) and IS not in named
    is_person = any(
        party.kind == "person"
        for node in graph.targets(noun, IS)
        if (party := graph.words[node].referent)
    )
    if is_person and graph.text(graph.phrase_of[noun].first) in ("a", "an"):
        return False  # "she is a shareholder" leaves open of what
    return named == {IS} and not graph.targets(noun, POSSESSOR, MODIFIER, "of", "in")


def _is_bare_stake(graph: Graph, stake: int) -> bool:
    """As in "holds 5 percent" and "a stake of 5 percent", which do not say of what."""
    wholes = graph.targets(stake, "of", "in", MODIFIER)
    if any(not graph.is_stake(node) and graph.text(node) != "total" for node in wholes):
        return False
    phrase = graph.phrase_of[stake]
    if graph.text(stake) == "percent":
        verbs = (verb for verb in graph.verbs if stake in graph.targets(verb, OBJECT))
        return any(graph.is_a(verb, "hold") or graph.is_a(verb, "buy") for verb in verbs)
    end = phrase.end + 8 if graph.text(stake) == "stake" else phrase.end
    return "percent" in texts_of(graph.words[phrase.first : end])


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
        elif _lacks_a_party(graph, noun) and (party := _company_in_view(reading, noun)):
            _imply(graph, noun, SUBJECT if graph.is_a(noun, "deal_noun") else POSSESSOR, party)
