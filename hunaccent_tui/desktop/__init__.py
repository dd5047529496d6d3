"""The clipboard hotkey, and the clipboard code that the editor shares."""

import os


def main() -> None:
    """Run `hunaccent-clip`."""
    # Starting BLAS's thread pool would cost more than restoring a message does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from hunaccent_tui.desktop.cli import run

    raise SystemExit(run())
