"""Prices, dates, sizes, outcomes, successors, conditions, and wordings that no one listed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchapp.questions.figures import split_price, split_size
from searchapp.questions.handovers import Handovers

HALE, ISLE = "Hale Group Plc", "Isle Resorts Ltd"


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("How much did Hale pay for Isle Resorts?", f"{HALE} bought {ISLE} for $1.35 billion."),
        (
            "What price per share did Hale offer for Isle Resorts?",
            f"{HALE} bid to buy {ISLE} for $42.50 a share.",
        ),
        ("When did Hale buy Isle Resorts?", f"{HALE} acquired {ISLE} in June 2019."),
        (
            "When did Acme sell Wick Paints?",
            "Acme Corp sold Wick Paints Ltd, as first reported on 1 August 2017.",
        ),
        (
            "What percentage of Acme does Dunlin Bank hold?",
            "Dunlin Bank Plc holds 9% of Acme Corp.",
        ),
        (
            "What became of Rook Industries' bid for Tern Dairies?",
            "The bid by Rook Industries Inc for Tern Dairies Ltd failed: "
            "it was dropped, rejected or blocked.",
        ),
        (
            "What happened to Hale's offer for Isle Resorts?",
            f"The bid by {HALE} for {ISLE} was completed: {HALE} bought it.",
        ),
        (
            "Who replaced Hugo Marr?",
            "Jane Roe is chief executive officer of Acme Corp, after Hugo Marr.",
        ),
        (
            "Who was chief executive before Otto Finch?",
            f"Nora Birch was chief executive of {HALE}, before Otto Finch.",
        ),
        (
            "When did Otto Finch become CEO?",
            f"Otto Finch became chief executive of {HALE} in March 2017.",
        ),
        (
            "When was Otto Finch appointed?",
            f"Otto Finch became chief executive of {HALE} in March 2017.",
        ),
        (
            "When did Otto Finch replace Nora Birch?",
            f"Otto Finch became chief executive of {HALE} in March 2017.",
        ),
        (
            "When was Nora Birch replaced by Otto Finch?",
            f"Otto Finch became chief executive of {HALE} in March 2017.",
        ),
        ("What was Hale called before?", f"{HALE} was formerly called Northmoor Hotels Plc."),
        ("Who is Ada Penn's son?", "Rex Penn is the son of Ada Penn."),
        ("Timeline of Wick Paints", "Acme Corp owns Wick Paints Ltd."),
    ],
)
def test_the_first_answer(ask, question, claim):
    assert ask(question).answers[0].claim == claim


def test_a_bare_title_that_a_fuller_role_takes_in_comes_last(ask):
    said = [
        answer.claim.removeprefix("Nell Wray is ") for answer in ask("Who is Nell Wray?").answers
    ]
    assert said == ["a broker at Dunlin Bank Asia Ltd.", "a novelist.", "a broker."]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who is the largest shareholder of Kite Travel?", ["Quay Fund LP"]),
        ("Who owns more than 12% of Kite Travel?", ["Quay Fund LP"]),
        ("Who holds less than 20 per cent of Kite Travel?", [HALE]),
        ("Which companies does Quay Fund own at least 10% of?", ["Kite Travel Ltd"]),
        ("What did Hale buy since 2018?", [ISLE]),
        ("What did Hale buy after 2019?", []),
        ("What did Hale buy between 2015 and 2017?", ["Jetty Inns Ltd"]),
        ("What did Hale buy for more than $1 billion?", [ISLE]),
        ("Hale's biggest acquisitions", [ISLE, "Jetty Inns Ltd"]),
        ("Biggest deals of 2016", ["Jetty Inns Ltd"]),
        ("The five biggest deals of 2016", ["Jetty Inns Ltd"]),
        ("Deals in 2019", [ISLE]),
        ("Who owned Wick Paints after 2018?", ["Gale Chemicals AB"]),
        ("Who did Gale Chemicals buy Wick Paints from?", ["Acme Corp"]),
        ("Who left Acme in 2018?", ["Hugo Marr"]),
        ("Who left Acme in 2019?", []),
        ("Who replaced Jane Roe?", []),
        ("Hugo Marr was replaced by whom?", ["Jane Roe"]),
        ("Who got Hugo Marr's job?", ["Jane Roe"]),
        ("Whose job did Jane Roe take?", ["Hugo Marr"]),
        ("Who replaced Ed Gorse?", ["Di Fell"]),
        ("Who replaced Di Fell?", []),
        ("What came of Hale's offer for Isle Resorts?", [HALE]),
        ("Who is the finance minister of France?", ["Luc Brisson"]),
        ("List the economists at Dunlin Bank", ["Kit Harrow"]),
        ("Who works at Wren Oil?", ["Gil Ivory"]),
        ("Who replaced Acme boss Hugo Marr?", ["Jane Roe"]),
        ("Who owns both Kite Travel and Hale?", ["Quay Fund LP"]),
        ("What do Hale and Quay Fund both own?", ["Kite Travel Ltd"]),
        ("Do Acme and Dunlin Bank share a director?", ["Lena Hart"]),
        ("Which boards does Lena Hart sit on?", ["Acme Corp", "Dunlin Bank Plc"]),
        ("Who is Ada Penn married to?", ["Cy Holt"]),
        ("Who is Rex Penn's mother?", ["Ada Penn"]),
        ("Who is Ada Penn's daughter?", []),
        ("Who are Ada Penn's children?", ["Rex Penn"]),
        ("Who is Ada Penn's son-in-law?", []),
        ("Whose son is Rex Penn?", ["Ada Penn"]),
        ("Who was Acme's CEO before Jane Roe?", ["Hugo Marr"]),
        ("Who owns the Swiss hotel operator Jetty Inns?", [HALE]),
        ("What is Northmoor Hotels called now?", [HALE]),
        ("Dunlin Bank and Acme", ["Acme Corp"]),
    ],
)
def test_who_is_named(ask, question, expected):
    reply = ask(question)
    assert reply.kind != "unknown"
    assert "not found" not in reply.message
    assert sorted(answer.name for answer in reply.answers) == sorted(expected)


@pytest.mark.parametrize(
    ("question", "kind", "first"),
    [
        ("Any idea which outfit gobbled up Wick Paints?", "buyers", "Gale Chemicals AB"),
        ("how much did hale shell out for isle resorts", "price", HALE),
        ("Who took the helm at Acme once Hugo Marr had gone?", "successor", "Jane Roe"),
        ("How large a slice of Kite Travel does Quay Fund have?", "stake", "Quay Fund LP"),
        ("From which firm did Gale Chemicals pick up Wick Paints?", "sellers", "Acme Corp"),
    ],
)
def test_a_wording_that_is_not_listed_is_classified(ask, question, kind, first):
    reply = ask(question)
    assert (reply.kind, reply.answers[0].name) == (kind, first)
    assert "check that it was read as you meant" in reply.notes[0]


@pytest.mark.parametrize(
    "question",
    [
        "Where is Acme headquartered?",
        "Who repairs Acme?",
        "Why did Acme sell Wick Paints?",
        "How much did Acme pay for Brill?",
        "Who are Acme's partners with more than 10%?",
        "Which outfit gobbled up Acme Widgets?",
    ],
)
def test_with_no_answer_there_are_related_facts_or_names_and_a_search(ask, question):
    reply = ask(question)
    assert reply.as_json()["answers"] == []
    assert reply.related or reply.suggestions
    assert "Acme" in reply.search


def test_words_that_are_no_name_lead_to_their_passages(ask):
    reply = ask("poison pill")
    assert [mention.passage for mention in reply.mentions] == ["The board adopted a poison pill."]
    assert reply.search == '"poison pill"'


def test_the_sentence_that_tells_of_a_handover_is_found():
    text = "Profit fell. Cal Dunn, 64, will retire. Bo Ames will succeed him. Shares rose."
    handovers = Handovers(text, {"ames", "dunn"})
    said = [each.text for each in handovers.saying("ames", "dunn")]
    assert said == ["Cal Dunn, 64, will retire.", "Bo Ames will succeed him."]
    assert handovers.saying("dunn", "ames") == ()


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("Bo Ames was named chairman. If all goes well, he succeeds Cal Dunn.", True),
        ("Cal Dunn is retiring and is being succeeded as chairman by Bo Ames.", True),
        ("Bo Ames's pay rose when he succeeded Cal Dunn.", True),
        ("It said that Bo Ames would succeed Cal Dunn.", True),
        ("Bo Ames is retiring and is being succeeded by Cal Dunn.", False),
        ("Bo Ames was at once replaced by Cal Dunn.", False),
        ("Bo Ames took over from her father. Cal Dunn was surprised.", False),
        ("Bo Ames was sad. Ed Fry will replace Cal Dunn.", False),
        ("Bo Ames may yet succeed with his bid, Cal Dunn said.", False),
        ("Bo Ames would like to succeed Cal Dunn.", False),
        (
            "It named Bo Ames chairman, succeeding Ed Fry, and Cal Dunn chief, replacing Gil Hay.",
            False,
        ),
    ],
)
def test_a_handover_is_told_of_the_two_themselves(text, is_told):
    assert bool(Handovers(text, {"ames", "dunn"}).saying("ames", "dunn")) == is_told


def test_a_role_tells_namesakes_apart(ask):
    [answer] = ask("Who is Sam Reed the surgeon?").answers
    assert "Mercy Hospital" in answer.claim


def test_a_role_that_nobody_has_is_an_empty_list(ask):
    reply = ask("Give me the list of bankers")
    assert (reply.kind, reply.answers, reply.suggestions) == ("list", (), ())


def test_each_filters_counts_respect_the_other(ask):
    reply = ask("Who owns Wick Paints?", status="former")
    assert (reply.statuses, reply.years) == ({"current": 1, "former": 1}, {"2017": 1})
    undated = ask("list of chief executives", year="undated")
    assert ([each.name for each in undated.answers], undated.statuses) == (
        ["Nora Birch"],
        {"former": 1},
    )


@settings(derandomize=True, database=None)
@given(
    st.integers(1, 999),
    st.sampled_from(["%", " %", " per cent", " percent", " pct"]),
    st.sampled_from(["more than", "over", "at least", "less than", "up to"]),
)
def test_a_bound_on_a_stake_is_read_whole(tenths, unit, bound):
    rest, size = split_size(f"Who owns {bound} {tenths / 10}{unit} of 3M?")
    assert rest.split() == ["Who", "owns", "a", "stake", "of", "3M?"]
    assert (size.high if bound in ("less than", "up to") else size.low) == tenths / 10


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("over $1.5bn", 1.5e9, "USD"),
        ("more than 2,000 million euros", 2e9, "EUR"),
        ("worth at least a billion", 1e9, None),
        ("£50m or more", 5e7, "GBP"),
    ],
)
def test_a_bound_on_a_price(text, amount, currency):
    rest, price = split_price(f"deals {text}")
    assert (rest.strip(), price.amount, price.currency) == ("deals", amount, currency)


def test_a_purchase_stands_in_for_a_bid_that_no_story_tells_of(ask):
    reply = ask("Who bid for Jetty Inns?")
    assert [answer.name for answer in reply.answers] == ["Hale Group Plc"]
    assert reply.message == "The documents tell of no bid, only of a purchase."


def test_the_partners_of_a_firm_with_no_alliances_are_its_people(names):
    assert names("Who are the partners of Yew Capital?") == ["Zed Larch"]
    assert names("Who are the partners of Acme Corp?") == ["Gale Chemicals AB"]


@pytest.mark.parametrize("question", ["Who replaced Zeb Quorley?", "When did Zeb Quorley leave?"])
def test_a_question_about_someone_whom_no_story_has_is_understood(ask, question):
    assert "“Zeb Quorley” was not found" in ask(question).message
