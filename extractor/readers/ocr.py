"""Reads the words in a picture with Tesseract."""

import os
from hashlib import sha256
from statistics import median

import msgspec
from PIL.Image import Image

from extractor.readers.pdf_lines import Line, in_margin
from extractor.readers.prose import tidy
from extractor.readers.source import Source, UnreadableError
from extractor.vocabulary import DATA

MOST_PIXELS = 25_000_000  # A2 at 300 dots an inch
_SURE = 70  # Tesseract's confidence in a page that is the right way up, at least
_LEGIBLE = 55  # in a line; below it, its names would be guesses
_PAGE_HEIGHT = 842  # places are given as on an A4 page, in points


def scanned_words(source: Source, picture: Image) -> list[Line]:
    """In reading order, with their places."""
    picture = picture.convert("L")
    digest = sha256(str(picture.size).encode() + picture.tobytes()).hexdigest()
    found = source.overseer.scan(digest, lambda: msgspec.msgpack.encode(_recognize(picture)))
    return msgspec.msgpack.decode(found, type=list[Line])


def _recognize(picture: Image) -> list[Line]:
    readings = []
    for angle in (0, 90, 270, 180):
        confidence, words = _words(picture.rotate(angle, expand=True))
        readings.append((confidence, words))
        if confidence >= _SURE and words:
            break
    return max(readings, key=lambda reading: reading[0] * len(reading[1]))[1]


def _words(picture: Image) -> tuple[int, list[Line]]:
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow each other down
    try:
        from tesserocr import RIL, PyTessBaseAPI, iterate_level
    except ImportError as error:  # It has no wheel for Windows.
        raise UnreadableError(
            "scanned, and OCR is not installed; install tesserocr from conda-forge,"
            " or run the file through an OCR program such as ocrmypdf"
        ) from error

    scale = _PAGE_HEIGHT / picture.height
    words: list[Line] = []
    with PyTessBaseAPI(path=str(DATA / "tesseract"), lang="eng") as engine:
        engine.SetVariable("debug_file", os.devnull)
        engine.SetImage(picture)
        engine.Recognize()
        if not engine.GetUTF8Text().strip():
            return 0, []
        is_upright = True
        for word in iterate_level(engine.GetIterator(), RIL.WORD):
            if word.Empty(RIL.WORD) or not (baseline := word.Baseline(RIL.TEXTLINE)):
                continue
            (x1, y1), (x2, y2) = baseline
            is_upright = is_upright and abs(y2 - y1) <= abs(x2 - x1)
            if word.Confidence(RIL.TEXTLINE) < _LEGIBLE:
                continue
            left, _, right, _ = word.BoundingBox(RIL.WORD)
            height = _PAGE_HEIGHT - scale * (y1 + y2) / 2
            size = scale * word.RowAttributes()["row_height"] or 1
            text = tidy(word.GetUTF8Text(RIL.WORD)).strip()
            is_marginal = in_margin(height, 0, _PAGE_HEIGHT)
            words.append(Line(text, scale * left, scale * right, height, size, is_marginal))
        confidence = engine.MeanTextConf() if is_upright else 1
    # The height of a line varies with its letters, and would pass for a change of type.
    usual = median(word.size for word in words) if words else 0
    return confidence, [
        word._replace(size=usual) if abs(word.size - usual) < 0.3 * usual else word
        for word in words
    ]
