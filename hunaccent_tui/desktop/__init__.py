"""The clipboard hotkey, and the clipboard code that the editor shares."""

import gc
import os


def main() -> None:
    """Run `hunaccent-clip`."""
    # Starting BLAS's thread pool would cost more than restoring a message does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from hunaccent_tui.desktop.cli import run

    status = run()
    # Spares the exit a walk through all of NumPy's objects.
    gc.freeze()
    raise SystemExit(status)
