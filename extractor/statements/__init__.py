"""Weighs the patterns and the pair model against each other, and says what each story states."""
