"""Judges whole lines by the rules for code, data and shell commands."""

from core.text.protected.lists import SURE_OPENERS
from core.text.protected.rule import Rule, Scope
from core.text.protected.rules import RULES
from core.text.protected.skeleton import skeleton_of
from core.text.protected.statements import has_sentence, without_strings
from core.text.protected.steps import CodeLine, compiled
from core.text.protected.triggers import LINE_SIGHT, Triggers
from core.text.spans import NamedSpan, Span

_LINE_RULES = [rule for rule in RULES if rule.scope in (Scope.LINE, Scope.STATEMENT)]
_COMMENT_RULES = [rule for rule in RULES if rule.scope is Scope.COMMENT]
_TRIGGERS = Triggers(_LINE_RULES)
_GOES_ON = "code that goes on"
_SENTENCE_LENGTH = 4  # Code does not have this many plain words in a row.
_MARGIN = r"\s*+ (?:>>>[ ])? (?://[ ])?"
_TAGGED_TEXT = r"""^< | </[A-Za-z] | [\w"]>[A-Za-z]"""
_WHOLE_ELEMENT = r"<(\w++) [^<>]*+> (?P<text> [^<>]*+ ) </\1>"  # As in C#'s documentation.
_LINK_TAG = (
    r"</? (?: a | see(?:also)? | (?:type)?paramref ) \b [^<>]*+ >"  # Its "=" assigns nothing.
)
_PLAIN_WORD = r"[A-Za-z]++ (?:-[A-Za-z]++)? [.!?:;]?"
_OPENERS = frozenset(SURE_OPENERS.encode().split())


def find_code_lines(
    skeleton: bytes, start: int, stop: int, state: CodeLine
) -> tuple[list[Span], CodeLine]:
    """The code in the lines that begin from `start` up to `stop`, and the state at `stop`."""
    spans: list[Span] = []
    at = start
    if state == CodeLine.INSIDE:
        at, state = _protect_rest(skeleton, at, stop, _GOES_ON, spans)
    elif start and skeleton[start - 1] != ord("\n"):
        at = skeleton.find(b"\n", start, stop) + 1 or stop
    suspects = _TRIGGERS.lines(skeleton, at, stop)
    while at < stop:
        if state != CodeLine.AFTER:
            at = next((suspect for suspect in suspects if suspect >= at), stop)
            if at == stop:
                break
        line = skeleton[at : at + LINE_SIGHT].partition(b"\n")[0]
        if line.strip():
            code = _code_in(line, state == CodeLine.AFTER)
            if code == (0, len(line)):
                at, state = _protect_rest(skeleton, at, stop, code.rule, spans)
                continue
            spans.append(NamedSpan(at + code[0], at + code[1], code.rule))
            state = CodeLine.NONE
        at = skeleton.find(b"\n", at, stop) + 1 or stop
    return spans, state


def code_rule(line: str) -> str:
    """The name of the rule by which a comment's line, or a value, is code; none if it is prose.

    >>> code_rule("Kerek egy;"), code_rule("ar = a termek ara forintban")
    ('likely statement', '')
    """
    skeleton = skeleton_of(line.strip()[:LINE_SIGHT])
    if skeleton and (code := _code_in(skeleton, after_code=False)) == (0, len(skeleton)):
        return code.rule
    skeleton = compiled(_LINK_TAG).sub(b"", skeleton).strip()
    if element := compiled(_WHOLE_ELEMENT).fullmatch(skeleton):
        skeleton = element["text"].strip()
    statement, in_a_row = without_strings(skeleton), 0
    for word in statement.split():
        is_plain = word not in _OPENERS and compiled(_PLAIN_WORD).fullmatch(word)
        in_a_row = in_a_row + 1 if is_plain else 0
        if in_a_row == 3:
            return ""
    return next((rule.name for rule in _COMMENT_RULES if _span_by(rule, statement, 0)), "")


def reads_as_code(line: str) -> bool:
    return bool(code_rule(line))


def _protect_rest(
    skeleton: bytes, at: int, stop: int, rule: str, spans: list[Span]
) -> tuple[int, CodeLine]:
    line_end = skeleton.find(b"\n", at, stop)
    spans.append(NamedSpan(at, stop if line_end < 0 else line_end, rule))
    return (stop, CodeLine.INSIDE) if line_end < 0 else (line_end + 1, CodeLine.AFTER)


def _code_in(line: bytes, after_code: bool) -> NamedSpan:
    """What is code in a line: all of it, a key, a command after a label, or nothing.

    >>> [_code_in(line, False) for line in (b"var a = 1;", b"var a busz", b"cim = Elso resz")]
    [(0, 10), (0, 0), (0, 3)]
    """
    margin = compiled(_MARGIN).match(line)
    start, content = margin.end() if margin else 0, line.rstrip()
    statement = without_strings(content[start:])
    is_tagged = compiled(_TAGGED_TEXT).search(statement) and not statement.endswith(b";")
    may_be_statement = statement and not is_tagged and not has_sentence(statement, _SENTENCE_LENGTH)
    found = NamedSpan(0, 0, "")
    for rule in _LINE_RULES:
        if rule.scope is Scope.STATEMENT:
            if may_be_statement and _span_by(rule, statement, 0):
                return NamedSpan(0, len(line), rule.name)
        elif span := _span_by(rule, content, start):
            if span == (start, len(content)):
                return NamedSpan(0, len(line), rule.name)
            found = NamedSpan(*span, rule.name)
    if after_code and may_be_statement and not found.rule and not has_sentence(statement, 3):
        is_inside = line.startswith((b"  ", b"\t")) or statement[0] in b")]}"
        return NamedSpan(0, len(line) * is_inside, _GOES_ON)
    return found


def _span_by(rule: Rule, line: bytes, start: int) -> Span | None:
    found = compiled(rule.pattern).match(line, start)
    step = found and rule.judge(found)
    return step.spans[0] if step else None
