"""Tells code from prose where code is to be expected: in a comment, or in a setting's value.

The guard for unnamed text must not mistake a chat line, so it knows only what is plainly code.
Here a slighter sign is enough.
"""

import re

from core.text.alphabet import LETTER
from core.text.protected import lists
from core.text.protected.code_shapes import code_length
from core.text.protected.skeleton import skeleton_of

_KEYWORDS = frozenset(
    f"""{lists.CONTROL_WORDS} {lists.DECLARING_WORDS} {lists.STATEMENT_WORDS} {lists.OTHER_KEYWORDS}
    break continue define del end global goto include is lambda module of package pass print require
    typedef unset use""".split()
)
# What opens a statement, and no Hungarian sentence, unlike "vár", "autó" or "dél".
_OPENERS = _KEYWORDS - {"var", "let", "val", "auto", "del", "is", "on", "in", "limit", "alias"}
_SIGN_OF_CODE = re.compile(
    r"""
    ^ [-\w$.*@<>\[\]"', ]{1,80}? [ ]? (?: [-+*/%|&:.?]?= | <- ) (?![>=]) [ ]? \S   # An assignment
  | ^ [\w$@]++ (?: (?:\.|->|::) \w++ )*+ (?: \( (?![a-z]{1,3}\)[ ]) | \[ )         # A call
  | ^ [})\]] | ^ \.\w++\( | [{\[] $ | \w\( $ | ^\D .* ;$ | \)[ ]?\{
  | ^ "" (?: :[ ]?\S++ | [,;)]++ ) $ | ^ (?: var|let|val|del ) [ ] [\w$]++ $
  | [=!]= | && | \|\| | \w\+\+[ ]?[;)] | \w->\w | =>[ ]?[{(] | <<[ ] | \w\(\)\.\w
  | ^ \( [a-z-]++ [ ] .* \)\) $                                                    # Lisp
    """,
    re.VERBOSE,
)
_QUOTED = re.compile(r""""[^"]{0,300}+"|(?<!\w)'[^']{0,300}+'|`[^`]{0,300}+`""")
_TRAILING_COMMENT = re.compile(r"\s(?:#|--)\s|(?<=[\s;])/[/*]")
_PLAIN_WORD = re.compile(rf"{LETTER}++(?:-{LETTER}++)?[.!?:;]?")
_FIRST_WORD = re.compile(r"[\w-]*")
_ENOUGH = 500  # Characters that tell what a line is.


def reads_as_code(line: str) -> bool:
    """Code bears some sign of being code, and has no three plain words in a row.

    >>> reads_as_code("Kerek egy;"), reads_as_code("ar = a termek ara forintban")
    (True, False)
    """
    line = line.strip()[:_ENOUGH]
    if line and code_length(skeleton_of(line), after_code=False) == len(line):
        return True
    line = _QUOTED.sub('""', line)
    line = _TRAILING_COMMENT.split(line, maxsplit=1)[0].rstrip()
    in_a_row = 0
    for word in line.split():
        in_a_row = in_a_row + 1 if word not in _OPENERS and _PLAIN_WORD.fullmatch(word) else 0
        if in_a_row == 3:
            return False
    opener = _FIRST_WORD.match(line)
    return bool((opener and opener[0] in _OPENERS) or _SIGN_OF_CODE.search(line))
