"""Firefox and Chromium on a page from loopback, which asks its server for each next command."""

import hashlib
import json
import os
import pwd
import select
import shutil
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue

from filelock import FileLock

from tests import displays
from tests.desktop.programs import CHROMIUM_FLAGS, QUIET

_SOURCES = Path(__file__).with_name("web")
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.translations.enable": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "signon.rememberSignons": False,
    "termsofuse.bypassNotification": True,
}


def built_page():
    """The page's folder. npm fills it once, in the real user's cache, outside the repository."""
    displays.require("npm")
    sources = sorted(_SOURCES.iterdir())
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    home = pwd.getpwuid(os.getuid()).pw_dir  # Tests have a home of their own, without npm's setup.
    folder = Path(home, ".cache", "hunaccent-tests", digest)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "built" / "page.js").exists():
            for path in sources:
                shutil.copy(path, folder)
            install = ["install", "--no-package-lock", "--no-audit", "--ignore-scripts"]
            for arguments in (install, ["run", "build"]):
                env = os.environ | {"HOME": home}
                subprocess.run(["npm", *arguments], cwd=folder, env=env, check=True)
    return folder


@contextmanager
def start(name, folder, env):
    profile = folder / f"{name}-profile"
    profile.mkdir(exist_ok=True)
    with _server(built_page(), title=f"{name}-host") as (address, call):
        command = {"firefox": _firefox, "chromium": _chromium}[name](profile)
        with displays.running([*command, address], group_too=True, env=env, **QUIET):
            yield call


def _firefox(profile):
    program = shutil.which("firefox") or "firefox-esr"
    displays.require(program)
    lines = (f'user_pref("{name}", {json.dumps(it)});\n' for name, it in FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("".join(lines))
    return [program, "--no-remote", "--profile", profile]


def _chromium(profile):
    displays.require("chromium")
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return ["chromium", *CHROMIUM_FLAGS, only_loopback, f"--user-data-dir={profile}"]


@contextmanager
def _server(folder, title):
    commands, answers = Queue(), Queue()
    files = {
        "/": ("text/html", (folder / "page.html").read_text().replace("TITLE", title).encode()),
        "/page.js": ("text/javascript", (folder / "built" / "page.js").read_bytes()),
        "/page.css": ("text/css", (folder / "built" / "page.css").read_bytes()),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.reply(*files.get(self.path, ("text/plain", b"")))

        def do_POST(self):
            if answer := self.rfile.read(int(self.headers["Content-Length"])):
                answers.put(json.loads(answer))
            command = commands.get()
            if select.select([self.connection], [], [], 0)[0]:  # The page has hung up.
                commands.put(command)
            else:
                self.reply("application/json", json.dumps(command).encode())

        def reply(self, kind, body):
            self.send_response(200)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    def call(*command):
        commands.put(command)
        answer = answers.get(timeout=180)
        assert "error" not in answer, answer
        return answer.get("value")

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", call
        finally:
            server.shutdown()
