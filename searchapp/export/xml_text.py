"""Text for the formats that are XML."""

import re

from searchapp.cli.terminal import printable

_NOT_XML = re.compile("[\ufffe\uffff]")


def xml_text(text: str) -> str:
    """One line, without the characters that no XML file may hold."""
    return _NOT_XML.sub("", printable(text))
