"""Turns a user's examples, such as "X bought Y", into paths."""

import re
from collections.abc import Mapping

import msgspec

from extractor.document.candidates import Analysis
from extractor.document.syntax.paths import swapped
from extractor.relations.bootstrap import WORDLESS
from extractor.relations.types import RelationType

_STAND_INS = {"X": "Xandor Corp", "Y": "Yelmar Ltd"}


def _as_sentence(example: str) -> str:
    text = re.sub(r"\b[XY]\b", lambda letter: _STAND_INS[letter[0]], example.strip().rstrip(".,"))
    return f"{text}."


def _paths(encoded: bytes) -> list[str]:
    analysis = msgspec.msgpack.decode(encoded, type=Analysis)
    found = []
    for path in analysis.paths:
        ends = [analysis.names[mention.named].name.rstrip(".") for mention in (path.x, path.y)]
        if sorted(ends) == sorted(_STAND_INS.values()):
            link = path.link if ends[0] == _STAND_INS["X"] else swapped(path.link)
            found.append((path.is_guessed or link in WORDLESS, link))
    return [link for is_weak, link in found if is_weak == min(found)[0]]


def example_paths(
    types: Mapping[str, RelationType], model: str
) -> tuple[dict[str, list[str]], list[str]]:
    """The paths of each type's examples, and a notice for each example that gave none."""
    examples = [
        (name, example) for name, relation in types.items() for example in relation.examples
    ]
    if not examples:
        return {}, []
    from extractor.document.analysis import Analyzer  # spaCy takes seconds to load

    paths: dict[str, list[str]] = {}
    notices = []
    analyses = Analyzer(model).analyze([("", _as_sentence(example)) for _, example in examples])
    for (name, example), analysis in zip(examples, analyses, strict=True):
        found = _paths(analysis)
        paths[name] = list(dict.fromkeys([*paths.get(name, []), *found]))
        if not found:
            notices.append(
                f"{name}: the example {example!r} links X and Y in no way that Askwho can follow. "
                "Reword it as a short, plain sentence."
            )
    return paths, notices
