"""Names as people type them."""

import pytest

from searchapp.index.archive import Archive


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("AT&T", "AT&T Inc"),
        ("at&t", "AT&T Inc"),
        ("3M", "3M Co"),
        ("X", "X Corp"),
        ("Who's Who Ltd", "Who's Who Ltd"),
        ("who’s who ltd", "Who's Who Ltd"),
        ("WHO", "WHO"),
        ("McDougal's", "McDougal's Corp"),
        ("mcdougals", "McDougal's Corp"),
        ("Century 2000", "Century 2000 Ltd"),
        ("Acme Partners", "Acme Partners LP"),
        ("the Bank of Brillia", "Bank of Brillia"),
        ("IWM", "International Widget Machines Corp"),
        ("Marks & Sparrow Limited", "Marks and Sparrow Plc"),
        ("societe lumiere", "Société Lumière SA"),
        ("Socie\u0301te\u0301 Lumie\u0300re", "Société Lumière SA"),
        ("Norvane", "Norvane Systems Inc"),
    ],
)
@pytest.mark.parametrize(
    "question", ["Who owns {}?", "What is {}?", "{}", "{}'s parent", "Is {} owned by Odd Names?"]
)
def test_a_name_is_found(ask, question, typed, name):
    reply = ask(question.format(typed))
    [answer] = reply.answers
    assert answer.links[0].fact.object_name == name


@pytest.mark.parametrize("typed", ["Kestral Lines", "Kestrel Linse", "Kesrtel Lines"])
def test_a_small_typo_is_corrected_and_the_reply_says_so(ask, typed):
    reply = ask(f"Who owns {typed}?")
    assert reply.answers[0].name == "Odd Names Inc"
    assert reply.notes == (f"“{typed}” was not found, and was corrected to “Kestrel Lines Inc”.",)


@pytest.mark.parametrize(
    ("question", "suggestion"),
    [
        ("Who owns Kestrel Mines?", "Kestrel Lines Inc"),
        ("Who owns Kestrel Links?", "Kestrel Lines Inc"),
        ("Who owns Kestral Linse?", "Kestrel Lines Inc"),
        ("Who owns Nestrel Lines?", "Kestrel Lines Inc"),
        ("Who owns Norvase Systems?", "Norvale Systems Inc"),
        ("Who owns Acme Widgets?", "Acme Corp"),
        ("who owns acme widgets", "Acme Corp"),
        ("Who owns Acme Today?", "Acme Corp"),
        ("who owns us acme", "Acme Corp"),
        ("who owns dr acme", "Acme Corp"),
        ("What is Acme Bank?", "Acme Corp"),
        ("What is United Acme?", "Acme Corp"),
        ("What is Bank of Norland?", "Bank of Brillia"),
        ("Who owns Century 2001?", "Century 2000 Ltd"),
        ("Who is the CEO of Acme Motors?", "Acme Corp"),
        ("list of analysts for Dunlin Brothers", "Dunlin Bank Plc"),
        ("Who is John Roe?", "Jane Roe"),
        ("Who is Sam Reid?", "Sam Reed"),
    ],
)
def test_a_name_that_only_resembles_one_gets_no_facts(ask, question, suggestion):
    reply = ask(question)
    assert not reply.answers
    assert "was not found" in reply.message
    assert suggestion in reply.suggestions


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("who owns zephyr tax lawyers", "zephyr tax lawyers"),
        ("Zephyr Kites analysts", "Zephyr Kites"),
        ("Who is the owner of Life of Zephyr?", "Life of Zephyr"),
    ],
)
def test_a_name_that_is_not_found_is_quoted_whole(ask, question, name):
    assert ask(question).message.startswith(f"“{name}” was not found")


@pytest.mark.parametrize(
    "name",
    [
        *("Norland Acme", "French Acme", "Acme of Norland", "Acme Advisers", "Dunlin Bank Acme"),
        *("Vale Mining", "Vale Mining Co", "Pike Ltd", "Pike Group"),
    ],
)
def test_a_firm_whose_name_only_overlaps_is_not_answered_for(names, name):
    assert names(f"Who owns {name}?") == []


@pytest.mark.parametrize(
    "typed", ["Jane Marie Roe", 'Jane "Jinny" Roe', "Jane (Jinny) Roe", 'Janet "Jane" Roe']
)
def test_a_middle_name_or_nickname_that_no_story_has_is_passed_over(ask, typed):
    reply = ask(f"Who is {typed}?")
    assert reply.answers[0].text.startswith("Jane Roe is chief executive")
    assert reply.notes == (f"“{typed}” was not found in full, and was taken for “Jane Roe”.",)


def test_a_short_name_is_corrected_only_to_one_that_is_in_the_news(names, monkeypatch):
    assert names("Who owns Brilk?") == ["Acme Corp"]
    monkeypatch.setattr(Archive, "document_count", 20_000)
    assert names("Who owns Brilk?") == []
    assert names("Who owns Kestral Lines?") == ["Odd Names Inc"]


def test_a_name_can_be_all_question_words(ask):
    assert ask("who owns who's who").reading == "The owners of Who's Who Ltd"


def test_a_suggestion_comes_with_its_question(ask):
    assert "Who owns Acme Corp?" in ask("Who owns Acme Widgets?").suggested_questions


def test_namesakes_are_shown_apart(ask):
    reply = ask("Who is Sam Reed?")
    assert [answer.group for answer in reply.answers] == [
        "Sam Reed (an analyst for Dunlin Bank Plc)",
        "Sam Reed (a surgeon at Mercy Hospital)",
    ]
    assert len({answer.entity for answer in reply.answers}) == 2


def test_with_no_fact_there_are_mentions_but_no_answers(ask):
    reply = ask("Who owns Zephyr Kites?")
    assert not reply.answers
    assert [mention.passage for mention in reply.mentions] == ["Zephyr Kites opened a shop there."]
    assert ask("Who owns Mercy Hospital?").mentions


@pytest.mark.parametrize("ticker", ["(NYSE: ACM)", "<ACM.L>", "(ACM)"])
def test_a_ticker_after_a_name_is_passed_over(names, ticker):
    assert names(f"Who owns Acme Corp {ticker}?") == names("Who owns Acme Corp?") != []


@pytest.mark.parametrize("name", ["Acme (UK)", "Acme (USA)", "Acme (QZ) Ltd"])
def test_a_units_name_is_not_taken_for_its_parents_with_a_ticker(names, name):
    assert names(f"Who owns {name}?") == []


def test_a_surname_leads_with_the_full_name(names):
    assert names("Who is Dane?") == ["Vic Dane", "Dane", "Dane", "Dane"]
