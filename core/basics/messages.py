"""Messages that are written in one place, and shown elsewhere in the reader's language."""

from os import PathLike
from typing import TypeAlias

Field: TypeAlias = str | float | PathLike[str]


class Message(str):
    """English text that remembers how it was made, in another process too."""

    template: str
    fields: dict[str, Field]


def later(template: str, /, **fields: Field) -> Message:
    """Mark a message for the catalogue. Whoever shows it translates it, and any in its fields.

    >>> later("there is no engine {name!r}", name="best")
    "there is no engine 'best'"
    """
    message = Message(template.format(**fields) if fields else template)
    message.template, message.fields = template, fields
    return message
