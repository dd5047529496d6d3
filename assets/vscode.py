"""Takes vscode.png by really typing in VS Code: `python -m assets.vscode`. It needs code-server."""

import tempfile
from pathlib import Path

from tests.browser.browsers import CONTROL, DOWN, END, ENTER, LEFT
from tests.lsp.vscode import vscode

CODE = '''\
def vegosszeg(tetelek, kedvezmeny):
    """Összeadja a tételek árát."""
    osszeg = sum(tetel.ar for tetel in tetelek)
    return round(osszeg * (1 - kedvezmeny))  # egesz forintra
'''
SETTINGS = {
    "editor.fontSize": 17,
    "editor.minimap.enabled": False,
    "editor.occurrencesHighlight": "off",
    "workbench.colorTheme": "Dark Modern",
}


def take(window, path):
    tab = window.tab
    window.open("szamla.py")
    tab.press(CONTROL, "b")
    tab.wait_for("document.querySelector('.squiggly-hint') !== null")
    tab.type(DOWN * 2 + END + ENTER + "# A kedvezmenyt csak egyszer vonjuk le, a legvegen.", 60)
    window.wait_for_line("    # A kedvezményt csak egyszer vonjuk le, a legvégén.")
    tab.type(DOWN + END + LEFT * 12)
    tab.press(CONTROL, ".")
    window.wait_for("egész", ".action-widget")
    tab.screenshot(path, clip={"type": "box", "x": 48, "y": 35, "width": 870, "height": 345})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "project").mkdir()
        Path(folder, "project", "szamla.py").write_text(CODE, "utf-8")
        with vscode(Path(folder), SETTINGS) as window:
            take(window, Path(__file__).with_suffix(".png"))
