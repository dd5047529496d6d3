"""VS Code with our extension: conda-forge's code-server on loopback, in Chromium."""

import json
import os
import pwd
import re
import shutil
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.browser import browsers
from tests.browser.browsers import CONTROL, ENTER, PATIENCE
from tests.displays import running, wait_until
from tests.lsp.recipes import ROOT, environment

_EXTENSION = ROOT / "hunaccent_tui" / "lsp" / "vscode"
_SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "telemetry.telemetryLevel": "off",
    "json.schemaDownload.enable": False,
    "npm.fetchOnlinePackageInfo": False,
    "typescript.disableAutomaticTypeAcquisition": True,
    "files.autoSave": "off",
}
_LINES = """[...document.querySelectorAll(within + " .view-line")]
    .sort((one, other) => one.offsetTop - other.offsetTop)
    .map((line) => line.textContent.replaceAll("\\u00a0", " ").trimEnd())"""


class Window:
    def __init__(self, tab):
        self.tab = tab

    def open(self, name):
        self.tab.press(CONTROL, "p")
        self.tab.wait_for("document.activeElement.closest('.quick-input-box') !== null")
        self.tab.type(name)
        self.wait_for(name, ".quick-input-list .focused")
        self.tab.type(ENTER)
        self.wait_for(name, ".tab.active")
        self.tab.wait_for("document.activeElement.closest('.editor-instance') !== null")

    def wait_for(self, text, within="body"):
        found = "document.querySelector(within)?.textContent.includes(text)"
        self.tab.wait_for(found, text=text, within=within)

    def lines(self, within=".editor-instance"):
        return self.tab.run(_LINES, within=within)

    def wait_for_line(self, line, within=".editor-instance"):
        with suppress(AssertionError):  # The next one shows more.
            wait_until(lambda: line in self.lines(within), 60)
        assert line in self.lines(within), self.lines(within)


@contextmanager
def vscode(folder, settings=()):
    """A window on `folder / "project"`."""
    if not shutil.which("code-server"):
        pytest.skip("needs code-server")
    home = pwd.getpwuid(os.getuid()).pw_dir  # npm's set-up is in the real one.
    build = ["npm", "--prefix", _EXTENSION, "run", "vsix"]
    subprocess.run(build, env=os.environ | {"HOME": home}, check=True, capture_output=True)
    for scope in (folder / "User", folder / "Machine"):
        scope.mkdir()
        (scope / "settings.json").write_text(json.dumps(_SETTINGS | dict(settings)))
    command = ["code-server", "--user-data-dir", folder, "--extensions-dir", folder / "extensions"]
    log = folder / "log"
    # It takes its PATH from a login shell, and is to ask no marketplace.
    env = environment(folder) | {"HOME": str(folder), "EXTENSIONS_GALLERY": "{}"}
    install = [*command, "--install-extension", _EXTENSION / "dist" / "hunaccent.vsix"]
    subprocess.run(install, env=env, check=True, capture_output=True)
    command += ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-workspace-trust"]
    command += ["--disable-telemetry", "--disable-update-check", folder / "project"]
    with (
        log.open("w") as output,
        running(command, group_too=True, env=env, stdout=output, stderr=output),
        browsers.start("chromium") as browser,
    ):
        address = wait_until(
            lambda: re.search(r"listening on (http\S+)", log.read_text()), PATIENCE
        )
        with browser.tab(address[1]) as tab:
            tab.resize(1100, 620)
            tab.wait_for("document.querySelector('.explorer-item') !== null")
            yield Window(tab)
