// Starts hunaccent-lsp, which decides everything.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { DocumentOnTypeFormattingRequest, LanguageClient } from "vscode-languageclient/node";
import { followTyping } from "./typing.js";

const PROGRAM = "hunaccent-lsp";
const INSTALL = "uv tool install --python 3.13 .";
// Files, unsaved buffers, notebooks' cells, and the box for a commit message.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];

class Client extends LanguageClient {
  /**
   * VS Code takes only one on-type formatter for a file, so ours would displace the language's.
   * @param {Parameters<LanguageClient["registerFeature"]>[0]} feature
   */
  registerFeature(feature) {
    const method = "registrationType" in feature && feature.registrationType.method;
    if (method !== DocumentOnTypeFormattingRequest.method) super.registerFeature(feature);
  }
}

/** @type {Client | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
export async function activate(context) {
  context.subscriptions.push(
    vscode.workspace.onDidChangeTextDocument(followTyping(() => client)),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("hunaccent.command")) await start();
    }),
  );
  await start();
}

export async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

async function start() {
  await deactivate();
  /** @type {string[]} */
  const [chosen, ...args] = vscode.workspace.getConfiguration("hunaccent").get("command", []);
  // Started from the desktop, VS Code may lack the folder where uv and pipx put programs.
  const usual = [PROGRAM, join(homedir(), ".local", "bin", PROGRAM)];
  const command = await firstThatRuns(chosen ? [chosen] : usual);
  if (!command) {
    void sayHowToInstall(chosen ?? PROGRAM);
    return;
  }
  const documentSelector = SCHEMES.map((scheme) => ({ scheme }));
  // Windows would look for the program in the open folder first.
  const options = { cwd: homedir() };
  client = new Client("hunaccent", "Hunaccent", { command, args, options }, { documentSelector });
  await client.start();
}

/** @param {string[]} programs */
async function firstThatRuns(programs) {
  for (const program of programs) {
    const run = promisify(execFile)(program, ["--version"], { cwd: homedir() });
    if (await run.catch(() => false)) return program;
  }
  return undefined;
}

/** @param {string} program */
async function sayHowToInstall(program) {
  const [again, locate] = [vscode.l10n.t("Try again"), vscode.l10n.t("Set its path")];
  const message = vscode.l10n.t(
    "Hunaccent cannot start {0}. To install it, run “{1}” in a copy of Hunaccent's repository.",
    program,
    INSTALL,
  );
  const choice = await vscode.window.showWarningMessage(message, again, locate);
  if (choice === again) await start();
  if (choice === locate) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "hunaccent.command");
  }
}
