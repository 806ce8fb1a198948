"""Groups that are drawn as trees, or listed with tiers by their margins."""

from io import BytesIO

import docx
import pytest
from docx.shared import Pt
from hypothesis import given, settings
from hypothesis import strategies as st

TREE = (
    "Quell Inc\n├── Brill Ltd (60%)\n│   └── Osk AB (100%)\n└── Tarn GmbH   25%\n    └── Vale Plc\n"
)
IN_ASCII = TREE.replace("├──", "|--").replace("│", "|").replace("└──", "`--")
DOWNWARD = [
    "Quell Inc > Brill Ltd 60",
    "Brill Ltd > Osk AB 100",
    "Quell Inc > Tarn GmbH 25",
    "Tarn GmbH > Vale Plc 0-100",
]


@pytest.mark.parametrize("tree", [TREE, IN_ASCII, TREE.replace("├──", "+--").replace("└──", "+--")])
@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.txt", "Group structure\n\n{}\nThe group makes pumps."),
        ("a.md", "# Group structure\n\n```\n{}```\n"),
        ("a.html", "<h2>Group structure</h2><pre>{}</pre>"),
    ],
)
def test_a_drawn_tree_gives_each_branch_to_its_own_parent(read, name, form, tree):
    found = read(name, form.format(tree))
    assert (found.said, found.problems) == (DOWNWARD, [])


def test_a_tree_with_people_below_is_one_of_owners(read):
    tree = "Quell Inc\n├── Brill Ltd (60%)\n│   └── Jane Roe (100%)\n└── Mr Al Tarn (40%)\n"
    assert read("a.txt", f"Ownership\n\n{tree}").said == [
        "Brill Ltd > Quell Inc 60",
        "Jane Roe > Brill Ltd 100",
        "Al Tarn > Quell Inc 40",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", f"Notes\n\n{TREE}", "whether the top owns its branches"),
        ("a.html", "<h2>Group structure</h2><p>" + TREE.replace("\n", "<br>"), "indents are lost"),
    ],
)
def test_a_tree_that_cannot_be_read_is_reported(read, name, content, cause):
    found = read(name, content)
    assert not found.said and cause in found.problems[0].reason


def test_a_tree_of_folders_and_a_ruled_table_are_no_groups(read):
    text = (
        "Files\n\nproject\n├── notes.txt\n└── data\n\n+------+----+\n| Name | No |\n+------+----+\n"
    )
    found = read("a.txt", text)
    assert (found.said, found.problems) == ([], []) and "├── notes.txt" in found.texts[0]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=8), st.sampled_from(["│  ", "    ", "|\t"]))
def test_any_tree_is_read_as_it_is_drawn(read, steps, trunk):
    path, lines, expected = ["Quell Inc"], ["Quell Inc"], []
    for number, step in enumerate(steps):
        name, path = f"Brill {'ABCDEFGH'[number] * 3} Ltd", path[: step + 1]
        lines.append(f"{trunk * (len(path) - 1)}├─ {name} - 51%")
        expected.append(f"{path[-1]} > {name} 51")
        path.append(name)
    assert read("a.txt", "Subsidiaries\n\n" + "\n".join(lines)).said == expected


TIERS = [("Brill Ltd", 0), ("Osk AB", 1), ("Tarn GmbH", 2), ("Vale Plc", 0)]


def in_word(how):
    document = docx.Document()
    document.add_paragraph("Subsidiaries of Quell Inc")
    for name, tier in TIERS:
        style = f"List Bullet {tier + 1 if tier else ''}".strip() if how == "styles" else None
        paragraph = document.add_paragraph("\t" * tier * (how == "tabs") + name, style)
        if how == "margins":
            paragraph.paragraph_format.left_indent = Pt(18 + 18 * tier)
    document.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("how", ["margins", "styles", "tabs", "page"])
def test_paragraphs_are_tiers_by_their_margins(read, how):
    page = "".join(f'<p style="margin-left:{20 * tier}px">{name}</p>' for name, tier in TIERS)
    page = f"<p>Subsidiaries of Quell Inc</p>{page}"
    found = read("a.html", page) if how == "page" else read("a.docx", in_word(how))
    assert [(entry.subject.name, entry.object.name) for entry in found.entries] == [
        ("Quell Inc", "Brill Ltd"),
        ("Brill Ltd", "Osk AB"),
        ("Osk AB", "Tarn GmbH"),
        ("Quell Inc", "Vale Plc"),
    ]


def test_a_list_that_is_indented_as_a_whole_has_one_tier(read):
    text = "Subsidiaries of Quell Inc\n\n    Brill Ltd\n    Osk AB\n    Vale Plc\n"
    assert {entry.subject.name for entry in read("a.txt", text).entries} == {"Quell Inc"}
