"""Errors whose message is written for the user."""


class HunaccentError(Exception):
    """A failure that one line explains; interfaces show it without a traceback."""


class ModelError(HunaccentError):
    """A model is missing, damaged or from a newer release."""
