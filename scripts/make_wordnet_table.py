"""Write the WordNet tables that ship in extractor/data/wordnet, or check that they are current."""

import argparse
import io
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

TABLES = Path(__file__).parent.parent / "extractor" / "data" / "wordnet"
KIND_ROOTS = {
    "p": {"person.n.01"},
    "o": {"organization.n.01", "facility.n.01", "place_of_business.n.01", "plant.n.01"},
    "l": {"location.n.01", "land.n.04", "body_of_water.n.01"},
}
COUNTRY_ROOTS = {"country.n.02", "continent.n.01"}
# WordNet files these as islands, peninsulas or regions.
OTHER_COUNTRIES = "Bermuda Cayman_Islands Greenland Korea Serbia Taiwan Trinidad Wales"
USUAL = 3  # times as frequent, in WordNet's tagged texts, as the other senses together


class DebianWordNet(WordNetCorpusReader):  # type: ignore[misc]
    """Debian's wordnet-base lacks the file of lexicographer names, which the tables do not need."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number}\t{number}\t0\n" for number in range(45)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


@cache
def ancestors(synset: Any) -> list[Any]:
    return [synset, *synset.closure(lambda s: s.hypernyms() + s.instance_hypernyms())]


def is_under(synset: Any, roots: set[str]) -> bool:
    return any(ancestor.name() in roots for ancestor in ancestors(synset))


def common_senses(wordnet: Any, word: str, part: str) -> list[Any]:
    """The senses in which the word is written in lower case, commonest first."""
    return [lemma.synset() for lemma in wordnet.lemmas(word, part) if lemma.name() == word]


def kind_marks(wordnet: Any, word: str) -> str:
    nouns = common_senses(wordnet, word, "n")
    return "".join(
        mark.upper() if is_under(nouns[0], roots) else mark
        for mark, roots in KIND_ROOTS.items()
        if any(is_under(sense, roots) for sense in nouns)
    )


def word_rows(wordnet: Any) -> Iterator[str]:
    """Parts of speech (n v a r), kinds (p o l; capital if the first sense), f if frequent."""
    for word in sorted(name for name in wordnet.all_lemma_names() if name.isalpha()):
        marks = "".join(part for part in "nvar" if common_senses(wordnet, word, part))
        marks += kind_marks(wordnet, word)
        if any(lemma.count() for lemma in wordnet.lemmas(word) if lemma.name() == word):
            marks += "f"
        if marks:
            yield f"{word}\t{marks}"


@cache
def usual_sense(wordnet: Any, word: str) -> Any:
    """The kind of person that a noun means, or None if it has no one such sense as a rule."""
    lemmas = [
        lemma
        for lemma in wordnet.lemmas(word, "n")
        if lemma.name() == word and is_under(lemma.synset(), KIND_ROOTS["p"])
    ]
    if not lemmas:
        return None
    first, *others = lemmas
    is_usual = not others or first.count() >= USUAL * max(1, sum(each.count() for each in others))
    return first.synset() if is_usual else None


def people_rows(wordnet: Any) -> Iterator[str]:
    """Each noun for a kind of person, with its synonyms and hypernyms.

    Only usual senses are followed: a fund's principal is no actor, and an actor no principal.
    """
    too_broad = set(ancestors(wordnet.synset("person.n.01")))
    for word in sorted(wordnet.all_lemma_names("n")):
        sense = usual_sense(wordnet, word)
        terms = {
            name
            for broader in (set(ancestors(sense)) - too_broad if sense else ())
            for name in broader.lemma_names()
            if name != word and usual_sense(wordnet, name) == broader
        }
        if terms:
            yield f"{word}\t{' '.join(sorted(term.lower() for term in terms))}"


def place_rows(wordnet: Any) -> Iterator[str]:
    """Names of countries and other places, and the adjectives of nationality."""
    places = dict.fromkeys(OTHER_COUNTRIES.split(), "country")
    for synset in wordnet.all_synsets("n"):
        if synset.instance_hypernyms() and is_under(synset, {"district.n.01"} | COUNTRY_ROOTS):
            for name in synset.lemma_names():
                if places.get(name) != "country":
                    places[name] = "country" if is_under(synset, COUNTRY_ROOTS) else "place"
    for synset in wordnet.all_synsets("a"):
        for lemma in synset.lemmas():
            if any(places.get(p.name()) in ("country", "place") for p in lemma.pertainyms()):
                places.setdefault(lemma.name(), "nationality")
    for synset in wordnet.synset("inhabitant.n.01").closure(lambda s: s.hyponyms()):
        for name in synset.lemma_names():
            if name.endswith(("man", "lander", "ian", "ese")):
                places.setdefault(name, "nationality")
    return (f"{name}\t{what}" for name, what in sorted(places.items()) if name[0].isupper())


def given_name_rows(wordnet: Any) -> Iterator[str]:
    """The first names of the people in WordNet, with how many bear each."""
    bearers = Counter(
        given
        for synset in wordnet.all_synsets("n")
        if synset.instance_hypernyms() and is_under(synset, KIND_ROOTS["p"])
        for given in {name.split("_")[0] for name in synset.lemma_names() if "_" in name}
        if given.isalpha() and given.istitle()
    )
    return (f"{name}\t{count}" for name, count in sorted(bearers.items()))


def irregular_verb_rows(folder: Path) -> Iterator[str]:
    for line in (folder / "verb.exc").read_text(encoding="ascii").splitlines():
        form, base = line.split()[:2]
        if form.isalpha():
            yield f"{form}\t{base}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a difference")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")  # NLTK warns of every diamond in the hierarchy
    nltk.data.path.append(str(arguments.wordnet))
    wordnet = DebianWordNet(str(arguments.wordnet), None)
    tables = {
        "words.tsv": word_rows(wordnet),
        "people.tsv": people_rows(wordnet),
        "places.tsv": place_rows(wordnet),
        "given_names.tsv": given_name_rows(wordnet),
        "irregular_verbs.tsv": irregular_verb_rows(arguments.wordnet),
    }
    for name, rows in tables.items():
        text = "".join(f"{row}\n" for row in rows)
        if not arguments.check:
            (TABLES / name).write_text(text, encoding="utf-8")
        elif (TABLES / name).read_text(encoding="utf-8") != text:
            sys.exit(f"{name} differs from WordNet: run this script without --check.")
    print(f"{len(tables)} tables match WordNet {wordnet.get_version()}.")


if __name__ == "__main__":
    main()
