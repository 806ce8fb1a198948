"""Cutting text into marked pieces loses none of it, and marks the right words."""

from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.facts import Fact
from extractor.records import OWNERSHIP, Evidence, Statement
from searchapp.index.store import StoredDocument
from searchapp.web.marking import cut, linked_names, marked_text

SPANS = st.tuples(st.integers(0, 40), st.integers(0, 40))
GAPS = st.text(" \n\r\t\u00a0", min_size=1, max_size=4)


def paragraphs(text, statements=(), page_starts=()):
    document = StoredDocument("k", "d", "", None, None, text, page_starts, "file")
    return list(marked_text(document, statements, None))


def pieces(paragraph):
    return [piece for _, run in paragraph.runs for piece in run]


def words(paragraph):
    return "".join(piece.text for piece in pieces(paragraph)).split()


@settings(derandomize=True)
@given(st.text(max_size=30), st.lists(st.tuples(st.sampled_from("ab"), SPANS)))
def test_each_character_has_the_marks_that_cover_it(text, marks):
    assert [(char, piece.marks) for piece in cut(text, marks) for char in piece.text] == [
        (char, {name for name, (start, end) in marks if start <= at < end})
        for at, char in enumerate(text)
    ]


@settings(derandomize=True)
@given(GAPS, GAPS, GAPS)
def test_parties_are_marked_however_the_text_is_wrapped(first, second, third):
    text = f"Rain. Acme{first}Corp{second}owns{third}Brill. Sun."
    statement = Statement(
        type=OWNERSHIP,
        subject="acme",
        subject_text="Acme Corp",
        document="k",
        sentences=(Evidence("Acme Corp owns Brill.", (6, len(text) - 5), (0, 9), (15, 20)),),
    )
    found = [piece for paragraph in paragraphs(text, [statement]) for piece in pieces(paragraph)]
    assert [(word, piece.party) for piece in found for word in piece.text.split()] == [
        *[("Rain.", None), ("Acme", "subject"), ("Corp", "subject"), ("owns", None)],
        *[("Brill", "object"), (".", None), ("Sun.", None)],
    ]


def test_every_sentence_of_a_statement_is_marked():
    text = "Acme bid for Brill. It rained. The deal closed."
    bid = Evidence("Acme bid for Brill.", (0, 19), (0, 4), (13, 18))
    sentences = (Evidence("The deal closed.", (31, 47)), bid)
    statement = Statement(
        type=OWNERSHIP, subject="acme", subject_text="Acme", document="k", sentences=sentences
    )
    [paragraph] = paragraphs(text, [statement])
    stated = ["".join(piece.text for piece in run) for kind, run in paragraph.runs if kind]
    assert stated == ["Acme bid for Brill.", "The deal closed."]
    assert statement.sentence == " ".join(stated)
    assert (statement.span, statement.sentence[slice(*statement.object_span)]) == (
        (31, 47),
        "Brill",
    )


def test_wrapped_lines_flow_and_long_lines_are_paragraphs():
    wrapped = paragraphs("one\ntwo\n    three\nfour\r\n\r\nfive")
    assert list(map(words, wrapped)) == [["one", "two"], ["three", "four"], ["five"]]
    assert len(paragraphs("word " * 40 + "\nnext")) == 2


def test_pages_and_tables_are_set_apart():
    found = paragraphs("one\n\ntwo Net     12\n", page_starts=(0, 9))
    assert [(each.page, each.is_table) for each in found] == [(1, False), (None, False), (2, True)]


def test_the_longer_of_two_like_names_is_linked_whole():
    fact = Fact(
        id="f",
        type=OWNERSHIP,
        status="current",
        subject="parent",
        subject_name="A+ Co.",
        subject_kind="organization",
        object="unit",
        object_name="A+ Co. (Asia)",
    )
    assert linked_names("A+ Co. owns A+ Co. (Asia).", [fact]) == [
        ("A+ Co.", "parent"),
        (" owns ", None),
        ("A+ Co. (Asia)", "unit"),
        (".", None),
    ]
