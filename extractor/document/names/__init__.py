"""The names of a document: the tagger finds them, and short forms are linked to full ones."""
