"""Lays corrections over a generation, and keeps the result so that the next process need not."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import DecodeError, Struct, msgpack

from searchapp.corrections.records import Correction
from searchapp.index.changes import Changes
from searchapp.index.generation import Generation
from searchapp.index.signing import sign
from searchapp.index.writing import replace_file

# It quotes sentences, so it lies in the generation and goes with it. Hidden files are not sealed.
_FILE = ".corrected"
_FEWEST_KEPT = 10  # fewer corrections, of fewer facts, are applied in no time


class _Kept(Struct):
    changes: Changes
    applying: list[bool]


def changes_by(
    generation: Generation, corrections: Sequence[Correction]
) -> tuple[Changes, list[bool]]:
    """What they change, and for each correction whether it found anything to apply to."""
    if not corrections:
        return Changes(), []
    path = generation.folder / _FILE
    inputs = msgpack.encode([generation.folder.name, corrections])
    with suppress(OSError, DecodeError):
        signature, packed = msgpack.decode(path.read_bytes(), type=tuple[bytes, bytes])
        if signature == sign(inputs + packed):
            kept = msgpack.decode(packed, type=_Kept)
            return kept.changes, kept.applying
    # Imported here to keep a cold start quick.
    from searchapp.corrections.apply import apply_all
    from searchapp.index.archive import Archive

    view = Archive.as_built(generation).view
    applying = apply_all(view, corrections)
    if max(len(corrections), len(view.changes.pairs)) >= _FEWEST_KEPT:
        packed = msgpack.encode(_Kept(view.changes, applying))
        with suppress(OSError):  # a full or read-only disk only makes the next start slower
            replace_file(path, [msgpack.encode((sign(inputs + packed), packed))], is_private=True)
    return view.changes, applying
