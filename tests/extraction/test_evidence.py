"""Hard names, what is cited for a statement, and what must make no difference to it."""

import pytest

from extractor.facts.timeline import known_by
from extractor.records import OWNERSHIP, RELATIVE, Feedback, Stake
from extractor.records.stake import CONTROL, UNSIZED
from extractor.records.statement import PAIR_MODEL, Price

HARD = [
    ("{} holds sixty two per cent of {}.", "Mirlau Werke GmbH & Co. KG", "Ostvik Rederi A/S", 62),
    ("{} owns 45% of {}.", 'ZAO "Tervolit"', "PT Lumbara Sentosa Tbk", 45),
    ("{} has a 12 1/2 percent stake in {}.", "quillBase Inc", "Wisnor Sp. z o.o.", 12.5),
    ("{} owns more than 50% of {}.", "Ibarrosa, S.A. de C.V.", "Hesk‑Darrow Ltd", None),
    ("{} owns 80 percent of {}.", "Annika van der Straal", "Kembara Jaya Sdn. Bhd.", 80),
]
PADDING = [
    "{} The afternoon was warmer than usual.",
    "For immediate release. Not for distribution abroad.\n\n{}",
    "DENVER, April 2, 2020 /PRNewswire/ -- {}",
    "{} Write to the desk <desk@example.org>.",
]


def facts(found):
    return [(s.type, s.subject_text, s.object_text, s.status, s.stake) for s in found.statements]


@pytest.mark.parametrize(("wording", "owner", "owned", "percent"), HARD)
def test_hard_names_are_whole_and_marked_in_their_sentence(
    extraction, wording, owner, owned, percent
):
    sentence = wording.format(owner, owned).replace("..", ".")
    (statement,) = extraction(f"Trade was slow in the spring. {sentence}").statements
    assert (statement.type, statement.status, statement.sentence) == (
        OWNERSHIP,
        "current",
        sentence,
    )
    assert sentence[slice(*statement.subject_span)] == owner
    assert sentence[slice(*statement.object_span)].rstrip(".") == owned.rstrip(".")
    assert (statement.percent, statement.control) == (percent, percent is None or percent > 50)


@pytest.mark.parametrize("padding", PADDING)
@pytest.mark.parametrize(("wording", "owner", "owned"), [case[:3] for case in HARD])
def test_what_says_nothing_changes_no_fact(extraction, padding, wording, owner, owned):
    sentence = wording.format(owner, owned).replace("..", ".")
    assert facts(extraction(padding.format(sentence))) == facts(extraction(sentence)) != []


def test_a_list_of_sixty_gives_sixty(extraction):
    stems = ("Arv", "Belc", "Cresk", "Dunm", "Eskr", "Farn")
    endings = ("on", "ex", "ia", "ora", "etta", "ist", "une", "ell", "ado", "ix")
    units = [f"{stem}{ending} Mills Ltd" for stem in stems for ending in endings]
    found = extraction(f"Zorn AG owns {', '.join(units[:-1])} and {units[-1]}.")
    assert sorted(
        s.sentence[slice(*s.object_span)].rstrip(".") for s in found.statements
    ) == sorted(units)
    assert {s.subject_text for s in found.statements} == {"Zorn AG"}


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("The takeover was abandoned in May.", "cancelled"),
        ("The deal was completed in May.", "current"),
    ],
)
def test_the_sentence_that_ends_a_deal_is_cited_first(extraction, ending, status):
    opening = "Arvon Corp agreed to buy Cresset Plc."
    (statement,) = extraction(f"{opening} {ending}").statements
    assert statement.status == status
    assert [evidence.text for evidence in statement.sentences] == [ending, opening]
    assert statement.sentence == f"{opening} {ending}"


@pytest.mark.parametrize("owner", ["Harlowick Bakeries Plc", "Tessamoor Freight Plc", "Quorn AG"])
def test_the_plainest_sentence_is_a_fact_whatever_follows(extraction, owner):
    filler = " ".join(
        f"The weather was {word} all week." for word in ("dry", "cold", "odd", "fair")
    )
    found = extraction(f"{owner} owns Pellingdon Cement Ltd. {filler}", title="Firm in talks")
    assert [(s.subject_text, s.status) for s in found.statements] == [(owner, "current")]


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        (
            "Arvon Corp, the nation's third largest steel producer, opened a mill.",
            ["steel producer"],
        ),
        ("Arvon Corp is the No. 2 brewer.", ["brewer"]),
        ("Arvon Corp became the first company to close a mill.", []),
        ("Arvon Corp is the market leader.", []),
        ("Arvon Corp is a market maker.", ["market maker"]),
        ("Arvon Corp is a leader in pumps.", ["leader"]),
        ("Arvon Corp makes the hugely popular video app Tarvux.", ["video app"]),
        ("Tarvux, the selfie app Arvon acquired in 2016, will close.", []),
        ("Arvon Corp said that its streaming service Arvon+ is growing.", []),
    ],
)
def test_a_description_says_only_what_a_firm_is(extraction, text, categories):
    assert [s.category for s in extraction(text).statements if s.category] == categories


def test_the_model_alone_says_so_and_cites_both_sentences(extraction):
    found = extraction("Arvon Corp is a maker of pumps. Subsidiaries include Cresset Plc.")
    statement = next(s for s in found.statements if s.object_text == "Cresset Plc")
    assert (statement.subject_text, statement.pattern) == ("Arvon Corp", PAIR_MODEL)
    assert len(statement.sentences) == 2


@pytest.mark.parametrize(
    ("text", "stance", "speaker"),
    [
        ("Prosecutors allege that Dora Quist controls Cresset Plc.", "alleged", "prosecutors"),
        ("Dora Quist reportedly owns Cresset Plc.", "alleged", None),
        ("Dora Quist is the alleged owner of Cresset Plc.", "alleged", None),
        ("Dora Quist is said to own Cresset Plc.", "alleged", None),
        ("Dora Quist is reported to own 30% of Cresset Plc.", "alleged", None),
        ("Cresset Plc, purportedly controlled by Dora Quist, won.", "alleged", None),
        ("Cresset Plc is believed to be owned by Dora Quist.", "alleged", None),
        ("Dora Quist is said to be the chairman of Cresset Plc.", "alleged", None),
        ("Prosecutors claimed Dora Quist owned 30% of Cresset Plc.", "alleged", "prosecutors"),
        ("According to the complaint, Dora Quist owns Cresset Plc.", "alleged", "the complaint"),
        ("The lawsuit says Dora Quist controls Cresset Plc.", "alleged", "the lawsuit"),
        ("Dora Quist owns 30% of Cresset Plc, prosecutors said.", "alleged", "prosecutors"),
        ("A forged letter said Dora Quist owns Cresset Plc.", "alleged", "a forged letter"),
        ("Activists accuse Dora Quist of controlling Cresset Plc.", "alleged", "activists"),
        ("Dora Quist is suspected of owning Cresset Plc.", "alleged", None),
        ("Critics say Dora Quist is the chairman of Cresset Plc.", "alleged", "critics"),
        ("Dora Quist, who investigators say owns Cresset Plc, left.", "alleged", "investigators"),
        ("Cresset Plc, which critics claim is owned by Dora Quist, won.", "alleged", "critics"),
        ("Dora Quist allegedly retains a stake in Cresset Plc.", "alleged", None),
        ("Prosecutors say Dora Quist hid her stake in Cresset Plc.", "alleged", "prosecutors"),
        ("Dora Quist would not confirm or deny that she owns Cresset Plc.", "alleged", None),
        ("The complaint names Dora Quist as the owner of Cresset Plc.", "alleged", "the complaint"),
        ("The suit listed Dora Quist as the owner of Cresset Plc.", "alleged", "the suit"),
        ("A forged letter names Dora Quist as owner of Cresset Plc.", "alleged", "a forged letter"),
        ("Dora Quist was named as the owner of Cresset Plc in the suit.", "alleged", "the suit"),
        ("Dora Quist denies owning Cresset Plc.", "denied", "Dora Quist"),
        ("Dora Quist said she has no stake in Cresset Plc.", "denied", "Dora Quist"),
        ("Dora Quist denied ownership of Cresset Plc.", "denied", "Dora Quist"),
        ("Ms Dora Quist denied any link to Cresset Plc.", "denied", "Dora Quist"),
        ("Cresset Plc denies having any ties to Ms Dora Quist.", "denied", "Cresset Plc"),
        ("Dora Quist rejected the suggestion that she owns Cresset Plc.", "denied", "Dora Quist"),
        ("Dora Quist said she never served on the board of Cresset Plc.", "denied", "Dora Quist"),
        ("The paper wrongly identified Dora Quist as the owner of Cresset Plc.", "denied", None),
    ],
)
def test_an_allegation_or_a_denial_is_kept_as_one(extraction, text, stance, speaker):
    said = extraction(text, with_doubtful=True).statements
    assert {(each.subject_text, each.object_text) for each in said} == {
        ("Dora Quist", "Cresset Plc")
    }
    assert {(each.stance, each.speaker) for each in said} == {(stance, speaker)}


@pytest.mark.parametrize(
    "text",
    [
        "Dora Quist has no controlling stake in Cresset Plc.",
        "Dora Quist holds no shares in Cresset Plc other than a 5% stake.",
        "Arvon Corp had no stake in Cresset Plc before it bought 20% in May.",
        "Arvon Corp said it has no interest in Cresset Plc.",
        "Dora Quist did not deny any link to Cresset Plc.",
        "Dora Quist said she has no links to the Liberal Party.",
        "Arvon Corp is not the only shareholder of Cresset Plc.",
        "Arvon Corp does not own all of Cresset Plc.",
        "Arvon Corp does not own more than 5% of Cresset Plc.",
        "Arvon Corp did not own Cresset Plc in 2010.",
        "Arvon Corp not only indirectly owns Cresset Plc, but also appoints its board.",
        "Dora Quist will not seek a third term as chairman of Cresset Plc.",
        "Dora Quist decided not to serve another term as chairman of Cresset Plc.",
        "Dora Quist does not want to be chief executive of Cresset Plc.",
        "Dora Quist wants to own Cresset Plc.",
        "The law changed, allowing Dora Quist to become a shareholder of Cresset Plc.",
        "He would welcome the idea of Cresset Plc becoming part of Arvon Corp.",
        "Dora Quist may become chairman of Cresset Plc.",
        "Dora Quist hopes to remain chairman of Cresset Plc.",
        "Dora Quist is the likely chairman of Cresset Plc.",
        "If Arvon Corp controls Cresset Plc, it must sell a mill.",
        "Arvon Corp is expected to hold 25% of Cresset Plc.",
        "Emil Rask accused him of owning Cresset Plc.",
        "Emil Rask is accused of recruiting another Cresset Plc engineer.",
        "Emil Rask was accused of being a war criminal.",
        "Emil Rask said he is not a racist.",
    ],
)
def test_a_wish_a_forecast_an_insult_or_a_partial_denial_is_no_claim(extraction, text):
    said = extraction(text, with_doubtful=True).statements
    assert {each.stance for each in said} <= {"stated"}


@pytest.mark.parametrize(
    ("text", "stake"),
    [
        ("Prosecutors allege that Dora Quist owns 30% of Cresset Plc.", Stake.exactly(30)),
        ("Dora Quist is said to own Cresset Plc.", CONTROL),
        ("Dora Quist is said to hold a stake in Cresset Plc.", UNSIZED),
        ("Dora Quist denies owning Cresset Plc.", UNSIZED),
        ("Dora Quist does not control Cresset Plc.", CONTROL),
    ],
)
def test_a_claim_has_the_size_that_is_claimed(extraction, text, stake):
    assert [each.stake for each in extraction(text, with_doubtful=True).statements] == [stake]


def test_a_spokesman_denies_for_his_client(extraction):
    text = "A spokesman for Emil Rask said the businessman has no connection to Cresset Plc."
    said = extraction(text, with_doubtful=True).statements
    assert [(s.subject_text, s.stance, s.speaker) for s in said if s.type == OWNERSHIP] == [
        ("Emil Rask", "denied", "a spokesman")
    ]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Dora Quist is the alleged former owner of Cresset Plc.", "former"),
        ("Prosecutors said Dora Quist sold Cresset Plc.", "former"),
        ("Prosecutors said Dora Quist bought Cresset Plc.", "current"),
        ("Dora Quist allegedly bought Cresset Plc.", "current"),
    ],
)
def test_an_alleged_holding_is_current_or_former(extraction, text, status):
    said = extraction(text, with_doubtful=True).statements
    assert {(each.stance, each.status) for each in said} == {("alleged", status)}


@pytest.mark.parametrize(
    ("text", "direct"),
    [
        ("Dora Quist owns 40% of Cresset Plc through Arvon Holdings Ltd.", "Arvon Holdings Ltd"),
        (
            "Pell Nominees Ltd holds 40% of Cresset Plc on behalf of Dora Quist.",
            "Pell Nominees Ltd",
        ),
    ],
)
def test_the_person_behind_a_holder_is_an_indirect_owner(extraction, text, direct):
    owners = [s for s in extraction(text).statements if s.object_text == "Cresset Plc"]
    assert {s.subject_text: s.is_indirect for s in owners} == {"Dora Quist": True, direct: False}


@pytest.mark.parametrize(
    ("text", "kinship"),
    [
        ("Emil Rask is the son-in-law of Dora Quist.", "son-in-law"),
        ("Emil Rask, the son of Dora Quist, has no part in the firm.", "son"),
        ("Dora Quist's younger brother, Emil Rask, would not comment.", "brother"),
        ("Dora Quist and her husband, Emil Rask, were questioned.", "husband"),
        ("Emil Rask is the ex-husband of Dora Quist.", "ex-husband"),
        ("Emil Rask is the former husband of Dora Quist.", "ex-husband"),
        ("Emil Rask is the half-brother of Dora Quist.", "half-brother"),
        ("Emil Rask is not the son of Dora Quist.", None),
    ],
)
def test_a_relative_has_the_word_for_the_kinship(extraction, text, kinship):
    found = [s for s in extraction(text).statements if s.type == RELATIVE]
    said = [(s.subject_text, s.category, s.object_text) for s in found]
    assert said == ([("Emil Rask", kinship, "Dora Quist")] if kinship else [])


def test_a_kinship_pattern_that_is_switched_off_silences_the_model_too(extraction):
    text = "Emil Rask is the son of Dora Quist."
    (statement,) = (s for s in extraction(text).statements if s.type == RELATIVE)
    assert statement.pattern == "X = [kin] of Y"
    feedback = Feedback(disabled_patterns=((RELATIVE, statement.pattern),))
    assert all(s.type != RELATIVE for s in extraction(text, feedback=feedback).statements)


def test_a_reprint_is_one_source_and_a_shared_notice_is_not(extraction):
    notice = " ".join(
        f"Rule {number} of the exchange applies to this notice." for number in range(9)
    )
    holding = f"{notice} Arvon Corp holds 20% of Cresset Plc."
    found = extraction(
        f"{holding} Trading was thin.",
        holding,
        f"{notice} Arvon Corp sold its stake in Cresset Plc.",
    )
    original, reprint, later = (statement.story for statement in found.statements)
    assert original == reprint != later


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("Arvon Corp bought Cresset Plc for $1.5 billion.", Price(1.5e9, "USD")),
        ("Arvon Corp made a £40m bid for Cresset Plc.", Price(4e7, "GBP")),
        ("Arvon Corp bought Cresset Plc for US$5.1B, and grew.", Price(5.1e9, "USD")),
        ("Arvon Corp bought Cresset Plc for $2.6 bln.", Price(2.6e9, "USD")),
        ("Arvon Corp bought Cresset Plc for EUR469mn.", Price(4.69e8, "EUR")),
        ("Arvon Corp bought Cresset Plc for £1.", Price(1, "GBP")),
        ("Arvon Corp bought Cresset Plc for $8.35.", None),
        ("Arvon Corp will buy Cresset Plc for 12.50 dlrs a share.", Price(12.5, "USD", True)),
        ("Arvon Corp bought Cresset Plc for 12-1/2 dlrs a share.", Price(12.5, "USD", True)),
        ("Arvon Corp bought Cresset Plc for 3.1 billion euro ($3.4 billion).", Price(3.1e9, "EUR")),
        ("Arvon Corp made a £40m ($75m) takeover bid for Cresset Plc.", Price(4e7, "GBP")),
        (
            "Arvon Corp bought Cresset Plc for $9 a share, or $90 million.",
            Price(9e7, "USD", each=9),
        ),
        ("Arvon Corp offered to buy Cresset Plc at 25 dlrs each.", Price(25, "USD", True)),
        ("Arvon Corp invested $12 million in Cresset Plc for a 35% stake.", Price(12e6, "USD")),
        ("Arvon Corp has bid $6.3bn for Cresset Plc.", Price(6.3e9, "USD")),
        ("Arvon Corp bought Cresset Plc for an initial 250 mln dlrs.", Price(25e7, "USD")),
        ("Arvon Corp bought Cresset Plc, which closed at $25 a share.", None),
        ("Arvon Corp bought Cresset Plc. The deal is worth two billion dlrs.", Price(2e9, "USD")),
        ("Arvon Corp bought Cresset Plc. Zorn AG bought Pell Inc. The deal is worth $2m.", None),
        ("Arvon Corp bought Cresset Plc, which has sales of $9 million.", None),
        ("Arvon Corp bought Cresset Plc and Zorn AG for $9 million.", None),
    ],
)
def test_a_deal_has_its_own_price_or_none(extraction, text, price):
    assert {statement.price for statement in extraction(text).statements} == {price}


def test_each_buyer_of_a_sellers_two_units_has_its_own_price(extraction):
    text = "Arvon Corp sold Pell Inc to Zorn AG for $2m and Cresset Plc to Quorley Co for $3m."
    found = extraction(text).statements
    assert {s.subject_text: s.price.amount for s in found if s.price and s.deal == "purchase"} == {
        "Zorn AG": 2e6,
        "Quorley Co": 3e6,
    }


def test_a_rival_bidder_does_not_get_the_price(extraction):
    text = "Arvon Corp offered $34 a share for Cresset Plc, prompting a rival bid from Zorn AG."
    priced = {s.subject_text for s in extraction(text).statements if s.price}
    assert priced == {"Arvon Corp"}


def test_each_of_two_deals_in_a_sentence_has_the_price_beside_it(extraction):
    text = "Arvon Corp bought Cresset Plc for $2m, and Zorn AG bought Pell Inc for $3m."
    prices = {s.object_text: s.price.amount for s in extraction(text).statements if s.price}
    assert prices == {"Cresset Plc": 2e6, "Pell Inc": 3e6}


def test_a_span_of_years_dates_no_purchase(extraction):
    found = extraction("Between 2007 and 2011, Arvon Corp acquired Cresset Plc and Zorn AG.")
    assert [statement.event_date for statement in found.statements] == [None, None]


def test_their_son_is_the_son_of_both(extraction):
    found = extraction("Emil Rask, his wife, Dora Quist, and their son Ivo Rask live in Oslo.")
    parents = {s.object_text for s in found.statements if s.subject_text == "Ivo Rask"}
    assert parents == {"Emil Rask", "Dora Quist"}


def test_an_undated_text_dates_the_end_of_a_bid_by_its_sentence(extraction):
    [ended] = extraction(
        "In 2022, Arvon Corp's bid for Cresset Plc was blocked.", date=None
    ).statements
    assert (ended.status, known_by(ended)) == ("cancelled", "2022-12-31")


@pytest.mark.parametrize("aside", [" in 2015", ", a paper mill,", " last year"])
def test_a_price_follows_its_firm_past_a_date_or_a_description(extraction, aside):
    text = f"Zorn AG, which bought Pell Inc, acquired Cresset Plc{aside} for $3m."
    prices = {s.object_text: s.price.amount for s in extraction(text).statements if s.price}
    assert prices == {"Cresset Plc": 3e6}


def test_a_quotation_after_a_legal_form_is_another_sentence(extraction):
    [post] = extraction('Dora Quist is chairman of Arvon Inc. "We grew," she said.').statements
    assert post.sentence == "Dora Quist is chairman of Arvon Inc."


def test_the_worth_of_a_stake_is_the_price_of_that_stake_alone(extraction):
    found = extraction("Zorn AG bought Pell Inc, and a $2m stake in Cresset Plc.").statements
    assert {s.object_text: s.price.amount for s in found if s.price} == {"Cresset Plc": 2e6}


@pytest.mark.parametrize(
    ("text", "percent"),
    [
        (
            "Shares in Zorn AG soared more than 16% as it sought to sell its stake in Pell Inc.",
            None,
        ),
        ("Zorn AG, the owner of Pell Inc, rose as much as 3.3%.", None),
        ("Zorn AG raised its stake in Pell Inc by 5%.", None),
        ("Zorn AG raised its stake in Pell Inc by 5% to 25%.", 25),
        ("Zorn AG has gained 16% of Pell Inc.", 16),
        ("Zorn AG said profit was hit by losses by 67 pct owned Pell Inc.", 67),
    ],
)
def test_a_rise_or_a_fall_is_no_stake(extraction, text, percent):
    held = (each for each in extraction(text).statements if each.type == "ownership_of")
    assert {each.percent for each in held} == {percent}


def test_a_post_does_not_repeat_its_employer(extraction):
    text = "Lyric Tarvux Theatre is shut. Dora Quist, the founder of the theatre, is sad."
    assert [each.category for each in extraction(text).statements] == ["founder"]


def test_what_is_bid_for_the_rest_is_not_the_price_of_the_stake(extraction):
    text = "Zorn AG, which already owns 9.9% of Pell Inc, offered to buy the rest for $40 million."
    prices = {each.status: each.price for each in extraction(text).statements}
    assert prices == {"current": None, "planned": Price(40e6, "USD")}


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("Arvon Corp owns Cresset Plc. Arvon Corp bought Pell Inc in 2021.", "2021"),
        (
            "In 2009, Arvon Corp's Cresset Plc unit grew. Arvon Corp bought Pell Inc in 2021.",
            "2009",
        ),
        ("Arvon Corp owns Cresset Plc.", ""),
    ],
)
def test_an_undated_holding_is_no_older_than_what_its_text_tells_of(extraction, text, year):
    said = extraction(text, date=None).statements
    assert [each.last_year for each in said if each.object_text == "Cresset Plc"] == [year]
