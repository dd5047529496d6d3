"""The default engine: a lexicon, a spelling model and a context ranker."""
