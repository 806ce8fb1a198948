"""Questions as people type them: extra names, descriptions, short names and fragments."""

import pytest


@pytest.mark.parametrize(
    ("question", "kind", "name"),
    [
        ("hale isle resorts deal value", "price", "Hale Group Plc"),
        ("What did Hale pay Quay Fund for Isle Resorts?", "price", "Hale Group Plc"),
        (
            "What was the price of Hale's $1 billion bid for Isle Resorts?",
            "price",
            "Hale Group Plc",
        ),
        ("date of hale's purchase of isle resorts", "when_dealt", "Hale Group Plc"),
        ("what % of kite travel does quay fund own", "stake", "Quay Fund LP"),
        ("Kite Travel Quay Fund stake size", "stake", "Quay Fund LP"),
        ("Which investors own 20% or more of Kite Travel?", "shareholders", "Quay Fund LP"),
        ("Who holds more than a quarter of Kite Travel?", "shareholders", "Quay Fund LP"),
        ("Who has between 20 and 40 percent of Kite Travel?", "shareholders", "Quay Fund LP"),
        ("Who did Gale Chemicals get Wick Paints from?", "sellers", "Acme Corp"),
        ("Who owns Acme's bakery unit Crumb Bakeries?", "owners", "Brill Foods Inc"),
        ("Who is Swiss firm Kite Travel's largest backer?", "shareholders", "Quay Fund LP"),
        ("What did Acme buy in the 2010s?", "purchases", "Brill Foods Inc"),
        ("Who supplies both Acme and Lark Media?", "shared_owners", "Vale Mining Co"),
        ("Who owns both Crumb Bakeries and Brill?", "shared_owners", "Acme Corp"),
        ("Who is Newt Audio buying Mole Radio from?", "sellers", "Lark Media Inc"),
        ("What year was Isle Resorts acquired?", "when_dealt", "Hale Group Plc"),
        ("Who are the cofounders of Acme?", "list", "Omar Teal"),
        ("hwo owns acme", "owners", "Apex Holdings Ltd"),
        ("who r the sharholders of acme", "shareholders", "Apex Holdings Ltd"),
        ("who onws crumb bakereis", "owners", "Brill Foods Inc"),
        ("Timeline of Undated Mines", "timeline", "Vale Mining Co"),
        ("Which clinics has Acme sold tools to?", "customers", "Mercy Hospital"),
        ("Who replaced Cal Dunn?", "successor", "Bo Ames"),
        ("Who did Bo Ames succeed as Lark Media's treasurer?", "predecessor", "Cal Dunn"),
    ],
)
def test_the_first_answer(ask, question, kind, name):
    reply = ask(question)
    assert (reply.kind, [answer.name for answer in reply.answers[:1]]) == (kind, [name])


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Is Jane Roe the boss of Acme?", "yes"),
        ("Does Jane Roe run Acme?", "yes"),
        ("Does Lena Hart run Dunlin Bank?", "no"),
        ("Is Jane Roe still at Acme?", "yes"),
        ("Does Pia Lund run Acme?", "no"),
        ("Did Omar Teal found Acme?", "yes"),
        ("Did Jane Roe found Acme?", "no"),
        ("Is Lena Hart on the board of Dunlin Bank?", "yes"),
        ("Is Sam Reed on the board of Dunlin Bank?", "no"),
        ("Is Vale Mining an Acme supplier?", "yes"),
        ("Is Rex Penn the son of Ada Penn?", "yes"),
        ("Is Ada Penn the son of Rex Penn?", "no"),
        ("Did Otto Finch replace Nora Birch?", "yes"),
        ("Did Nora Birch replace Otto Finch?", "no"),
        ("Did Lark Media's bid for Owl Press fall through?", "yes"),
        ("Did the Lark Media Owl Press deal go through?", "no"),
        ("Does Acme own Zephyr Kites?", "no"),
        ("Does Acme own Zqxil Kites?", None),
        ("Did Gale Chemicals buy Wick Paints from Rook Industries?", None),
    ],
)
def test_the_verdict(ask, question, verdict):
    assert ask(question).verdict == verdict


def test_a_part_of_a_name_will_do_beside_the_other_party(ask):
    reply = ask("How much of Quarry Boats does Pike own?")
    assert reply.answers[0].percent == 40
    assert reply.notes == ("“Pike” was taken as short for “Nord Pike Ferries AS”.",)


def test_a_name_that_is_passed_over_is_noted(ask):
    reply = ask("What did Hale pay Quay Fund for Isle Resorts?")
    assert "“Quay Fund” has no part in this reading." in reply.notes


def test_an_outcome_says_how_the_bid_failed(ask):
    [answer] = ask("What became of Lark Media's bid for Owl Press?").answers
    assert answer.claim.endswith("failed: it was withdrawn.")


def test_the_other_name_tells_which_namesake_is_meant(ask):
    reply = ask("Is Sam Reed a surgeon at Mercy Hospital?")
    assert (reply.verdict, reply.notes, reply.answers[0].group) == ("yes", (), "")


def test_plain_words_that_the_stories_use_are_no_misspelled_name(ask):
    reply = ask("won the race")
    assert reply.mentions
    assert not reply.suggestions
