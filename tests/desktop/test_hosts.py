"""The programs that the desktop tools are tried in take keys, and tell their text and styles."""

import pytest

from tests.desktop.hosts import EDITORS, open_host
from tests.displays import wait_until

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", EDITORS)
def test_a_host_is_filled_typed_in_and_read(x11, tmp_path, name):
    with open_host(name, x11, tmp_path) as host:
        for editor in EDITORS[name]:
            host.show(editor)
            host.fill("<p>Cim</p><p>Nagyon jo nap.</p>")
            plain = host.formatted()
            host.fill("<h1>Cim</h1><p>Nagyon <b>jo</b> nap.</p>")
            assert (host.formatted() == plain) == (editor in ("textarea", "codemirror"))
            host.select(14, 17)
            x11.run("xdotool", "type", "este")
            wait_until(lambda: host.text() == "Cim\nNagyon jo este.")
            host.fill("<p></p>")
            x11.run("xdotool", "type", "Szia")
            wait_until(lambda: host.text() == "Szia")
        if name != "writer":
            host.focus("line")
            x11.run("xdotool", "type", "egy\rketto\ttitok")
            typed = {"sent": ["egy"], "line": "ketto", "password": "titok"}
            wait_until(lambda: host.fields() == typed)
