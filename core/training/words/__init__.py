"""Trains the default engine: the lexicon, the spelling model and the ranker."""
