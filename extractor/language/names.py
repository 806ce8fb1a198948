"""Finds the names of a document: runs, spaCy's opinion of them, cuts, joins, and links."""

from extractor.language.first_words import usage_of
from extractor.language.joins import Joiner
from extractor.language.referents import link_names
from extractor.language.runs import find_runs, is_capitalised, needs_model
from extractor.language.sentence import Name, Sentence
from extractor.language.spans import cut_names, is_party
from extractor.language.tokens import Token
from extractor.vocabulary import words

CONTEXT = 5  # tokens on each side of a run; spaCy's network sees four


def mark_runs(sentences: list[Sentence]) -> list[list[Token]]:
    """Finds the runs, and returns the passages around those that spaCy should look at.

    A run is shown to spaCy once a document, which spares it two thirds of the text.
    """
    seen: set[str] = set()
    passages = []
    for sentence in sentences:
        sentence.names = find_runs(sentence.tokens)
        windows: list[list[int]] = []
        for run in sentence.names:
            if run.text in seen or not needs_model(run):
                continue
            seen.add(run.text)
            if windows and run.first - CONTEXT <= windows[-1][1]:
                windows[-1][1] = run.end + CONTEXT
            else:
                windows.append([max(0, run.first - CONTEXT), run.end + CONTEXT])
        passages += [sentence.tokens[first:end] for first, end in windows]
    return passages


def _share_labels(sentences: list[Sentence]) -> None:
    """Later uses of a run are cut where the first was."""
    first_uses: dict[str, list[Token]] = {}
    for sentence in sentences:
        for run in sentence.names:
            tokens = sentence.tokens[run.first : run.end]
            if needs_model(run):
                for token, first in zip(
                    tokens, first_uses.setdefault(run.text, tokens), strict=False
                ):
                    token.label, token.begins_entity = first.label, first.begins_entity


def _mark_definitions(sentence: Sentence) -> None:
    """As in `Acme Trading Ltd (ATL)` and `Acme Trading Ltd (the "Trader")`."""
    for full, short in zip(sentence.names, sentence.names[1:], strict=False):
        between = "".join(token.text for token in sentence.tokens[full.end : short.first])
        after = "".join(token.text for token in sentence.tokens[short.end : short.end + 2])
        if between.lstrip(">").replace('"', "").lower() in ("(", "(the") and ")" in after:
            quoted = '"' in between
            if quoted or short.text.isupper() or short.text[0] == full.text[0]:
                short.short_for = full


def _drop_full_stops(sentences: list[Sentence]) -> None:
    """The stop after a sentence's last "Ltd" is no part of the name, unless the story writes "Ltd."."""
    dotted = [(name, s) for s in sentences for name in s.names if name.text.endswith(".")]
    if all(
        name.end == len(sentence.tokens) for name, sentence in dotted if "." not in name.text[-4:-1]
    ):
        for name, _ in dotted:
            if "." not in name.text[-4:-1]:
                name.text = name.text[:-1]


def settle_names(sentences: list[Sentence]) -> None:
    """Turns the labelled runs into names, each with its referent."""
    _share_labels(sentences)
    usage = usage_of(sentences)
    for sentence in sentences:
        sentence.names = cut_names(sentence, usage)
    joiner = Joiner(sentences)
    for sentence in sentences:
        sentence.names = [name for name in joiner.join(sentence) if is_party(name)]
        _mark_definitions(sentence)
    _drop_full_stops(sentences)
    link_names(sentences)


def is_shouted(sentence: Sentence) -> bool:
    """In capitals or title case, as headlines are, where capitals show no names."""
    tokens = sentence.tokens
    lower = [token.text for token in tokens if token.text.islower()]
    is_statement = tokens[-1].text.endswith(".") or not {
        "is",
        "was",
        "has",
        "had",
        "are",
    }.isdisjoint(lower)
    is_signature = any(token.bare in words("titles", "names") for token in tokens[-3:])
    if (
        not sentence.in_title
        and (is_statement or is_signature)
        and any(token.text.istitle() for token in tokens[1:] if len(token.text) > 3)
    ):
        return False
    long_words = [index for index, token in enumerate(tokens) if token.text[:4].isalpha()]
    long_words = [index for index in long_words if len(tokens[index].text) > 3]
    return len(long_words) > 2 and all(is_capitalised(tokens, index) for index in long_words)


def find_known_names(headline: Sentence, known: dict[str, Name]) -> None:
    """Finds in a headline the names that the body uses, in any letter case."""
    tokens, index = headline.tokens, 0
    headline.names = []
    while index < len(tokens):
        end = index + 1
        for last in range(min(index + 8, len(tokens)), index, -1):
            if name := known.get(known_key(tokens[index:last])):
                found = Name(index, last, name.text, None, None, name.referent, name.ambiguous)
                headline.names.append(found)
                end = last
                break
        index = end


def known_key(tokens: list[Token]) -> str:
    return " ".join(token.bare for token in tokens)


def known_names(sentences: list[Sentence]) -> dict[str, Name]:
    """The body's names and their first words, as find_known_names looks them up."""
    uses = [(s.tokens[name.first : name.end], name) for s in sentences for name in s.names]
    known = {known_key(tokens): name for tokens, name in reversed(uses)}
    for tokens, name in uses:
        if name.referent and name.referent.kind == "organization":
            for end in range(1, len(tokens)):
                known.setdefault(known_key(tokens[:end]), name)
    return known
