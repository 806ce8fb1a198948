"""spaCy's parse as a graph of each sentence, and the links that patterns are made of."""
