"""Fields: text that the word processor makes from an instruction, and would make again."""

import re

from core.documents.document import Role

_TELLING_LENGTH = 64
_KEYWORD = re.compile("[A-Z]+")
# Links and a form's answers are fields too, but a person has written their text.
_ROLES = dict.fromkeys(("HYPERLINK", "FORMTEXT", "FILLIN"), Role.PROSE) | {"TOC": Role.CONTENTS}


class OpenFields:
    """The fields that the reader is inside."""

    def __init__(self) -> None:
        self._open: list[tuple[str, Role]] = []  # Each one's instruction, and its text's role.

    @property
    def role(self) -> Role:
        return self._open[-1][1] if self._open else Role.PROSE

    def open(self) -> None:
        self._push("")

    def instruct(self, more: str) -> None:
        """Add to the innermost field's instruction, which may come in any number of fragments."""
        if self._open:
            self._push((self.close() + more).lstrip()[:_TELLING_LENGTH])

    def close(self) -> str:
        return self._open.pop()[0] if self._open else ""

    def _push(self, instruction: str) -> None:
        keyword = _KEYWORD.match(instruction.upper())
        role = _ROLES.get(keyword[0], Role.FIELD) if keyword else Role.FIELD
        self._open.append((instruction, max(self.role, role)))
