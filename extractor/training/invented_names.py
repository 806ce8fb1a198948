"""Names that nobody bears, in the many shapes that real ones have."""

import tomllib
from functools import cache
from pathlib import Path
from random import Random


@cache
def _entries(name: str) -> list[str]:
    lists = tomllib.loads(Path(__file__).with_name("invented_words.toml").read_text("utf-8"))
    return [entry.replace("_", " ") for entry in lists[name].split()]


def pick(name: str, random: Random) -> str:
    return random.choice(_entries(name))


def coined_word(random: Random) -> str:
    middle = pick("first_syllables", random) if random.random() < 0.4 else ""
    return f"{pick('first_syllables', random)}{middle}{pick('last_syllables', random)}".title()


def _brand(random: Random) -> str:
    word, other = coined_word(random), coined_word(random)
    odd = [
        word.lower(),
        word[:3].lower() + other,
        word[:3] + other,
        word[:4].upper(),
        f"{word}-{other}",
        f"{word}–{other}",
        f"{word} & {other}",
        f"{word}'s",
        f"{word[0]}.{other[:3].upper()}",
        f"{random.randint(2, 9)}{word}",
    ]
    return random.choice(odd) if random.random() < 0.2 else word


def company(random: Random) -> list[str]:
    """Its spellings: the full name, and the short one."""
    brand = _brand(random)
    name = f"{brand} {pick('trades', random)}" if random.random() < 0.6 else brand
    chance = random.random()
    if chance < 0.1:
        quoted = random.choice(["{}", "{}", '"{}"', "«{}»"]).format(name)
        name = f"{pick('forms_before', random)} {quoted}"
    elif chance < 0.7:
        name = f"{name} {pick('forms_after', random)}".replace(" ,", ",")
    return [name, brand]


def person(is_man: bool, random: Random) -> list[str]:
    given, surname = pick("men" if is_man else "women", random), coined_word(random)
    other = coined_word(random)
    odd = [
        f"{given} {pick('particles', random)} {surname}",
        f"{given} {pick('particles', random)} {other} {surname}",
        f"{given} {other} {pick('particles', random)} {surname}",
        f"{given} {other} {surname}",
        f"{given} {other[0]}. {surname}",
        f"{given} {pick('prefixes', random)}{surname}",
        f"{surname} {given} {other}ovich",
        f"{given} {surname.upper()}",
        f"{pick('short_surnames', random)} {surname}",
        f"{other} {surname}",
    ]
    return [random.choice(odd) if random.random() < 0.4 else f"{given} {surname}", surname]
