"""How each trained part does on the documents that were held back from it."""

from collections import Counter
from collections.abc import Callable, Sequence

from extractor.document.candidates import Analysis
from extractor.document.names.referents import Referents
from extractor.document.names.tagger import Tagger
from extractor.document.text.sentence import Sentence
from extractor.patterns import PatternBook
from extractor.records import OWNERSHIP
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.relations.types import BUILT_IN_TYPES
from extractor.statements.pairs import Pair, find_pairs
from extractor.statements.status import is_stated
from extractor.statements.verdicts import weighed
from extractor.training.answer_key import AnswerKey

_JUDGES: dict[str, Callable[[Pair, Analysis], bool]] = {
    "the patterns alone": lambda pair, _: any(is_stated(m.path, OWNERSHIP) for m in pair.matches),
    "the pair model alone": lambda pair, _: pair.odds(OWNERSHIP) > 0,
    "both": lambda *about: max(weighed(*about).values(), default=0) >= LEAST_CONFIDENCE,
}


def _show(what: str, count: Counter[str]) -> None:
    precision, recall = (
        count["right"] / (count["given"] or 1),
        count["found"] / (count["wanted"] or 1),
    )
    print(f"{what}: precision {precision:.1%}, recall {recall:.1%} of {count['wanted']:,}")


def report_names(documents: Sequence[list[Sentence]]) -> None:
    """Each use of a person's or an organisation's name counts, with its exact span and kind."""
    tagger, count = Tagger(), Counter[str]()
    for labelled in documents:
        labelled.sort(key=lambda sentence: sentence.in_title)
        tagged = [Sentence(sentence.tokens, sentence.in_title) for sentence in labelled]
        tagger.find_names(tagged)
        Referents().link(tagged)
        for label, found in zip(labelled, tagged, strict=True):
            wanted = {(n.first, n.end, n.kind) for n in label.names if n.kind != "location"}
            kinds = ((n, n.referent.kind) for n in found.names if n.referent)
            given = {(n.first, n.end, kind) for n, kind in kinds if kind != "location"}
            both = len(wanted & given)
            count.update(right=both, found=both, given=len(given), wanted=len(wanted))
    _show("names", count)


def report_ownership(keys: Sequence[AnswerKey], book: PatternBook) -> None:
    for what, is_taken in _JUDGES.items():
        count = Counter[str]()
        for key in keys:
            pairs = (p for p in find_pairs(key.story, book, BUILT_IN_TYPES) if p.type == OWNERSHIP)
            taken = [
                key.relations(OWNERSHIP, p.x, p.y) for p in pairs if is_taken(p, key.story.analysis)
            ]
            found = {id(labels) for labels in taken if any(not one.optional for one in labels)}
            count.update(given=len(taken), right=sum(map(bool, taken)), found=len(found))
            count["wanted"] += key.required_pairs(OWNERSHIP)
        _show(f"ownership, {what}", count)
