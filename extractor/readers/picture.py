"""A scan or a photograph of a document."""

from collections.abc import Iterator

from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from extractor.readers.ocr import MOST_PIXELS, scanned_words
from extractor.readers.pages import paged_stories
from extractor.readers.pdf_lines import lines_of, rows_of
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.records import Document

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")


def read(source: Source) -> Iterator[Document | Problem]:
    try:
        file = Image.open(source.stream, formats=_FORMATS)
    except UnidentifiedImageError as error:
        raise UnreadableError("damaged, or not a picture; save or copy it again") from error
    with file:
        frames = ImageSequence.Iterator(file) if file.format == "TIFF" else [file]
        pages = [lines_of(rows_of(scanned_words(source, _on_paper(frame)))) for frame in frames]
    if not any(pages):
        raise UnreadableError("a picture in which OCR found no text; scan it again if it has some")
    yield from paged_stories(source, pages, range(1, len(pages) + 1))


def _on_paper(frame: Image.Image) -> Image.Image:
    """Upright, of a bounded size, and white where it is transparent."""
    picture = ImageOps.exif_transpose(frame)
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    shrink = (picture.width * picture.height / MOST_PIXELS) ** 0.5
    picture = picture.convert("L")
    return ImageOps.scale(picture, 1 / shrink) if shrink > 1 else picture
