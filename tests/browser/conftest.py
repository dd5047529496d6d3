import pytest

from tests.browser import browsers, site
from tests.displays import require


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The builder's DIR."""
    require("node", "npm")
    return site.build(tmp_path_factory.mktemp("built"))


@pytest.fixture(scope="session")
def server(built):
    with site.serve(built / "page") as server:
        yield server


@pytest.fixture(scope="module", params=browsers.NAMES)
def browser(request):
    with browsers.start(request.param) as browser:
        yield browser
