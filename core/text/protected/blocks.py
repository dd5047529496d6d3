"""Goes on through an open block: a code fence, a comment, a script, a tag or front matter.

A doubtful block lapses at the first line that is plainly a sentence.
"""

from core.basics.messages import later
from core.text.protected.parts import one_of
from core.text.protected.steps import (
    PLAIN,
    SIGHT,
    Doubt,
    ScanStep,
    State,
    compiled,
    match_at,
    protect,
)

UNCLOSED_FENCE = later("a code block is never closed, so the text after it is left as it is")
UNCLOSED_COMMENT = later("a comment is never closed, so the text after it is left as it is")
UNCLOSED_CODE = later(
    "a script or code element is never closed, so the text after it is left as it is"
)
UNCLOSED_TAG = later("a tag is never closed, so the text after it is left as it is")
UNCLOSED_FRONT_MATTER = later("front matter is never closed, so the text after it is left as it is")
NEVER_SWITCHED_ON = later('no "hunaccent: on" follows, so the text after this is left as it is')

_BLANK_LINE = r"^[ \t]{0,80}(?=\n)"
_FRONT_MATTER_END = rf"^--- | {_BLANK_LINE} | ^(?= [^\s\#-] [^\n:]{{0,200}} $ )"
_SENTENCE = r"""
    [A-Za-z]++ (?: [,.!?:]*+ [ ] [\w\x81-\x83-]++ )++ [ .,!?:()\x81-\x83]*+ $
  | [A-Z][a-z]++ [.!?]++ [ ]*+ $
"""

FLAG = one_of(
    """allowfullscreen async autofocus autoplay checked controls crossorigin defer disabled download
    hidden itemscope loop multiple muted nomodule novalidate nowrap open readonly required scoped
    selected setup [a-z]++-[a-z-]++"""
)
ATTRIBUTE = r"""[^\s<>"'=/]++"""
_TAG_PART = rf"""
    (?P<end> /?> )
  | {ATTRIBUTE} [ ]*+ = [ ]*+ (?: (?P<quote>["']) | \{{[^\n}}]*+\}}++ | [^\s>]*+ )
  | (?: {FLAG} | \{{[^\n}}]*+\}}++ ) (?=[\s/>]|$)
  | {ATTRIBUTE} (?= [ \t]*+ $ | /?> )
"""


def continue_open(skeleton: bytes, at: int, stop: int, state: State) -> ScanStep:
    """Go on through whatever `state` holds open."""
    if state.doubt:
        return _continue_doubtful(skeleton, at, stop, state)
    if state.closer:
        closer = compiled(state.closer).search(skeleton, at)
        if closer is None or closer.start() >= stop:
            return protect(at, stop, state)
        return protect(at, closer.end(), State("", state.in_tag, state.code_element))
    if state.after_rule:
        key = match_at(r"[a-z][\w-]*+ : (?!\S)", skeleton, at)
        opened = State(_FRONT_MATTER_END, unclosed=UNCLOSED_FRONT_MATTER)
        return protect(at, key.end(), opened) if key else ScanStep([], at)
    return _continue_tag(skeleton, at, state)


def close_within_line(skeleton: bytes, at: int, state: State) -> ScanStep:
    """Where blocks are a format's business, an opener that its line does not close is stray."""
    closer = compiled(state.closer).search(skeleton[at : at + SIGHT].partition(b"\n")[0])
    if closer is None:
        return ScanStep([], at)
    return protect(at, at + closer.end(), State("", state.in_tag, state.code_element))


def _continue_doubtful(skeleton: bytes, at: int, stop: int, state: State) -> ScanStep:
    """Go through one line."""
    if at == 0 or skeleton[at - 1] == ord("\n"):
        may_lapse = state.doubt == Doubt.AFTER_BLANK_LINE or skeleton[at : at + 1].isupper()
        if may_lapse and match_at(_SENTENCE, skeleton, at):
            return ScanStep([], at, PLAIN._replace(after_lapse=True))
        is_blank = match_at(_BLANK_LINE, skeleton, at)
        state = state._replace(doubt=Doubt.AFTER_BLANK_LINE if is_blank else Doubt.DOUBTFUL)
    line_end = skeleton.find(b"\n", at) + 1 or len(skeleton)
    closer = compiled(state.closer).search(skeleton, at, line_end)
    if closer is None or closer.start() >= stop:
        return protect(at, min(line_end, stop), state)
    return protect(at, closer.end())


def _continue_tag(skeleton: bytes, at: int, state: State) -> ScanStep:
    if space := match_at(r"\s++", skeleton, at):
        return protect(at, space.end(), state)
    part = match_at(_TAG_PART, skeleton, at)
    if part is None:
        return ScanStep([], at)
    if part["quote"]:
        closer = f"{part['quote'].decode()}|{_BLANK_LINE}"
        return protect(at, part.end(), State(closer, True, state.code_element, UNCLOSED_TAG))
    if not part["end"]:
        return protect(at, part.end(), state)
    if state.code_element and part["end"] == b">":
        opened = State(closing_tag(state.code_element), unclosed=UNCLOSED_CODE)
        return protect(at, part.end(), opened)
    return protect(at, part.end())


def closing_tag(element: str) -> str:
    return rf"(?i:</{element}\b>?)"
