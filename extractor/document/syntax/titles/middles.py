"""The paper's middles: the words that stand between a name and a category."""

from extractor.document.syntax.graph import Graph
from extractor.document.syntax.graph.core import IS
from extractor.document.syntax.titles.category import Category
from extractor.document.text.sentence import Word
from extractor.vocabulary import words

LONGEST_MIDDLE = 6  # words between a person and a category; half that for other names
_VARIABLE_TAGS = ("NN", "JJ", "CD", "DT")  # the words that a sketch leaves open
_INDEFINITE = ("a", "an", "one", "such", "that")
_VERBS_OF_BEING = words("is_a", "roles") | words("appoint", "roles") | {"have", "include", "lead"}


def _middle(graph: Graph, first: int, end: int) -> tuple[list[str], list[str]]:
    """The words between a name and a category, exactly and as the paper's sketch."""
    exact, sketch = [], []
    for word in graph.words[first:end]:
        exact.append(f"[{word.tag}]" if word.is_name else word.text.lower())
        sketch.append(f"[{word.tag}]" if word.tag.startswith(_VARIABLE_TAGS) else exact[-1])
    return exact, sketch


def _opens_a_clause(graph: Graph, name: int, noun: int) -> bool:
    """As in "According to Jane Roe, the chairman resigned"."""
    said = graph.words
    if not said[noun].dep.startswith("nsubj") or not said[name].dep.startswith(("pobj", "dobj")):
        return False
    verb = said[noun].head
    set_off = any(word.text == "," for word in said[noun:verb])
    return not set_off and not any(said[i].tag == "POS" for i in range(name, noun)) and verb > noun


def _says_is_a(middle: list[Word]) -> bool:
    """The paper's second condition: a verb between a name and its category is one of being."""
    if any(word.text == ";" or word.ends_quote for word in middle):
        return False
    return all(word.lemma in _VERBS_OF_BEING for word in middle if word.tag.startswith("VB"))


def _is_set_off(graph: Graph, title: Category, name: int) -> bool:
    """As in "the head of Acme, Jane Roe, said"."""
    said, bearer = graph.words, graph.described.get(title.noun, name)
    is_closed = graph.text(name + 1) in (",", ".", "said", "")
    is_anothers = bearer != name and said[bearer].is_person
    has_own_title = any(noun > name and person == name for noun, person in graph.described.items())
    return said[name].is_person and is_closed and not is_anothers and not has_own_title


def _is_subject_of_a_clause(graph: Graph, title: Category, name: int) -> bool:
    """As Acme is in "a bank in which Acme has a stake" and "a supplier Acme uses"."""
    said, start = graph.words, title.phrase.start
    if said[name - 1].tag in ("WDT", "WP"):
        return True
    if said[name].is_person or name != title.noun + 1 or not graph.is_verb(name + 1):
        return False
    if said[name].is_subject and said[said[name].head].dep == "relcl":
        return True
    describes_another = graph.text(start - 1) == "," and said[start - 2].is_name and start > 1
    return graph.text(start) in _INDEFINITE or (describes_another and said[name].dep == "appos")


def _is_object_of_a_title(graph: Graph, name: int) -> bool:
    """As Acme is in "head of Acme, a lawyer"."""
    phrase = graph.phrase_of.get(name)
    if phrase is None or graph.words[name].is_person:
        return False
    return graph.text(phrase.start - 1) in words("before_an_object", "roles")


def _after_name(graph: Graph, name: int, title: Category, longest: int) -> list[str]:
    """As in "Jane Roe, the chairman"."""
    start = title.phrase.start
    if start - name - 1 > longest or _opens_a_clause(graph, name, title.noun):
        return []
    if _is_object_of_a_title(graph, name) and graph.described.get(title.noun) != name:
        return []
    if not _says_is_a(graph.words[name:start]):
        return []
    exact, sketch = _middle(graph, name + 1, start)
    if not exact and graph.text(start) == "the":
        exact = sketch = ["the"]
    return [" ".join(["X", *middle, "Y"]) for middle in (exact, sketch)]


def _before_name(graph: Graph, name: int, titles: list[Category], longest: int) -> list[str]:
    """As in "chairman Jane Roe" and "the chairman, Jane Roe,"."""
    said, first, last = graph.words, titles[0], titles[-1]
    end = name if name == last.noun + 1 else last.end
    opens_with_as = first.phrase.start == 1 and graph.text(0) == "as"
    if opens_with_as and name == end + 1 and graph.text(end) == ",":
        return ["as Y , X"]
    precedes_noun = name + 1 < len(said) and said[name + 1].tag.startswith("NN")
    if not 0 <= name - end <= longest or (precedes_noun and not said[name].is_person):
        return []
    if not _says_is_a(said[end:name]) or _is_subject_of_a_clause(graph, first, name):
        return []
    exact, sketch = _middle(graph, end, name)
    if exact == [","] and not (
        name in graph.targets(last.noun, IS) or _is_set_off(graph, first, name)
    ):
        return []
    return [" ".join(["Y", *middle, "X"]) for middle in (exact, sketch)]


def middles(graph: Graph, name: int, titles: list[Category]) -> list[str]:
    """The exact middle and its sketch, or nothing if the name cannot bear these titles."""
    longest = LONGEST_MIDDLE if graph.words[name].is_person else LONGEST_MIDDLE // 2
    if name < titles[0].phrase.start:
        return _after_name(graph, name, titles[0], longest)
    return _before_name(graph, name, titles, longest)
