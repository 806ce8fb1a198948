"""The user's corrections: kept apart from what is derived, and laid over it whenever it is read."""
