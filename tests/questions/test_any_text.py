"""No text breaks the parser, and none gets facts about an entity that it does not name."""

import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchapp.questions import LONGEST_QUESTION
from searchapp.questions.dates import split_time
from searchapp.questions.forms import FORMS
from searchapp.questions.vocabulary import table, words

quick = settings(derandomize=True, deadline=None, max_examples=300, database=None)

GRAMMAR = sorted({entry for name in table("words") for entry in words(name)})
NAMES = ["Acme", "Jane Roe", "Brill", "Sam Reed", "X", "analysts", "CEO", "in 2015", "'s", "?", "-"]


@quick
@given(st.text(st.characters(), max_size=60))
def test_any_text_gets_a_reply(ask, text):
    assert json.loads(json.dumps(ask(text).as_json(), ensure_ascii=False).encode())["kind"]


@quick
@given(st.lists(st.sampled_from(GRAMMAR) | st.sampled_from(NAMES), max_size=8))
def test_any_jumble_of_known_words_gets_answers_with_evidence_or_a_reason(ask, parts):
    reply = ask(" ".join(parts))
    assert reply.answers or reply.message
    assert all(link.evidence for answer in reply.answers for link in answer.links)


@quick
@given(st.sampled_from(FORMS), st.text(max_size=20), st.sampled_from(["Acme", "Jane Roe"]))
def test_any_text_can_stand_for_a_name(ask, form, text, other):
    reply = ask(form.usage.replace("Y", other).replace("X", text))
    assert reply.answers or reply.message


@quick
@given(
    st.sampled_from(["Who owns {}?", "who is {}", "{}", "{} analysts", "Who runs {}", "CEO of {}"]),
    st.sampled_from(["Acme {}", "{} Acme", "{} Roe", "Dunlin Bank {}"]),
    st.from_regex(r"Zq[a-z]{2,8}", fullmatch=True),
)
def test_a_known_name_with_a_strange_word_is_another_name(ask, question, name, word):
    assert not ask(question.format(name.format(word))).answers


@quick
@given(
    st.dates(date(1700, 1, 1), date(2100, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%B %d, %Y", "%d %b. %Y", "%B %Y", "%Y-%m", "%Y"]),
    st.sampled_from(["in", "on", "as of", "As at", "during"]),
)
def test_a_date_is_read_to_the_precision_given(day, style, preposition):
    rest, time = split_time(f"Who owned Acme {preposition} {day.strftime(style)}?")
    length = 10 if "%d" in style else 4 if style == "%Y" else 7
    assert (rest.strip(" ?"), time.date) == ("Who owned Acme", day.isoformat()[:length])


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ?! ",
        "Why is the sky blue?",
        "How old is Jane Roe?",
        "Who does not own Acme?",
        "Which companies don't own Acme?",
        "Who is it?",
        "help",
        "NOT AND x OR (",
        "who owns",
        "the " * 75,
        "who owns the " * 23,
        "Who owned Acme on 31 February 2019?",
    ],
)
def test_what_is_not_understood_gets_no_answer(ask, text):
    reply = ask(text)
    assert not reply.answers
    assert "Who owns X?" in reply.forms or "not found" in reply.message


def test_a_long_question_is_refused_with_the_limit(ask):
    reply = ask("Who owns Acme? " * 100_000)
    assert not reply.answers
    assert f"the limit is {LONGEST_QUESTION}" in reply.message
