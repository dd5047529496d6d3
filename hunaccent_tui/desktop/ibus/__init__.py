"""An IBus input method: accents as you type, in any program."""

from core.toolkit import start_blas_with_one_thread


def main() -> None:
    """Run `hunaccent-ibus`."""
    start_blas_with_one_thread()
    from hunaccent_tui.desktop.ibus.cli import run

    raise SystemExit(run())
