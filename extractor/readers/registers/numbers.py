"""Register numbers in the one spelling by which records are joined."""

import re
from decimal import Decimal

_COMPANY_ADDRESS = re.compile(r"/company/(\w+)")
# As a spreadsheet or pandas writes a whole number.
_AS_FLOAT = re.compile(r"\d{1,15}\.0|\d\.\d{1,14}E\+\d\d")
_SAME_REGISTER = {"XI-LEI": "LEI", "GLEIF": "LEI"}
_LONG_ENOUGH_TO_BE_UNIQUE = 12


def number(register: str, written: str) -> str | None:
    register = _SAME_REGISTER.get(register.upper(), register.upper())
    if "/" in written and register == "GB-COH":
        written = found[1] if (found := _COMPANY_ADDRESS.search(written)) else ""
    if _AS_FLOAT.fullmatch(written):
        written = str(int(Decimal(written)))
    code = re.sub(r"[\W_]", "", written).upper()
    if register == "GB-COH" and code.isdigit():
        code = code.zfill(8)  # spreadsheets drop the zeros
    # Filers write "N/A", "none" or "0" where there is no number.
    return f"{register}:{code}" if register and re.search("[1-9]", code) else None


def record_id(format: str, file: str, id: str) -> str:
    """An id such as "a1" means something else in the next file."""
    return (
        f"id-{format}:{id}" if len(id) >= _LONG_ENOUGH_TO_BE_UNIQUE else f"id-{format}:{file}:{id}"
    )
