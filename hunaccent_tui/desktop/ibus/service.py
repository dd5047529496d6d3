"""The engine's process: it answers the IBus daemon over D-Bus, and logs nothing."""

import itertools
import os
import select
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from jeepney import DBusAddress, HeaderFields, Message, MessageType, new_method_return, new_signal
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import DBusConnection, open_dbus_connection

from core.toolkit import HunaccentError, LiveDocument
from hunaccent_tui.desktop.ibus import keys, wire
from hunaccent_tui.desktop.ibus.engine import InputEngine
from hunaccent_tui.desktop.ibus.setup import BUS_NAME, ibus_address
from hunaccent_tui.desktop.notify import notify
from hunaccent_tui.desktop.report import explain

if TYPE_CHECKING:
    from core.toolkit import Restorer

Reply = tuple[str | None, tuple[Any, ...]]  # a signature, and its values

_ENGINE_INTERFACE = "org.freedesktop.IBus.Engine"
_NOTHING: Reply = (None, ())
# FocusId asks for the client's name at each focus, and the other for the text around the caret.
_PROPERTIES = {"FocusId": ("b", True), "ActiveSurroundingText": ("b", True)}
# Seconds without a key, after which a half-typed word is read carefully, and taken as whole.
_READ_AFTER, _REST_AFTER = 0.06, 0.4


class _CarefulReading(NamedTuple):
    document: LiveDocument
    job: Any
    running: Future[None]


def serve() -> None:
    """Answer until the daemon ends."""
    address = os.environ.get("IBUS_ADDRESS") or ibus_address()
    if address is None:
        raise HunaccentError("IBus is not running")
    sys.setswitchinterval(0.0005)  # How long a key may wait for the worker's Python code.
    with open_dbus_connection(address, auth_timeout=10) as bus, suppress(ConnectionError):
        service = Service(bus)
        bus.send(message_bus.RequestName(BUS_NAME))
        while True:
            service.step()


class Service:
    def __init__(self, bus: DBusConnection) -> None:
        self._bus = bus
        self._reader = keys.KeyReader()
        self._engines: dict[str, InputEngine] = {}
        self._numbers = itertools.count(1)
        self._told: set[str] = set()
        # No key waits for a model: one thread loads it, and then does the careful readings.
        self._worker = ThreadPoolExecutor(1, initializer=os.nice, initargs=(5,))  # that thread only
        self._woken, self._wake = os.pipe()
        self._loading = self._in_background(_load_restorer)
        self._reading: _CarefulReading | None = None
        self._pressed_at = 0.0

    def step(self) -> None:
        """Handle the next message, or else the worker's news."""
        try:
            message = self._bus.receive(timeout=0)
        except TimeoutError:
            self._idle()
        else:
            if message.header.message_type is MessageType.method_call:
                self._answer(message)
        for engine in self._engines.values():
            self._guarded(engine, engine.catch_up)

    def _idle(self) -> None:
        quiet = time.monotonic() - self._pressed_at
        waits: list[float] = []
        for engine in self._engines.values():
            self._guarded(engine, partial(self._use_pause, engine, quiet))
            if engine.composition:
                waits = [pause - quiet for pause in (_READ_AFTER, _REST_AFTER) if pause > quiet]
        watched = [self._bus.sock.fileno(), self._woken]
        if self._woken in select.select(watched, [], [], min(waits, default=None))[0]:
            os.read(self._woken, 64)

    def _use_pause(self, engine: InputEngine, quiet: float) -> None:
        composition = engine.composition
        if composition is None or not (document := composition.document).attached:
            return
        if self._reading and self._reading.running.done():
            finished, self._reading = self._reading, None
            finished.running.result()
            if finished.document is document:
                document.accept(finished.job)
        if quiet >= _REST_AFTER:
            document.rest()
            document.catch_up()
        engine.pass_on()
        is_due = self._reading is None and (quiet >= _READ_AFTER or not document.typing)
        if is_due and (job := document.next_reading(composition.open_from)):
            self._reading = _CarefulReading(document, job, self._in_background(job.run))

    def _answer(self, message: Message) -> None:
        path, member = (
            message.header.fields[it] for it in (HeaderFields.path, HeaderFields.member)
        )
        reply = _NOTHING
        if member == "CreateEngine":
            reply = ("o", (self._create_engine(),))
        elif member == "Get":
            reply = ("v", (_PROPERTIES.get(message.body[1], ("b", False)),))
        elif member == "GetAll":
            reply = ("a{sv}", (_PROPERTIES,))
        elif engine := self._engines.get(path):
            if member == "ProcessKeyEvent":
                key, code, state = message.body
                if not state & keys.RELEASED:
                    self._pressed_at = time.monotonic()
                reply = ("b", (self._guarded(engine, lambda: engine.press(key, code, state)),))
            else:
                self._guarded(engine, lambda: self._hear(path, member, *message.body))
        self._bus.send(new_method_return(message, *reply))

    def _hear(self, path: str, member: str, *arguments: Any) -> None:
        engine = self._engines[path]
        match member, arguments:
            case "FocusIn" | "FocusInId", _:
                engine.field.client = arguments[1] if arguments else None
                self._signal(path, "RequireSurroundingText")
                # The user may have mended their personal words or settings.
                if self._loading.done() and self._loading.exception():
                    self._loading = self._in_background(_load_restorer)
            case "FocusOut" | "FocusOutId" | "Reset" | "Disable", _:
                engine.leave()
            case "SetCapabilities", (capabilities,):
                engine.field.capabilities = capabilities
            case "Set", (_, "ContentType", (_, (purpose, hints))):
                engine.field.purpose, engine.field.hints = purpose, hints
            case "SetSurroundingText", (text, caret, anchor):
                engine.note_surroundings(wire.content_of(text), min(caret, anchor))
            case "CandidateClicked", (index, *_):
                engine.choose(index=index)
            case "CursorDown" | "PageDown", _:
                engine.choose(1)
            case "CursorUp" | "PageUp", _:
                engine.choose(-1)
            case "Destroy", _:
                del self._engines[path]

    def _guarded(self, engine: InputEngine, action: Callable[[], object]) -> bool:
        """After a failure, what is shown is committed and the key goes to the program."""
        try:
            return bool(action())
        except ConnectionError:
            raise
        except Exception as error:
            self._tell_once(error)
            with suppress(Exception):
                engine.commit()
            return False

    def _tell_once(self, error: Exception) -> None:
        if (message := explain(error)) not in self._told:
            self._told.add(message)
            threading.Thread(target=notify, args=(message,), daemon=True).start()

    def _create_engine(self) -> str:
        path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
        self._engines[path] = InputEngine(
            lambda *signal: self._signal(path, *signal), self._reader, self._restorer
        )
        return path

    def _restorer(self) -> "Restorer | None":
        return self._loading.result() if self._loading.done() else None

    def _signal(self, path: str, name: str, signature: str | None = None, *body: Any) -> None:
        sender = DBusAddress(path, interface=_ENGINE_INTERFACE)
        self._bus.send(new_signal(sender, name, signature, body))

    def _in_background(self, work: Callable[[], Any]) -> Future[Any]:
        future = self._worker.submit(work)
        future.add_done_callback(lambda _: os.write(self._wake, b"."))
        return future


def _load_restorer() -> "Restorer":
    from core.toolkit import Restorer

    restorer = Restorer.for_writing()
    # Its parts load on first use.
    document = LiveDocument(restorer.quick)
    document.replace((0, 0), (0, 0), "Meg egy bemelegito mondat Kovacs Zsigmondnak, xilofonozgat")
    document.catch_up()
    return restorer
