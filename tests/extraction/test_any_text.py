"""Properties that hold for any text."""

import os
import subprocess
import sys

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.document.candidates import Analysis
from extractor.document.text.dates import resolve
from extractor.document.text.tokens import split_sentences
from extractor.entities.keys import loose_key, name_key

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
        links = (*analysis.paths, *analysis.opinions)
        for mention in (end for link in links for end in (link.x, link.y)):
            start, end = mention.span
            assert 0 <= start < end <= len(analysis.excerpts[mention.excerpt].text)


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


def test_running_a_model_leaves_no_telemetry_behind(tmp_path):
    """onnxruntime's telemetry, which is on by default, begins by writing an id for the device."""
    places = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), str(tmp_path))
    environment = {name: value for name, value in os.environ.items() if "ORT_" not in name}
    program = "from extractor.document.names.tagger import Tagger; Tagger()"
    subprocess.run([sys.executable, "-c", program], env=environment | places, check=True)
    assert list(tmp_path.iterdir()) == []
