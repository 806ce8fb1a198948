"""A company's number, where prose gives it after the name: "Acme Ltd (company no. 0123456)"."""

import re
from collections.abc import Iterator

_REGISTERS = "ACN|ABN|CIK|LEI|CVR|KRS|INN|OGRN|UEN|SIREN|KvK|HRB"
# Far quicker than _NUMBER, and few stories pass it.
_MAY_HAVE_ONE = re.compile(
    rf"(?:{_REGISTERS}|CRN| [Nn][Oo]\.?| [Nn](?i:umber))[:.]? ?[A-Z]{{0,2}}\d"
)
_NUMBER = re.compile(
    rf"""\ ?[(,\[]?\ ?\b
    (?: (?P<register>{_REGISTERS})
        (?:\ (?i:no\.?|number))?
      | (?i:(?:a\ company\ )?(?:with\ )?(?:company|registered|registration|reg\.?|co\.)
        (?:\ registration|\ reg\.?)?\ (?:no\.?|number)) | CRN )
    [:.]?\ ?(?P<number>[A-Z]{{0,2}}\d(?:[\dA-Z/-]|\ (?=\d{{3}}\b)){{3,24}})""",
    re.VERBOSE,
)


def numbers_in(text: str) -> Iterator[tuple[int, str]]:
    """Where the name before each number would end, and the number as "register:digits"."""
    for found in _NUMBER.finditer(text) if _MAY_HAVE_ONE.search(text) else ():
        number = re.sub(r"\W", "", found["number"]).lstrip("0")
        yield found.start(), f"{found['register'] or ''}:{number}"
