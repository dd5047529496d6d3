"""`hunaccent undo`. `--in-place` keeps a `record`, with a `reversal` for each file it changes."""

from core.cli.undo.command import add_arguments, run

__all__ = ["add_arguments", "run"]
