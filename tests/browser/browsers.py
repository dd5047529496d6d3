"""Real Chromium and Firefox, both driven through WebDriver BiDi."""

import base64
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.client import connect

from tests.desktop.hosts.browsers import FIREFOX_SETTINGS
from tests.desktop.programs import CHROMIUM_FLAGS
from tests.displays import require, running, wait_until

NAMES = ("chromium", "firefox")
PATIENCE = 180  # seconds
BACKSPACE, TAB, ENTER, SHIFT, CONTROL, ALT, ESCAPE = "\ue003\ue004\ue006\ue008\ue009\ue00a\ue00c"
END, HOME, LEFT, UP, RIGHT, DOWN, DELETE = "\ue010\ue011\ue012\ue013\ue014\ue015\ue017"


class Browser:
    def __init__(self, name, socket):
        self.name, self._socket, self._numbers = name, socket, itertools.count()
        self.events = []  # Those of `session.subscribe`, as they came while we waited for answers.

    def send(self, method, /, **parameters):
        """Any command of WebDriver BiDi."""
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            self.events.append(answer)
        assert answer["type"] == "success", answer
        return answer["result"]

    @contextmanager
    def tab(self, address, **options):
        tab = Tab(self, self.send("browsingContext.create", type="tab", **options)["context"])
        try:
            tab.go(address)
            yield tab
        finally:
            self.send("browsingContext.close", context=tab.context)


class Tab:
    """A tab, or a frame in one."""

    def __init__(self, browser, context):
        self.browser, self.context = browser, context

    def send(self, method, /, **parameters):
        return self.browser.send(method, context=self.context, **parameters)

    def devtools(self, method, **parameters):
        """A command of Chromium's own protocol."""
        session = self.send("goog:cdp.getSession")["session"]
        return self.browser.send(
            "goog:cdp.sendCommand", method=method, params=parameters, session=session
        )["result"]

    def go(self, address):
        self.send("browsingContext.navigate", url=address, wait="complete")

    def run(self, expression, **values):
        """The expression's awaited value. It can use the keywords; all travel as JSON."""
        script = f"""async (json) => {{
            const {{{", ".join(values)}}} = JSON.parse(json);
            return JSON.stringify((await ({expression})) ?? null) }}"""
        return json.loads(self._call(script, json.dumps(values))["value"])

    def wait_for(self, expression, **values):
        return wait_until(lambda: self.run(expression, **values), PATIENCE)

    def element(self, selector):
        found = self._call("(selector) => document.querySelector(selector)", selector)
        assert "sharedId" in found, f"no {selector}"
        return {"sharedId": found["sharedId"]}

    def type(self, keys, pause=0):
        """Real key events, `pause` milliseconds apart."""
        self._act("key", [step for key in keys for step in _chord(key, pause=pause)])

    def press(self, *keys):
        """The keys held together."""
        self._act("key", _chord(*keys))

    def click(self, selector):
        self.run("document.querySelector(it).scrollIntoView({block: 'nearest'})", it=selector)
        self.click_at(0, 0, origin={"type": "element", "element": self.element(selector)})

    def click_at(self, x, y, **origin):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), **origin}
        buttons = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *buttons])

    def resize(self, width, height):
        self.send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def screenshot(self, path, **options):
        picture = self.send("browsingContext.captureScreenshot", **options)["data"]
        Path(path).write_bytes(base64.b64decode(picture))

    def _act(self, device, steps):
        self.send(
            "input.performActions", actions=[{"type": device, "id": device, "actions": steps}]
        )

    def _call(self, function, text):
        done = self.browser.send(
            "script.callFunction",
            functionDeclaration=function,
            arguments=[{"type": "string", "value": text}],
            target={"context": self.context},
            awaitPromise=True,
            userActivation=True,
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return done["result"]


def _chord(*keys, pause=0):
    downs = [{"type": "keyDown", "value": key} for key in keys]
    ups = [{"type": "keyUp", "value": key} for key in reversed(keys)]
    return downs + ups + [{"type": "pause", "duration": pause}] * bool(pause)


@contextmanager
def start(name, flags=(), settings=None, display=None):
    """A browser with a new profile. `settings` are its preferences. It can reach loopback only.

    It is headless, unless it is given a display.
    """
    flags, env = (list(flags), display.env) if display else ([*flags, "--headless"], os.environ)
    launch = {"chromium": _chromium, "firefox": _firefox}[name]
    with (
        tempfile.TemporaryDirectory(prefix=f"{name}-", ignore_cleanup_errors=True) as folder,
        launch(Path(folder), flags, settings or {}, env) as address,
        connect(address, max_size=None, ping_interval=None, proxy=None) as socket,
    ):
        browser = Browser(name, socket)
        if name == "firefox":
            browser.send("session.new", capabilities={})
        yield browser


@contextmanager
def _firefox(profile, flags, settings, env):
    program = shutil.which("firefox") or "firefox-esr"
    require(program)
    pairs = (FIREFOX_SETTINGS | settings).items()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in pairs)
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--no-remote", "--profile", profile, *flags]
    with _announcing(
        [*command, "--remote-debugging-port=0"], r"(ws://\S+)\n", profile, env
    ) as address:
        yield f"{address}/session"


@contextmanager
def _chromium(profile, flags, settings, env):
    require("chromium", "chromedriver")
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [*CHROMIUM_FLAGS, only_loopback, f"--user-data-dir={profile}", *flags]
    options = {"binary": shutil.which("chromium"), "args": flags, "prefs": settings}
    wanted = {"alwaysMatch": {"webSocketUrl": True, "goog:chromeOptions": options}}
    with _announcing(
        ["chromedriver", "--port=0"], r"successfully on port (\d+)\.", profile, env
    ) as port:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        body = json.dumps({"capabilities": wanted}).encode()
        with direct.open(f"http://127.0.0.1:{port}/session", body, PATIENCE) as answer:
            address = json.load(answer)["value"]["capabilities"]["webSocketUrl"]
        yield address.replace("localhost", "127.0.0.1")


@contextmanager
def _announcing(command, pattern, folder, env):
    """Runs a program, and gives what it prints about where it listens."""
    log = folder / "log"
    options = {"stderr": subprocess.STDOUT, "env": env | {"TMPDIR": str(folder)}}
    with log.open("w") as output, running(command, group_too=True, stdout=output, **options):
        yield wait_until(lambda: re.search(pattern, log.read_text()), PATIENCE)[1]
