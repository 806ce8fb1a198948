"""Both papers' loops, and the relation types that users teach."""

from collections import Counter

import pytest

from extractor.errors import AskwhoError
from extractor.records import IS_A, Feedback
from extractor.records.statement import PAIR_MODEL
from extractor.relations.bootstrap import Seeds, bootstrap
from extractor.relations.occurrences import Occurrences
from extractor.relations.settings import Settings
from extractor.relations.types import RelationType, read_relation_file

FIRMS = [
    f"{stem}{ending} Corp"
    for ending in ("on", "ex", "ia")
    for stem in ("Arv", "Belc", "Cresk", "Dunm")
]
PAIRS = list(zip(FIRMS[::2], FIRMS[1::2], strict=True))
AUDITS = [
    *(f"{x} audits {y}." for x, y in PAIRS[:5]),
    *(f"{x} is the auditor of {y}." for x, y in PAIRS[2:]),
]


def stated(found, type_name):
    return {(s.subject_text, s.object_text) for s in found.statements if s.type == type_name}


def learned(found, type_name):
    return {
        p.pattern: p.round for p in found.patterns if (p.type, p.origin) == (type_name, "learned")
    }


def test_seed_pairs_teach_a_pattern_whose_pairs_teach_another(extraction):
    found = extraction(*AUDITS, relations={"audits": RelationType(pairs=tuple(PAIRS[:2]))})
    assert learned(found, "audits") == {"X audit Y": 1, "X = auditor of Y": 2}
    assert stated(found, "audits") == set(PAIRS)


def test_a_seed_pair_is_never_itself_a_fact(extraction):
    found = extraction(
        "{} and {} were both closed.".format(*PAIRS[0]),
        relations={"audits": RelationType(pairs=(PAIRS[0], ("Nobody Ltd", "Nowhere Ltd")))},
    )
    assert found.statements == []
    assert any("Nobody Ltd / Nowhere Ltd never occurs" in notice for notice in found.notices)
    assert any("too little was learned" in notice for notice in found.notices)


def test_examples_are_patterns_in_any_voice_and_mood(extraction):
    found = extraction(
        "Arvon Corp was audited by Cresset Plc.",
        "Dunmarsh Ltd does not audit Arvon Corp.",
        "Yule Ltd, auditor of Zorn AG, resigned.",
        relations={"audits": RelationType(examples=("X audited Y", "X, the auditor of Y"))},
    )
    assert stated(found, "audits") == {("Cresset Plc", "Arvon Corp"), ("Yule Ltd", "Zorn AG")}


def test_a_users_type_wholly_replaces_a_built_in_one(extraction):
    found = extraction(
        "Arvon Corp bought Cresset Plc.",
        "Yule Ltd swallowed Zorn AG.",
        relations={"ownership_of": RelationType(examples=("X swallowed Y",))},
    )
    assert stated(found, "ownership_of") == {("Yule Ltd", "Zorn AG")}
    assert [p.pattern for p in found.patterns if p.type == "ownership_of"] == ["X swallow Y"]


def test_corrections_teach(extraction):
    relations = {"audits": RelationType(pairs=tuple(PAIRS[:2]))}

    def patterns(**feedback):
        return set(
            learned(
                extraction(*AUDITS, relations=relations, feedback=Feedback(**feedback)), "audits"
            )
        )

    assert patterns(rejected=tuple(("audits", *pair) for pair in PAIRS[3:5])) == set()
    relations = {"audits": RelationType(pairs=(("Nobody Ltd", "Nowhere Ltd"),))}
    assert patterns() == set()
    assert "X audit Y" in patterns(confirmed=tuple(("audits", *pair) for pair in PAIRS[:2]))


def test_a_pattern_that_is_switched_off_finds_nothing_and_stays_listed(extraction):
    found = extraction(
        *AUDITS,
        relations={"audits": RelationType(pairs=tuple(PAIRS[:2]))},
        feedback=Feedback(disabled_patterns=(("audits", "X = auditor of Y"),)),
    )
    assert stated(found, "audits") == set(PAIRS[:5])
    assert [p.pattern for p in found.patterns if not p.enabled] == ["X = auditor of Y"]


def test_necoe_learns_a_middle_only_past_the_threshold(extraction):
    people = [f"{given} Quist" for given in ("Dora", "Emily", "Kevin", "Laura", "Peter", "Susan")]

    def with_known(count):
        return extraction(
            *(f"{person}, a chemist, spoke." for person in people[:count]),
            *(f"{person}, by training a chemist, left." for person in people[:count]),
            *(f"{person}, in effect a chemist, left." for person in people[:count]),
            f"{people[-1]}, in effect a lawyer, left.",
            with_doubtful=True,
        )

    assert learned(with_known(3), IS_A) == {}
    found = with_known(5)
    assert "X , in effect Y" in learned(found, IS_A)
    said = {(s.subject_text, s.category, s.pattern) for s in found.statements}
    assert (people[-1], "lawyer", "X , in effect Y") in said


def run_loop(found, seeds, **settings):
    return {(p.type, p.link) for p in bootstrap(Occurrences(found), seeds, Settings(**settings))}


def test_direction_is_decided_by_vote():
    found = [("X unit of Y", f"y{i}", f"x{i}") for i in range(9)] + [("X unit of Y", "x9", "y9")]
    seeds = {"owns": Seeds(True, {(f"x{i}", f"y{i}") for i in range(10)})}
    assert run_loop(found, seeds) == {("owns", "Y unit of X")}


def test_a_link_that_goes_both_ways_is_no_directed_pattern():
    found = [
        ("X meet Y", *pair) for i in range(5) for pair in ((f"x{i}", f"y{i}"), (f"y{i}", f"x{i}"))
    ]
    assert run_loop(found, {"owns": Seeds(True, {(f"x{i}", f"y{i}") for i in range(5)})}) == set()


def test_holistic_assignment_gives_a_pattern_to_the_type_that_it_covers_best():
    pairs = [(f"x{i}", f"y{i}") for i in range(9)]
    found = [("X buy Y", *pair) for pair in pairs[:6]]
    seeds = {"partners": Seeds(True, set(pairs[4:])), "owns": Seeds(True, set(pairs[:4]))}
    assert run_loop(found, seeds) == {("owns", "X buy Y")}
    assert run_loop(found, seeds, holistic=False) == {("owns", "X buy Y"), ("partners", "X buy Y")}


def test_cov_takes_only_patterns_that_most_seed_pairs_have():
    pairs = [(f"x{i}", f"y{i}") for i in range(5)]
    found = [("X buy Y", *pair) for pair in pairs[:4]] + [("X own Y", *pair) for pair in pairs[:3]]
    assert run_loop(found, {"owns": Seeds(True, set(pairs))}, selection="cov") == {
        ("owns", "X buy Y")
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[audits", "not valid TOML"),
        ("", "defines no relation"),
        ("pairs = [['A', 'B']]", "Expected `object`"),
        ("[audits]\ndirected = true", "nothing to learn from"),
        ("[audits]\npairs = [['A']]", "length 2"),
        ("[audits]\npairs = [['A', 'a']]", "two different names"),
        ("[audits]\npair = [['A', 'B']]", "unknown field `pair`"),
        ("[audits]\nexamples = ['X audits']", "needs both X and Y"),
        ("[is_a]\npairs = [['A', 'B']]", "cannot name a relation"),
    ],
)
def test_a_bad_relation_file_gets_one_line_with_its_cause(text, cause):
    with pytest.raises(AskwhoError, match=cause) as error:
        read_relation_file(text, "mine.toml")
    assert "mine.toml" in str(error.value)
    assert "\n" not in str(error.value)


def test_patterns_are_shown_plainly_and_each_once(extraction):
    shown = [(pattern.type, pattern.pattern) for pattern in extraction().patterns]
    assert len(shown) == len(set(shown))
    assert {("ownership_of", "sell Y to X"), (IS_A, "X , Y")} <= set(shown)
    assert not any(mark in pattern for _, pattern in shown for mark in "{}()|?")


def test_patterns_ship_with_their_precision_and_few_are_seeds(extraction):
    patterns = [pattern for pattern in extraction().patterns if pattern.pattern != PAIR_MODEL]
    assert all(0 < pattern.precision <= 1 for pattern in patterns if pattern.origin == "shipped")
    assert max(Counter(p.type for p in patterns if p.origin == "seed").values()) <= 15


def test_confident_pairs_teach_a_built_in_type_a_wording_of_the_archive(extraction):
    found = extraction(
        *(f"{x} owns {y}." for x, y in PAIRS), *(f"{x} shepherds {y}." for x, y in PAIRS)
    )
    assert learned(found, "ownership_of") == {"X shepherd Y": 1}


def test_a_pattern_that_is_switched_off_silences_the_model_there(extraction):
    texts = "Arvon Corp acquired Cresset Plc.", "Yule Ltd bought Zorn AG."
    feedback = Feedback(disabled_patterns=(("ownership_of", "X acquire Y"),))
    found = extraction(*texts, feedback=feedback, with_doubtful=True)
    assert stated(found, "ownership_of") == {("Yule Ltd", "Zorn AG")}


def test_a_pattern_of_the_first_release_still_hides_all_that_it_stood_for(extraction):
    texts = "Arvon Corp acquired Cresset Plc.", "Yule Ltd owns Zorn AG."
    off = (("ownership_of", "X buy Y"),)
    found = extraction(*texts, feedback=Feedback(disabled_patterns=off, released_patterns=off))
    assert stated(found, "ownership_of") == {("Yule Ltd", "Zorn AG")}


def test_one_firms_list_teaches_a_built_in_type_nothing():
    def taught(owners):
        pairs = [(owners[i % len(owners)], f"y{i}") for i in range(8)]
        found = [("X list Y", *pair) for pair in pairs]
        return run_loop(found, {"owns": Seeds(True, set(pairs), is_well_seeded=True)})

    assert taught(["x1"]) == set()
    assert taught(["x1", "x2", "x3"]) == {("owns", "X list Y")}
