"""The examples in the table of guards."""

import pickle
import re

import pytest

from core.text.protected import find_protected
from core.text.protected.code_lines import code_rule
from core.text.protected.rule import Scope
from core.text.protected.rules import RULES
from core.text.protected.skeleton import skeleton_of
from core.text.protected.triggers import Triggers

SCANNED = [rule for rule in RULES if rule.scope is not Scope.COMMENT]
IN_COMMENTS = [rule for rule in RULES if rule.scope is Scope.COMMENT]


def examples(rules, side):
    return [pytest.param(one, text, id=one.name) for one in rules for text in getattr(one, side)]


def unmarked(example):
    return re.sub("[⟦⟧]", "", example)


def test_each_rule_has_its_own_name_and_both_kinds_of_example():
    assert len({rule.name for rule in RULES}) == len(RULES)
    assert [rule.name for rule in RULES if not (rule.stays and rule.prose)] == []


@pytest.mark.parametrize(("rule", "example"), examples(SCANNED, "stays"))
def test_what_stays(rule, example):
    text = marked = unmarked(example)
    spans = find_protected(text).spans
    for start, end in reversed(spans):
        marked = f"{marked[:start]}⟦{marked[start:end]}⟧{marked[end:]}"
    assert marked == (example if "⟦" in example else f"⟦{example}⟧")
    assert rule.name in {span.rule for span in spans}


@pytest.mark.parametrize(("rule", "example"), examples([r for r in RULES if r.triggers], "stays"))
def test_a_rule_needs_no_trigger_but_its_own(rule, example):
    skeleton, triggers = skeleton_of(unmarked(example)), Triggers([rule])
    find = triggers.places if rule.scope in (Scope.MARK, Scope.TOKEN) else triggers.lines
    assert list(find(skeleton, 0, len(skeleton)))


@pytest.mark.parametrize(("rule", "example"), examples(SCANNED, "prose"))
def test_what_is_prose(rule, example):
    assert find_protected(example).spans == []


@pytest.mark.parametrize("rule", IN_COMMENTS, ids=lambda rule: rule.name)
def test_a_slighter_sign_is_enough_in_a_comment(rule):
    assert {code_rule(example) for example in rule.stays} == {rule.name}
    assert {code_rule(example) for example in rule.prose} == {""}


def test_a_span_keeps_its_name_in_another_process():
    (span,) = pickle.loads(pickle.dumps(find_protected("Irj az eva@pelda.hu cimre!").spans))
    assert (span, span.rule) == ((7, 19), "mail address")
