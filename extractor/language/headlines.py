"""Finds the names in headlines, whose capitals show nothing."""

from extractor.language.runs import is_capitalised
from extractor.language.sentence import Name, Sentence, texts_of
from extractor.language.tokens import Token
from extractor.vocabulary import words


def find_known_names(headline: Sentence, known: dict[str, Name]) -> None:
    """Finds in a headline the names that the body uses, in any letter case."""
    tokens, index = headline.tokens, 0
    headline.names = []
    while index < len(tokens):
        end = index + 1
        for last in range(min(index + 8, len(tokens)), index, -1):
            if name := known.get(_key(tokens[index:last])):
                found = Name(index, last, name.text, None, None, name.referent, name.ambiguous)
                headline.names.append(found)
                end = last
                break
        index = end


def _key(tokens: list[Token]) -> str:
    return " ".join(token.bare for token in tokens)


def known_names(sentences: list[Sentence]) -> dict[str, Name]:
    """The body's names and their first words, as find_known_names looks them up."""
    uses = [(s.tokens[name.first : name.end], name) for s in sentences for name in s.names]
    known = {_key(tokens): name for tokens, name in reversed(uses)}
    for tokens, name in uses:
        if name.referent and name.referent.kind == "organization":
            for end in range(1, len(tokens)):
                known.setdefault(_key(tokens[:end]), name)
    return known


def _is_mostly_names(tokens: list[Token]) -> bool:
    """As in "Jane Roe is Acme's President." and "Jane Roe, Acme President"."""
    has_verb = not words("short_verbs", "grammar").isdisjoint(texts_of(tokens))
    is_statement = has_verb or tokens[-1].text.endswith(".")
    is_signature = any(token.bare in words("titles", "names") for token in tokens[-3:])
    has_title_case = any(token.text.istitle() for token in tokens[1:] if len(token.text) > 3)
    return has_title_case and (is_statement or is_signature)


def is_shouted(sentence: Sentence) -> bool:
    """In capitals or title case, as headlines are."""
    tokens = sentence.tokens
    if not sentence.in_title and _is_mostly_names(tokens):
        return False
    long_words = [
        i for i, token in enumerate(tokens) if len(token.text) > 3 and token.text[:4].isalpha()
    ]
    return len(long_words) > 2 and all(is_capitalised(tokens, index) for index in long_words)
