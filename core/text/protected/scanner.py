"""Goes left to right over a skeleton, and tries each rule where one of its triggers stands."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from core.text.protected.blocks import UNCLOSED_FENCE, close_within_line, continue_open
from core.text.protected.rule import TOKEN_CHARACTERS, Rule, Scope
from core.text.protected.rules import RULES
from core.text.protected.rules.names import ENCODED_DATA, LONGEST_TOKEN
from core.text.protected.steps import PLAIN, SIGHT, CodeLine, Doubt, ScanStep, State, compiled
from core.text.protected.triggers import Triggers
from core.text.spans import NamedSpan, Span

_LONGEST_LEAD = 100
_TOKEN_BYTES = TOKEN_CHARACTERS.encode()
_REST_OF_TOKEN = f"[{re.escape(TOKEN_CHARACTERS)}]*+"
_TRIGGERS = Triggers([rule for rule in RULES if rule.scope in (Scope.MARK, Scope.TOKEN)])
_AT_BEGINNING = [rule for rule in RULES if rule.scope is Scope.BEGINNING]


class PartialScan(NamedTuple):
    """As Scan, for a scan that may have paused."""

    spans: list[Span]
    state: State
    resume: int
    opened: int | None  # Where the last block was opened, if this part opened one.


def follow_rules(
    skeleton: bytes, start: int, stop: int, state: State, blocks: bool = True
) -> PartialScan:
    """The spans from `start` to `stop`, unsorted. Without `blocks`, none outlasts its line."""
    found: list[Span] = []
    matcher = _Matcher(skeleton)
    places = _TRIGGERS.places(skeleton, start, stop)
    at, opened, after_lapse = start, None, state.after_lapse
    state = state._replace(code_line=CodeLine.NONE, after_lapse=False, last_foreign=None)
    while at < stop:
        if state == PLAIN:
            name, step = matcher.next_step(places, at) or ("", ScanStep([], stop))
        elif state.at_beginning:
            name, step = matcher.step_at(at, _AT_BEGINNING) or ("", ScanStep([], at))
        else:
            go_on = continue_open if blocks else _continue_in_line
            name, step = state.rule, go_on(skeleton, at, stop, state)
        for low, high in step.spans:
            found += _split_at_line_ends(skeleton, low, high, name)
        is_opening = step.state.unclosed and not state.unclosed
        _, at, state = step
        if state.after_lapse:
            state, after_lapse = PLAIN, True
        elif state != PLAIN:
            state = state._replace(rule=name)
        if is_opening:
            opened = at
            if after_lapse and state.unclosed == UNCLOSED_FENCE:
                # This may be the end of the block that lapsed.
                state, after_lapse = state._replace(doubt=Doubt.DOUBTFUL), False
    return PartialScan(found, state._replace(after_lapse=after_lapse), at, opened)


class _Matcher:
    """Tries rules at places that come in ascending order."""

    def __init__(self, skeleton: bytes) -> None:
        self._skeleton = skeleton
        self._line_end = -1
        self._token_start = self._token_end = 0
        # By rule: its matches in the token that no trigger has reached yet. A token with many
        # triggers is thus searched only once.
        self._ahead: dict[str, deque[re.Match[bytes]]] = {}

    def next_step(
        self, places: Iterator[tuple[int, list[Rule]]], at: int
    ) -> tuple[str, ScanStep] | None:
        for place, rules in places:
            if place >= at and (named_step := self.step_at(place, rules)):
                return named_step
        return None

    def step_at(self, at: int, rules: list[Rule]) -> tuple[str, ScanStep] | None:
        """The name and the step of the first rule that takes the scan past this place."""
        for rule in rules:
            if rule.scope is Scope.TOKEN:
                if at >= self._token_end:
                    self._find_token(at)
                if self._token_end - self._token_start > LONGEST_TOKEN:
                    rule = ENCODED_DATA
                found = self._match_in_token(rule, at)
            else:
                found = self._match_at_mark(rule, at)
            if found and (step := rule.judge(found)) and step.end > at:
                return rule.name, step
        return None

    def _match_at_mark(self, rule: Rule, at: int) -> re.Match[bytes] | None:
        skeleton = self._skeleton
        if at > self._line_end:
            self._line_end = skeleton.find(b"\n", at) % (len(skeleton) + 1)
        start = self._run_start(rule.lead.encode(), at, _LONGEST_LEAD) if rule.lead else at
        end = self._line_end + (rule.scope is Scope.BEGINNING)
        return compiled(rule.pattern).match(skeleton, start, min(at + SIGHT, end))

    def _match_in_token(self, rule: Rule, at: int) -> re.Match[bytes] | None:
        ahead = self._ahead.get(rule.name)
        if ahead is None:
            matches = compiled(rule.pattern).finditer(
                self._skeleton, self._token_start, self._token_end
            )
            ahead = self._ahead[rule.name] = deque(matches)
        found = None
        while ahead and ahead[0].start() <= at:
            found = ahead.popleft()
        return found

    def _find_token(self, at: int) -> None:
        rest = compiled(_REST_OF_TOKEN).match(self._skeleton, at, at + SIGHT)
        self._token_start = self._run_start(_TOKEN_BYTES, at, LONGEST_TOKEN + 1)
        self._token_end = rest.end() if rest else at
        if self._token_end - self._token_start > LONGEST_TOKEN:
            self._token_start = self._run_start(_TOKEN_BYTES, at, SIGHT)
        self._ahead.clear()

    def _run_start(self, characters: bytes, at: int, longest: int) -> int:
        low = max(at - longest, 0)
        return low + len(self._skeleton[low:at].rstrip(characters))


def _continue_in_line(skeleton: bytes, at: int, stop: int, state: State) -> ScanStep:
    if state.unclosed:
        return close_within_line(skeleton, at, state)
    if skeleton[at] == ord("\n"):
        return ScanStep([], at)
    return continue_open(skeleton, at, stop, state)


def _split_at_line_ends(skeleton: bytes, start: int, end: int, rule: str) -> list[Span]:
    spans: list[Span] = []
    for line in skeleton[start:end].split(b"\n"):
        spans.append(NamedSpan(start, start + len(line), rule))
        start += len(line) + 1
    return spans
