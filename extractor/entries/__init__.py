"""What tables and registers say, joined to what was found in prose. No language model is used."""

from extractor.entries.statements import Listed, with_entries

__all__ = ["Listed", "with_entries"]
