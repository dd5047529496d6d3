"""The clipboard hotkey, and the clipboard code that the editor shares."""

import gc

from core.toolkit import start_blas_with_one_thread


def main() -> None:
    """Run `hunaccent-clip`."""
    start_blas_with_one_thread()
    from hunaccent_tui.desktop.cli import run

    status = run()
    # Spares the exit a walk through all of NumPy's objects.
    gc.freeze()
    raise SystemExit(status)
