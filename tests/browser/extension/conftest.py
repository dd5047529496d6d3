import pytest

from tests.browser.browsers import NAMES
from tests.browser.extension.window import window_with_extension


@pytest.fixture(scope="module", params=NAMES)
def window(request, built):
    with window_with_extension(request.param, built) as window:
        yield window


@pytest.fixture
def switched_off(window):
    window.switch(False)
    return window


@pytest.fixture
def switched_on(window):
    window.switch(True)
    return window
