import pytest


@pytest.fixture(scope="module")
def entities(rows):
    return rows("--format", "ftm")


@pytest.fixture(scope="module")
def link(entities):
    """The schema and properties of the one link between two entities, by their first words."""
    names = {entity["id"]: entity["properties"].get("name", [""])[0] for entity in entities}

    def ends(entity):
        first_two = list(entity["properties"].values())[:2]
        return [names.get(values[0], "").partition(" ")[0] for values in first_two]

    def find(*between):
        (entity,) = (entity for entity in entities if ends(entity) == list(between))
        return {"schema": entity["schema"]} | entity["properties"]

    return find


@pytest.mark.parametrize("source", ["index", "sample_index"])
def test_followthemoney_keeps_every_value_and_finds_every_reference(rows, request, source):
    library = pytest.importorskip("followthemoney", reason="followthemoney needs ICU to install")
    entities = rows("--format", "ftm", index=request.getfixturevalue(source))
    proxies = {entity["id"]: library.model.get_proxy(entity, cleaned=False) for entity in entities}
    assert len(proxies) == len(entities) > 20
    for entity in entities:
        proxy = proxies[entity["id"]]
        proxy.schema.validate(entity)
        assert set(proxy.schema.required) <= set(entity["properties"])
        for name, values in entity["properties"].items():
            assert sorted(proxy.get(name)) == sorted(values)
            if expected := proxy.schema.get(name).range:
                assert all(proxies[id].schema.is_a(expected) for id in values)


@pytest.mark.parametrize(
    ("subject", "object", "schema", "role"),
    [
        ("Quellmark", "Brillane", "Ownership", "control"),
        ("Tarnley", "Oskvale", "Ownership", "9% stake"),
        ("Vellin", "Oskvale", "Ownership", "stake of unstated size"),
        ("Marlock", "Pellin", "Ownership", "former: control"),
        ("Quellmark", "Dunlow", "UnknownLink", "planned: control"),
        ("Tarnley", "Ferrow", "UnknownLink", "cancelled: control"),
        ("Hollin", "Kestrow", "UnknownLink", "former: control"),
        ("Jane", "Quellmark", "Directorship", "chairman"),
        ("Peter", "Vellin", "Employment", "analyst"),
        ("Mary", "Ferrow", "UnknownLink", "former: president"),
        ("Ferrow", "Smith", "UnknownLink", "supplier of"),
    ],
)
def test_only_what_holds_or_has_an_end_gets_a_schema(link, subject, object, schema, role):
    found = link(subject, object)
    assert (found["schema"], found["role"]) == (schema, [role])


def test_an_ownership_has_its_stake_its_end_and_its_proof(link, entities):
    minority = link("Tarnley", "Oskvale")
    assert (minority["percentage"], minority["ownershipType"]) == (["9"], ["minority"])
    (document,) = (entity for entity in entities if entity["id"] in minority["proof"])
    assert document["properties"]["fileName"] == ["minority"]
    assert "percentage" not in link("Vellin", "Oskvale")
    assert link("Marlock", "Pellin")["endDate"] == ["2018-05-10"]


def test_a_suit_has_both_parties(link):
    assert link("Oskvale", "Oskvale")["role"] == ["plaintiff"]  # the case is named after it
    assert link("Oskvale", "Dunlow")["role"] == ["defendant"]


def test_a_role_without_an_object_is_a_position(entities):
    people = {
        entity["properties"]["name"][0]: entity["properties"].get("position")
        for entity in entities
        if entity["schema"] == "Person"
    }
    assert people["Thomas Wendover"] == ["economist"]


def test_a_links_source_survives_without_its_proof(link, entities):
    """The version of the model that Aleph uses has no `proof` on a link."""
    minority = link("Tarnley", "Oskvale")
    assert minority["recordId"] == ["minority"]
    assert minority["description"][0].endswith("(minority, 2019-02-10)")
    [owner] = (entity for entity in entities if entity["id"] in minority["owner"])
    assert set(minority["proof"]) <= set(owner["properties"]["proof"])
