"""Changes of name that are told with other words between the two names."""

import pytest

OLD, NEW = "Arvon Mills Inc", "Cresset Industries Inc"


def former_names(found):
    return {
        entity.name: [name for name, _ in entity.former_names]
        for entity in found.entities.values()
        if entity.former_names
    }


@pytest.mark.parametrize(
    "text",
    [
        f"{OLD} said it has changed its name to {NEW}.",
        f"{OLD} said it changed its name last May to {NEW}.",
        f"{NEW} said it changed its name from {OLD}.",
        f"{NEW}, the textile group formerly known as {OLD}, reported a loss.",
        f"{NEW} was founded in 1946 as {OLD}.",
        f"{NEW} makes cloth. The company was incorporated in 1946 as {OLD}.",
        f"Until 2019, {NEW} was named {OLD}.",
        f"In 2006, {OLD} was spun off and renamed {NEW}.",
    ],
)
def test_a_renamed_firm_is_listed_under_its_new_name(extraction, text):
    assert former_names(extraction(text)) == {NEW: [OLD]}


@pytest.mark.parametrize(
    "text",
    [
        f"{OLD} said it would ask its holders whether to change its name to {NEW}.",
        f"{OLD} said it will not change its name to {NEW}.",
        f"{OLD} said it changed the name of its paper unit to {NEW}.",
        f"{NEW} was founded in 1946 as a unit of {OLD}.",
        f"{NEW} named {OLD} as its agent until May.",
    ],
)
def test_a_plan_or_a_units_new_name_renames_nothing(extraction, text):
    assert former_names(extraction(text)) == {}
