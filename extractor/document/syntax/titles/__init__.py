"""Noun phrases that may be a role, with the names that may bear them."""
