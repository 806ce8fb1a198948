"""The kinds of question: those in forms.toml, and those of the relation types that a user added."""

import re
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct, convert

from searchapp.questions.vocabulary import table, words


class Form(Struct, frozen=True, kw_only=True):
    """One kind of question. forms.toml explains the wordings."""

    kind: str
    usage: str
    meaning: str
    example: str
    reading: str
    wordings: tuple[str, ...]
    refuses: str = ""
    role: str | None = None  # that the form itself asks for
    relation: str | None = None  # a type other than ownership
    asks: Literal["subject", "object", "either"] = "either"  # which party to that relation

    @property
    def is_yes_no(self) -> bool:
        return self.reading.startswith("Whether")


def _form(**entry: Any) -> Form:
    framed = [
        wording.replace("*", entry[frame])
        for frame, wordings in table("forms")["frames"].items()
        if frame in entry
        for wording in wordings
    ]
    return convert({**entry, "wordings": [*framed, *entry.get("wordings", ())]}, Form)


FORMS = tuple(_form(**entry) for entry in table("forms")["form"])


@lru_cache(maxsize=100)
def added_forms(relation: str) -> tuple[Form, ...]:
    """A type is asked for by its name: "lender_to" gives "lenders of X" and "who lends to X"."""
    parts = re.findall(r"[^\W_]+", relation.casefold()) or ["related"]
    name = " ".join(parts)
    head = "_".join(parts[:-1] if len(parts) > 1 and parts[-1] in words("prepositions") else parts)
    root = re.sub(r"(?<=\w\w\w)(?:[eo]r|e?s|ed|e)$", "", head)
    noun = f"{head}|{root}er|{root}or"
    verb = f"{head}|{root}|{re.sub('i$', 'y', root)}"
    shared = {"relation": relation, "meaning": f"The relation {relation}"}
    return (
        _form(
            **shared,
            kind=relation,
            asks="subject",
            usage=f"Who {name} X?",
            example=f"{name} X",
            reading=f"Who stands in the relation “{name}” to {{X}}",
            noun=noun,
            subject_of=verb,
            wordings=[f"{verb} K? $of X", f"$be X {verb} by"],
        ),
        _form(
            **shared,
            kind=relation,
            asks="object",
            usage=f"X {name} whom?",
            example=f"X {name}",
            reading=f"To whom {{X}} stands in the relation “{name}”",
            noun_of_x=noun,
            object_of=verb,
            wordings=[f"where? $do|$be? X {verb} K? $of", f"where|to|for X {verb}"],
        ),
        _form(
            **shared,
            kind=relation,
            usage=f"Does X {name} Y?",
            example=f"X {name} Y",
            reading=f"Whether {{X}} stands in the relation “{name}” to {{Y}}",
            refuses="who what which",
            verb_between=verb,
            noun_between=noun,
            wordings=[f"X {verb} $prepositions Y"],
        ),
    )
