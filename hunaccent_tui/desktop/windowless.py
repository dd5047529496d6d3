"""Starts `hunaccent-clip` on a Python that knows nothing of our virtual environment.

The first argument is that environment's site-packages, absolute or relative to this folder.
"""

import runpy
import site
import sys
from pathlib import Path

if __name__ == "__main__":
    site.addsitedir(str(Path(__file__).parent / sys.argv.pop(1)))
    runpy.run_module("hunaccent_tui.desktop", run_name="__main__")
