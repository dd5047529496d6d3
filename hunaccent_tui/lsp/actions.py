"""The code actions and the hover: what can be done about a word, and why it is spelt so."""

import asyncio
from collections.abc import Callable, Iterator

from lsprotocol import types

from core.toolkit import HostedWord, Location, Respelling, Spelling
from hunaccent_tui.lsp.messages import _
from hunaccent_tui.lsp.open_document import OpenDocument

PICK = "hunaccent.pick"
REMEMBER = "hunaccent.remember"
# Not under "source", for an editor may run those on every save.
QUICK_FIX, REWRITE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite
_MOST_SPELLINGS = 6


class Actions:
    """Those of a document that has been read. `edit` wraps edits as the editor takes them."""

    def __init__(
        self, document: OpenDocument, edit: Callable[[list[types.TextEdit]], types.WorkspaceEdit]
    ) -> None:
        self._document, self._hosted, self._edit = document, document.hosted, edit

    async def at(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        document, context = self._document, params.context
        start, end = document.positions.stretch(params.range)
        version = document.version
        actions: list[types.CodeAction] = []
        # An editor that asks at every move of the cursor would light its bulb on every word.
        is_asked = context.trigger_kind != types.CodeActionTriggerKind.Automatic
        word = HostedWord.within(self._hosted, start, end)
        if word and (is_asked or word.has_hint):
            found = await asyncio.to_thread(word.current.query().spellings)
            if version != document.version:
                return []
            actions += self._of_word(word, word.spellings(found))
        if start != end and not word:
            actions += self._restoring(_("Restore the selection's accents"), start, end)
        if is_asked or actions:
            actions += self._restoring(_("Restore the file's accents"), (0, 0), self._hosted.end)
        kinds = tuple(context.only or [""])
        return [action for action in actions if (action.kind or "").startswith(kinds)]

    def _of_word(self, word: HostedWord, spellings: list[Spelling]) -> Iterator[types.CodeAction]:
        current, held = word.current, word.held
        place = [self._document.uri, current.row, current.start]
        for text, _probability, _real in spellings[:_MOST_SPELLINGS]:
            if text != held:
                title = _("Change to {word}").format(word=text)
                # A word with combining accents is longer than its spellings.
                range = self._document.positions.range(Respelling(current.row, current.start, held))
                yield types.CodeAction(
                    title,
                    QUICK_FIX,
                    is_preferred=text == current.shown,
                    edit=self._edit([types.TextEdit(range, text)]),
                    command=types.Command(title, PICK, arguments=[*place, text, current.shown]),
                )
        if word.has_hint:
            title = _("Keep {word}").format(word=held)
            command = types.Command(title, PICK, arguments=[*place, held, current.shown])
            yield types.CodeAction(title, QUICK_FIX, command=command)
        if entry := word.personal_entry():
            title = _("Add {word} to the personal words").format(word=entry)
            command = types.Command(title, REMEMBER, arguments=[entry])
            yield types.CodeAction(title, QUICK_FIX, command=command)

    def _restoring(self, title: str, start: Location, end: Location) -> list[types.CodeAction]:
        edits = [self._document.positions.edit(it) for it in self._hosted.differences(start, end)]
        return [types.CodeAction(title, REWRITE, edit=self._edit(edits))] if edits else []


async def explanation(document: OpenDocument, position: types.Position) -> types.Hover | None:
    place = document.positions.location(position)
    word = HostedWord.within(document.hosted, place, place)
    if word is None or not (word.has_hint or document.hosted.has_hungarian):
        return None
    range = document.positions.range(Respelling(word.current.row, word.current.start, word.held))
    text = await asyncio.to_thread(word.explainer())
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), range)
