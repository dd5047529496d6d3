"""The in-place chord: restore the selection or the paragraph, or give a word its next spelling."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from core.toolkit import LONGEST_WORD, WORD
from hunaccent_tui.desktop import programs
from hunaccent_tui.desktop.clipboard import Clipboard
from hunaccent_tui.desktop.copies import MAX_CHARACTERS, Copy
from hunaccent_tui.desktop.errors import (
    LeftAloneError,
    SelectFirstError,
    TerminalError,
    WouldLoseError,
)
from hunaccent_tui.desktop.in_place.field import EMBEDDED_OBJECT, Field, without_padding
from hunaccent_tui.desktop.in_place.keyboard import Focus, Keyboard
from hunaccent_tui.desktop.in_place.selection import Selection
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.waiting import wait_until

if TYPE_CHECKING:
    from hunaccent_tui.desktop.corrector import Correction, Corrector

RELEASE_SECONDS = 3.0


def replace_selection(
    keyboard: Keyboard, clipboard: Clipboard, get_corrector: "Callable[[], Corrector]"
) -> str:
    """Restore the text in the focused program, and return what to tell the user."""
    focus = keyboard.focus()
    if focus is None:
        raise LeftAloneError(_("no program has the focus"))
    if programs.is_code_editor(focus.names):
        raise LeftAloneError(_("a paste may not replace in this editor: use the clipboard chord"))
    if programs.is_terminal(focus.names, focus.pid):
        raise TerminalError
    # All that can be done while the user lets go of the chord comes first.
    clipboard.prepare()
    corrector = get_corrector()
    if not wait_until(lambda: not keyboard.is_held(), RELEASE_SECONDS):
        raise LeftAloneError(_("the keys were not let go"))

    field = keyboard.field(focus)
    if field and field.can_edit:
        return _edit_letters(keyboard, focus, field, corrector)
    with Selection(keyboard, clipboard, focus) as selection:
        if not field or field.has_selection:
            selection.starts_a_paragraph = bool(field)
            return _paste_over(selection, selection.copy(), corrector, may_cycle=True)
        start, end = field.paragraph()
        if not field.text[start:end].strip() or EMBEDDED_OBJECT in field.text[start:end]:
            raise SelectFirstError
        field.select(start, end)
        try:
            copy = selection.copy()
            if copy.text != without_padding(field.text[start:end]):
                raise SelectFirstError
            return _paste_over(selection, copy, corrector, may_cycle=False)
        finally:
            if keyboard.still_has(focus):
                (keyboard.field(focus) or field).select(*field.selection)


def _edit_letters(keyboard: Keyboard, focus: Focus, field: Field, corrector: "Corrector") -> str:
    start, end = field.selection if field.has_selection else field.paragraph()
    copy = Copy(field.text[start:end], {}, False)
    if not copy.text.strip() or len(copy.text) > MAX_CHARACTERS:
        raise SelectFirstError
    result = _decide(copy, corrector, may_cycle=field.has_selection)
    if not result.is_changed:
        return result.message
    if len(result.text) != len(copy.text):  # A decomposed accent, to be taken off.
        raise WouldLoseError
    now = keyboard.field(focus) if keyboard.still_has(focus) else None
    if not now or (now.text, now.selection) != (field.text, field.selection):
        raise LeftAloneError(_("the selection changed meanwhile"))
    try:
        now.rewrite(start, result.text)
    finally:
        now.select(*field.selection)
    if now.text == field.text:
        raise LeftAloneError(_("the formatting of these letters keeps them from being changed"))
    if now.text[start:end] != result.text:
        return result.message + " " + _("Some letters were left, because of their formatting.")
    corrector.learn(result)
    return result.message


def _paste_over(selection: Selection, copy: Copy, corrector: "Corrector", may_cycle: bool) -> str:
    result = _decide(copy, corrector, may_cycle)
    if not result.is_changed:
        return result.message
    if copy.is_incomplete or result.loses_formatting:
        raise WouldLoseError
    # The program will paste a formatted version, where the words may be code.
    if copy.is_formatted and result.others == copy.others:
        return _("The selection's formatting marks it as code; no word changed.")
    selection.replace(copy, result.text, result.others)
    if result.choice:
        selection.select_again(result.text)
    if not copy.is_private:
        corrector.learn(result)
    return result.message


def _decide(copy: Copy, corrector: "Corrector", may_cycle: bool) -> "Correction":
    word = copy.text.strip(" ")
    if may_cycle and len(word) <= LONGEST_WORD and WORD.fullmatch(word):
        return corrector.next_spelling(copy, word)
    return corrector.correct(copy)
