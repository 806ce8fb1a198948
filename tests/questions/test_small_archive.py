"""Posts, the people behind firms, and other names, in a few stories that the real models read."""

import json

import pytest

from searchapp.index.build import build_index
from searchapp.library import open_index

STORIES = """
2016-03-02 Halvard Optics AS named Ingrid Solheim as finance director on Tuesday.
2019-05-10 Halvard Optics AS said Petter Aune will replace Ingrid Solheim as finance director from 1 July.
2019-11-12 "Margins held up," said Petter Aune, Halvard's finance chief.
2021-05-05 Quentin Varga will step down as chief executive of Altura Holdings on 1 July.
2021-05-06 Priya Dunmore takes over as chairman of Brennick Mills in September.
2014-06-01 Chief Executive Maria Tollan of Crestline Air Inc said bookings rose.
2018-06-01 Crestline Air CEO Hugh Verity said bookings fell.
2021-01-01 Crestline Air chief executive Maria Tollan announced job cuts.
2016-01-01 Alan Voss, chief executive of Nettle Pharma Inc, spoke on Monday.
2019-01-01 Beth Oduya, chief executive of Nettle Pharma's European division, spoke on Monday.
2019-01-02 Carl Wint, chairman of Nettle Pharma's audit committee, spoke on Monday.
2019-01-03 Dina Sorel, Nettle Pharma's chief executive for Asia, spoke on Monday.
2020-04-01 Sunniva Holdings Ltd holds 35% of Delmar Cement SA on behalf of Viktor Grabar.
2020-06-01 Milena Korb is the sole shareholder of Aster Nominees Ltd, which owns 10% of Delmar Cement.
2021-02-01 The Corvin Family Trust, whose beneficiary is Leonie Corvin, owns 60% of Tessaly Wines Ltd.
2020-05-01 The ultimate parent of Tern Logistics Ltd is Albatross Holdings NV. Its immediate parent is Tern Bidco Ltd.
2020-01-01 Court papers claim that Oleg Marchuk controls Dnipro Gas Trading through his wife, Olena Marchuk.
2020-02-01 "I have never owned Meridor Shipping," Igor Panov said.
2015-01-01 Semyon Arkadin, also known as Simon Arden, was born in Kiev.
2016-01-01 Simon Arden owns Volga Timber Ltd.
2017-01-01 Ridge Farms Ltd was founded by John and Mary Hollis.
2011-01-01 Wexley Motors Inc is owned by Ann Wexley.
2019-01-01 Wexley Motors changed its name to Voltaro Inc in 2018.
2015-01-01 Hanna Rusk was chief executive of Belmora Foods Inc from 2004 to 2012.
2015-01-01 Ostrava Capital owned Pellin Brakes Ltd from 2006 until 2013.
2015-01-01 Tarn Holdings sold Wexford Paints Ltd to Brill Chemicals in 2011.
2025-01-01 Raju Menon succeeds Cathy Grant, who joined Gannet Parts Inc as CFO in 2020 and left the role in September.
2015-02-01 Ugo Panetti is the honorary chairman of Kestle Bank plc.
2015-02-01 Lew Lehr, the president and chairman of the executive committee at Rydal Corp, spoke.
1987-03-01 Stephen Bosley, who retires on April 2 after almost four years as U.S. Ambassador, spoke.
2016-01-01 Ivory Tech Inc is in talks to buy Jasper Chips Ltd.
2016-01-02 Ivory Tech denied it was in talks to buy Jasper Chips.
"""  # noqa: E501


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    stories = (line.split(" ", 1) for line in STORIES.strip().splitlines())
    rows = (json.dumps({"date": day, "text": text}) for day, text in stories)
    (folder / "news.jsonl").write_text("\n".join(rows), encoding="utf-8")
    build_index(folder / "index", [folder / "news.jsonl"])
    return open_index(folder / "index")


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Who is the CFO of Halvard Optics?", ["Petter Aune", "Ingrid Solheim"]),
        ("Who was the CEO of Crestline Air in 2018?", ["Hugh Verity"]),
        ("Who was the CEO of Crestline Air in 2015?", ["Maria Tollan"]),
        ("Who was the CEO of Belmora Foods in 2008?", ["Hanna Rusk"]),
        ("Who was the CEO of Belmora Foods in 2002?", []),
        ("Who owned Pellin Brakes in 2008?", ["Ostrava Capital"]),
        ("Who is the president of Rydal Corp?", ["Lew Lehr"]),
        ("Who runs Nettle Pharma?", ["Alan Voss"]),
        ("Who ultimately owns Delmar Cement?", ["Viktor Grabar", "Milena Korb"]),
        ("Who ultimately owns Tessaly Wines?", ["Leonie Corvin"]),
        ("Who ultimately owns Tern Logistics?", ["Albatross Holdings NV"]),
        ("Who owns Dnipro Gas Trading?", []),
        ("What does Semyon Arkadin own?", ["Volga Timber Ltd"]),
        ("Who owns Voltaro?", ["Ann Wexley"]),
    ],
)
def test_the_answers_are_these_and_no_others(index, question, names):
    assert [answer.name for answer in index.ask(question).answers] == names


@pytest.mark.parametrize(
    ("question", "verdict", "basis"),
    [
        ("Is Ingrid Solheim still the finance director of Halvard Optics?", "no", "stated"),
        ("Is Alan Voss the CEO of Nettle Pharma?", "yes", "stated"),
        ("Is Beth Oduya the CEO of Nettle Pharma?", "no", "not_stated"),
        ("Is Carl Wint the chairman of Nettle Pharma?", "no", "not_stated"),
        ("Is Dina Sorel the CEO of Nettle Pharma?", "no", "not_stated"),
        ("Is Ugo Panetti the chairman of Kestle Bank?", "no", "not_stated"),
        ("Is Ivory Tech buying Jasper Chips?", "no", "stated"),
    ],
)
def test_verdicts(index, question, verdict, basis):
    reply = index.ask(question)
    assert (reply.verdict, reply.basis) == (verdict, basis)


@pytest.mark.parametrize(
    ("name", "status"),
    [("Quentin Varga", "current"), ("Priya Dunmore", "planned"), ("Stephen Bosley", "current")],
)
def test_a_day_to_come_is_not_the_start_of_a_post_last_year(index, name, status):
    [answer] = index.ask(f"Who is {name}?").answers
    assert (answer.status, answer.links[0].fact.start) == (status, None)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Who is Hanna Rusk?", "of Belmora Foods Inc from 2004 to 2012 (as of"),
        ("Who owned Pellin Brakes?", "owned Pellin Brakes Ltd from 2006 to 2013 (as of"),
        ("What did Tarn Holdings own?", "sold Wexford Paints Ltd in 2011 (as of"),
        ("Who is Cathy Grant?", "was CFO of Gannet Parts Inc (as of"),
    ],
)
def test_what_has_ended_says_when_if_the_sentence_does(index, question, said):
    assert said in index.ask(question).answers[0].text


def test_the_people_behind_a_firm_come_before_its_holders(index):
    names = [answer.name for answer in index.ask("Who is behind Delmar Cement?").answers]
    assert names[:2] == ["Viktor Grabar", "Milena Korb"]
    assert sorted(names[2:]) == ["Aster Nominees Ltd", "Sunniva Holdings Ltd"]


def test_a_title_that_only_a_part_has_is_called_so(index):
    assert "only for parts" in index.ask("Who chairs Nettle Pharma?").message


def test_a_denial_in_ones_own_words_is_kept(index):
    [denial] = index.ask("Who owns Meridor Shipping?").claims
    assert denial.claim.startswith("It is denied by Igor Panov that")


def test_a_couple_shares_its_surname(index):
    names = {answer.name for answer in index.ask("Who founded Ridge Farms?").answers}
    assert names == {"John Hollis", "Mary Hollis"}
