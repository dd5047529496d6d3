"""The set-ups are tested as the manual prints them."""

import os
import re
import shlex
import sys
from pathlib import Path

from tests.displays import SESSION_VARIABLES

ROOT = Path(__file__).parents[2]
OLD_CODE = "def osszeg(tetelek):\n    return tetelek  # regi megjegyzes\n"
# A file's name and text, what is typed on a new first line, and what that should become.
TYPING = [
    (
        "szamla.py",
        OLD_CODE,
        'kerdes = "szep nap"  # Kerlek nezd at a szamlat.',
        'kerdes = "szep nap"  # Kérlek nézd át a számlát.',
    ),
    (
        "leiras.md",
        "\nRegi szoveg.\n",
        "Eloszor futtasd a `kep mas` parancsot, aztan varj.",
        "Először futtasd a `kep mas` parancsot, aztán várj.",
    ),
    (
        "COMMIT_EDITMSG",
        "\n# Please enter the commit message for your changes.\n",
        "fix(szamla): javitottam a kerekitest.",
        "fix(szamla): javítottam a kerekítést.",
    ),
]
FAST = "Koszonom szepen a gyors valaszt, holnap reggel elkuldom a vegleges szerzodest."
FAST_RESTORED = "Köszönöm szépen a gyors választ, holnap reggel elküldöm a végleges szerződést."


def recipe(language, containing=""):
    manual = (ROOT / "docs" / "code-editors.md").read_text("utf-8")
    blocks = re.findall(f"```{language}\n(.*?)```", manual, re.DOTALL)
    return next(block for block in blocks if containing in block)


def environment(folder):
    """With this checkout's commands on the path, and no desktop."""
    programs = folder / ".local" / "bin"
    programs.mkdir(parents=True, exist_ok=True)
    for name, module in (("hunaccent", "core"), ("hunaccent-lsp", "hunaccent_tui.lsp")):
        command = f"PYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.quote(sys.executable)}"
        (programs / name).write_text(f'#!/bin/sh\n{command} -m {module} "$@"\n')
        (programs / name).chmod(0o755)
    inherited = {name: os.environ[name] for name in os.environ.keys() - set(SESSION_VARIABLES)}
    return inherited | {"PATH": f"{programs}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}
