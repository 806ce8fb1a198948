"""spaCy, names, references within a document, and WordNet."""
