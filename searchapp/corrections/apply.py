"""Lays corrections over a generation, in the order in which they were made."""

from collections.abc import Iterable

from searchapp.corrections import of_entities, of_facts, records
from searchapp.corrections.documents import localised
from searchapp.corrections.records import Correction
from searchapp.corrections.regroup import settle_again
from searchapp.index.view import View


def apply_all(view: View, stored: Iterable[Correction]) -> list[bool]:
    """Change the view, and tell for each correction whether it found anything to apply to."""
    corrections = [localised(view.generation.store, each) for each in stored]
    # First, so that what was corrected before a rename also holds for stories with the new name.
    for renaming in (each for each in corrections if isinstance(each, records.Rename)):
        of_entities.gather_renamed(view, renaming)
    applied = [_apply(view, correction) for correction in corrections]
    in_force = [each for each, applies in zip(corrections, applied, strict=True) if applies]
    of_facts.yield_to_new_rivals(view, in_force)
    settle_again(view)
    of_facts.unmark_superseded(view, in_force)
    return applied


def _apply(view: View, correction: Correction) -> bool:
    match correction:
        case records.Reject():
            return of_facts.reject(view, correction)
        case records.RejectStatement():
            return of_facts.reject_statement(view, correction)
        case records.Confirm():
            return of_facts.confirm(view, correction)
        case records.Swap():
            return of_facts.swap(view, correction)
        case records.SetStatus():
            return of_facts.set_status(view, correction)
        case records.Add():
            return of_facts.add(view, correction)
        case records.DisablePattern():
            return of_facts.disable_pattern(view, correction)
        case records.Merge():
            return of_entities.merge(view, correction)
        case records.Split():
            return of_entities.split(view, correction)
        case records.Rename():
            return of_entities.rename(view, correction)
        case records.Dismiss():
            return True
    raise TypeError(correction)
