"""Finds the names of a document: runs, spaCy's opinion of them, cuts, joins, and links."""

from extractor.language.first_words import usage_of
from extractor.language.joins import Joiner
from extractor.language.referents import link_names
from extractor.language.runs import find_runs, needs_model
from extractor.language.sentence import Sentence
from extractor.language.spans import cut_names, is_party
from extractor.language.tokens import Token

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
        for run in filter(needs_model, sentence.names):
            tokens = sentence.tokens[run.first : run.end]
            first_use = first_uses.setdefault(run.text, tokens)
            for token, first in zip(tokens, first_use, strict=False):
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
    """A sentence's last stop is no part of "Acme Ltd", unless the story writes "Ltd." elsewhere."""
    dotted = [
        (name, sentence)
        for sentence in sentences
        for name in sentence.names
        if name.text.endswith(".") and "." not in name.text[-4:-1]  # not "S.A."
    ]
    if all(name.end == len(sentence.tokens) for name, sentence in dotted):
        for name, _ in dotted:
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
