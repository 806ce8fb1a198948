"""What the demo has beside the articles."""

import shutil

import pytest

from searchapp.library import open_index
from searchapp.questions.forms import FORMS
from searchapp.sample import OTHERS


@pytest.fixture(scope="module")
def ask(askwho, sample_index, tmp_path_factory):
    index = shutil.copytree(sample_index, tmp_path_factory.mktemp("demo") / "index")
    askwho("index", *OTHERS, "--index", index, "--workers", 1)
    return open_index(index).ask


def test_a_table_gives_holdings(ask):
    [answer] = ask("Who owns Northgill Cold Stores?").answers
    assert (
        answer.text
        == "Tarnwick Foods Inc owns 60% of Northgill Cold Stores Ltd (as of 15 March 2024)."
    )


def test_a_register_names_the_owner_beside_anothers_denial(ask):
    reply = ask("Who ultimately owns Gannetway Lines?")
    [answer] = reply.answers
    assert answer.name == "Casper Lindmoor"
    assert all(link.fact.registered for link in answer.links)
    assert ("Varnholt Capital Ltd", "denied") in [
        (each.name, each.standing) for each in reply.claims
    ]


def test_a_relative_joins_the_register_to_the_articles(ask):
    answer = ask("How is Ottilie Varnholt connected to Gannetway Lines?").answers[0]
    assert [link.fact.category for link in answer.links] == ["son", None, None]


def test_each_forms_example_is_still_answered(ask):
    assert [form.example for form in FORMS if not ask(form.example).answers] == []
