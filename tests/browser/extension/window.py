"""The extension as it is built, in a real window, worked by the keys that a user presses."""

import json
from contextlib import contextmanager, suppress
from functools import partial
from uuid import uuid4

from tests.browser import browsers, site
from tests.desktop.hosts.browsers import built_page
from tests.desktop.programs import give_focus
from tests.displays import wait_until, xvfb

PLAIN = ("textarea", "react", "slate")  # Slate's editor has no formats here.
FORMATTED = ("editable", "quill", "prosemirror", "lexical")
EDITORS = (*PLAIN, *FORMATTED)
_SITE = "http://127.0.0.1/*"


class Chat:
    """The page of `fields.js`, in a tab or a frame."""

    def __init__(self, tab):
        self.tab = tab

    def show(self, editor, html="", text=None):
        """A new editor, with the focus and the caret at its end."""
        self.tab.wait_for("window.chat !== undefined")
        text = html if text is None else text
        html = html if html.startswith("<") or not html else f"<p>{html}</p>"
        self.tab.run("chat.show(editor, html, text)", editor=editor, html=html, text=text)
        self.tab.wait_for("document.querySelector('main').contains(document.activeElement)")

    def select(self, start, end):
        self.tab.run("chat.editor.select(start, end)", start=start, end=end)

    @property
    def text(self):
        return self.tab.run("chat.editor.text()")

    @property
    def formatted(self):
        return self.tab.run("chat.formatted()")

    @property
    def sent(self):
        return self.tab.run("chat.sent")

    def wait_for(self, text, seconds=browsers.PATIENCE):
        with suppress(AssertionError):
            wait_until(lambda: self.text == text, seconds)
        assert self.text == text, self.text


class Window:
    def __init__(self, display, tab, address, home):
        self.display, self.tab, self.address, self.home = display, tab, address, home
        self.name, self.chat, self._is_on = tab.browser.name, Chat(tab), False

    def open(self, address=None):
        self.tab.go(address or self.address)
        self.focus()

    def focus(self):
        give_focus(self.display, "--name", "^Fields", seconds=browsers.PATIENCE)
        self.display.run("xdotool", "mousemove", "800", "600", "click", "1")
        wait_until(lambda: self.tab.run("document.hasFocus()"), 60)

    def keys(self, *keys):
        """Through the display, so that the browser itself gets them, and not only the page."""
        self.display.run("xdotool", "key", *keys)

    def _wait_for_the_model(self):
        self.chat.show("textarea")
        wait_until(lambda: self.tab.type("es ", 50) or "és" in self.chat.text, browsers.PATIENCE)

    def press_shortcut(self):
        self.tab.run("document.querySelector('hunaccent-notice')?.remove()")
        self.keys("alt+shift+j")

    @contextmanager
    def popup(self):
        """The toolbar's popup, behind the page: Chromium's driver keeps a real one from opening."""
        self.tab.run("document.activeElement.blur()")
        self.press_shortcut()  # Like the toolbar's button, it lets the extension see the tab.
        self.notice()
        with self.tab.browser.tab(f"{self.home}popup.html", background=True) as popup:
            popup.wait_for("document.querySelector('#hint span').textContent")
            yield popup

    def switch(self, is_on):
        """Set "As I type" for the page's site."""
        if is_on == self._is_on:
            return
        with self.popup() as popup:
            popup.wait_for("document.querySelector('input') !== null")
            popup.run("void (window.close = () => {})")
            if popup.run("document.querySelector('input').checked") != is_on:
                popup.click("input")
            popup.wait_for(
                "chrome.scripting.getRegisteredContentScripts().then(it => it.length == isOn)",
                isOn=is_on,
            )
        self._is_on = is_on
        self.focus()
        if is_on:
            self._wait_for_the_model()

    def choose_from_the_menu(self):
        """Ours is the last item of Firefox's menu, and above "Inspect" in Chromium's."""
        windows = partial(self.display.run, "xdotool", "search", "--onlyvisible", "--name", "")
        before = windows()
        self.keys("Menu")
        wait_until(lambda: windows() != before)
        self.keys(*["Up"] * (1 if self.name == "firefox" else 2), "Return")

    @contextmanager
    def frame(self, address):
        """A chat in a frame, in place of the page's editor."""
        self.tab.run(
            """new Promise((onload) => document.querySelector("main").replaceChildren(
                Object.assign(document.createElement("iframe"), { src, onload, height: 300 })))""",
            src=address,
        )
        tree = partial(self.tab.browser.send, "browsingContext.getTree", root=self.tab.context)
        (frame,) = wait_until(lambda: tree()["contexts"][0]["children"])
        self.tab.click("iframe")
        yield Chat(browsers.Tab(self.tab.browser, frame["context"]))
        self.focus()

    def notice(self):
        return self.tab.wait_for(
            "document.querySelector('hunaccent-notice')?.shadowRoot.textContent"
        )


@contextmanager
def window_with_extension(name, built):
    folder = built / f"extension-{name}"
    start = {"chromium": _chromium, "firefox": _firefox}[name]
    with (
        xvfb() as display,
        site.serve(built_page()) as server,
        start(folder, display) as (tab, home),
    ):
        window = Window(display, tab, f"{server.address}fields.html", home)
        window.open()
        yield window


@contextmanager
def _chromium(folder, display):
    with browsers.start("chromium", [f"--load-extension={folder}"], display=display) as browser:
        tab = _first_tab(browser)
        tab.go("chrome://extensions")
        identity = tab.wait_for(
            "(await chrome.management.getAll()).find((it) => it.name === 'Hunaccent')?.id"
        )
        # The browser asks about a site only once. This is that answer, given on its settings page.
        tab.run("chrome.developerPrivate.addHostPermission(id, site)", id=identity, site=_SITE)
        home = f"chrome-extension://{identity}/"
        tab.go(f"{home}popup.html")
        tab.run("chrome.permissions.remove({origins: [site]})", site=_SITE)
        yield tab, home


@contextmanager
def _firefox(folder, display):
    identity = str(uuid4())
    settings = {
        "extensions.webextensions.uuids": json.dumps({"hunaccent@extension": identity}),
        "extensions.webextOptionalPermissionPrompts": False,
    }
    flags = ["--remote-allow-system-access"]  # The driver needs it for an extension's own pages.
    with browsers.start("firefox", flags, settings, display) as browser:
        browser.send("webExtension.install", extensionData={"type": "path", "path": str(folder)})
        yield _first_tab(browser), f"moz-extension://{identity}/"


def _first_tab(browser):
    return browsers.Tab(browser, browser.send("browsingContext.getTree")["contexts"][0]["context"])
