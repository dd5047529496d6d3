"""The worker that the page and the extensions share."""

import pytest


@pytest.fixture(scope="module")
def call(browser, server):
    with browser.tab(server.address + "runtime/") as tab:
        tab.run("import('./client.js').then((it) => { self.runtime = new it.Runtime() })")
        yield lambda *call: tab.run("runtime.call(...call)", call=call)


def test_it_restores(call):
    assert call("runtime.restoring.restore", "Koszonom szepen.") == "Köszönöm szépen."
