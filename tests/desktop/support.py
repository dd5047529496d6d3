"""What the desktop tests share."""

import subprocess
import sys
from pathlib import Path

BARE = "Koszonom szepen, holnap talalkozunk."
FIXED = "Köszönöm szépen, holnap találkozunk."
OTHER_BARE = "Ez egy nagyon jo konyv."
OTHER_FIXED = "Ez egy nagyon jó könyv."
PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"

FIXTURES = Path(__file__).parent / "fixtures"
CLIP = [sys.executable, "-m", "hunaccent_tui.desktop"]


def clip(*arguments, command=CLIP):
    """Run the real command. Its pipes must close although a clipboard owner lives on."""
    return subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8", timeout=60)
