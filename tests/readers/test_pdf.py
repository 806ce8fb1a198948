from bisect import bisect

import pytest
from fpdf import FPDF
from PIL import Image

LEFT = [
    "Quell Holdings Inc said that it",
    "had bought the whole of Brill",
    "Mining Corp from the state-",
]
RIGHT = [
    "owned Tarn Bank, whose chair-",
    "man also sits on the board of Osk-",
    "Vale Ltd in the north.",
]
STORY = (
    "Quell Holdings Inc said that it had bought the whole of Brill Mining Corp from the "
    "state-owned Tarn Bank, whose chairman also sits on the board of Osk-Vale Ltd in the north."
)


def column(lines, left=50, top=100, size=10):
    return [(left, top + 12 * number, size, line) for number, line in enumerate(lines)]


def new_pdf(*pages):
    pdf = FPDF(unit="pt")
    for page in pages:
        pdf.add_page()
        for left, top, size, text in page:
            pdf.set_font("helvetica", size=size)
            pdf.text(left, top, text)
    return pdf


def saved(pdf):
    return bytes(pdf.output())


@pytest.mark.parametrize("drawn_across", [False, True])
def test_columns_are_read_down_and_split_words_mended(read, drawn_across):
    lines = column(LEFT) + column(RIGHT, left=210)
    if drawn_across:
        lines.sort(key=lambda line: line[1])
    pdf = new_pdf([(50, 75, 16, "Mine Is Sold"), *lines])
    (story,) = read("a.pdf", saved(pdf)).documents
    assert (story.title, story.text, story.page_starts) == ("Mine Is Sold", STORY, (0,))


def test_a_page_drawn_on_its_side(read):
    pdf = new_pdf([])
    pdf.set_font("helvetica", size=10)
    with pdf.rotation(90, 300, 300):
        for left, top, _, text in column(LEFT + RIGHT, top=200):
            pdf.text(left, top, text)
    assert read("a.pdf", saved(pdf)).texts == [STORY]


def test_a_sentence_runs_over_a_page_and_its_running_head(read):
    def page(number, lines):
        return [(50, 30, 10, "Annual Report 2019"), *column(lines), (300, 820, 10, str(number))]

    pdf = new_pdf(page(1, LEFT), page(2, RIGHT), [], page(4, ["Jane Roe is its chair."]))
    (story,) = read("a.pdf", saved(pdf)).documents
    assert story.text == f"{STORY}\n\nJane Roe is its chair."
    pages = [bisect(story.page_starts, story.text.index(word)) for word in ("Quell", "Osk", "Jane")]
    assert pages == [1, 2, 4]


@pytest.mark.parametrize(("second_column", "between"), [(200, "; "), (98, " ")])
def test_a_tables_rows_stay_apart(read, second_column, between):
    cells = column(["Jane Roe", "John Doe"]) + column(["Chair", "Treasurer"], left=second_column)
    cells += column(["This is the board."], top=70)
    pdf = new_pdf(sorted(cells, key=lambda cell: cell[1]))
    rows = f"Jane Roe{between}Chair\n\nJohn Doe{between}Treasurer"
    assert read("a.pdf", saved(pdf)).texts == [f"This is the board.\n\n{rows}"]


def test_a_footnotes_number_is_kept_out_of_a_name(read):
    pdf = new_pdf([(50, 100, 10, "Quell Inc"), (90.5, 96, 6, "2"), (97, 100, 10, "owns Tarn2.")])
    assert read("a.pdf", saved(pdf)).texts == ["Quell Inc owns Tarn2."]


def test_a_footnotes_own_number_is_kept_out_too(read):
    pdf = new_pdf([(50, 97, 6, "15"), (56.7, 100, 10, "Quell owns 3M.")])
    assert read("a.pdf", saved(pdf)).texts == ["Quell owns 3M."]


def test_a_web_address_is_one_word_again(read):
    lines = [
        "The report is at https://",
        "example.org/Final%",
        "20Report.pdf and at http://a.org",
        "too.",
    ]
    text = "The report is at https://example.org/Final%20Report.pdf and at http://a.org too."
    assert read("a.pdf", saved(new_pdf(column(lines)))).texts == [text]


def test_ligatures_are_mended(read):
    pdf = new_pdf(column(["Paci\xaec Inc"]))  # where the standard encoding of PDF has "fi"
    data = saved(pdf).replace(b"/Encoding /WinAnsiEncoding", b" " * 26)
    assert read("a.pdf", data).texts == ["Pacific Inc"]


def test_scanned_pages_are_named(read):
    def with_scan(*pages):
        pdf = new_pdf(*pages, [])
        pdf.image(Image.new("1", (8, 8)))
        return saved(pdf)

    found = read("a.pdf", with_scan(column(["One page."])))
    assert found.texts == ["One page."]
    assert [(each.where, each.reason[:7]) for each in found.problems] == [
        ("a.pdf, page 2", "scanned")
    ]
    found = read("a.pdf", with_scan())
    assert (found.texts, found.problems[0].reason[:7]) == ([], "scanned")


@pytest.mark.filterwarnings("ignore:.*RC4")
def test_only_a_pdf_that_needs_a_password_to_open_is_refused(read):
    def locked(**passwords):
        pdf = new_pdf(column(["One page."]))
        pdf.set_encryption(owner_password="owner", **passwords)
        return saved(pdf)

    assert read("a.pdf", locked()).texts == ["One page."]
    assert "encrypted" in read("a.pdf", locked(user_password="secret")).problems[0].reason


@pytest.mark.parametrize(
    ("head", "tail", "whole"),
    [
        ("cost", "cutting", "cost-cutting"),
        ("long", "term", "long-term"),
        ("share", "holders", "shareholders"),
        ("man", "aging", "managing"),
        ("some", "thing", "something"),
        ("Brill", "stone", "Brillstone"),
    ],
)
def test_a_hyphen_stays_between_two_words_that_make_no_third(read, head, tail, whole):
    pdf = new_pdf(column([f"The report spoke of {head}-", f"{tail} at some length."]))
    assert read("a.pdf", saved(pdf)).texts == [f"The report spoke of {whole} at some length."]


@pytest.mark.parametrize("on_next_page", [False, True])
def test_a_footnote_does_not_cut_a_sentence(read, on_next_page):
    opening = column(["It was a long day."], top=70) + column(LEFT)
    opening += column(["See the filing."], top=700, size=7)
    pdf = new_pdf(opening, column(RIGHT)) if on_next_page else new_pdf(opening + column(RIGHT, 210))
    (story,) = read("a.pdf", saved(pdf)).documents
    assert story.text == f"It was a long day.\n\nSee the filing.\n\n{STORY}"
    assert bisect(story.page_starts, story.text.index("Tarn")) == 1 + on_next_page
