// Asks for the accents of finished words by itself, so `editor.formatOnType` can stay as it is.

import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { DocumentOnTypeFormattingRequest } from "vscode-languageclient/node";

/** @typedef {import("vscode-languageclient/node").LanguageClient} Client */

/**
 * @param {() => Client | undefined} currentClient
 * @returns {(event: vscode.TextDocumentChangeEvent) => Promise<void>}
 */
export function followTyping(currentClient) {
  /**
   * The sign that ended a word, until its answer has come in time. Each key then asks again.
   * @type {WeakMap<vscode.TextDocument, string>}
   */
  const unanswered = new WeakMap();

  return async ({ document, contentChanges: [change], reason }) => {
    const client = currentClient();
    const isOn = vscode.workspace.getConfiguration("hunaccent", document).get("asYouType");
    if (!change || !isOn || !client?.isRunning() || !isServed(client, document)) return;
    // An undo or a redo is the user's last word.
    const sign = reason
      ? undefined
      : (endingSign(client, document, change) ?? unanswered.get(document));
    if (!sign) {
      unanswered.delete(document);
      return;
    }
    unanswered.set(document, sign);
    const { version } = document;
    const caret = document.positionAt(change.rangeOffset + change.text.length);
    await setImmediate(); // The client tells the server of the change first.
    if (document.version !== version) return;
    const found = await client.sendRequest(DocumentOnTypeFormattingRequest.type, {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
      position: client.code2ProtocolConverter.asPosition(caret),
      ch: sign,
      options: { tabSize: 4, insertSpaces: true },
    });
    const edits = await client.protocol2CodeConverter.asTextEdits(found ?? []);
    if (document.version !== version) return;
    unanswered.delete(document);
    if (edits.length && !(await apply(document, edits))) unanswered.set(document, sign);
  };
}

/**
 * @param {Client} client
 * @param {vscode.TextDocument} document
 */
function isServed(client, document) {
  const selector = client.clientOptions.documentSelector ?? [];
  return (
    vscode.languages.match(client.protocol2CodeConverter.asDocumentSelector(selector), document) > 0
  );
}

/**
 * The sign with which a change has ended a word. A line end comes with its indent.
 * @param {Client} client
 * @param {vscode.TextDocument} document
 * @param {vscode.TextDocumentContentChangeEvent} change
 */
function endingSign(client, document, { text, range }) {
  const offered = client.initializeResult?.capabilities.documentOnTypeFormattingProvider;
  const signs = [offered?.firstTriggerCharacter, ...(offered?.moreTriggerCharacter ?? [])];
  const typed = text.replace(/^\r/, "").charAt(0);
  if (signs.includes(typed)) return typed;
  // The key after a full stop may show that the word began an address or a file's name.
  const before = document.lineAt(range.start).text.charAt(range.start.character - 1);
  return typed && before === "." ? before : undefined;
}

/**
 * One step to undo. VS Code refuses it if a key has come meanwhile.
 * @param {vscode.TextDocument} document
 * @param {vscode.TextEdit[]} edits
 */
function apply(document, edits) {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document === document) {
    return editor.edit((builder) => edits.forEach((it) => builder.replace(it.range, it.newText)));
  }
  const outsideEditors = new vscode.WorkspaceEdit();
  outsideEditors.set(document.uri, edits);
  return vscode.workspace.applyEdit(outsideEditors);
}
