import shutil

import pytest

from extractor.errors import AskwhoError
from extractor.facts.categories import is_kind_of
from extractor.records import Price
from searchapp.corrections import actions, log
from searchapp.index.archive import Archive
from searchapp.index.fields import Range
from searchapp.index.folder import IndexFolder

FIRMS = [
    "Grevane Motors Corp",
    "Sul Co",
    "Sul Microworks Inc",
    "B&Q7",
    "X",
    "Nestøl Émail SA",
    "Wel-Mart Stores",
    "Tarn Holdings Plc",
    "Morck AG",
    "Morck Inc",
    "Who's Whom Ltd",
]


@pytest.fixture
def archive(build, say):
    return build(
        *(say(firm, "Target Works") for firm in FIRMS),
        say("Grevane", "Target Works", subject="grevane-motors-corp", document="second"),
        say("Una R. van Vell Jr", "Sul Co", category="chairman"),
        say("Ivo Grevane", "Sul Co", category="analyst"),
    )


def test_names_as_people_type_them(archive):
    expected = {
        "grevane motors": ("name", ["Grevane Motors Corp"]),
        "The Grevane Motors Ltd.": ("name", ["Grevane Motors Corp"]),
        "GREVANE": ("name", ["Grevane Motors Corp", "Ivo Grevane"]),
        "Grevane Inc": ("name", ["Grevane Motors Corp"]),
        "sul": ("name", ["Sul Co"]),
        "b & q7": ("name", ["B&Q7"]),
        "x": ("name", ["X"]),
        "nestol email": ("name", ["Nestøl Émail SA"]),
        "who’s whom": ("name", ["Who's Whom Ltd"]),
        "morck": ("name", ["Morck AG", "Morck Inc"]),
        "morck inc.": ("name", ["Morck Inc"]),
        "welmart stores": ("spacing", ["Wel-Mart Stores"]),
        "tarn": ("loose", ["Tarn Holdings Plc"]),
        "sul group": ("loose", ["Sul Co"]),
        "una vell": ("loose", ["Una R. van Vell Jr"]),
        "una van vell": ("loose", ["Una R. van Vell Jr"]),
        "Ivo K. Grevane": ("loose", ["Ivo Grevane"]),
        "van vell": ("surname", ["Una R. van Vell Jr"]),
        "G.M.": ("acronym", ["Grevane Motors Corp"]),
    }
    found = {text: archive.named(text) for text in expected}
    assert {
        text: (matches and matches[0].match, [match.entity.name for match in matches])
        for text, matches in found.items()
    } == expected


def test_a_name_that_only_resembles_one_finds_nothing(archive):
    texts = ["Sul Macroworks", "Grevane Foods", "Una K. van Vell", "Ada Vell", "", "?", "\udcff"]
    assert [archive.named(text) for text in texts] == [[]] * len(texts)


def test_near_spellings(archive):
    for typo in ("rgevane motors", "grevane motros", "grevan motors", "grevane motorss"):
        assert [(near.entity.name, near.edits) for near in archive.near(typo)] == [
            ("Grevane Motors Corp", 1)
        ]
    assert archive.near("quite another") == []


def test_completions_are_the_best_known_however_many_begin_so(build, say):
    archive = build(
        *(say(f"Firm {number:03} Ltd", "Target Works") for number in range(300)),
        *(say("Firm 299 Ltd", "Old Firm", document=f"d{number}") for number in range(3)),
    )
    for prefix in ("f", "FIRM ", "firm 29", "299"):
        assert archive.completions(prefix)[0].name == "Firm 299 Ltd"
    assert [entity.name for entity in archive.completions("work")] == ["Target Works"]
    assert archive.completions("ltd") == archive.completions(" ") == []


@pytest.mark.parametrize(
    ("category", "asked", "belongs"),
    [
        ("senior oil analyst", "analyst", True),
        ("senior oil analyst", "oil analyst", True),
        ("analyst", "oil analyst", False),
        ("chief executive officer", "CEO", True),
        ("finance chief", "CFO", True),
        ("senior vice-president", "VP", True),
        ("vice president", "president", False),
        ("deputy chairman", "chairman", False),
        ("chairman", "president", False),
        ("president", "chairman", False),
        ("president", "chief executive", False),
        ("chairwoman", "chairman", True),
        ("attorney", "lawyer", True),
        ("attorney general", "general", False),
        ("secretary of state", "secretary", True),
        ("co-founder", "founder", True),
        ("CFO", "executive", True),
        ("executive vice president", "executive", True),
        ("analyst", "executive", False),
        ("chief operating officer", "CEO", False),
        ("tax attorney", "tax lawyer", True),
        ("vice chairman", "executive", True),
        ("finance minister", "executive", False),
        ("actress", "actor", True),
        ("principal", "actor", False),
        ("football star", "actor", False),
        ("head teacher", "principal", False),
        ("minister", "pastor", False),
    ],
)
def test_kinds_of_category(category, asked, belongs, build, say):
    archive = build(say("Una Vell", "Arl", category=category))
    assert is_kind_of(category, asked) == belongs
    assert len(archive.roles(asked)) == len(archive.roles(asked, "arl")) == belongs


def test_a_company_is_in_no_list_of_people(build, say):
    archive = build(say("Arl Works", None, category="plant"), say("Brom", "Arl Works"))
    assert (len(archive.roles("plant")), len(archive.roles("actor"))) == (1, 0)


def test_a_long_list_is_complete_and_best_first(build, say):
    archive = build(
        *(
            say(f"Una Vell{n}", "Arl", "former" if n % 2 else "current", category=job)
            for n, job in enumerate(["analyst", "oil analyst", "chairman"] * 100)
        )
    )
    analysts = archive.roles("analyst")
    assert [role.status for role in analysts] == ["current"] * 100 + ["former"] * 100
    assert analysts[90:110] == list(analysts)[90:110]
    assert list(analysts) == archive.roles("analyst", "arl")
    assert archive.commonest_categories(1) == [("analyst", 200)]
    assert not archive.roles("teapot")


def test_a_fact_with_no_direction_is_found_from_either_side(build, say):
    archive = build(say("Arl", "Brom", type="competitor_of"), say("Arl", "Brom", type="sued"))
    assert [(fact.type, fact.object) for fact in archive.facts("brom")] == [
        ("competitor_of", "arl")
    ]
    assert [fact.subject for fact in archive.facts(object="arl")] == ["brom"]
    assert [fact.subject for fact in archive.facts(type="sued")] == ["arl"]
    assert len(archive.facts("arl", "brom")) == len(archive.facts_about("brom")) == 2


def test_citations_lead_with_the_status_and_end_with_reprints(build, say):
    archive = build(
        *(say("Arl", "Brom", "planned", "2018-01-01", document=f"p{n}") for n in range(45)),
        *(say("Arl", "Brom", document=f"c{n}", story="one") for n in range(2)),
    )
    [fact] = archive.facts("arl")
    citations = archive.citations(fact)
    assert [each.status for each in citations] == ["current", *["planned"] * 45, "current"]
    assert archive.citations(fact, 30) == citations[:30]
    assert list(archive.all_citations()) == [(fact, citations)]
    assert [each.document for _, each in archive.document_facts("p44")] == ["p44"]


@pytest.mark.parametrize(
    ("confidence", "dates"), [(0.8, ["2020", "2018"]), (0.72, ["2018", "2020"])]
)
def test_the_newest_sentence_leads_unless_another_is_much_surer(confidence, dates, build, say):
    archive = build(
        say("Arl", "Brom", date="2018-01-01", confidence=0.99),
        say("Arl", "Brom", confidence=confidence),
    )
    assert [each.date[:4] for each in archive.citations(archive.facts("arl")[0])] == dates


def test_an_archive_follows_a_rebuild_and_a_pinned_one_outlasts_it(build, say):
    archive = build(say("Arl", "Brom"))
    pinned = archive.pinned()
    build(say("Corve", "Brom"))
    assert [fact.subject for fact in archive.facts(object="brom")] == ["corve"]
    assert [fact.subject for fact in pinned.facts(object="brom")] == ["arl"]


def test_an_index_without_facts_answers_nothing(build):
    archive = build()
    assert archive.overview().facts == 0
    assert archive.named("arl") == archive.near("arlen") == list(archive.all_facts()) == []


@pytest.mark.parametrize("files", ["_facts*.toc", "facts*.seg", "entities*.seg", "summary*", None])
def test_damage_is_named_with_its_remedy(files, build, say, index):
    build(say("Arl", "Brom"))
    generation = IndexFolder(index).require()
    if files:
        [path] = generation.rglob(files)
        path.write_bytes(b"x" * path.stat().st_size)
    else:
        shutil.rmtree(generation)
    with pytest.raises(AskwhoError, match=r"damaged.*askwho index"):
        Archive(index).facts("arl")


def test_a_list_has_each_person_once(build, say):
    archive = build(
        say("Una Vell", "Arl", category="analyst"),
        say("Una Vell", "Brom", "former", category="oil analyst"),
    )
    analysts = archive.roles("analyst")
    assert [role.object for role in analysts] == ["arl"]
    assert [role.object for role in analysts.with_status("former")] == ["brom"]
    assert archive.commonest_categories(1) == [("analyst", 1)]


@pytest.mark.parametrize(
    ("lookup", "companies"),
    [
        ((("percent_min", Range(10)), ("subject", "arl")), {"corve", "dunn"}),
        ((("percent_max", Range(None, 30.5)),), {"brom", "corve"}),
        ((("price", Range(1e9)), ("currency", "USD")), {"dunn"}),
        ((("deal_date", Range(20190101, 20191231)),), {"dunn"}),
        ((("as_of", Range(20210101)),), set()),
    ],
)
def test_a_query_finds_the_same_in_the_index_and_among_corrected_facts(
    lookup, companies, build, say
):
    archive = build(
        say("Arl", "Brom", percent=9.5),
        say("Arl", "Corve", percent=30.5),
        say("Arl", "Dunn", date="2019-05-01", deal="purchase", price=Price(2e9, "USD")),
    )
    assert {fact.object for fact in archive.find(lookup)} == companies
    actions.rename(archive, "arl", "Zeta")
    assert {fact.object for fact in archive.find(lookup)} == companies


def test_many_corrections_are_applied_once_and_never_from_an_outdated_copy(
    build, say, index, monkeypatch
):
    archive = build(*(say("Arl", f"Brom{n}") for n in range(13)))
    made = [actions.reject(archive, fact.id) for fact in archive.facts("arl")[1:]]
    assert len(archive.facts("arl")) == 1
    with monkeypatch.context() as patch:
        patch.delattr("searchapp.corrections.apply.apply_all")
        assert len(Archive(index).facts("arl")) == 1
    log.undo(index, made[0].id)
    assert len(Archive(index).facts("arl")) == 2
