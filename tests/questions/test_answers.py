"""What the answers say, and in which order."""

import pytest


@pytest.mark.parametrize(
    ("question", "texts"),
    [
        (
            "Who owns Acme?",
            [
                "Apex Holdings Ltd owns 80% of Acme Corp (as of 5 March 2020).",
                "Dunlin Bank Plc holds 9% of Acme Corp (as of 5 March 2020).",
            ],
        ),
        (
            "Who owns Tern Dairies?",
            [
                "Brill Foods Inc holds 20% of Tern Dairies Ltd (as of 5 March 2020).",
                "Gale Chemicals AB offered to buy Tern Dairies Ltd (as of 5 March 2020).",
                "Rook Industries Inc did not buy Tern Dairies Ltd: the deal was dropped, "
                "rejected or denied (as of 5 March 2020).",
            ],
        ),
        (
            "Who owns Wick Paints?",
            [
                "Gale Chemicals AB owns Wick Paints Ltd (as of 1 August 2017).",
                "Acme Corp sold Wick Paints Ltd (as of 1 August 2017).",
            ],
        ),
        ("Who owns Undated Mines?", ["Vale Mining Co owns Undated Mines Ltd (undated)."]),
        (
            "Who bought Brill?",
            ["Acme Corp bought 75% of Brill Foods Inc (as of 1 September 2015)."],
        ),
        (
            "Who bought Middle Corp?",
            [],
        ),
        (
            "Who owned Brill as of March 2015?",
            ["Acme Corp agreed to buy 75% of Brill Foods Inc (as of 1 February 2015)."],
        ),
        (
            "Who is the CEO of Acme?",
            [
                "Jane Roe is chief executive officer of Acme Corp (as of 5 March 2020).",
                "Hugo Marr was chief executive of Acme Corp (as of 1 June 2018).",
            ],
        ),
        (
            "What is Brill?",
            [
                "Brill Foods Inc is a subsidiary of Acme Corp, which owns 75% of it "
                "(as of 1 September 2015)."
            ],
        ),
        (
            "Who tried to buy Brill?",
            [
                "Acme Corp had planned to buy 75% of Brill Foods Inc, and owns 75% of it "
                "(as of 1 September 2015)."
            ],
        ),
        (
            "Who owned Wick Paints in 2012?",
            ["Acme Corp owned Wick Paints Ltd at that time (as of 1 April 2011)."],
        ),
        (
            "Who ran Acme in 2013?",
            ["Hugo Marr was chief executive of Acme Corp at that time (as of 10 January 2012)."],
        ),
        (
            "Is Ravi Stell the chairman of Stellar Docks?",
            [
                "Ravi Stell was chairman of Stellar Docks Ltd (as of 1 June 2019).",
                "Ravi Stell is a boss of Stellar Docks Ltd (as of 1 January 2019).",
            ],
        ),
        (
            "Who is the prime minister of France?",
            [
                "Yves Marec is prime minister of France (as of 5 March 2020).",
                "Anne Roux was prime minister of France; later stories name Yves Marec"
                " (as of 5 March 2020).",
            ],
        ),
        (
            "Who is Ravi Stell?",
            [
                "Ravi Stell was chairman of Stellar Docks Ltd (as of 1 June 2019).",
                "Ravi Stell is a boss of Stellar Docks Ltd (as of 1 January 2019).",
            ],
        ),
        (
            "Who is Ilse Brand?",
            ["Ilse Brand is a chancellor from Harbour Party (as of 5 March 2020)."],
        ),
        ("Who is Pia Lund?", ["Pia Lund is an attorney for Acme Corp (as of 5 March 2020)."]),
        ("Who lends to Acme?", ["Dunlin Bank Plc is a lender to Acme Corp (as of 5 March 2020)."]),
        ("Who sponsors Acme?", ["Vale Mining Co sponsors Acme Corp (as of 5 March 2020)."]),
    ],
)
def test_an_answer_is_no_stronger_than_its_evidence(ask, question, texts):
    assert [answer.text for answer in ask(question).answers] == texts


def test_a_vice_president_is_no_president(names):
    assert names("presidents of Acme") == ["Ida Voss"]


def test_executives_take_in_their_kinds(names):
    executives = names("Acme executives")
    assert {"Jane Roe", "Ida Voss", "Tom Quill"} <= set(executives)
    assert "Pia Lund" not in executives


def test_a_small_stake_makes_no_parent_or_subsidiary(names):
    assert names("parent of Acme") == ["Apex Holdings Ltd"]
    assert names("Brill's subsidiaries") == ["Crumb Bakeries Ltd"]


def test_the_ultimate_owner_has_every_link_and_the_product_of_the_stakes(ask):
    [answer] = ask("Who ultimately owns Brill?").answers
    assert (answer.name, answer.percent, answer.as_of) == ("Ada Penn", 36, "2015-09-01")
    assert "through Apex Holdings Ltd and Acme Corp, with an effective stake of 36%" in answer.text
    assert [link.fact.percent for link in answer.links if link.evidence] == [60, 80, 75]


def test_a_chain_with_an_unknown_stake_has_no_product(ask):
    [answer] = ask("Who ultimately owns Crumb Bakeries?").answers
    assert (answer.name, answer.percent) == ("Ada Penn", None)
    assert "%" not in answer.text


def test_a_small_stake_makes_no_ultimate_owner(ask):
    reply = ask("Who ultimately owns Tern Dairies?")
    [claim] = [answer.claim for answer in reply.answers]
    assert claim.startswith("Ada Penn has a stake in Tern Dairies Ltd through")
    assert "control" in reply.message


def test_a_circle_is_said_to_be_one(ask):
    reply = ask("Who ultimately owns Ring One?")
    assert [answer.claim for answer in reply.answers] == ["Ring Two Ltd owns Ring One Ltd."]
    assert "circle" in reply.message


@pytest.mark.parametrize("verb", ["owns", "owned"])
def test_links_that_never_held_together_are_not_joined(names, verb):
    assert names(f"Who ultimately {verb} Late Child?") == ["Middle Corp"]


def test_a_chain_is_followed_as_it_stood(names):
    assert names("Who ultimately owned Wick Paints in 2012?") == ["Acme Corp"]
    assert names("Who ultimately owns Wick Paints?") == ["Gale Chemicals AB"]


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Does Dunlin Bank own Acme?", "holds 9%"),
        ("Does Gale Chemicals own Tern Dairies?", "offered to buy"),
        ("Does Brill own Acme?", "Acme Corp owns 75% of Brill"),
        ("Does Brill own Apex Holdings?", "Apex Holdings Ltd controls Brill Foods Inc through"),
        ("Does Acme own Tern Dairies?", "has a stake in Tern Dairies Ltd through Brill"),
    ],
)
def test_a_no_comes_with_what_the_documents_do_say(ask, question, said):
    reply = ask(question)
    assert reply.verdict == "no"
    assert said in reply.answers[0].text


def test_a_connection_names_every_entity_on_its_path(ask):
    [answer] = ask("How is Jose Nunez connected to Crumb Bakeries?").answers
    assert answer.text.startswith(
        "José Núñez is connected to Crumb Bakeries Ltd "
        "through Dunlin Bank Plc, Acme Corp and Brill Foods Inc: "
    )
    assert len(answer.links) == 4


def test_a_shared_country_is_no_connection(ask):
    reply = ask("How is Eva Stroud connected to Max Orley?")
    assert not reply.answers
    assert "no path" in reply.message
    assert ask("How is Eva Stroud connected to Norland?").answers


def test_who_sued_whom(ask):
    assert {answer.claim for answer in ask("Who sued whom?").answers} == {
        "Rook Industries Inc sued Acme Corp.",
        "Acme Corp sued Vale Mining Co.",
    }


def test_an_undated_fact_answers_for_no_year(ask):
    reply = ask("Who owned Undated Mines in 1999?")
    assert not reply.answers
    assert reply.notes == ("Facts left out as undated or first reported later: 1.",)


def test_a_purchase_falls_in_its_own_year(names):
    assert names("What did Acme buy in 2016?") == []
    assert names("What had Acme bought as of 2016?") == ["Brill Foods Inc"]


@pytest.mark.parametrize("question", ["list of clerks", "clerks at Big Office"])
def test_a_list_is_complete_paged_and_counted(ask, question):
    pages = [ask(question, page=page) for page in (1, 2, 3)]
    assert [(len(page.answers), page.total, page.pages) for page in pages] == [
        (25, 60, 3),
        (25, 60, 3),
        (10, 60, 3),
    ]
    assert len({answer.name for page in pages for answer in page.answers}) == 60
    assert ask(question, page=99).page == 3

    of_one_year = ask(question, year="2011", per_page=None)
    assert {answer.as_of for answer in of_one_year.answers} == {"2011-01-01"}
    assert (of_one_year.total, of_one_year.years) == (30, {"2010": 30, "2011": 30})


def test_a_list_can_be_narrowed_to_one_status(ask):
    reply = ask("Who owns Tern Dairies?", status="planned")
    assert [answer.name for answer in reply.answers] == ["Gale Chemicals AB"]
    assert reply.statuses == {"current": 1, "planned": 1, "cancelled": 1}


def test_a_doubtful_holding_gives_no_yes(ask):
    reply = ask("Does Rumour Fund own Gale Chemicals?")
    assert (reply.verdict, reply.basis, reply.answers) == ("no", "not_stated", ())
    assert [lead.claim for lead in reply.leads] == [
        "Unconfirmed: Rumour Fund owns Gale Chemicals AB."
    ]


def test_a_persons_name_before_a_role(names):
    assert names("Vic Dane advisers") == ["Wes Lowe"]


def test_a_no_tells_of_a_stake_in_the_parent(ask):
    reply = ask("Does Dunlin Bank own Crumb Bakeries?")
    assert reply.verdict == "no"
    assert [answer.claim for answer in reply.answers] == [
        "Dunlin Bank Plc holds 9% of Acme Corp, which controls Crumb Bakeries Ltd."
    ]


def test_a_no_names_the_time_that_it_holds_for(ask):
    assert "owns Brill Foods Inc in 2010" in ask("Did Acme own Brill in 2010?").message


def test_a_chain_that_has_since_ended_is_told_in_the_past(ask):
    (answer,) = ask("Did Old Top own Old Foot in 2003?").answers
    assert answer.claim == "Old Top Inc at that time controlled Old Foot Inc through Old Link Inc."


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Did Acme own Wick Paints before 2011?", "no"),
        ("Did Acme own Wick Paints before May 2011?", "yes"),
        ("Did Acme own Wick Paints prior to 2020?", "yes"),
        ("Did Gale Chemicals buy Wick Paints before 2017?", "no"),
        ("Did Gale Chemicals buy Wick Paints before 2020?", "yes"),
    ],
)
def test_before_a_date(ask, question, verdict):
    reply = ask(question)
    assert reply.verdict == verdict
    assert ", before " in reply.reading


def test_an_earlier_holder_of_a_post_is_not_said_to_hold_it(ask):
    earlier = "Una Moss was chairman of Old Top Inc; later stories name Vic Dane."
    claims = [answer.claim for answer in ask("Who is the chairman of Old Top?").answers]
    assert claims == ["Vic Dane is chairman of Old Top Inc.", earlier]
    assert [answer.claim for answer in ask("Who is Una Moss?").answers] == [earlier]


def test_a_list_of_everyone_is_narrowed_to_the_former(names):
    assert names("List of former chief executives") == ["Hugo Marr", "Nora Birch"]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Does Acme wholly own Brill?", "no"),
        ("Does Acme own all of Brill?", "no"),
        ("Does Acme own Brill at all?", "yes"),
        ("Does Brill wholly own Crumb Bakeries?", "no"),
        ("Does Acme directly own Crumb Bakeries?", "no"),
        ("Does Acme directly own Brill?", "yes"),
        ("Is Dunlin Bank the largest shareholder of Acme?", None),
        ("Does Acme own 75% of Brill?", "yes"),
        ("Does Acme own more than 80% of Brill?", "no"),
        ("Does Acme no longer own Wick Paints?", None),
    ],
)
def test_a_verdict_answers_the_whole_question(ask, question, verdict):
    assert ask(question).verdict == verdict


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Does Acme own Brill?", "Yes."),
        ("Does Acme own Wick Paints?", "No."),
        ("Does Dunlin Bank own Acme?", "No."),
        ("Does Brill own Acme?", "No."),
        ("Does Acme wholly own Brill?", "No."),
        ("Did Rook Industries buy Tern Dairies?", "No."),
        ("Is Hugo Marr the CEO of Acme?", "No."),
        ("Is Una Moss the chairman of Old Top?", "No."),
        ("Does Vale Mining own Brill?", "Your documents do not say."),
        ("Does Gale Chemicals own Tern Dairies?", "Your documents do not say."),
        ("Does Brill wholly own Crumb Bakeries?", "Your documents do not say."),
        ("Is Pia Lund the CEO of Acme?", "Your documents do not say."),
        ("Did Vale Mining sue Brill?", "Your documents do not say."),
        ("Does Acme own Nonesuch Widgets?", ""),
    ],
)
def test_no_is_said_only_where_the_documents_show_otherwise(ask, question, said):
    assert ask(question).verdict_in_words == said
