"""The whole of a title, without a parse."""

from extractor.document.text.sentence import Detail, Sentence
from extractor.document.text.wordnet import singular
from extractor.vocabulary import pairs, words

MOST_MODIFIERS = 4
_MODIFIERS = (words("title_modifiers", "names") | words("opens_a_title", "roles")) - words(
    "status_words", "roles"
)


def title_ending_at(sentence: Sentence, detail: Detail) -> str:
    """Of "officer" in "former Acme Chief Financial Officer", "chief financial officer"."""
    tokens = sentence.tokens
    if singular(tokens[detail.token].bare) != detail.value:
        return detail.value  # a verb gives it
    in_names = {index for name in sentence.names for index in range(name.first, name.end)}
    title = pairs("short_titles", "roles").get(detail.value, detail.value)
    if tokens[detail.token].text.isupper() and len(title) < 4:
        title = title.upper()
    joint = " "
    for index in range(detail.token - 1, max(-1, detail.token - 2 - MOST_MODIFIERS), -1):
        word = tokens[index].bare
        if word == "-" and tokens[index].end == tokens[index + 1].start:
            joint = "-"
        elif word in _MODIFIERS and index not in in_names:
            title, joint = f"{word}{joint}{title}", " "
        else:
            break
    return title
