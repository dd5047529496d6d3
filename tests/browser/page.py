"""The page as a user meets it."""

import base64
import subprocess
import sys

from tests.browser import site
from tests.browser.browsers import Tab
from tests.displays import wait_until

_WATCH = """() => {
    self.problems = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (it) => problems.push(`${type}: ${it.message ?? it.reason}`));
    }
    console.error = (it) => problems.push(String(it));
    const addressOf = URL.createObjectURL;
    URL.createObjectURL = (blob) => addressOf((self.downloaded = blob));
    HTMLAnchorElement.prototype.click = function () { self.downloadName = this.download };
}"""
_DROP_EACH = """async (files) => {
    const [stop, download] = ["stop", "download"].map((id) => document.getElementById(id));
    const until = async (is) => { while (!is()) await new Promise((on) => setTimeout(on, 2)) };
    const results = [];
    for (const [name, data] of files) {
        const drop = new Event("drop");
        const file = new File([Uint8Array.fromBase64(data)], name);
        drop.dataTransfer = {types: ["Files"], files: [file]};
        dispatchEvent(drop);
        await until(() => stop.hidden);
        self.downloaded = null;
        if (!download.hidden) download.click(), await until(() => downloaded);
        results.push(downloaded && (await downloaded.bytes()).toBase64());
    }
    return results;
}"""


def by_the_command(folder, files):
    """What `hunaccent restore` makes of each file. Apart, so that no links join them."""
    paths = [folder / str(number) / name for number, (name, _) in enumerate(files)]
    for path, (_, data) in zip(paths, files, strict=True):
        path.parent.mkdir(parents=True)
        path.write_bytes(data)
    command = [sys.executable, "-m", "core", "restore", "--engine", "full", "--in-place", *paths]
    subprocess.run(command, cwd=site.ROOT, capture_output=True)
    return [path.read_bytes() for path in paths]


class Page(Tab):
    @classmethod
    def opened(cls, browser, address, language="en", **options):
        """In a new tab. Its downloads are kept for `download`, and its errors in `problems`."""
        page = cls(
            browser, browser.send("browsingContext.create", type="tab", **options)["context"]
        )
        browser.send("script.addPreloadScript", functionDeclaration=_WATCH, contexts=[page.context])
        page.go(address)
        page.speak(language)
        return page

    def close(self):
        self.send("browsingContext.close")

    def speak(self, language):
        if self.run("document.documentElement.lang") != language:
            self.click("#language")

    def ready(self):
        self.wait_for("document.querySelector('#loading').hidden || problems.length")
        assert not self.texts("#trouble") + self.run("problems"), self.run("problems")
        return self

    def reload(self):
        self.send("browsingContext.reload", wait="complete")

    @property
    def text(self):
        return self.run("document.querySelector('#text').value")

    def texts(self, selector):
        """Of the elements that can be seen."""
        script = "[...document.querySelectorAll(it)].filter((it) => it.checkVisibility())"
        return self.run(f"{script}.map((it) => it.textContent)", it=selector)

    def shows(self, expected, selector=None):
        """Waits for the text area's text, or for some elements' texts."""
        seen = []

        def matches():
            seen[:] = [self.texts(selector) if selector else self.text]
            return seen == [expected]

        try:
            wait_until(matches, 30)
        except AssertionError:
            raise AssertionError(
                f"{seen[0]!r} is shown, not {expected!r}: {self.run('problems')}"
            ) from None

    def paste(self, text):
        self.run(
            "(document.querySelector('#text').focus(), document.execCommand(it, false, text))",
            it="insertText",
            text=text,
        )

    def press_button(self, text, row):
        script = (
            "[...document.querySelector(row).children].findIndex((it) => it.textContent == text)"
        )
        place = self.wait_for(f"{script} + 1", row=row, text=text)
        self.click(f"{row} > :nth-child({place})")

    def choose_file(self, path, selector="#file"):
        self.send("input.setFiles", element=self.element(selector), files=[str(path)])

    def open_file(self, path):
        """The status that it ends with."""
        self.run("document.querySelector('#file-name').textContent = ''")
        self.choose_file(path)
        self.shows([path.name], "#file-name")
        self.wait_for("document.querySelector('#stop').hidden")
        return self.texts("#file-status")[0]

    def download(self, selector="#download"):
        """Its name and bytes."""
        self.run("self.downloadName = null")
        self.click(selector)
        name = self.wait_for("self.downloadName")
        return name, base64.b64decode(self.run("downloaded.bytes().then((it) => it.toBase64())"))

    def drop_each(self, files):
        """Drops each (name, bytes) and downloads it. None stands for one that was refused."""
        packed = [(name, base64.b64encode(data).decode()) for name, data in files]
        found = self.run(f"({_DROP_EACH})(files)", files=packed)
        return [None if it is None else base64.b64decode(it) for it in found]
