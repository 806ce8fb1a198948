"""The lines of a PDF's pages as paragraphs, without running heads and with split words mended."""

import re
from collections import Counter
from itertools import accumulate, chain, pairwise
from statistics import median_low

from extractor.readers.hyphens import keeps_hyphen, spellings_in
from extractor.readers.pdf_lines import Line

_SENTENCE_END = re.compile(r"""[.!?:]["'’”)]*$""")
_LIST_ITEM = re.compile(r"[•▪●◦■*–-] |\(?\d\d?[.)] ")
_PAGE_NUMBER = re.compile(r"(?:page |- ?)?\d+(?: ?(?:of|/) ?\d+| ?-)?", re.IGNORECASE)
_REST_OF_ADDRESS = re.compile(r"(?!https?:)\S*(?:[/%]|\w\.[a-z]{2})")
_LAST_PART = re.compile(r"\b(\w+)-$")
# What a browser prints round a page: the time of printing, and the page's address.
_TIME_OF_PRINTING = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4},? \d\d?[:.]\d\d(?: ?[AP]M)?"
_PRINTED = re.compile(
    rf"^{_TIME_OF_PRINTING}|{_TIME_OF_PRINTING}$|^(?:https?|file)://\S+ (?:Page )?\d+(?:/| of )\d+$"
    r"|^(?:https?|file)://\S+$(?<![.,;)])"
)
_NOTE_SIZE = 0.88  # of the type above it, at most


def joined_pages(pages: list[list[Line]]) -> tuple[str, tuple[int, ...]]:
    """The text, and where each page starts in it."""
    pages = _without_running_heads(pages)
    lines = list(chain(*pages))
    spellings = spellings_in("\n".join(line.text for line in lines))
    leading = _usual_leading(lines)
    lines = _with_footnotes_lifted(pages, leading)
    pieces = [line.text for line in lines]
    in_address = False
    for index, (line, below) in enumerate(pairwise(lines)):
        # The pieces of a web address would pass for names.
        last_word = line.text.rpartition(" ")[2]
        in_address = "://" in last_word or (in_address and last_word == line.text)
        if in_address and _REST_OF_ADDRESS.match(below.text):
            continue
        in_address = False
        if line.is_table_row and below.is_table_row:
            pieces[index] += "\n"
        elif _ends_paragraph(lines[max(index - 1, 0)], line, below, leading):
            pieces[index] += "\n\n"
        elif not (split := _LAST_PART.search(line.text)):
            pieces[index] += " "
        elif not keeps_hyphen(split[1], below.text, spellings):
            pieces[index] = line.text[:-1]
    starts, offset, index = [], 0, 0
    for page in pages:
        starts.append(offset)
        offset += sum(map(len, pieces[index : index + len(page)]))
        index += len(page)
    return "".join(pieces), tuple(starts)


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """They would stand in the middle of any sentence that runs over to the next page."""

    def shape(line: Line) -> tuple[str, ...]:
        return tuple(sorted(re.sub(r"\d+", "", line.text).split()))

    repeats = Counter(chain(*({shape(line) for line in page if line.in_margin} for page in pages)))

    def is_running_head(line: Line) -> bool:
        repeated = repeats[shape(line)] > max(1, len(pages) / 3) and not line.text.endswith(".")
        return line.in_margin and (repeated or bool(_PAGE_NUMBER.fullmatch(line.text)))

    return [
        [line for line in _without_printed_frame(page) if not is_running_head(line)]
        for page in pages
    ]


def _without_printed_frame(page: list[Line]) -> list[Line]:
    """Where a browser printed the page, its top and bottom lines are the browser's own."""
    margin = [line for line in page if line.in_margin]
    marked = [line for line in margin if _PRINTED.search(line.text)]
    if not marked:
        return page
    size = min(line.size for line in marked)
    edges = [line.baseline for line in marked]
    if any(
        re.search(r"://\S+ ", line.text) for line in marked
    ):  # then the title stands alone at the top
        edges.append(max(line.baseline for line in margin))
    frame = {
        line
        for line in margin
        if abs(line.size - size) < 0.5 and any(abs(line.baseline - edge) < size for edge in edges)
    }
    return [line for line in page if line not in frame]


def _with_footnotes_lifted(pages: list[list[Line]], leading: float) -> list[Line]:
    """Notes that would cut a sentence go before its paragraph, and so stay on their page."""
    lines = list(chain(*pages))
    for first, end in pairwise(accumulate(map(len, pages), initial=0)):
        paragraph = None
        at = first + 1
        while at < end:
            line = lines[at - 1]
            after = at
            while after < end and lines[after].size < _NOTE_SIZE * line.size:
                after += 1
            if (
                paragraph
                and at < after < len(lines)
                and _goes_on(line, *lines[after - 1 : after + 1])
            ):
                lines[paragraph:after] = lines[at:after] + lines[paragraph:at]
                paragraph, at = paragraph + after - at, after
            elif _ends_paragraph(lines[max(at - 2, 0)], line, lines[at], leading):
                paragraph = at
            at += 1
    return lines


def _goes_on(line: Line, note: Line, following: Line) -> bool:
    """Whether a sentence runs past the notes, to the top of the next column or page."""
    return (
        not (_SENTENCE_END.search(line.text) or line.text.isupper() or _is_label(line))
        and note.baseline < min(line.baseline, following.baseline)
        and abs(following.size - line.size) < 0.05 * line.size
    )


def _usual_leading(lines: list[Line]) -> float:
    """The distance from one line to the next within a paragraph, in type sizes."""
    steps = [
        (line.baseline - below.baseline) / line.size
        for line, below in pairwise(lines)
        if below.baseline < line.baseline and below.text[0].islower()
    ]
    return median_low(steps) if steps else 1.5


def _ends_paragraph(above: Line, line: Line, below: Line, leading: float) -> bool:
    if line.is_table_row or below.is_table_row:
        return True
    change_of_size = abs(line.size - below.size) / line.size
    if below.text[0].islower():
        return change_of_size > 0.3
    if change_of_size > 0.12:
        return True
    if line.text.endswith(("-", ",")):
        return False
    step = (line.baseline - below.baseline) / line.size
    if step > 1.25 * leading or _LIST_ITEM.match(below.text):
        return True
    filled = _width(line) / max(_width(above), _width(below), 1)
    if _SENTENCE_END.search(line.text):
        indented = step > 0 and below.left > line.left + 0.7 * line.size
        return filled < 0.75 or indented
    # A heading or a label is short and ends in a name or a figure, where a sentence goes on.
    if _is_label(line) and _is_label(below):
        return True
    last_word = line.text.rpartition(" ")[2]
    return not last_word.islower() and (filled < 0.6 or len(line.text) < 20)


def _is_label(line: Line) -> bool:
    """A name, a post or a tight row of a table: no word in lower case, and no comma."""
    return line.text.istitle() and "," not in line.text and not line.text.endswith(".")


def _width(line: Line) -> float:
    return line.right - line.left
