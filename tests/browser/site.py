"""Builds the page and the extensions, and serves a folder on loopback."""

import os
import pwd
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]


def build(folder):
    # Tests have a home of their own, without the cache or the setup of npm and pip.
    env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    env["HOME"] = pwd.getpwuid(os.getuid()).pw_dir
    command = [sys.executable, "-m", "hunaccent_tui.browser", folder]
    subprocess.run(command, cwd=ROOT, env=env, check=True)
    return folder


@contextmanager
def serve(folder):
    """A plain static server. It has an `address`, and the paths that were `asked` for.

    It answers only while `is_up`, and holds the models back while `sends_models` is cleared.
    """

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def do_GET(self):
            if "/models-" in self.path:
                server.sends_models.wait()
            if server.is_up:
                with suppress(ConnectionError):
                    super().do_GET()

        def log_request(self, *_):
            server.asked.append(self.path)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address, server.asked = f"http://127.0.0.1:{server.server_port}/", []
        server.is_up, server.sends_models = True, threading.Event()
        server.sends_models.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
