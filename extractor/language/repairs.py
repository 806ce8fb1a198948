"""Mends the parser's commonest slips with a verb's subject and object."""

from extractor.language.sentence import Word
from extractor.vocabulary import words


def _has_subject(sentence: list[Word], verb: int) -> bool:
    return any(word.head == verb and word.dep.startswith("nsubj") for word in sentence)


def _subject_label(sentence: list[Word], verb: int) -> str:
    return (
        "nsubjpass"
        if any(word.head == verb and word.dep == "auxpass" for word in sentence)
        else "nsubj"
    )


def _mend_stray_name(sentence: list[Word], index: int) -> None:
    """A name before its verb, taken for an adverb: "Acme, the company owned by Brisco, said"."""
    name, verb = sentence[index], sentence[index].head
    rival = next(
        (
            i
            for i in range(index + 1, verb)
            if sentence[i].head == verb and sentence[i].dep.startswith("nsubj")
        ),
        None,
    )
    if rival is None and not _has_subject(sentence, verb):
        name.dep = _subject_label(sentence, verb)
    elif rival is not None and sentence[index + 1].text == "," and sentence[rival].tag == "NN":
        name.dep, sentence[rival].dep, sentence[rival].head = sentence[rival].dep, "appos", index


def _mend_reported_subject(sentence: list[Word], index: int) -> None:
    """The subject of what is said, taken for the thing said: "said Acme, its unit, signed"."""
    saying = sentence[index].head
    for verb in range(index + 1, len(sentence)):
        word = sentence[verb]
        is_finite = word.tag in ("VBD", "VBZ", "VBP") or any(
            aux.head == verb and aux.dep.startswith("aux") and aux.tag != "TO" for aux in sentence
        )
        if word.head == saying and word.dep in ("conj", "ccomp", "dep", "advcl") and is_finite:
            if not _has_subject(sentence, verb) and sentence[verb - 1].text != "and":
                sentence[index].head, sentence[index].dep = verb, _subject_label(sentence, verb)
                word.dep = "ccomp"
            return


def repair_parse(sentence: list[Word]) -> None:
    for index, word in enumerate(sentence):
        head = sentence[word.head]
        if (
            word.is_name
            and word.dep in ("npadvmod", "dep", "advmod", "intj")
            and word.head > index
            and head.tag.startswith("VB")
        ):
            _mend_stray_name(sentence, index)
        elif (
            word.dep == "dobj"
            and word.is_name
            and sentence[index - 1].dep == "relcl"
            and word.head < index - 1
        ):
            word.head = index - 1  # "owns the building that houses Acme"
        elif (
            word.dep == "dobj"
            and head.lemma == "say"
            and (
                word.is_name
                or word.lemma in words("jobs", "roles") | words("companies", "references")
            )
        ):
            _mend_reported_subject(sentence, index)
