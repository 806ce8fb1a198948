"""Tokens, sentences, words, figures and dates: what needs no model."""
