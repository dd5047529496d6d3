"""Errors whose message is written for the user."""

from core.basics.messages import Field, Message, later


class HunaccentError(Exception):
    """A failure that one line explains; interfaces show it without a traceback.

    It reads as English. Its `message` can be translated, so `fields` fill in the text's braces.
    """

    def __init__(self, text: str = "", /, **fields: Field) -> None:
        self.message = text if isinstance(text, Message) else later(text, **fields)
        super().__init__(str(self.message))

    def about(self, name: Field) -> "HunaccentError":
        """The same failure, told of a file."""
        return HunaccentError("{name}: {reason}", name=name, reason=self.message)


class ModelError(HunaccentError):
    """A model is missing, damaged or from a newer release."""
