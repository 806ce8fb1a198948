from bisect import bisect
from io import BytesIO

import pytest
from fpdf import FPDF
from PIL import Image
from pypdfium2 import PdfDocument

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


@pytest.mark.parametrize(("second_column", "between"), [(200, " | "), (98, " ")])
def test_a_tables_rows_stay_apart(read, second_column, between):
    cells = column(["Jane Roe", "John Doe"]) + column(["Chair", "Treasurer"], left=second_column)
    cells += column(["This is the board."], top=70)
    pdf = new_pdf(sorted(cells, key=lambda cell: cell[1]))
    gap = "\n" if "|" in between else "\n\n"
    rows = f"Jane Roe{between}Chair{gap}John Doe{between}Treasurer"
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


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_page_that_is_shown_turned(read, angle):
    pdf = PdfDocument(saved(new_pdf(column(LEFT + RIGHT))))
    pdf[0].set_rotation(angle)
    pdf.save(file := BytesIO())
    assert read("a.pdf", file.getvalue()).texts == [STORY]


def test_what_a_browser_prints_round_a_page_is_dropped(read):
    frame = [(30, 22, 8, "3/4/19, 9:15 AM"), (250, 22, 8, "Quell buys Brill | The Bugle")]
    frame += [(30, 826, 8, "https://example.org/a"), (550, 826, 8, "1/1")]
    (story,) = read("a.pdf", saved(new_pdf(frame + column(LEFT + RIGHT)))).documents
    assert (story.text, story.title, story.date) == (STORY, "", None)


def test_the_files_in_a_portfolio_are_read(read):
    pdf = new_pdf([])
    pdf.embed_file(bytes=saved(new_pdf(column(["One page."]))), basename="b.pdf")
    found = read("a.pdf", saved(pdf))
    assert ([(s.id, s.text) for s in found.documents], found.problems) == (
        [("a.pdf/b.pdf", "One page.")],
        [],
    )


def test_what_is_typed_into_a_form_stands_by_its_label(read):
    page = b"BT /F 10 Tf 50 700 Td (The buyer is) Tj 0 -40 Td (Sign it below.) Tj ET"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[5 0 R]/NeedAppearances true/DA(/F "
        b"10 Tf)/DR<</Font<</F 6 0 R>>>>>>>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Annots[5 0 R]"
        b"/Resources<</Font<</F 6 0 R>>>>>>",
        b"<</Length %d>>stream\n%s\nendstream" % (len(page), page),
        b"<</Type/Annot/Subtype/Widget/FT/Tx/T(b)/V(Quell Inc.)/F 4/DA(/F 10 Tf)/Rect[150 "
        b"696 300 710]>>",
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    found = read("a.pdf", b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF")
    assert found.texts == ["The buyer is Quell Inc.\n\nSign it below."]


@pytest.fixture(scope="module")
def scan():
    page = PdfDocument(
        saved(
            new_pdf(
                column(["Quell Holdings Inc owns the whole of", "the firm that runs the mine."])
            )
        )
    )[0]
    return page.render(scale=3).to_pil()


def test_a_stamped_scan_is_read_by_ocr_and_marked(read, scan):
    pdf = new_pdf(column(["One page."]), [])
    pdf.image(scan, 0, 0, pdf.w, pdf.h)
    pdf.text(450, 825, "17")
    found = read("a.pdf", saved(pdf))
    (story,) = found.documents
    assert story.text.endswith("Quell Holdings Inc owns the whole of the firm that runs the mine.")
    assert story.scanned_pages == (2,)
    assert [(p.where, "OCR" in p.reason, p.lost) for p in found.problems] == [
        ("a.pdf, page 2", True, False)
    ]


@pytest.mark.parametrize(("name", "angle"), [("a.png", 0), ("a.tiff", 90), ("a.jpg", 180)])
def test_a_picture_is_read_whichever_way_up(read, scan, name, angle):
    part = scan.crop((0, 0, 900, 900)).rotate(angle)
    part.save(file := BytesIO(), Image.registered_extensions()[name[1:]])
    assert read(name, file.getvalue()).texts == [
        "Quell Holdings Inc owns the whole of the firm that runs the mine."
    ]
