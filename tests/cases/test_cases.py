"""Whole sentences through the default engine.

Each line of cases.jsonl has a kind, an input and the expected output. A case that the model gets
wrong also has "known_failure", with the reason; once it passes, that field must go.
"""

import json
from pathlib import Path

import pytest

from core.restorer import Restorer

LINES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()


def as_parameter(case):
    marks = []
    if "known_failure" in case:
        marks.append(pytest.mark.xfail(reason=case["known_failure"], strict=True))
    return pytest.param(case["input"], case["expected"], marks=marks, id=case["kind"])


@pytest.fixture(scope="module")
def restorer():
    return Restorer(personal_words=False)


@pytest.mark.parametrize(("typed", "expected"), [as_parameter(json.loads(line)) for line in LINES])
def test_case(restorer, typed, expected):
    assert restorer.restore(typed) == expected
    assert restorer.restore(expected) == expected
