"""The message of a commit, a merge, a tag or a note, as git hands it to an editor."""

import re
from dataclasses import replace

from core.formats.excerpts import with_plain_line_ends
from core.formats.markup import markdown
from core.formats.markup.masks import STATEMENT
from core.formats.options import FormatOptions
from core.formats.prose import Prose

# Git's comments open with "#", unless core.commentChar names another sign.
_OWN_COMMENT = re.compile(r"^([;@!$%^&|:]) (?:Please enter|On branch|-{24} >8)", re.MULTILINE)
_DIFF = r"(?: \S[ ]-{24}[ ]>8 | diff[ ]--(?:git|cc) ) (?s:.*)"
# Git finds a commit by the subject after "fixup!". The others are git's own words.
_QUOTED_SUBJECT = r"""
    (?: (?:fixup|squash|amend)! | Merge[ ](?:branch|remote|tag|pull|commit) | (?:Revert|Reapply)[ ]"
      | Squashed[ ]commit | commit[ ][\da-f]{7} | Author: | Date: ) .*
"""
_TRAILER = r"""
    (?: [A-Za-z]++ (?:-[A-Za-z]++)++ | (?i: refs? | fixes | closes | resolves | bug | link | cc ) )
    :[ ] .*
"""
_SCOPE = r"""
    (?: [*-][ ] )? [\w-]++ \( [^()\n]*+ \) !? :
  | \A (?: [a-z][\w./,-]*+ !? :(?=[ ]) [ ]?+ | \[ [^\s\[\]]++ \] [ ]?+ )++
"""


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    """What git wrote is blanked. People write the rest much as they would Markdown."""
    own_comment = _OWN_COMMENT.search(source)
    comment = re.escape(own_comment[1] if own_comment else "#")
    kinds = (_DIFF, f"{comment} .*", _QUOTED_SUBJECT, _SCOPE, f"(?<=\\n) {_TRAILER}")
    no_prose = re.compile(f"^(?:{'|'.join(kinds)})", re.VERBOSE | re.MULTILINE)
    message = no_prose.sub(_blanked, source)
    return replace(markdown.find_prose(message, FormatOptions("markdown")), source=source)


def _blanked(found: re.Match[str]) -> str:
    return re.sub(".", STATEMENT, found[0])
