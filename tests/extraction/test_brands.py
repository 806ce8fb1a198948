"""A well-known firm whose name also opens that of its product."""

import pytest

STORY = "Tarvux Maps has a new look. Tarvux chief executive Dora Quist showed it on Monday."
OTHERS = [f"Tarvux said sales rose {n} percent." for n in range(10)]


def employers(found):
    return [
        found.entities[s.object].name for s in found.statements if s.subject_text == "Dora Quist"
    ]


@pytest.mark.parametrize(("others", "employer"), [(OTHERS, "Tarvux"), ([], "Tarvux Maps")])
def test_the_bare_name_is_the_firm_where_other_stories_know_it(extraction, others, employer):
    assert employers(extraction(STORY, *others)) == [employer]


def test_the_name_in_full_is_still_the_product(extraction):
    story = "Tarvux Maps chief executive Dora Quist spoke. Tarvux said sales rose."
    assert employers(extraction(story, *OTHERS)) == ["Tarvux Maps"]
