"""The extension's Python and its files, without a browser."""

import json
import re

import pytest

from core import HunaccentError
from hunaccent_tui.browser.building.runtime import SOURCES
from hunaccent_tui.browser.extension.frames import LONGEST_FIELD, MOST_FORMATTED, Frame
from hunaccent_tui.browser.runtime.restoring import restorer

FOLDER = SOURCES / "extension"


@pytest.fixture
def frame():
    return Frame(restorer())


def test_a_selection_is_read_in_its_context(frame):
    answer = frame.restore("😅 Koszonom, ", "meg", " nem ertem.")
    assert answer == {"text": "😅 Koszonom, még nem ertem.", "skippedProse": False}


def test_skipped_prose_and_a_huge_field_are_reported(frame):
    assert frame.restore("", "```\nKoszonom szepen a segitseget.\n", "")["skippedProse"]
    assert frame.restore("a" * LONGEST_FIELD, "a", "") == {"tooLong": True}
    assert frame.restore("", "a" * (MOST_FORMATTED + 1), "", is_formatted=True) == {"tooLong": True}


def test_the_last_word_is_ready_a_letter_ahead(frame):
    answer = frame.follow([("begin", ""), ("typed", "koszonom szepe")])
    assert (answer["now"], answer["lastWords"]["n"]) == ("köszönöm szepe", "szépen")


@pytest.mark.parametrize("typed", ["```\nszepe", "irj ide: pelda.h", "szia @gabo", "/segitse"])
def test_nothing_is_ready_for_what_is_no_prose(frame, typed):
    assert frame.follow([("begin", ""), ("typed", typed)])["lastWords"] == {}


def test_a_forgotten_run_is_not_taken_up_again(frame):
    frame.follow([("begin", "kerek egy ")])
    frame.forget()
    with pytest.raises(HunaccentError):
        frame.follow([("typed", "kerek egy kavet ")])


def test_every_message_is_in_both_languages_and_is_used():
    english, hungarian = (
        json.loads((FOLDER / "_locales" / code / "messages.json").read_bytes())
        for code in ("en", "hu")
    )
    assert list(english) == list(hungarian)
    paths = [*FOLDER.glob("*.*"), *FOLDER.glob("content/*")]
    source = "".join(path.read_text("utf-8") for path in paths)
    assert set(english) <= set(re.findall(r'(?:"|__MSG_)([a-zA-Z]+)(?="|__)', source))


@pytest.mark.parametrize(("name", "more"), [("chromium", {"offscreen"}), ("firefox", set())])
def test_it_asks_for_no_site_no_storage_and_no_network(built, name, more):
    manifest = json.loads((built / f"extension-{name}" / "manifest.json").read_bytes())
    assert set(manifest["permissions"]) == {"activeTab", "contextMenus", "scripting"} | more
    assert not {"host_permissions", "content_scripts", "web_accessible_resources"} & set(manifest)
    policy = manifest["content_security_policy"]["extension_pages"]
    assert policy == "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
    script = (built / f"extension-{name}" / "content.js").read_text("utf-8")
    assert not re.search(r"fetch|XMLHttp|Socket|Beacon|[sS]torage|indexedDB|cookie", script)
