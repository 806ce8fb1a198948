"""Mends the parser's commonest slips with a verb's subject and object."""

from extractor.document.syntax.asides import is_accuser
from extractor.document.text.sentence import Word
from extractor.document.text.wordnet import infinitive
from extractor.vocabulary import words

_SUBJECT_NOUNS = words("jobs", "roles") | words("companies", "references")
_DEALING = {
    verb.split()[0] for kind in ("buy", "sell", "own") for verb in words(kind, "relation_words")
}
_LISTS_NAMES = {"'s", *(f"{noun}s" for noun in _SUBJECT_NOUNS)}  # "Acme rivals Brisco and Corvid"


def _subjects(sentence: list[Word], verb: int) -> list[int]:
    return [index for index, word in enumerate(sentence) if word.head == verb and word.is_subject]


def _subject_label(sentence: list[Word], verb: int) -> str:
    is_passive = any(word.head == verb and word.dep == "auxpass" for word in sentence)
    return "nsubjpass" if is_passive else "nsubj"


def _mend_stray_name(sentence: list[Word], index: int) -> None:
    """A name before its verb, taken for an adverb: "Acme, the company owned by Brisco, said"."""
    name = sentence[index]
    subjects = _subjects(sentence, name.head)
    rival = next((sentence[i] for i in subjects if index < i < name.head), None)
    if not subjects:
        name.dep = _subject_label(sentence, name.head)
    elif rival and rival.tag == "NN" and sentence[index + 1].text == ",":
        name.dep, rival.dep, rival.head = rival.dep, "appos", index


def _mend_reported_subject(sentence: list[Word], index: int) -> None:
    """The subject of what is said, taken for the thing said: "said Acme, its unit, signed"."""
    saying = sentence[index].head
    for verb in range(index + 1, len(sentence)):
        word = sentence[verb]
        is_finite = word.tag in ("VBD", "VBZ", "VBP") or any(
            aux.head == verb and aux.dep.startswith("aux") and aux.tag != "TO" for aux in sentence
        )
        if word.head == saying and word.dep in ("conj", "ccomp", "dep", "advcl") and is_finite:
            if not _subjects(sentence, verb) and sentence[verb - 1].text != "and":
                sentence[index].head, sentence[index].dep = verb, _subject_label(sentence, verb)
                word.dep = "ccomp"
            return


def find_lost_title(sentence: list[Word]) -> None:
    """The parser takes the title in "Acme analysts Jane Roe and John Doe" for a verb."""
    for firm, title, bearer in zip(sentence, sentence[1:], sentence[2:], strict=False):
        is_job = title.text.removesuffix("s") in words("jobs", "roles")
        is_no_verb = infinitive(title.text) == title.text
        if title.tag == "VBZ" and is_job and is_no_verb and firm.is_name and bearer.is_person:
            title.tag, firm.dep, bearer.dep = "NNS", "compound", "appos"


def _make_root(sentence: list[Word], subject: Word, verb: int) -> None:
    """With the word after it as its object."""
    word, other = sentence[verb : verb + 2]
    for root in (root for root in sentence if root.dep == "ROOT"):
        root.dep, root.head = "dep", verb
    word.tag, word.dep, word.head = "VBZ" if word.text[-1] == "s" else "VBD", "ROOT", verb
    subject.dep, subject.head, other.dep, other.head = "nsubj", verb, "dobj", verb


def find_lost_naming(sentence: list[Word]) -> None:
    """The parser takes the verb in "the complaint names Jane Roe as" for a noun or a participle."""
    for verb in range(1, len(sentence) - 2):
        word, named, joint = sentence[verb : verb + 3]
        if not (joint.text == "as" and named.is_name):
            continue
        if infinitive(word.text) not in words("naming", "cues") - {word.text}:
            continue
        subject = next((w for w in sentence[:verb] if is_accuser(w.text)), sentence[verb - 1])
        is_lost = subject.dep == "ROOT" or word.text.endswith("s")
        if is_lost and subject.tag.startswith("NN") and not _subjects(sentence, verb):
            _make_root(sentence, subject, verb)
            joint.head = verb


def find_lost_verb(sentence: list[Word]) -> None:
    """The parser takes "Acme audits Brisco" and "Acme financed Brisco" for one noun phrase."""
    if any(word.dep == "ROOT" and word.tag.startswith("VB") for word in sentence):
        return
    for verb in range(1, len(sentence) - 1):
        subject, word, other = sentence[verb - 1 : verb + 2]
        is_inflected = word.text.endswith(("s", "ed")) and infinitive(word.text) != word.text
        if subject.is_name and other.is_name and is_inflected and word.text not in _LISTS_NAMES:
            _make_root(sentence, subject, verb)
            return


def _part_two_deals(sentence: list[Word]) -> None:
    """In "Acme bought Brisco and Corvid sold Dunmore", the parser lists Corvid with Brisco."""
    for index in range(3, len(sentence) - 2):
        target, joint, subject, verb, following = sentence[index - 2 : index + 3]
        if not (target.is_name and joint.text == "and" and subject.is_name and following.is_name):
            continue
        first = index - 4 if sentence[index - 3].text in ("over", "off", "up") else index - 3
        if verb.tag in ("VBD", "VBN", "VBZ") and sentence[first].lemma in _DEALING:
            target.head, target.dep = first, "dobj"
            subject.head, subject.dep = index + 1, "nsubj"
            following.head, following.dep = index + 1, "dobj"
            if sentence[first].head == index + 1:
                sentence[first].head, sentence[first].dep = first, "ROOT"
            verb.head, verb.dep, verb.tag = first, "conj", sentence[first].tag


def repair_parse(sentence: list[Word]) -> None:
    _part_two_deals(sentence)
    for index, word in enumerate(sentence):
        head = sentence[word.head]
        is_stray = word.is_name and word.dep in ("npadvmod", "dep", "advmod", "intj")
        if is_stray and word.head > index and head.tag.startswith("VB"):
            _mend_stray_name(sentence, index)
        elif word.dep != "dobj":
            continue
        elif word.is_name and word.head < index - 1 and sentence[index - 1].dep == "relcl":
            word.head = index - 1  # "owns the building that houses Acme"
        elif head.lemma == "say" and (word.is_name or word.lemma in _SUBJECT_NOUNS):
            _mend_reported_subject(sentence, index)
