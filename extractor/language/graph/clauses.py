"""Gives each verb its subject and object, wherever the sentence has put them."""

from extractor.language.categories import is_job
from extractor.language.graph.core import IS, OBJECT, POSSESSOR, SUBJECT, Graph

_ROLES = {"nsubj": SUBJECT, "nsubjpass": OBJECT, "dobj": OBJECT, "dative": "to", "oprd": "as"}
_RELATIVES = {"which", "who", "that", "whom"}


def _clause_start(graph: Graph, verb: int) -> int:
    start = verb
    while start and (
        start - 1 in graph.children.get(verb, ())
        or graph.text(start - 1) in ("percent", "-")
        or graph.words[start - 1].tag == "CD"
    ):
        if graph.text(start - 1) == ",":
            break
        start -= 1
    return min([start, *(i for i in graph.children.get(verb, ()) if graph.text(i) in _RELATIVES)])


def _antecedent(graph: Graph, verb: int) -> int | None:
    """What a relative clause or a participle describes. After a comma, mostly the name before it."""
    said, start = graph.words, _clause_start(graph, verb)
    parsed = graph.node(said[verb].head)
    has_comma = graph.text(start - 1) == ","
    before = start - 1 - has_comma
    if before not in graph.phrase_of:
        return None if graph.is_verb(parsed) else parsed
    if graph.is_verb(parsed) or parsed > verb:
        return before
    pronoun = graph.text(start)
    if pronoun == "who" and not (said[before].is_person or is_job(said[before].lemma)):
        return parsed
    is_job_before = said[parsed].is_person or is_job(said[parsed].lemma)
    if pronoun == "which" and is_job_before:
        return before
    # "Acme, a unit of Brisco, which ..." can be either, so the parser decides.
    opener = graph.phrase_of[before].start - 2
    is_in_aside = opener in graph.described and graph.described[opener] < opener
    is_named = said[graph.described.get(before, before)].is_name
    if (
        is_named
        and not is_in_aside
        and (has_comma or (not said[parsed].referent and parsed not in graph.described))
    ):
        return before if has_comma or pronoun == "who" else parsed
    return parsed


def link_arguments(graph: Graph) -> None:
    for index, word in enumerate(graph.words):
        verb = word.head
        if word.dep not in _ROLES or graph.node(verb) == graph.node(index):
            continue
        is_relative = word.text in _RELATIVES and graph.words[verb].dep != "ROOT"
        node = _antecedent(graph, verb) if is_relative else graph.whole(index)
        if node is not None:
            graph.add(graph.node(verb), _ROLES[word.dep], node)
    for index in range(2, len(graph.words)):  # "Acme, in which Brisco holds a stake"
        if graph.text(index) == "which" and graph.text(index - 1) in ("in", "of"):
            company = index - 2 - (graph.text(index - 2) == ",")
            verb = next(
                (i for i in sorted(graph.verbs) if i > index and graph.targets(i, OBJECT)), index
            )
            for stake in graph.targets(verb, OBJECT) if company in graph.phrase_of else ():
                if graph.is_stake(stake) and graph.text(stake + 1) not in ("of", "in"):
                    graph.add(stake, "of", company)
    for verb in graph.verbs:  # a name right after "buy" is bought, whatever the parser made of it
        phrase = graph.phrase_at.get(verb + 1)
        takes_a_company = (
            graph.is_a(verb, "buy") or graph.is_a(verb, "sell") or graph.is_a(verb, "own")
        )
        if phrase and takes_a_company and not graph.targets(verb, OBJECT):
            graph.add(verb, OBJECT, phrase.head)


def link_they(graph: Graph) -> None:
    """In "Acme and Brisco said they bought", both bought."""
    for verb in sorted(graph.verbs):
        subject = graph.child(verb, "nsubj")
        if (
            subject is not None
            and graph.text(subject) == "they"
            and graph.words[verb].dep == "ccomp"
        ):
            for speaker in graph.targets(graph.words[verb].head, SUBJECT):
                if (
                    graph.lists.get(speaker)
                    or graph.targets(speaker, IS)
                    or graph.words[speaker].tag == "NNS"
                ):
                    graph.add(verb, SUBJECT, speaker)


def _controllers(graph: Graph, verb: int) -> list[int]:
    """Who does what a verb without a subject says: in "Acme's plan to buy", Acme."""
    said, node = graph.words, verb
    if graph.text(verb - 1) == "to" and (phrase := graph.phrase_of.get(verb - 2)):
        if (
            agents := graph.targets(phrase.head, POSSESSOR, "by", "from")
            if graph.is_a(phrase.head, "intention")
            else []
        ):
            return agents
        opener = phrase.start - 1  # "for Acme to buy", "a plan by Acme to buy"
        is_plan_by = (
            graph.text(opener) in ("by", "from") and opener and graph.is_a(opener - 1, "intention")
        )
        is_hired = said[phrase.head].is_person and said[verb].lemma in (
            "serve",
            "become",
            "succeed",
            "head",
        )
        if is_plan_by or is_hired or (graph.text(opener) == "for" and said[opener].dep == "mark"):
            return [phrase.head]
    if said[verb].tag == "VBG" and verb and said[verb - 1].is_name:
        return [verb - 1]  # "with Acme agreeing to buy"
    for _ in range(8):
        word = said[node]
        if (
            word.head == node
            or word.dep == "csubj"
            or (word.dep == "ccomp" and said[verb].tag == "VBG")
        ):
            break
        head = graph.node(word.head)
        if (
            graph.is_verb(head)
            and word.dep in ("xcomp", "advcl")
            and graph.is_a(head, "object_control")
        ):
            if objects := graph.targets(head, OBJECT):
                return objects
        agents = graph.targets(head, SUBJECT)
        if (
            said[head].lemma == "say"
            and word.dep == "ccomp"
            and graph.child(head, "nsubjpass") is None
        ):
            break  # the speaker is not who does it
        if head in graph.phrase_of:
            agents = (
                graph.targets(head, POSSESSOR, "by", "from")
                if graph.is_a(head, "intention")
                else []
            )
        elif graph.child(head, "nsubjpass") is not None:
            agents = graph.targets(head, OBJECT)
        if agents:
            return agents
        node = word.head
    return []


def _is_passive(graph: Graph, verb: int) -> bool:
    said = graph.words
    if graph.child(verb, "auxpass", "agent") is not None or graph.text(verb + 1) == "by":
        return True
    is_bare = graph.child(verb, "aux", "dobj") is None and said[verb].tag == "VBN"
    follows_active = said[verb].dep == "conj" and graph.child(said[verb].head, "nsubj") is not None
    return is_bare and not follows_active


def link_missing_subjects(graph: Graph) -> None:
    said = graph.words
    for verb in sorted(graph.verbs):
        word = said[verb]
        if word.dep in ("aux", "auxpass", "prep") or graph.text(verb - 1) == "-":
            continue
        if graph.child(verb, "nsubj", "nsubjpass") is not None:
            is_bare = word.dep == "relcl" and not any(
                said[i].text in _RELATIVES for i in graph.children[verb]
            )
            if is_bare and not graph.targets(verb, OBJECT):  # "the firm Acme bought"
                graph.add(verb, OBJECT, graph.node(word.head))
            continue
        is_passive, is_infinitive = (
            _is_passive(graph, verb),
            any(said[i].tag == "TO" for i in graph.children.get(verb, ()) if i < verb),
        )
        start = _clause_start(graph, verb)
        is_aside = (
            graph.text(start - 1) == ","
            and start - 2 in graph.phrase_of
            and word.tag == "VBN"
            and is_passive
        )
        if (
            word.dep in ("acl", "relcl") or (is_aside and word.dep != "conj")
        ) and not is_infinitive:
            noun = _antecedent(graph, verb)
            found = [] if noun is None else [noun]
        elif word.dep == "conj" and graph.is_verb(word.head):
            is_reported = (
                said[word.head].lemma == "say" and word.tag == "VBZ" != said[word.head].tag
            )
            found = (
                []
                if is_reported
                else graph.targets(word.head, OBJECT if _is_passive(graph, word.head) else SUBJECT)
            )
            if not is_passive and word.head == verb - 2:  # "owns and runs Acme"
                for shared in graph.targets(verb, OBJECT):
                    graph.add(word.head, OBJECT, shared)
        else:
            found = _controllers(graph, verb)
        for node in found:
            graph.add(verb, OBJECT if is_passive else SUBJECT, node)


def _link_copula(graph: Graph, verb: int) -> None:
    said, attribute = graph.words, graph.child(verb, "attr")
    complements = [graph.node(attribute)] if attribute else graph.targets(verb, OBJECT, "among")
    for subject in graph.targets(verb, SUBJECT):
        for complement in complements:
            is_inverted = said[complement].referent and not said[subject].referent
            if said[verb].lemma == "include" or is_inverted:
                if not said[subject].referent:
                    graph.add(subject, IS, complement)
            elif not said[complement].is_name:
                for member in (subject, *graph.lists.get(subject, ())):
                    graph.add(complement, IS, member)


def link_copulas(graph: Graph) -> None:
    said = graph.words
    for verb in sorted(graph.verbs):
        if (
            said[verb].lemma in ("call", "name", "dub", "know")
            and verb - 1 - (graph.text(verb - 1) == ",") in graph.phrase_of
        ):
            phrase = graph.phrase_at.get(verb + 1 + (graph.text(verb + 1) == "as"))
            noun = graph.node(said[verb].head)
            if (
                phrase
                and said[verb].dep == "acl"
                and said[phrase.head].is_name
                and not said[noun].is_name
            ):
                graph.add(noun, IS, phrase.head)
        elif graph.is_a(verb, "copula") and said[verb].dep != "prep":
            _link_copula(graph, verb)
    for noun in sorted(graph.phrase_of):  # "is a bank, and one of the units of"
        verb = said[noun].head
        if (
            said[noun].dep == "conj"
            and graph.is_verb(verb)
            and said[verb].lemma == "be"
            and not said[noun].referent
        ):
            for subject in graph.targets(verb, SUBJECT):
                graph.add(noun, IS, subject)
    for noun in list(graph.edges):  # "one of its rivals", "the likes of"
        if said[noun].text in ("one", "some", "number", "many") or said[noun].tag == "CD":
            for group in graph.targets(noun, "of"):
                for name in graph.targets(noun, IS):
                    graph.add(group, IS, name)
        elif said[noun].text == "likes":
            for name in graph.targets(noun, "of"):
                graph.add(noun, IS, name)
