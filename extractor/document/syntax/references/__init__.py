"""Which name an "it", a "he" or "the company" stands for."""
