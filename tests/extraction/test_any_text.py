"""Properties that hold for any text."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.candidates import Analysis
from extractor.entities.keys import loose_key, name_key
from extractor.language.dates import resolve
from extractor.language.tokens import split_sentences

PIECES = """
Arvon Belcourt Corp Inc. Ltd Plc & and of , . ; : ( ) < > " ' 's - -- / % 12 3.5 1987 pct percent
the a its it he they company unit parent stake shares chairman President Mr. Dora Quist Jr. U.S.
Ohio French said bought sold owns owned to by from as not will was named which who former rival in
May based including
"""
NEWS_LIKE = st.lists(st.sampled_from([*PIECES.split(), "\n", "\n\n"]), max_size=25).map(" ".join)
QUICK = settings(derandomize=True, deadline=None, max_examples=200)


@QUICK
@given(st.text() | NEWS_LIKE)
def test_tokens_cover_the_text_in_order(text):
    tokens = [token for sentence in split_sentences(text) for token in sentence]
    assert "".join(text[token.start : token.end] for token in tokens) == "".join(text.split())


@settings(QUICK, max_examples=40)
@given(st.lists(st.tuples(NEWS_LIKE, NEWS_LIKE | st.text()), min_size=25, max_size=25))
def test_any_text_is_analysed_and_every_mention_lies_in_its_sentence(analyzer, stories):
    for encoded in analyzer.analyze(stories):
        analysis = msgspec.msgpack.decode(encoded, type=Analysis)
        for candidate in analysis.paths:
            sentence = analysis.excerpts[candidate.excerpt].text
            for start, end in filter(None, (candidate.x.span, candidate.y.span)):
                assert 0 <= start < end <= len(sentence)


def test_a_storys_analysis_does_not_depend_on_its_batch(analyzer):
    story = ("", "Arvon Corp, a maker of pumps, said chairman Dora Quist bought 5% of Cresset Plc.")
    assert (
        analyzer.analyze([story])[0] == analyzer.analyze([("", "Zorn AG sued Yule Ltd."), story])[1]
    )


@QUICK
@given(st.text(st.characters(codec="latin-1")) | NEWS_LIKE)
def test_a_names_keys_ignore_letter_case_and_spacing(name):
    assert name_key(f" {name.lower()} ") == name_key(name)
    assert name_key(name).startswith(loose_key(name))


@QUICK
@given(st.dates(), st.integers(1, 12), st.integers(1, 31))
def test_a_date_without_a_year_lies_within_the_year_before_its_story(written, month, day):
    if written.year > 1000:
        resolved = resolve(f"--{month:02}-{day:02}", written.isoformat())
        assert str(written.year - 1) < resolved <= written.isoformat()
