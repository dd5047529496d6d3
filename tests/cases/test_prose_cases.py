"""Files and piped texts through the default engine: prose is restored, and nothing else.

A line of prose-cases.jsonl or harm-cases.jsonl is as one of cases.jsonl. Its "name" is the file's
name; without one, the text is piped.
"""

import json
from pathlib import Path

import pytest

from core.formats import FormatOptions
from core.formats.saving import for_its_reader
from core.restorer import Restorer
from core.stream import restore_stream

LINES = [
    line
    for name in ("prose-cases.jsonl", "harm-cases.jsonl")
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()
]


def as_parameter(case):
    failure = case.get("known_failure")
    marks = [pytest.mark.xfail(reason=failure)] if failure else []
    return pytest.param(
        case.get("name"), case["input"], case["expected"], marks=marks, id=case["kind"]
    )


@pytest.fixture(scope="module")
def restorer():
    return Restorer(personal_words=False)


@pytest.mark.parametrize(
    ("name", "typed", "expected"), [as_parameter(json.loads(line)) for line in LINES]
)
def test_case(restorer, name, typed, expected):
    restored, options = restorer.restore(typed, name=name), FormatOptions(name=name)
    assert for_its_reader(restored, typed, "utf-8", options)[0] == expected
    assert restorer.restore(expected, name=name) == expected
    assert (
        "".join(part.text for part in restore_stream(restorer, typed, options=options)) == restored
    )
