"""Restoring the clipboard's text in place, and taking that back."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from hunaccent_tui.desktop import undo
from hunaccent_tui.desktop.clipboard import Clipboard
from hunaccent_tui.desktop.clipboard.formats import Content, classify
from hunaccent_tui.desktop.errors import ClipboardError, LeftAloneError

if TYPE_CHECKING:
    from core.restorer import Restorer
    from core.results import Decisions

MAX_CHARACTERS = 1_000_000
_PIECE = 20_000

_REFUSALS = {
    Content.FILES: "the clipboard holds files, not text",
    Content.SECRET: "the clipboard holds a password",
    Content.NOT_TEXT: "the clipboard holds no text",
}


def fix_clipboard(clipboard: Clipboard, get_restorer: "Callable[[], Restorer]") -> str:
    """Give the clipboard's text its accents, and return what to tell the user."""
    content = classify(clipboard.formats())
    if content in _REFUSALS:
        raise LeftAloneError(_REFUSALS[content])
    typed = clipboard.read()
    if not typed:
        raise LeftAloneError("the clipboard is empty")
    if "\0" in typed:
        raise LeftAloneError(_REFUSALS[Content.NOT_TEXT])
    if len(typed) > MAX_CHARACTERS:
        raise LeftAloneError(
            f"the clipboard holds over {MAX_CHARACTERS:,} characters (use `hunaccent restore`)"
        )

    fixed, changed, doubtful = _restore(get_restorer(), typed)
    if fixed == typed:
        return f"No word changed, {doubtful:,} doubtful."
    _replace(clipboard, typed, fixed)

    message = f"{changed:,} {'word' if changed == 1 else 'words'} changed, {doubtful:,} doubtful."
    if content is Content.FORMATTED_TEXT:
        message += " It will paste as plain text."
    try:
        undo.remember(typed, fixed)
    except OSError as error:
        message += f" This cannot be undone: {error.strerror}."
    return message


def undo_fix(clipboard: Clipboard) -> str:
    """Put the text from before the last fix back, and return what to tell the user."""
    current = clipboard.read()
    _replace(clipboard, current, undo.text_before_fix(current))
    undo.forget()
    return "The last fix was taken back."


def _restore(restorer: "Restorer", typed: str) -> tuple[str, int, int]:
    """The restored text, and how many of its words are changed and doubtful."""
    texts, changed, doubtful = [], 0, 0
    for stretch in _stretches(restorer, typed):
        texts.append(stretch.text)
        for word in stretch.words():
            changed += word.changed
            doubtful += word.doubtful
    return "".join(texts), changed, doubtful


def _stretches(restorer: "Restorer", typed: str) -> "Iterable[Decisions]":
    if len(typed) <= _PIECE:
        return [restorer.analyse(typed)]
    from core.stream import restore_stream

    # In pieces, so that one large clipboard does not leave the listener large.
    return restore_stream(
        restorer, (typed[at : at + _PIECE] for at in range(0, len(typed), _PIECE))
    )


def _replace(clipboard: Clipboard, old: str, new: str) -> None:
    if clipboard.read() != old:
        raise LeftAloneError("something newer was copied meanwhile")
    try:
        clipboard.write(new)
    except ClipboardError:
        # A write can fail after it has emptied the clipboard.
        with suppress(ClipboardError):
            if not clipboard.formats() and not clipboard.read():
                clipboard.write(old)
        raise
