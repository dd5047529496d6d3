"""The requests and notifications of the Language Server Protocol."""

import argparse
import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePath

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from core import __version__
from core.toolkit import (
    HostedDocument,
    HostedWord,
    HunaccentError,
    Restorer,
    describe,
    load_settings,
    options_for,
    restorer_from,
)
from hunaccent_tui.lsp.actions import PICK, QUICK_FIX, REMEMBER, REWRITE, Actions, explanation
from hunaccent_tui.lsp.diagnostics import diagnostics
from hunaccent_tui.lsp.messages import _
from hunaccent_tui.lsp.open_document import OpenDocument

# Signs that end a word. Hyphens, slashes, apostrophes and the like are as often inside a name.
TRIGGERS = ' \n.,;:!?)"`'
LONGEST_TEXT = 5_000_000  # characters


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        """In place of pygls' own, which would copy the whole text at every key."""
        if document := server.documents.get(params.text_document.uri):
            document.change(params.text_document.version, params.content_changes)


class Server(LanguageServer):
    arguments: argparse.Namespace
    restorer: Restorer
    fix_legacy: bool

    def __init__(self) -> None:
        super().__init__("hunaccent", __version__, protocol_cls=_Protocol)
        self.documents: dict[str, OpenDocument] = {}  # but for those that are left alone
        self._complaint = ""

    def report(self, document: OpenDocument) -> None:
        found = diagnostics(document)
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, found, document.version)
        )

    def retract(self, document: OpenDocument, edits: list[types.TextEdit]) -> None:
        """Unasked edits are safe only where the editor can refuse them as too late."""
        workspace = self.client_capabilities.workspace
        if workspace and workspace.apply_edit and self.takes_versions:
            edit = self.workspace_edit(document, edits)
            self.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))

    @property
    def takes_versions(self) -> bool:
        workspace = self.client_capabilities.workspace
        edits = workspace and workspace.workspace_edit
        # Neovim names only the annotations, which come with versions.
        return bool(edits and (edits.document_changes or edits.change_annotation_support))

    def workspace_edit(
        self, document: OpenDocument, edits: list[types.TextEdit]
    ) -> types.WorkspaceEdit:
        if not self.takes_versions:
            return types.WorkspaceEdit(changes={document.uri: edits})
        name = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(name, edits)])

    def complain(self, message: str) -> None:
        """The same fault would come up again at every key, so it is shown once."""
        if message != self._complaint:
            self._complaint = message
            self.window_show_message(
                types.ShowMessageParams(types.MessageType.Warning, f"Hunaccent: {message}")
            )

    @contextmanager
    def users_files(self) -> Iterator[None]:
        """Around a use of the personal words, the learnt choices or the settings."""
        try:
            yield
        except (HunaccentError, OSError) as error:
            self.complain(describe(error))

    def follow_profile(self) -> None:
        """Take in what the user has taught, here or in another program."""
        with self.users_files():
            if self.restorer.personal.refresh():
                for document in self.documents.values():
                    document.hosted.follow_restorer(has_changed=True)
                    document.read_again()


server = Server()


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    args = server.arguments
    try:
        server.fix_legacy = load_settings().fix_legacy
        server.restorer = restorer_from(args) if args.engine else Restorer.for_writing(args.model)
    except (HunaccentError, OSError) as error:
        raise JsonRpcException(describe(error), types.LSPErrorCodes.RequestFailed) from None


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    item, restorer = params.text_document, server.restorer
    # What is not a file, such as a notebook's cell, is in its own language, whatever its name.
    path = to_fs_path(item.uri) if item.uri.startswith("file:") else None
    path = path if path and PurePath(path).name else None  # Neovim's for an unsaved buffer
    _forget(item.uri)
    server.follow_profile()
    if len(item.text) > LONGEST_TEXT:
        why = _("it has over {count} characters").format(count=f"{LONGEST_TEXT:,}")
    elif options := options_for(restorer.guards, path, item.language_id, item.text):
        hosted = HostedDocument(restorer, item.text, options, server.fix_legacy)
        codec = server.workspace.position_codec
        document = OpenDocument(item, hosted, codec, server)
        server.documents[item.uri] = document
        return
    else:
        why = _("it is written for programs, or of an unknown kind")
    message = _("{name} is left alone: {reason}").format(name=path or item.uri, reason=why)
    server.window_log_message(types.LogMessageParams(types.MessageType.Info, message))


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    _forget(params.text_document.uri)


def _forget(uri: str) -> None:
    if document := server.documents.pop(uri, None):
        document.close()
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


@server.feature(
    types.TEXT_DOCUMENT_ON_TYPE_FORMATTING,
    types.DocumentOnTypeFormattingOptions(TRIGGERS[0], list(TRIGGERS[1:])),
)
async def on_type(params: types.DocumentOnTypeFormattingParams) -> list[types.TextEdit] | None:
    server.follow_profile()
    document = server.documents.get(params.text_document.uri)
    return await document.typed_words() if document else None


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, REWRITE]))
async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    document = server.documents.get(params.text_document.uri)
    # Some editors ask at every key, and again when the hints come.
    is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    if not document or (is_automatic and not document.is_read) or not await document.read_now():
        return []
    return await Actions(document, partial(server.workspace_edit, document)).at(params)


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    document = server.documents.get(params.text_document.uri)
    if document and await document.read_now():
        return await explanation(document, params.position)
    return None


@server.command(PICK)
async def pick(uri: str, row: int, column: int, spelling: str, instead_of: str) -> None:
    """The editor has made the edit, or is about to tell us so."""
    document = server.documents.get(uri)
    if not document:
        return
    while not await document.read_now():
        pass
    word = HostedWord.within(document.hosted, (row, column), (row, column))
    if word and word.pick(spelling):
        document.read_again()
        if spelling != instead_of:
            record = server.restorer.personal.record_choice
            with server.users_files():
                await asyncio.to_thread(record, spelling, instead_of, word.current.before)
            server.follow_profile()


@server.command(REMEMBER)
async def remember(entry: str) -> None:
    with server.users_files():
        await asyncio.to_thread(server.restorer.personal_words.add, entry)
    server.follow_profile()
