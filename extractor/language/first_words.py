"""Whether a name's first word has its capital only because a sentence starts with it."""

from dataclasses import dataclass

from extractor.language.categories import is_company_noun
from extractor.language.runs import ENDINGS, ends_like_organization, is_legal_form
from extractor.language.sentence import Name, Sentence, spell, text_at, texts_of
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, marks, singular
from extractor.vocabulary import words

_OPENERS = {'"', "'", "(", ":", "--", "-", "—", "–", "•", "*"}


@dataclass
class Usage:
    """How the rest of the document writes its words."""

    capitalised: set[str]  # words with a capital in mid-sentence
    runs: set[str]  # in mid-sentence


def starts_sentence(tokens: list[Token], index: int) -> bool:
    if index == 0:
        return True
    before = tokens[index - 1]
    return before.text in _OPENERS and (before.text != "-" or before.end < tokens[index].start)


def usage_of(sentences: list[Sentence]) -> Usage:
    usage = Usage(set(), set())
    for sentence in sentences:
        for run in sentence.names:
            parts = sentence.tokens[run.first : run.end]
            if not starts_sentence(sentence.tokens, run.first):
                usage.runs.add(run.text)
            elif run.size == 1 or not ends_like_organization(parts[-1]):
                parts = parts[1:]
            usage.capitalised.update(texts_of(parts))
    return usage


def _names_people(token: Token) -> bool:
    return "P" in marks(singular(token.bare))


def _function_word_belongs(tokens: list[Token], name: Name, usage: Usage) -> bool:
    """As in "First Acme Corp" and "Next Systems Inc"."""
    token, rest = tokens[name.first], tokens[name.first + 1 : name.end]
    if not rest:
        return not starts_sentence(tokens, name.first)
    if token.bare in words("never_in_a_name", "names"):
        return False
    if not starts_sentence(tokens, name.first) or rest[0].text in ("-", "&"):
        return True
    if any(run.startswith(spell([token, rest[0]])) for run in usage.runs):
        return True
    is_stub = len(rest) == 2 and is_legal_form(rest[1]) and is_common_word(rest[0].text)
    is_labelled_adverb = token.label == "ORG" and "r" in marks(token.bare)
    return is_stub and is_labelled_adverb and spell(rest) not in usage.runs


def _is_ordinary_alone(tokens: list[Token], index: int) -> bool:
    """Of a word with no capital after it: "Profits rose", but not "Anvil bought Brisco"."""
    token, following, second = tokens[index], text_at(tokens, index + 1), text_at(tokens, index + 2)
    if following == "and" and any(map(is_legal_form, tokens[index + 3 : index + 5])):
        return False
    if following == "-" and second in words("held_by", "relations/words"):
        return token.bare in words("nameless_owners", "names")
    if following in ("and", "of") and second.istitle() and "n" in marks(singular(token.bare)):
        heads_a_name = token.bare in ENDINGS or token.bare in words("heads_before_of", "names")
        return token.label != "ORG" and not heads_a_name
    known_as = marks(token.bare)
    if (token.label == "ORG" and known_as) or following in words("after_first_word", "references"):
        return _names_people(token)
    is_rare_noun = known_as.startswith("n") and "f" not in known_as
    return not (is_rare_noun and (token.label or following in words("after_a_subject", "names")))


def _only_describes(token: Token, rest: list[Token], usage: Usage) -> bool:
    """As in "Investor Jane Roe" and "Struggling Acme"."""
    if rest[0].text in ("-", "&") or (len(rest) == 1 and ends_like_organization(rest[0])):
        return False
    if token.label:
        describes = _names_people(token) or token.bare.endswith(("ing", "ly", "ed"))
        return rest[0].begins_entity and describes
    return rest[0].begins_entity or spell(rest) in usage.runs or token.bare.endswith(("ing", "ly"))


def _is_a_kind_of_company(token: Token, rest: list[Token]) -> bool:
    """As in "Insurer Acme", but not "Studio Holdings"."""
    starts_a_name = bool(rest) and rest[0].text[0].isupper() and not ends_like_organization(rest[0])
    return starts_a_name and is_company_noun(token.bare) and token.bare not in ENDINGS


def is_ordinary_first_word(tokens: list[Token], name: Name, usage: Usage) -> bool:
    token, rest = tokens[name.first], tokens[name.first + 1 : name.end]
    if not token.text.istitle():
        return False
    if token.bare in words("function_words", "names"):
        return "." not in token.text and not _function_word_belongs(tokens, name, usage)
    if _is_a_kind_of_company(token, rest) and starts_sentence(tokens, name.first):
        return True
    if name.sign or token.text in usage.capitalised or not starts_sentence(tokens, name.first):
        return False
    if not is_common_word(token.text):
        return False
    return _only_describes(token, rest, usage) if rest else _is_ordinary_alone(tokens, name.first)
