"""Shortens a long list of names, which neither the parser nor the pair model could follow.

One name stays for those that are taken out, and what is found of it holds for them too.
"""

from collections.abc import Iterator

from extractor.document.text.sentence import Listed, Name, Sentence

LONGEST_LIST = 6
KEPT_AT_EACH_END = 2


def _runs(sentence: Sentence) -> Iterator[list[Name]]:
    """Names of one kind with only a comma or a semicolon between them."""
    run: list[Name] = []
    for name in sentence.names:
        between = [token.text for token in sentence.tokens[run[-1].end : name.first]] if run else []
        if between not in ([","], [";"]) or (name.kind == "location") != (
            run[0].kind == "location"
        ):
            yield run
            run = []
        run.append(name)
    yield run


def shorten_lists(sentence: Sentence) -> None:
    tokens = sentence.tokens
    for run in [run for run in _runs(sentence) if len(run) > LONGEST_LIST]:
        stand_in, left_out = run[KEPT_AT_EACH_END], run[KEPT_AT_EACH_END + 1 : -KEPT_AT_EACH_END]
        sentence.listed += [
            Listed(
                stand_in.referent, name.referent, tokens[name.first].start, tokens[name.end - 1].end
            )
            for name in left_out
            if stand_in.referent and name.referent
        ]
        first, end = stand_in.end, left_out[-1].end
        del tokens[first:end]
        sentence.names = [name for name in sentence.names if not first <= name.first < end]
        for name in sentence.names:
            if name.first >= end:
                name.first, name.end = name.first - (end - first), name.end - (end - first)
