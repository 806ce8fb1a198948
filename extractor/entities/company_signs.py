"""What two organisations' names say, by themselves, of whether they are one."""

import re

from extractor.document.text.wordnet import is_given_name, place_type, singular
from extractor.entities.company_names import (
    Likeness,
    Stem,
    initials_of,
    is_a_partnership,
    is_national,
    is_ordinary,
    is_possessive,
    is_serial,
    split_country,
)
from extractor.entities.countries import country_of
from extractor.entities.keys import drops_a_form, has_umbrella, legal_family, name_key, name_words
from extractor.entities.merging import Signs
from extractor.vocabulary import words

_SOUNDING_ALIKE = str.maketrans("zykw", "sicv")
_AND_COMPANY = re.compile(r"(?i)(?:&|\band) co(?:mpany)?\b")
_A_LATER_PARTNER = re.compile(r"(?<=\w\w)(?:-| and | & )(\w+)")
_AT_HOME = ("us", "uk")  # the same stories write "Treasury" and "U.S. Treasury"
_FAR_AND_WIDE = words("regions", "entities")


def _left_out(short: Stem, long: Stem) -> Signs:
    """What the words are that only the longer name has."""
    country, rest = split_country(long)
    if country and rest == short:  # "West German" is no unit's word, nor "U.S." a given name
        is_plain = all(map(is_ordinary, short)) and long[0] not in _AT_HOME
        return {"drops only a country": True, "a plain name, abroad": is_plain}
    extra = [word for word in long if word not in short and word not in ("of", "the", "de")]
    places = [word for word in extra if country_of(word) or place_type(word.title())]
    is_after = long[: len(short)] == short and "of" not in long[len(short) :]
    is_of_a_unit = not words("units", "entities").isdisjoint(extra)
    return {
        "drops a place": bool(places),
        "drops only where it is": is_after and {*places, *_FAR_AND_WIDE}.issuperset(extra),
        "drops a unit's word": is_of_a_unit,
        "drops a unit's name": is_of_a_unit and len(extra) > 1,
        "drops a number": any(map(is_serial, extra)) or (len(long[-1]) == 1 and long[-1] in extra),
        "drops its sort": bool(extra) and words("sorts", "entities").issuperset(extra),
        "drops a trade": bool(extra) and words("organization_endings", "names").issuperset(extra),
        "drops a given name": all(len(word) < 3 or is_given_name(word.title()) for word in extra),
        "drops a rare word": not all(map(is_ordinary, extra)),
        "drops several words": len(extra) > 1,
    }


def _has_another_letter(one: str, other: str) -> bool:
    """Sister firms differ so. A slip more often drops, doubles or swaps letters."""
    own, theirs = one.translate(_SOUNDING_ALIKE), other.translate(_SOUNDING_ALIKE)
    return len(own) == len(theirs) and sorted(own) != sorted(theirs)


def _adds_a_country(short: str, long: str) -> bool:
    """ "Acme Co of Japan" only says where Acme Co is. A unit's name would end in a legal form."""
    name, _, place = " ".join(name_words(long)).rpartition(" of ")
    is_the_name = legal_family(short) and legal_family(name) and name_key(name) == name_key(short)
    return bool(is_the_name and country_of(name_key(place)))


def _is_one_of_partners(short: Stem, long: str) -> bool:
    """As "Brisco" is of "Acme-Brisco" and "Acme and Brisco", but not of "A and B Brisco"."""
    return short[0] in _A_LATER_PARTNER.findall(long.lower())


def _has_its_form_first(short: str, stem: Stem, long: Stem) -> bool:
    """As "AB Acme" has. Before ordinary words, such letters are as often a firm's initials."""
    family = legal_family(f"{' '.join(stem)} {long[0]}") if long[1:] == stem else ""
    is_rare = not (legal_family(short) or all(map(is_ordinary, stem)))
    return bool(family) and (is_rare or legal_family(short) == family)


def _has_partners(name: str) -> bool:
    return bool(_AND_COMPANY.search(name))


def _adds_a_possessive(name: str, other: str) -> bool:
    """ "Roe's" is not Roe and Co, though "Roe" may be a story's slip for Roe's Inc."""
    return bool(is_possessive(name) and legal_family(other)) and "s" not in name_key(other)[-1]


def _is_in_another_order(short: Stem, long: Stem) -> bool:
    """ "Energy Department" is "Department of Energy", but plain words in turn are another name."""
    own, theirs = (list(map(singular, split_country(stem)[1])) for stem in (short, long))
    return own != theirs and len(short) == len(long) < 4 and all(map(is_ordinary, short))


def _is_of_a_chamber(short: Stem, long: Stem) -> bool:
    """As the Senate Budget Committee is, but not the House of Representatives."""
    return short[-1] in words("chambers", "entities") and "of" not in long


def name_signs(short: str, long: str, stem: Stem, long_stem: Stem, kind: Likeness) -> Signs:
    forms = legal_family(short), legal_family(long)
    is_one_form = forms[0] == forms[1] or drops_a_form(short, long) or drops_a_form(long, short)
    letters, differing = "".join(stem), set(stem) ^ set(long_stem)
    is_ordinary_name = all(map(is_ordinary, stem))
    signs: Signs = {
        kind: 1,
        "two legal forms": all(forms) and not is_one_form,
        "one legal form": all(forms) and is_one_form,
        "only the short has a legal form": bool(forms[0] and not forms[1]),
        "only the long has a legal form": bool(forms[1] and not forms[0]),
        "one is a group": has_umbrella(short) != has_umbrella(long),
        "one ordinary word": len(stem) == 1 and is_ordinary_name,
        "ordinary words": len(stem) > 1 and is_ordinary_name,
        "several words": len(stem) > 1,
        "few letters": len(letters) < 4,
        "two letters": len(letters) < 3,
        "differ in ordinary words": bool(differing) and all(map(is_ordinary, differing)),
        "only one is a possessive": _adds_a_possessive(long, short),
        "a place": bool(place_type(short)),
        "national": is_national(short),
    }
    if kind in ("start", "end", "gap"):
        signs |= _left_out(stem, long_stem)
        signs["drops a partner"] = kind == "start" and "and" in name_key(long).split()[len(stem) :]
        signs["adds its country"] = kind == "start" and _adds_a_country(short, long)
        is_national_first = kind == "end" and place_type(long.split()[0]) == "nationality"
        signs["a unit abroad"] = bool(forms[0]) and is_national_first  # "American Acme Co"
        signs["a part of a chamber"] = kind == "start" and _is_of_a_chamber(stem, long_stem)
        signs["a group and its firm"] = has_umbrella(short) and not has_umbrella(long)
        signs["a later partner"] = kind == "end" and _is_one_of_partners(stem, long)
        signs["its legal form comes first"] = _has_its_form_first(short, stem, long_stem)
        signs["of a place"] = kind == "end" and "of" in stem
    elif kind == "same":
        is_respelled = name_key(short)[-1:] != name_key(long)[-1:]
        signs["a firm and a group"] = all(forms) and signs["one is a group"]
        signs["only one has an and"] = len(letters) < 3 and (
            is_a_partnership(short) != is_a_partnership(long)
        )
        signs["only one is a partnership"] = _has_partners(short) != _has_partners(long)
        signs["one has an s"] = is_respelled and not signs["one is a group"]
    elif kind == "reworded":
        signs["a country's"] = is_national(" ".join(split_country(stem)[1]))
        signs["one word and its plural"] = len(stem) == len(long_stem) == 1 and not any(forms)
        signs["in another order"] = _is_in_another_order(stem, long_stem)
    elif kind == "initials":
        written = tuple(word for word in name_words(long) if word != "and")[: len(long_stem) + 1]
        signs["a letter too many"] = letters not in initials_of(long_stem) | initials_of(written)
        signs["only one has an and"] = is_a_partnership(short) and not is_a_partnership(long)
    elif kind == "spelling":
        shortest = min(map(len, differing), default=0) if len(stem) == len(long_stem) else 99
        signs["one letter for another"] = _has_another_letter(letters, "".join(long_stem))
        signs["differ in a short word"] = shortest < 7 and not differing & {"de", "du", "des"}
        signs["spaced otherwise"] = (len(stem) == 1) != (len(long_stem) == 1)
        signs["long name"] = len(letters) > 11
    return signs
