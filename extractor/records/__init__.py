"""What goes into the extractor and what comes out of it."""

from extractor.records.document import AnalyzedDocument, Document
from extractor.records.extraction import Entity, Extraction, Feedback, Lookalike, Pattern
from extractor.records.stake import Stake
from extractor.records.statement import Evidence, Price, Statement
from extractor.records.terms import (
    IS_A,
    OWNERSHIP,
    RELATIVE,
    Deal,
    Firmness,
    Kind,
    Origin,
    Span,
    Stance,
    Status,
)

__all__ = [
    "IS_A",
    "OWNERSHIP",
    "RELATIVE",
    "AnalyzedDocument",
    "Deal",
    "Document",
    "Entity",
    "Evidence",
    "Extraction",
    "Feedback",
    "Firmness",
    "Kind",
    "Lookalike",
    "Origin",
    "Pattern",
    "Price",
    "Span",
    "Stake",
    "Stance",
    "Statement",
    "Status",
]
