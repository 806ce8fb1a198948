"""What the stories say of whether two like names of organisations are one."""

from math import log
from typing import NamedTuple

from extractor.entities.company_groups import WELL_KNOWN, Company, pair_of
from extractor.entities.company_names import (
    Likeness,
    have_in_common,
    is_in_capitals,
    is_national,
    is_ordinary,
)
from extractor.entities.company_notes import Notes
from extractor.entities.keys import has_umbrella
from extractor.entities.merging import Signs

MOST_STORIES = 50  # that are searched for two names together
_MOST_NAMES = 600  # of one story, among which they are sought
_SELDOM = 0.1  # of the stories with the rarer name
_BY_CHANCE = 0.15  # any two stories' subjects may be this alike
_A_STRAY = 20  # a full name that is so many times rarer than the bare one may be misread


class Candidate(NamedTuple):
    short: Company
    long: Company
    likeness: Likeness
    share: float  # that `long` has of the uses of all names that `short` may stand for
    readings: int  # how many such names there are


def with_story_signs(of_names: Signs, candidate: Candidate, notes: Notes) -> Signs:
    signs = of_names | _signs_of_stories(candidate, notes) | _signs_of_a_group(candidate, notes)
    for more in (_signs_of_silence, _signs_of_a_full_name, _signs_of_another_firm):
        signs |= more(candidate, signs)
    return signs


def signs_of_subjects(
    candidate: Candidate, signs: Signs, likeness: float, is_slight: bool
) -> Signs:
    """`is_slight` says that the short name's stories are too brief to have a subject."""
    short, long, *_ = candidate
    is_plain = (signs["one ordinary word"] or signs["few letters"]) and not (
        short.form and long.form
    )
    is_of_another_time = signs["undated"] or signs["years apart"]
    is_told = signs["is short for it"] and not signs["years apart"]
    return {
        "subject": likeness,
        "short for it, on no other subject": is_told and is_slight,
        # In time, "Summit" and "QRB" are each the name of many things.
        "a plain name, of another time and subject": (is_plain and is_of_another_time)
        * max(0, 1 - likeness / _BY_CHANCE),
    }


def _signs_of_stories(candidate: Candidate, notes: Notes) -> Signs:
    short, long, _, share, readings = candidate
    votes = others = 0
    for group, count in notes.short_for.get(short.letters, {}).items():
        if group.stem == long.stem:
            votes += count
        elif short.is_near(group):
            others += count
    few, many = (short, long) if len(short.places) < len(long.places) else (long, short)
    searched = few.places[:MOST_STORIES]
    together = sum(many in notes.at[story][:_MOST_NAMES] for story, _ in searched)
    alike = notes.alike[pair_of(short, long)]
    rivals = [group for group in notes.by_stem[short.letters] if group not in (short, long)]
    is_undated = bool(short.first) != bool(long.first)
    return {
        "whole name": any(
            group.form and (short.is_near(group) or long.is_near(group)) for group in rivals
        ),
        "a better known legal form": bool(long.form and not short.form)
        and any(
            g.form not in ("", long.form) and len(g.places) >= len(long.places) for g in rivals
        ),
        "names with its rarest word": log(max(1, min(notes.names_with[w] for w in short.stem))),
        "undated": is_undated,
        "years apart": not short.is_near(long),
        "national, of another time": (is_undated or not short.is_near(long))
        and is_national(short.name),
        "the rarer name was given up": long.key in notes.new_names
        and len(long.places) < len(short.places),
        "small archive": notes.smallness,
        "short for it, in a small archive": notes.smallness * (votes > 0),
        "short for it": log(1 + votes),
        "is short for it": votes > 0,
        "short for others": others / (votes + others + 1),
        "read as one": log(1 + alike),
        "told share": min(1, (votes + alike) / len(few.places)),
        "no story says so": not votes + alike,
        "share": share,
        "rivals": log(readings),
        "uses of the short": log(len(short.places)),
        "uses of the long": log(len(long.places)),
        "both are well known": log(len(few.places)) * short.is_near(long),
        "named together": together / (len(searched) + 1),
        "one holds the other": pair_of(short, long) in notes.holdings,
        "same staff": not set(few.staff).isdisjoint(many.staff),
        # Where both names are full, the same ties may be those of a parent and its unit.
        "same ties": not ((short.form and long.form) or set(few.ties).isdisjoint(many.ties)),
        # A unit often bears its parent's name. But a small dossier gives most firms an owner.
        "the short is owned": short.times_owned / len(short.places) * (1 - notes.smallness),
        "the long is owned": long.times_owned / len(long.places) * (1 - notes.smallness),
    }


def _signs_of_a_group(candidate: Candidate, notes: Notes) -> Signs:
    """Where there are Acme Corp and a better known Acme Group Corp, "Acme" is the group."""
    short, long, kind, *_ = candidate
    if kind != "same" or short.form or has_umbrella(short.name) or not long.form:
        return {}
    if all(map(is_ordinary, short.stem)):
        return {}  # firms that share an ordinary word are seldom a group and its unit
    in_full = [g for g in notes.by_stem[short.letters] if g.form and short.is_near(g)]
    if (
        len(in_full) < 2
        or not has_umbrella(in_full[0].name)
        or len(in_full[0].places) <= WELL_KNOWN
    ):
        return {}
    return {
        "the best known is a group": long is in_full[0],
        "the unit of a better known group": not has_umbrella(long.name),
    }


def _signs_of_silence(candidate: Candidate, signs: Signs) -> Signs:
    """Where stories would be expected to link the two names, and few or none do."""
    short, long, kind, *_ = candidate
    if kind == "other":
        is_told_once = not signs["is short for it"] and signs["read as one"] < log(3)
        is_seldom_told = is_told_once or signs["told share"] < _SELDOM
        return {
            "unlike, and seldom told": is_seldom_told and not have_in_common(short.stem, long.stem)
        }
    if not signs["no story says so"]:
        return {}
    is_in_full = long.form or any(
        signs.get(f"drops {what}") for what in ("its sort", "a trade", "only a country")
    )
    are_known = min(len(short.places), len(long.places)) > WELL_KNOWN and short.is_near(long)
    return {
        "untold, though both are well known": are_known,
        "untold, beside a whole name": signs["whole name"] and kind in ("start", "end", "gap"),
        "untold, of a word": kind == "contraction" and not is_in_capitals(short.name),
        "untold, though better known": kind == "contraction"
        and len(short.places) > len(long.places),
        # A ticker is cut from one word. Other names that have some of its letters do so by chance.
        "untold, cut from one word": kind == "contraction"
        and len(long.stem) == 1
        and not short.name.isupper(),
        "untold, of ordinary words": all(map(is_ordinary, short.stem)) and not is_in_full,
        "untold, of a rare longer name": not is_in_full
        and len(short.places) > 4 * len(long.places),
    }


def _signs_of_a_full_name(candidate: Candidate, signs: Signs) -> Signs:
    """Where a bare name has an obvious full one. Stories on one firm may share no subject."""
    short, long, kind, *_ = candidate
    if short.form or signs["a place"] or signs["whole name"] or not short.is_near(long):
        return {}
    is_told = kind == "start" and signs["is short for it"] and not signs["undated"]
    is_a_firm = any((long.form, signs.get("drops its sort"), signs.get("drops a trade")))
    is_of_a_part = any(signs.get(f"drops {what}") for what in ("a unit's word", "a place"))
    is_rare = not (all(map(is_ordinary, short.stem)) or signs["few letters"])
    is_its_firm = is_a_firm and not (is_of_a_part or has_umbrella(short.name))
    is_alone = kind == "start" and candidate.readings == 1 and is_rare and is_its_firm
    lead = len(short.places) / len(long.places)
    return {
        "its only full name": kind == "same" and bool(long.form) and lead < _A_STRAY,
        "told in its time": is_told and is_a_firm and lead <= 4,
        "the only name that begins so, in a small archive": is_alone * signs["small archive"],
    }


def _signs_of_another_firm(candidate: Candidate, signs: Signs) -> Signs:
    """Where like names are more often two firms than the stories' subjects suggest."""
    short, long, kind, *_ = candidate
    is_whole = short.form or signs["whole name"] or has_umbrella(short.name)
    are_in_full = kind == "initials" and short.form and long.form and short.years_from(long) == 0
    is_a_branch = is_whole and signs.get("drops only where it is") and short.is_near(long)
    return {
        # With no legal form on either side, nothing shows that the word is one firm's for good.
        "a bare word, years apart": signs["one ordinary word"]
        and signs["years apart"]
        and not (short.form or long.form),
        "a branch of a whole name": bool(is_a_branch),
        "two full names of one time": bool(are_in_full and signs["no story says so"]),
    }
