"""The input method in other people's programs. Only accents may differ from typing without it."""

from contextlib import ExitStack

import pytest

from tests import displays
from tests.desktop import input_column
from tests.desktop.hosts import EDITORS, open_host
from tests.desktop.input_column import AUTOMATIC, ITALICS, compare_on_and_off, random_steps


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with (
        displays.xvfb() as display,
        displays.session_bus(display),
        input_column.input_method(display, home) as variables,
    ):
        yield display, variables


@pytest.fixture
def start(desktop, tmp_path):
    def start(name):
        display, variables = desktop
        host = stack.enter_context(open_host(name, display, tmp_path, **variables))
        input_column.warm_up(host)
        return host

    with ExitStack() as stack:
        yield start


def test_gtk(start):
    host = start("gtk3")
    input_column.check_login(host)
    compare_on_and_off(host, [random_steps(seed, has_styles=False) for seed in (0, 1)])


def test_quill_in_chromium(start):
    host = start("chromium")
    host.show("quill")
    input_column.check_login(host)
    input_column.check_replies(host)
    input_column.check_spellings(host)
    scripts = [ITALICS, AUTOMATIC, random_steps(2, has_styles=True)]
    italics, automatic, _ = compare_on_and_off(host, scripts)
    assert '{"attributes":{"italic":true},"insert":"fontos"}' in italics
    assert '"list":"bullet"' in automatic


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "editor"), [(name, it) for name in EDITORS for it in EDITORS[name]]
)
def test_every_editor(start, name, editor):
    host = start(name)
    host.show(editor)
    assert input_column.cell(host, editor).startswith("works")
