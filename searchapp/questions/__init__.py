"""Text to question, and question to answer. Imports no spaCy."""

from searchapp.questions.answering import LONGEST_QUESTION, ask

__all__ = ["LONGEST_QUESTION", "ask"]
