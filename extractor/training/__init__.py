"""Makes the shipped data from labelled documents: the two models, the patterns and the scorer."""
