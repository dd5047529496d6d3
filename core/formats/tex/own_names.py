"""What a document's own commands and environments do, as far as their definitions tell."""

import re

from core.formats.tex import commands

_NEW_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting)\{(\w+)"
)
_NAME_IN_USE = re.compile(r"\\(?:begin|label|newtheorem\*?|newcounter)\s*+\{([^{}\n]++)\}")
_ENVIRONMENT_MARK = re.compile(r"\s*\\(begin|end)\{(\w+)\*?\}\s*")
_GIVEN_A_PARAMETER = re.compile(r"\\([A-Za-z]++)(?:\[[^\]]{0,99}+\])?\{[^{}#]{0,99}+#")


class OwnNames:
    def __init__(self, source: str) -> None:
        self.verbatim_environments = set(_NEW_VERBATIM.findall(source))
        self.keys = set(_NAME_IN_USE.findall(source))  # Of environments, labels and counters.
        self.maths_openers: set[str] = set()
        self.maths_closers: set[str] = set()
        self._without_prose: set[str] = set()

    def learn(self, command: str, body: str) -> None:
        environment = _ENVIRONMENT_MARK.fullmatch(body)
        if environment and commands.WITHOUT_PROSE_INSIDE.fullmatch(environment[2]):
            (self.maths_openers if environment[1] == "begin" else self.maths_closers).add(command)
        elif "#" in body:
            uses = (
                name for name in _GIVEN_A_PARAMETER.findall(body) if name not in commands.INLINE
            )
            if "$" in body or "\\tt" in body or any(map(self.takes_no_prose, uses)):
                self._without_prose.add(command)

    def takes_no_prose(self, command: str) -> bool:
        is_known = command in commands.SILENT or command in self._without_prose
        return is_known or bool(commands.WITHOUT_PROSE.fullmatch(command))
