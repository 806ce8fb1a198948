"""Short texts that invite a false fact, and the many ways of stating a true one."""

import re
from pathlib import Path

import pytest

from extractor.records import IS_A

PARTIES = {
    "A": "Arvon Corp",
    "B": "Belcourt Mills Inc",
    "C": "Cresset Plc",
    "P": "Dora Quist",
    "Q": "Emil Rask",
}
LETTERS = {name: letter for letter, name in PARTIES.items()}
LINES = (Path(__file__).parent / "traps.txt").read_text("utf-8").splitlines()
TRAPS = [line.split(" =>") for line in LINES if line and not line.startswith("#")]


def written_out(text):
    not_an_article = r"(?! (newspaper|court|former|group)\b)"
    return re.sub(rf"\b[ABCPQ]\b{not_an_article}", lambda letter: PARTIES[letter[0]], text)


def in_short(statement):
    subject, other = (
        LETTERS.get(name, name) for name in (statement.subject_text, statement.object_text)
    )
    percent = f" {statement.percent:g}" if statement.percent else ""
    return f"{subject} {statement.category or statement.type} {other} {statement.status}{percent}"


@pytest.mark.parametrize(("text", "expected"), TRAPS)
def test_a_text_says_this_and_no_more(extraction, text, expected):
    found = extraction(written_out(text))
    said = [
        in_short(statement)
        for statement in found.statements
        if statement.type != IS_A or found.entities[statement.subject].kind == "person"
    ]
    readings = (reading.split(";") for reading in expected.split("|"))
    assert sorted(said) in [sorted(filter(None, map(str.strip, one))) for one in readings]


@pytest.mark.parametrize(
    ("text", "control"),
    [
        ("A owns B.", True),
        ("A bought a majority stake in B.", True),
        ("A holds 50.1% of B.", True),
        ("B is a unit of A.", True),
        ("A holds 50% of B.", False),
        ("A bought a stake in B.", False),
        (
            "A said profits fell because of depreciation in the value of its B <BELC.L> shares.",
            False,
        ),
        ("A is a shareholder of B.", False),
        ("A runs a large fund. The company's portfolio includes B, a ride-hailing firm.", False),
        ("A invested $5 million in B.", False),
        ("A invested in B in 2019.", False),
        ("B raised $5 million in a funding round led by A.", False),
        ("B is jointly owned by A and C.", False),
        ("B is a joint venture of A and C.", False),
        ("Billionaire P's cable group B made a bid.", False),
        ("The land was bought by P's holding company, B.", True),
    ],
)
def test_only_the_whole_or_a_majority_is_control(extraction, text, control):
    owned = [s for s in extraction(written_out(text)).statements if s.type == "ownership_of"]
    assert {statement.control for statement in owned} == {control}


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("A bought B in 1986.", "1986"),
        ("In March 2019, A bought B.", "2019-03"),
        ("A bought B on May 3, 2011.", "2011-05-03"),
        ("A bought B last year.", "2019"),
        ("A bought B in November.", "2019-11"),
        ("A bought B, which was founded in 1901.", None),
        ("A plans to buy B in 2021.", None),
    ],
)
def test_a_date_is_taken_from_the_deals_own_clause(extraction, text, date):
    (statement,) = extraction(written_out(text), date="2020-06-15").statements
    assert statement.event_date == date


def test_a_plan_that_is_retold_has_the_year_in_which_it_was_made(extraction):
    (statement,) = extraction(written_out("In 2016, A offered to buy B.")).statements
    assert (statement.status, statement.since) == ("planned", "2016")


def test_a_buyer_that_others_only_guess_at_has_no_plan(extraction):
    (statement,) = extraction(
        written_out("Analysts named A as a possible suitor for B.")
    ).statements
    assert (statement.status, statement.firmness) == ("planned", "possible")


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("A said it had no plans to increase its 12% stake in B.", None),
        ("A said its B unit had agreed to buy the company.", None),
        ("A said a group of investors offered to buy its B steel mill.", None),
        ("A said it will combine C's activities with those of its B unit.", None),
        ("A bought B last year, and B is now a unit of A.", "purchase"),
        ("B, the selfie app A acquired in 2016, will soon be no more.", "purchase"),
        ("A said its B unit has agreed to sell its smelter.", None),
        ("A said it has agreed to sell its B unit.", "sale"),
    ],
)
def test_a_holding_has_only_a_deal_that_its_holder_makes_in_it(extraction, text, deal):
    said = extraction(written_out(text)).statements
    assert [s.deal for s in said if in_short(s).startswith("A ownership_of B current")] == [deal]


def test_a_stray_word_of_a_stake_puts_no_sale_on_a_purchase(extraction):
    text = "After A's acquisition of B, the C purchase shows A's continued interest in games."
    assert "sale" not in {statement.deal for statement in extraction(written_out(text)).statements}


def test_of_two_sentences_on_a_deal_the_one_with_its_price_is_cited(extraction):
    text = written_out("A bought B. Sales rose. A bought B for $40 million.")
    (statement,) = extraction(text).statements
    assert statement.price.amount == 40e6


def test_the_body_overrules_the_headline(extraction):
    found = extraction(written_out("A said it hopes to buy B."), title="ARVON BUYS BELCOURT")
    assert [(s.status, s.span is not None) for s in found.statements] == [("planned", True)]


def test_a_statement_marks_its_sentence_and_both_parties(extraction):
    text = "Arvon Corp had a good year.\n    The   company has bought\nBelcourt Mills Inc."
    (statement,) = extraction(text).statements
    assert statement.sentence == "The company has bought Belcourt Mills Inc."
    assert text[slice(*statement.span)].split() == statement.sentence.split()
    assert statement.sentence[slice(*statement.subject_span)] == "The company"
    assert statement.sentence[slice(*statement.object_span)].startswith("Belcourt Mills Inc")


def test_organisations_and_places_have_categories(extraction):
    found = extraction("Arvon Corp, a maker of disk drives, moved. Lyon, a city in France, grew.")
    assert {
        (s.subject_text, s.category, s.related_to, s.object_text) for s in found.statements
    } == {
        ("Arvon Corp", "maker", "of", "disk drives"),
        ("Lyon", "city", "in", "France"),
    }


def test_where_the_two_opinions_differ_a_statement_is_kept_below_the_cut(extraction):
    text = written_out("A is a carmaker. C is a retailer. The carmaker owns B.")
    assert any(s.type != IS_A for s in extraction(text, with_doubtful=True).statements)
    assert "C" not in [in_short(s)[0] for s in extraction(text).statements if s.type != IS_A]


def test_a_title_does_not_go_to_a_woman_whom_the_text_calls_he(extraction):
    text = "Margaret Quist met Simon Rask on Monday. He is chairman of Arvon Mining Corp."
    said = extraction(text, with_doubtful=True).statements
    assert max(said, key=lambda each: each.confidence).subject_text == "Simon Rask"
    assert [each.subject_text for each in extraction(text).statements] == ["Simon Rask"]


@pytest.mark.parametrize(
    ("text", "stances"),
    [
        ("A offered $12 a share for the 64 percent of B that it does not own.", {"stated"}),
        ("A made a bid for the 70 pct it does not already hold in B.", {"stated"}),
        ("A, which does not own shares in B, made no comment.", {"denied"}),
    ],
)
def test_the_shares_that_a_bidder_lacks_are_no_denial(extraction, text, stances):
    said = extraction(written_out(text), with_doubtful=True).statements
    assert {statement.stance for statement in said} == stances
