"""GTK, Qt and Writer, through scripts for the system's Python, which has their bindings."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests import displays
from tests.desktop.programs import QUIET, SYSTEM_PYTHON, Window

_GTK = "import gi; gi.require_version('Gtk', '{}')"
# The script and its arguments, a line that works only with the Debian packages, and those.
_SCRIPTS = {
    "gtk3": (["gtk_host.py", "3"], _GTK.format("3.0"), "python3-gi and gir1.2-gtk-3.0"),
    "gtk4": (["gtk_host.py", "4"], _GTK.format("4.0"), "python3-gi and gir1.2-gtk-4.0"),
    "qt": (["qt_host.py"], "import PyQt6.QtWidgets", "python3-pyqt6 and qt6-qpa-plugins"),
    "writer": (["writer_host.py"], "import uno", "python3-uno and libreoffice-gtk3"),
}


@contextmanager
def start(name, folder, env):
    (script, *arguments), probe, packages = _SCRIPTS[name]
    displays.require(SYSTEM_PYTHON)
    if subprocess.run([SYSTEM_PYTHON, "-c", probe], **QUIET).returncode:
        displays.unavailable(f"needs {packages}")
    command = [SYSTEM_PYTHON, "-I", Path(__file__).with_name(script), *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with displays.running(command, group_too=True, env=env, cwd=folder, **pipes) as process:
        yield lambda command, *arguments: getattr(Window(process), command)(*arguments)
