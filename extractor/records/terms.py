"""The words in which all records speak."""

from typing import Literal

Kind = Literal["person", "organization", "location"]
Status = Literal["current", "planned", "cancelled", "former"]
Deal = Literal["purchase", "sale"]
Firmness = Literal["agreed", "offered", "possible"]
Stance = Literal["stated", "alleged", "denied"]
Origin = Literal["seed", "shipped", "learned"]
Span = tuple[int, int]

IS_A = "is_a"
OWNERSHIP = "ownership_of"
RELATIVE = "relative_of"
