"""JSON Lines: a statement a line."""

import re
from collections.abc import Iterator

from msgspec import json

from searchapp.export.rows import rows
from searchapp.export.selection import Selection

# JSON allows these raw, but terminals obey them, and many programs take some for line ends.
_UNSAFE = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def export(selection: Selection) -> Iterator[bytes]:
    return map(json_line, rows(selection.statements(), selection.archive.newest_date))


def json_line(value: object) -> bytes:
    line = json.encode(value)
    if not line.isascii():
        line = _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line.decode()).encode()
    return line + b"\n"
