"""Text to question, and question to answer. Imports no spaCy."""
