"""Which names in different stories are one entity. The stories are made, so no model is needed."""

import random
import re

import pytest
from msgspec.structs import replace

from extractor.document.candidates import Analysis, Excerpt, Named
from extractor.entities.cast import Job, cast_of
from extractor.entities.company_names import split_country, stem_of
from extractor.entities.countries import country_of
from extractor.entities.kinds import with_usual_kinds
from extractor.entities.parted import made_whole
from extractor.entities.register_numbers import numbers_in
from extractor.entities.registry import Registry
from extractor.story import Story

STEEL = "Steel coil prices lifted furnace output at the mill, where ore and scrap shipments rose."
RUGBY = "A rugby match at the stadium ended with a late penalty, a scrum and a trophy for the fans."


def story(name, *, job=None, at=None, text="", date="2020-06-15", also=(), was=(), beside=()):
    """A story whose first name is the one in question. With a job, it is a person's."""
    names = [Named(name, "person" if job else "organization", 1, list(also), list(was), 1)]
    names += [Named(other, "organization", 1, [], [], 1) for other in filter(None, (at, *beside))]
    digest = str(random.Random(repr((name, job, at, text, date, also, was, beside))).random())
    analysis = Analysis(digest, [], names, [Excerpt(text, (0, len(text)))], [], [], [], [], [])
    cast = cast_of(Story(digest, digest, date, analysis, digest), [])
    jobs = (Job(0, job, 1 if at else None),) if job else ()
    return replace(cast, jobs=jobs, parties=tuple(range(len(names))))


def firsts(*casts):
    """A number for the entity of each story's first name, counted in order of appearance."""
    ids = [own[0] for own in Registry(casts).ids]
    return [list(dict.fromkeys(ids)).index(each) for each in ids]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Arvon Corp", "Arvon Inc."),
        ("Arvon Corp", "Arvon"),
        ("Arvon Ltd", "ARVON LIMITED"),
        ("Summit Ltd", "Summit Limited"),
        ("Arvon Group Plc", "Arvon"),
        ("Quorley & Vane Ltd", "Quorley and Vane"),
        ("Arvon Mills Ltd", "Arvon Mills"),
        ("Arvon Mills Co Ltd", "Arvon Mills Co"),
    ],
)
def test_forms_of_one_name_are_one_company_in_any_story(one, other):
    assert firsts(story(one), story(other)) == [0, 0]
    assert firsts(story(one, date=None), story(other, date=None)) == [0, 0]


@pytest.mark.parametrize("date", [None, "2001-01-01"])
def test_a_full_name_is_one_company_at_any_time(date):
    assert firsts(story("Arvon Mills Ltd"), story("Arvon Mills Ltd", date=date)) == [0, 0]
    assert firsts(story("Arvon Corp"), story("Arvon Corp", date=date)) == [0, 0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("MacQuorley and Vane Holdings Inc", "McQuorley and Vane Holdings Inc"),
        ("Tarvuxley Steel Corp", "Tarvuxely Steel Corp"),
        ("Department of Harbours", "Harbours Department"),
        ("Tarvuxley Technologies Inc", "Tarvuxley"),
        ("Norland Pipe Works Corp", "NPW"),
    ],
)
def test_other_spellings_and_short_forms_join_in_stories_of_one_subject(one, other):
    assert firsts(story(one, text=STEEL), story(other, text=STEEL)) == [0, 0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Arvon NV", "Arvon Plc"),
        ("Arvon Corp", "Arvon Microsystems Inc"),
        ("Arvon Corp", "Arvon Canada Ltd"),
        ("Arvon Ltd", "Arvon Holdings Ltd"),
        ("Arvon", "Arvon Finance BV"),
        ("Arvon Fund II LP", "Arvon Fund III LP"),
        ("Arvon Holdco 1 Ltd", "Arvon Holdco 2 Ltd"),
        ("Arvon Holdco A Ltd", "Arvon Holdco B Ltd"),
        ("Arvon Fund I LP", "Arvon Fund II LP"),
        ("Arvon Mills", "Arvon Mills 2 Ltd"),
        ("Bank of Arvon", "Bank of New Arvon"),
        ("Eastern Mills Ltd", "Western Mills Ltd"),
        ("Hanley Industries Inc", "Harley Industries Inc"),
        ("Q&R", "QR"),
        ("Norland Pipe Works Corp", "NPW"),
    ],
)
def test_like_names_of_companies_stay_apart(one, other):
    assert firsts(story(one, text=STEEL), story(other, text=RUGBY)) == [0, 1]


@pytest.mark.parametrize("other", ["Joradale Mills Inc", "Coravale Mills Inc"])
def test_sister_firms_that_differ_by_a_letter_are_two(other):
    sisters = (story(name, beside=["Hubberly Corp"]) for name in ("Coradale Mills Inc", other))
    assert firsts(*sisters) == [0, 1]


def test_a_short_name_does_not_join_two_full_ones():
    found = firsts(story("Arvon NV"), story("Arvon Plc"), story("Arvon"))
    assert found[0] != found[1]
    steel, oil = (story(f"Arvon {trade} Corp", also=["Arvon"]) for trade in ("Steel", "Oil"))
    found = firsts(steel, oil, story("Arvon"))
    assert found[0] != found[1]


def test_initials_mean_the_firm_of_their_own_time():
    old = story("Norland Pipe Works AG", also=["NPW"], text=STEEL, date="1985-01-01")
    assert firsts(old, story("NPW", text=STEEL, date="1986-01-01")) == [0, 0]
    assert firsts(old, story("NPW", text=RUGBY, date="2020-01-01")) == [0, 1]


@pytest.mark.parametrize("date", [None, "2020"])
def test_much_used_initials_are_not_a_little_firm_of_another_time(date):
    known = [story("QRB", text=RUGBY, date=date) for _ in range(30)]
    old = [story(name, text=STEEL, date="1985") for name in ("QRB AG", "QRB")]
    assert firsts(*known, *old) == [0] * 30 + [1, 1]


def test_a_parent_and_its_unit_are_two():
    owning = replace(story("Arvon", beside=["Arvon Technologies Inc"]), holdings=((0, 1),))
    ids = Registry([owning, story("Arvon Technologies Inc", also=["Arvon"])]).ids
    assert ids[0][0] != ids[0][1] == ids[1][0]


def test_each_country_has_its_own_ministry():
    def ministry(country):
        return story("Fisheries Ministry", text=f"{country} Fisheries Ministry set a quota.")

    stories = ministry("Norway's"), ministry("The Chilean"), ministry("The Norwegian")
    assert firsts(*stories, story("Chilean Ministry of Fisheries")) == [0, 1, 0, 1]


def test_a_register_number_decides():
    def numbered(name, number):
        return story(name, text=f"{name} (company no. {number}) was fined.")

    stories = [numbered("Arvon Ltd", "01234567"), numbered("Arvon Ltd", "07654321")]
    assert firsts(*stories, numbered("Brisco Ltd", "1234567")) == [0, 1, 0]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Arvon Pty Ltd (ACN 123 456 789) agreed", "ACN:123456789"),
        ("Arvon Pty Ltd, registered number SC012345, agreed", ":SC012345"),
        ("Arvon Pty Ltd (Company Registration No. 0123456)", ":123456"),
    ],
)
def test_a_number_is_read_after_its_name(text, number):
    assert list(numbers_in(text)) == [(len("Arvon Pty Ltd"), number)]


def test_a_former_name_is_kept_with_the_date_of_its_first_report():
    told = [story("Arvon Corp", was=["Pell Inc"], date=date) for date in ("2021", "2019", None)]
    registry = Registry([*told, story("Pell Inc", date="1990")])
    (entity,) = (registry.entity(each) for each in {own[0] for own in registry.ids})
    assert (entity.name, entity.former_names) == ("Arvon Corp", (("Pell Inc", "2019"),))


@pytest.mark.parametrize(
    "other",
    [
        "Bob Quorley",
        "Robert J. Quorley",
        "R. Quorley",
        "Robert Quorly",
        "Quorley Robert",
        "Quorley",
    ],
)
def test_other_names_of_a_person_join_in_one_post(other):
    known = story("Robert Quorley", job="chairman", at="Arvon Corp")
    assert firsts(known, story(other, job="chairman", at="Arvon")) == [0, 0]
    assert firsts(known, story(other, job="nurse", at="Pell Hospital")) == [0, 1]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Robert Quorley Sr", "Robert Quorley Jr"),
        ("Robert Quorley", "Robert Quorley Jr"),
        ("Robert A. Quorley", "Robert T. Quorley"),
        ("Robert Quorley", "Rita Quorley"),
        ("Maria Quorley", "Mario Quorley"),
        ("Daniel Quorley", "Danielle Quorley"),
    ],
)
def test_relatives_in_one_firm_stay_apart(one, other):
    assert firsts(*(story(name, job="director", at="Arvon Corp") for name in (one, other))) == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Jean-Luc Quorley", "Jean Luc Quorley"),
        ("Ivo Lane-Quorley", "Ivo Lane Quorley"),
        ("Ivo Padua de Quorley", "Ivo de Padua Quorley"),
    ],
)
def test_a_hyphen_or_a_particle_makes_no_other_person(one, other):
    assert firsts(story(one, job="investor"), story(other, job="investor")) == [0, 0]


def test_one_name_is_one_person_unless_something_speaks_against_it():
    chairman = story("Dora Quist", job="chairman", at="Arvon Corp", text=STEEL)
    assert firsts(chairman, story("Dora Quist", job="treasurer", at="Arvon Corp")) == [0, 0]
    assert firsts(chairman, story("Dora Quist", job="owner", beside=["Arvon Corp"])) == [0, 0]
    assert firsts(chairman, story("Dora Quist", job="investor", text=STEEL)) == [0, 0]
    assert firsts(chairman, story("Dora Quist", job="flanker", at="Pell RFC", text=RUGBY)) == [0, 1]


def test_a_father_is_not_joined_to_his_son_in_the_same_office():
    def mayor(name, year):
        return story(name, job="mayor", text=STEEL, date=year)

    father, son = mayor("Emil A. Quist", "1980"), mayor("Emil T. Quist", "2015")
    found = firsts(father, son, mayor("Emil Quist", "1981"), mayor("Emil Quist", "2016"))
    assert found == [0, 1, 0, 1]


def test_pairs_in_doubt_are_kept_ranked_with_a_reason():
    registry = Registry(
        [
            story("Dora Quist", job="chairman", at="Arvon Corp"),
            story("Dora Quist", job="chairman", at="Brisco Plc"),
            story("Tarvuxley Ltd"),
            story("Tarvuxley Holdings Ltd"),
            story("Yule Mills Ltd"),
        ]
    )
    ids = [own[0] for own in registry.ids]
    found = registry.lookalikes(ids)
    pairs = {frozenset((each.entity, each.other)): each for each in found}
    assert pairs.keys() == {frozenset(ids[:2]), frozenset(ids[2:4])}
    assert "different employers" in pairs[frozenset(ids[:2])].reason
    assert 0 < found[1].likelihood <= found[0].likelihood < 1
    assert registry.lookalikes(ids[1:3]) == []


def test_any_names_get_ids_and_keep_their_spellings():
    chance = random.Random(1)
    parts = ["Arvon", "A.", "&", "Co", "of", "The", "Jr", "Group", "-", "'s", "Ministry", "É", "7"]
    for _ in range(40):
        names = [" ".join(chance.choices(parts, k=chance.randint(1, 4))) for _ in range(25)]
        registry = Registry([story(name, job=chance.choice([None, "owner"])) for name in names])
        for name, (entity_id,) in zip(names, registry.ids, strict=True):
            entity = registry.entity(entity_id)
            assert re.fullmatch(r"[a-z0-9-]+", entity_id)
            assert name in (entity.name, *entity.aliases)


def shareholder(name, company):
    cast = story(name, job="investor", beside=[company])
    return replace(cast, jobs=(), holdings=((0, 1),))


def test_a_shareholder_is_known_by_name_or_by_holding():
    chairman = story("Dora Quist", job="chairman", at="Arvon Corp")
    holdings = shareholder("Dora Quist", "Brisco Plc"), shareholder("Dora Quist", "Yule Ltd")
    assert firsts(chairman, *holdings) == [0, 0, 0]
    owner = shareholder("Dmitry Volkonov", "Brisco Plc")
    assert firsts(owner, shareholder("Dmitri Volkonov", "Brisco Plc")) == [0, 0]
    assert firsts(owner, shareholder("Dmitri Volkonov", "Yule Ltd")) == [0, 1]


@pytest.mark.parametrize("short", ["AMC", "Arvon"])
def test_a_short_form_that_one_story_gives_holds_in_a_brief_other(short):
    assert firsts(story("Arvon Maritime Corp", also=[short]), story(short)) == [0, 0]


def test_an_initial_that_stories_keep_to_marks_a_namesake():
    son = [story("Emil T. Quist", job="mayor", text=STEEL, date=f"{2005 + n}") for n in range(10)]
    father = story("Emil Quist", job="deputy mayor", text=STEEL, date="1975")
    assert firsts(*son, father) == [0] * 10 + [1]


def test_an_entity_goes_by_its_latest_name():
    old = [story("Arvon Corp", date=f"198{year}") for year in range(3)]
    registry = Registry([*old, story("Arvon Inc")])
    assert {registry.entity(own[0]).name for own in registry.ids} == {"Arvon Inc"}


def test_a_name_that_stories_go_back_to_is_not_given_up():
    def name_after(*dates):
        renamed = story("Cresset Corp", was=["Arvon Corp"], date="1985")
        registry = Registry([renamed, *(story("Arvon Corp", date=date) for date in dates)])
        return registry.entity(registry.ids[0][0]).name

    assert name_after("1984", "1985", "1986") == "Cresset Corp"
    assert name_after("1984", "2019", "2020") == "Arvon Corp"


def test_one_misread_story_does_not_join_two_unlike_names():
    def told(*names):
        return [story(name, text=STEEL, date=f"2020-01-0{day}") for day in (1, 2) for name in names]

    misread = replace(story("Tarvux Corp", beside=["Quorley Inc"], text=STEEL), alike=((0, 1),))
    assert firsts(misread, *told("Tarvux Corp", "Quorley Inc")) == [0, 0, 1, 0, 1]


@pytest.mark.parametrize(("known", "is_whole"), [([], True), (["Quorley", "Vane Ltd"] * 3, False)])
def test_other_stories_mend_a_name_that_was_cut_at_its_and(known, is_whole):
    whole = [story("Quorley and Vane Ltd", date=date) for date in ("2019", "2020")]
    cut = story("Quorley", beside=["Vane Ltd"], text="It sued Quorley and Vane Ltd.")
    mended = made_whole([cut, *whole, *map(story, known)])
    names = [named.name for _, cast in mended for named in cast.names]
    assert names == ["Quorley and Vane Ltd"] * 2 * is_whole


def several(name, times, **more):
    return [story(name, date=f"2020-06-{day + 1:02}", **more) for day in range(times)]


def test_a_slip_in_a_word_that_no_other_name_has_is_the_better_known_firm():
    known = several("Quorvane Pipe Corp", 8, text=STEEL)
    assert set(firsts(*known, story("Quorvene Pipe Corp", text=STEEL))) == {0}
    assert set(firsts(*known, *several("Quorvene Pipe Corp", 8, text=STEEL))) == {0, 1}


def test_a_name_with_its_country_added_is_that_firm():
    firm = story("Tarvux Co", text=STEEL)
    assert firsts(firm, story("Tarvux Co of Japan", text=STEEL)) == [0, 0]
    assert firsts(firm, story("Tarvux Japan Co", text=STEEL)) == [0, 1]


def test_a_full_name_after_a_nationality_is_a_unit_abroad():
    known = several("Tarvux Motor Co", 20, text=STEEL)
    assert firsts(*known, *several("American Tarvux Motor Co", 2, text=STEEL))[-2:] == [1, 1]


def test_a_name_that_only_has_some_letters_of_another_is_not_short_for_it():
    both = story("Tarvi & Co.", beside=["Tarvobishi Corp."], text=STEEL)
    assert len(set(Registry([both]).ids[0])) == 2


def test_a_group_and_the_firm_of_its_name_are_two_where_stories_keep_to_each():
    group, unit = (several(name, 3, text=STEEL) for name in ("Arvon Group Inc", "Arvon Inc"))
    assert firsts(*group, *unit) == [0, 0, 0, 1, 1, 1]


def test_a_party_of_one_name_in_another_country_is_another():
    at_home = several("Labour Party", 3, text="Britain voted, and all Britain saw the count.")
    abroad = story("Labour Party", text="Norway voted, and all Norway saw the count.")
    assert firsts(*at_home, abroad) == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("adjective", "country"), [("belgian", "belgium"), ("russian", "russia"), ("japanese", "japan")]
)
def test_a_nationality_is_of_its_country_under_its_usual_name(adjective, country):
    assert country_of(adjective) == country


def test_a_bare_name_is_its_only_full_name_whatever_the_subject():
    assert firsts(story("Tarvux Holdings Inc", text=STEEL), story("Tarvux", text=RUGBY)) == [0, 0]


def test_a_misread_name_does_not_join_two_that_are_much_used():
    firms = several("Quorley and Vane", 5, text=STEEL) + several("Arvon Mills Inc", 5, text=STEEL)
    both = "Quorley and Vane and Arvon Mills Inc"
    bridge = story(both, also=["Quorley and Vane", "Arvon Mills"], text=STEEL)
    found = firsts(*firms, bridge)
    assert found[0] != found[5]


def test_a_chamber_is_not_its_committee():
    committee = several("Norland Senate Farm Committee", 8, also=["Norland Senate"], text=STEEL)
    found = firsts(*committee, *several("Norland Senate", 3, text=STEEL))
    assert found[0] != found[-1]


def test_a_ticker_is_not_the_firm_that_is_spelt_like_it():
    tagged = several("Tarvenna Systems Inc", 3, also=["TARV"], text=STEEL)
    found = firsts(*tagged, *several("Tarv", 5, text=RUGBY))
    assert found == [0, 0, 0, 1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tarvuxley", "Tarvuxley Europe"),
        ("Tarvuxley Mills Ltd", "Tarvuxley Mills UK Ltd"),
        ("Tarvuxley Mills Pty Ltd", "Tarvuxley Mills Holdings Pty Ltd"),
        ("Tarvuxley Mills Inc", "Tarvuxley Mills Foundation"),
    ],
)
def test_a_firm_and_its_like_named_unit_in_one_story_are_two(one, other):
    [ids] = Registry([story(one, beside=[other], text=STEEL)]).ids
    assert ids[0] != ids[1]


def test_a_well_known_firm_does_not_follow_the_new_name_of_its_former_unit():
    known = [story("Quorley & Vane", text=f"{STEEL} {n}") for n in range(4)]
    unit = story("Quorley & Vane Tarvux Software", text=STEEL)
    renamed = story("Cresset Corp", was=["Quorley & Vane Tarvux Software"], text=STEEL)
    assert firsts(*known, unit, renamed) == [0, 0, 0, 0, 1, 1]


def test_a_storys_bare_name_is_still_the_firm_that_it_named_in_full():
    [ids] = Registry([story("Tarvuxley Technologies Inc", beside=["Tarvuxley"], text=STEEL)]).ids
    assert ids[0] == ids[1]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tarvux Equity Ltd", "Tarvux Equity (Pacific) Ltd"),
        ("Tarvux Pipe Group", "Tarvux Pipe International Inc"),
        ("Tarvux Pipe Corp", "Tarvux Pipe Canada Corp"),
        ("Tarvux BV", "American Tarvux"),
        ("Quorley", "Tarvux-Quorley Motors"),
        ("Commercial Union Bank", "Union Commercial Bank"),
        ("NPW and Co", "Norland Pipe Works Inc"),
    ],
)
def test_a_branch_a_partner_or_a_namesake_is_another_firm_on_any_subject(one, other):
    assert firsts(story(one, text=STEEL), story(other, text=STEEL)) == [0, 1]


def test_a_story_that_leaves_out_the_inc_once_does_not_make_two_firms():
    full, cut = "Quorley, Vane and Co Inc", "Quorley Vane and Co"
    assert firsts(story(full, beside=[cut]), story(full), story(cut)) == [0, 0, 0]


def test_a_bare_name_is_the_firm_of_just_that_name_before_its_like_named_unit():
    parent, unit = "Quorley Vane Group Inc", "Quorley Vane and Co Inc"
    owning = replace(story(parent, beside=[unit]), holdings=((0, 1),))
    others = story(unit, text=STEEL), story("Quorley Vane Group", text=STEEL)
    assert firsts(owning, *others) == [0, 1, 0]


def bidding(name, target):
    return replace(story(name, beside=[target]), holdings=((0, 1),))


def test_like_names_that_bid_for_one_firm_are_one():
    known = bidding("Tarvux Capital Partners", "Brisco Plc")
    assert firsts(known, bidding("Tarvux Capital", "Brisco")) == [0, 0]
    assert firsts(known, bidding("Tarvux Capital", "Yule Ltd")) == [0, 1]


def test_a_holding_does_not_join_a_firm_to_its_namesake_abroad():
    firms = [bidding(f"Tarvux Pipe {form}", "Brisco Plc") for form in ("AG", "Corp")]
    found = firsts(*firms, bidding("Tarvux Pipe", "Brisco Plc"))
    assert found[0] != found[1]


def test_a_bare_name_does_not_join_two_legal_forms_that_are_only_possibly_one():
    firms = [bidding(f"Tarvux Pipe {form}", "Brisco Plc") for form in ("AG", "Corp")]
    told = [replace(cast, topic=story("Tarvux", text=STEEL).topic) for cast in firms]
    found = firsts(*told, story("Tarvux Pipe", text=STEEL))
    assert found[0] != found[1]


def test_a_bare_name_goes_with_the_better_known_legal_form():
    parent = several("Tarvux AG", 6, text=RUGBY)
    found = firsts(*parent, story("Tarvux Corp", text=STEEL), story("Tarvux", text=STEEL))
    assert found == [0] * 6 + [1, 0]


@pytest.mark.parametrize(
    ("other", "kinds"),
    [
        (story("Brisco Plc"), ["person"]),
        (story("Una Vell Inc"), []),
        (story("Ivo Quist", job="designer", at="Una Vell"), []),
        (bidding("Brisco Plc", "Una Vell"), []),
    ],
)
def test_a_known_person_is_no_firm_unless_a_story_shows_one(other, kinds):
    casts = [*several("Una Vell", 3, job="investor"), bidding("Una Vell", "Yule Ltd"), other]
    assert [cast.names[0].kind for _, cast in with_usual_kinds(casts)] == kinds


def test_one_misread_story_does_not_join_two_banks():
    both = story("Tarvux Export Bank", beside=["Quorley Farm Bank"], text=STEEL)
    [ids] = Registry([replace(both, alike=((0, 1),))]).ids
    assert ids[0] != ids[1]


def crowd():
    """Enough other firms that the archive is not a small one."""
    names = [f"Zed{number} Works Inc" for number in range(5000)]
    return [story(names[at], beside=names[at + 1 : at + 100]) for at in range(0, len(names), 100)]


@pytest.mark.parametrize(("one", "other"), [("Summit", "Summit Co Ltd"), ("QRB", "QRB Plc")])
def test_a_plain_name_of_another_time_is_the_same_firm_only_on_a_like_subject(one, other):
    old, others = story(other, text=STEEL, date="1987-03-01"), crowd()
    assert firsts(story(one, text=RUGBY), old, *others)[:2] == [0, 1]
    assert firsts(story(one, text=STEEL), old, *others)[:2] == [0, 0]


def test_a_country_before_a_rare_name_only_says_where_it_is():
    bare, placed = story("Tarvuxbank", text=STEEL), story("West German Tarvuxbank", text=STEEL)
    assert firsts(*[bare] * 30, placed)[-1] == 0


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tarvuxley Petroleum Co", "Union Tarvuxley Petroleum Co"),
        ("Tarvuxley Paper", "Scott Tarvuxley Paper"),
    ],
)
def test_a_word_that_is_only_like_a_countrys_is_none(one, other):
    assert split_country(stem_of(other)) == ("", stem_of(other))
    assert split_country(stem_of(f"Scotlands {one}")) == ("scotland", stem_of(one))


def test_a_hyphenated_co_is_part_of_the_name():
    assert firsts(story("Summit"), story("Summit-Co Inc"), story("SUMMIT-CO")) == [0, 1, 1]


def test_a_given_name_alone_is_another_person_in_each_story():
    def wife(day):
        cast = story("Patricia", job="wife", at="Arvon Corp", text=STEEL, date=f"2020-06-{day}")
        return replace(cast, jobs=())

    assert firsts(*map(wife, range(10, 14)), *crowd())[:4] == [0, 1, 2, 3]


def test_a_bare_treasury_is_not_that_of_a_country_which_its_stories_seldom_name():
    def bare(country):
        return several("Treasury", 3, text=f"{STEEL} So it is in {country}.")

    named = several("U.S. Treasury", 3, also=["Treasury"], text=STEEL)
    assert firsts(*named, *bare("America"))[-1] == 0
    assert firsts(*named, *bare("Wales"))[-1] == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [("Tarvax Partners", "TarvixxPartners"), ("Le Tarvonde", "Letarvonade")],
)
def test_names_that_only_share_most_letters_are_two(one, other):
    assert firsts(story(one, text=STEEL), story(other, text=RUGBY)) == [0, 1]


def test_a_possessive_name_is_the_firm_that_has_it_in_full():
    others = (story(name, text=RUGBY) for name in ("Quorley's Inc", "Quorley and Co"))
    assert firsts(story("Quorley's", text=STEEL), *others) == [0, 0, 1]


def test_a_group_and_its_firm_in_one_story_are_two():
    both = story("Tarvux Securities Co", also=["Tarvux"], beside=["Tarvux Group"], text=STEEL)
    [ids] = Registry([both]).ids
    assert ids[0] != ids[1]


def test_much_used_capitals_are_not_cut_from_a_name_that_no_story_gives_for_them():
    both = story("TarvoSoft", beside=["TSFT"], text=STEEL)
    assert firsts(both, *several("TSFT", 2, text=STEEL)) == [0, 1, 1]


def test_an_undated_surname_is_none_of_its_known_namesakes():
    def mayor(name, date):
        return story(name, job="mayor", text=STEEL, date=date)

    undated = [mayor("Quist", None), mayor("Emil T. Quist", None)]
    assert firsts(*undated) == [0, 0]
    assert firsts(*undated, mayor("Emil A. Quist", "1980"))[:2] == [0, 1]


@pytest.mark.parametrize("other", ["Tarvuz", "Abdul bin Tarvuz"])
def test_a_son_is_not_called_by_the_name_of_his_father(other):
    names = "Abdullah bin Tarvuz", other
    assert firsts(*(story(name, job="chairman", at="Arvon Corp") for name in names)) == [0, 1]


@pytest.mark.parametrize("name", ["Metals Division", "Media Group", "Bank", "Falcons", "Q"])
def test_a_name_that_many_bear_is_one_only_beside_the_same_other_names(name):
    beside = (["Arvon Corp"], ["Brisco Inc"], ["Arvon", "Cresset Plc"], ["Cresset Plc"], [])
    assert firsts(*(story(name, beside=own, text=STEEL) for own in beside)) == [0, 1, 0, 0, 2]


@pytest.mark.parametrize("name", ["Tarvux Division", "Media Group Inc", "Falcon", "Tarvuxes"])
def test_a_name_of_its_own_needs_no_other(name):
    assert firsts(story(name, beside=["Arvon"]), story(name, beside=["Brisco"])) == [0, 0]


def test_a_partys_bare_name_is_that_of_its_storys_country():
    at_home = several("Liberals", 3, text="Britain voted, and all Wales saw the count.")
    abroad = story("Liberals", text="Norway voted, and all Norway saw the count.")
    scottish = story("Liberals", text="The Scottish Liberals met.")
    assert firsts(*at_home, abroad, scottish) == [0, 0, 0, 1, 0]


def test_one_story_that_gives_a_body_another_country_is_enough():
    at_home = several("Congress", 3, text="Congress met, and all the United States watched.")
    assert firsts(*at_home, story("Congress", text="Chile's Congress met.")) == [0, 0, 0, 1]


def test_a_body_in_a_story_from_abroad_is_the_usual_one_if_its_staff_is():
    def said(text):
        return story("Dora Quist", job="secretary", at="Treasury", text=text)

    at_home = [said(f"Britain saw count {n}.") for n in range(3)]
    ids = Registry([*at_home, said("She saw Norway, and all Norway saw her.")]).ids
    assert len({own[1] for own in ids}) == 1


def test_a_bare_word_years_later_needs_more_than_one_with_a_legal_form():
    others = [story(f"Firm{number} Ltd", text="A mill." * (number < 30)) for number in range(300)]
    old = story("Anchor", date="1990-01-01", text=f"{RUGBY} A mill.")
    assert firsts(old, story("Anchor", text=STEEL), *others)[:2] == [0, 1]
    assert firsts(old, story("Anchor Ltd", text=STEEL), *others)[:2] == [0, 0]


def test_a_bare_name_is_the_group_where_that_is_better_known_than_its_unit():
    group, unit = several("Tarvux Group Corp", 6, text=STEEL), several("Tarvux Corp", 2, text=STEEL)
    ids = firsts(*group, *unit, *several("Tarvux", 3, text=STEEL))
    assert ids[0] == ids[-1] != ids[6]


def test_a_legal_form_may_come_first():
    others = [story(f"Firm{number} Ltd") for number in range(300)]
    assert firsts(story("Tarvux AB", text=STEEL), story("AB Tarvux", text=RUGBY), *others)[1] == 0
    assert firsts(story("Tarvux Ltd", text=STEEL), story("AB Tarvux", text=RUGBY), *others)[1] == 1


def test_one_story_that_spells_a_known_name_twice_does_not_give_it_away():
    known = [*several("Tarvux Corp", 4, text=STEEL), story("Tarvux Corp", date=None, text=STEEL)]
    unit = story("Tarvux Corp Pacific Pty Ltd", also=["Tarvux Corp", "Tarvux Corporation"])
    assert firsts(*known, unit) == [0] * 5 + [1]
