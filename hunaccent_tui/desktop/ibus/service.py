"""The engine's process: it answers the IBus daemon over D-Bus, and logs nothing."""

import itertools
import os
import select
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from jeepney import DBusAddress, HeaderFields, Message, MessageType, new_method_return, new_signal
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import DBusConnection, open_dbus_connection

from core.toolkit import HunaccentError, LiveDocument, find_entities
from hunaccent_tui.desktop.ibus import keys, wire
from hunaccent_tui.desktop.ibus.engine import InputEngine
from hunaccent_tui.desktop.ibus.field import Field, Version
from hunaccent_tui.desktop.ibus.keys import Key
from hunaccent_tui.desktop.ibus.setup import BUS_NAME, LAST_FIELDS, ibus_address, ibus_version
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
_LONGEST_WAIT_FOR_A_READING = 0.15  # seconds, for the key that makes an unsure word final
_POLL = 0.005
_FIELDS_REMEMBERED = 5


@dataclass
class _WaitingKey:
    message: Message
    engine: InputEngine
    key: Key
    patient_until: float | None = None  # for a careful reading
    is_taken: bool | None = None  # until the engine has had it


class _CarefulReading(NamedTuple):
    document: LiveDocument
    job: Any
    running: Future[None]


def serve() -> None:
    """Answer until the daemon ends."""
    if (address := ibus_address()) is None:
        raise HunaccentError("IBus is not running")
    sys.setswitchinterval(0.0005)  # How long a key may wait for the worker's Python code.
    with open_dbus_connection(address, auth_timeout=10) as bus, suppress(ConnectionError):
        service = Service(bus, ibus_version())
        bus.send(message_bus.RequestName(BUS_NAME))
        while True:
            service.step()


class Service:
    def __init__(self, bus: DBusConnection, ibus_version: Version = ()) -> None:
        self._bus, self._ibus_version = bus, ibus_version
        self._reader = keys.KeyReader()
        self._engines: dict[str, InputEngine] = {}
        self._numbers = itertools.count(1)
        self._told: set[str] = set()
        # One thread loads the models, and then does the careful readings.
        self._worker = ThreadPoolExecutor(1, initializer=os.nice, initargs=(5,))  # that thread only
        self._woken, self._wake = os.pipe()
        self._loading = self._in_background(_load_restorer)
        self._reading: _CarefulReading | None = None
        self._waiting: deque[_WaitingKey] = deque()
        self._pressed_at = 0.0
        self._caret: tuple[int, ...] = ()
        self._last_fields: deque[tuple[str, str]] = deque(maxlen=_FIELDS_REMEMBERED)

    def step(self) -> None:
        """Hear all the news, as it may bear on the keys; then answer a key, or else wait."""
        with suppress(TimeoutError):
            while True:
                message = self._bus.receive(timeout=0)
                if message.header.message_type is MessageType.method_call:
                    self._answer(message)
        if not (self._waiting and self._answer_key()):
            self._idle()

    def _answer_key(self) -> bool:
        """False if it has to wait."""
        waiting = self._waiting[0]
        engine, key = waiting.engine, waiting.key
        if waiting.is_taken is None:
            if self._guarded(engine, lambda: self._must_wait(waiting)):
                return False
            if not key.is_idle:
                self._pressed_at = time.monotonic()
            waiting.is_taken = self._guarded(engine, lambda: engine.press(key))
        if not (waiting.is_taken or key.is_tab or engine.program.takes_keys):
            return False
        self._reply_to_key()
        if key.is_character and not key.is_idle:
            self._remember(engine.field)
        return True

    def _reply_to_key(self) -> None:
        waiting = self._waiting.popleft()
        self._bus.send(new_method_return(waiting.message, "b", (bool(waiting.is_taken),)))

    def _must_wait(self, waiting: _WaitingKey) -> bool:
        engine, key, now = waiting.engine, waiting.key, time.monotonic()
        if engine.must_wait(key):
            return True
        waiting.patient_until = waiting.patient_until or now + _LONGEST_WAIT_FOR_A_READING
        if (
            now < waiting.patient_until
            and not engine.field.blocks
            and engine.would_close_a_doubt(key)
        ):
            self._read_carefully(engine)
            return self._reading is not None
        return False

    def _idle(self) -> None:
        quiet = time.monotonic() - self._pressed_at
        waits = [_POLL] if self._waiting else []
        for engine in self._engines.values():
            self._guarded(engine, engine.hand_over)
            if engine.overtakers.text or not engine.program.is_ready:
                waits.append(_POLL)
            if engine.composition and engine.composition.shown:
                self._guarded(engine, partial(self._use_pause, engine, quiet))
                waits += [pause - quiet for pause in (_READ_AFTER, _REST_AFTER) if pause > quiet]
        watched = [self._bus.sock.fileno(), self._woken]
        if self._woken in select.select(watched, [], [], min(waits, default=None))[0]:
            os.read(self._woken, 64)

    def _use_pause(self, engine: InputEngine, quiet: float) -> None:
        assert engine.composition
        document = engine.composition.document
        if quiet >= _REST_AFTER:
            document.rest()
        engine.catch_up()
        if quiet >= _READ_AFTER or not document.typing:
            self._read_carefully(engine)
            engine.show()

    def _read_carefully(self, engine: InputEngine) -> None:
        """Take in the reading that has ended, and start the next if an open word is unsure."""
        assert engine.composition
        composition, document = engine.composition, engine.composition.document
        if self._reading and self._reading.running.done():
            finished, self._reading = self._reading, None
            finished.running.result()
            if finished.document is document:
                document.accept(finished.job)
        if not self._reading and (job := composition.next_reading()):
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
        elif member == LAST_FIELDS:
            reply = ("a(ss)", (list(self._last_fields),))
        elif engine := self._engines.get(path):
            if member == "ProcessKeyEvent":
                key = Key(*message.body)
                self._waiting.append(_WaitingKey(message, engine, key))
                return
            self._guarded(engine, lambda: self._hear(path, member, *message.body))
        self._bus.send(new_method_return(message, *reply))

    def _hear(self, path: str, member: str, *arguments: Any) -> None:
        engine = self._engines[path]
        match member, arguments:
            case "FocusIn" | "FocusInId", _:
                self._signal(path, "RequireSurroundingText")
                # The user may have mended their personal words or settings.
                if self._loading.done() and self._loading.exception():
                    self._loading = self._in_background(_load_restorer)
                engine.focus(arguments[1] if arguments else None)
            case "FocusOut" | "FocusOutId" | "Disable", _:
                # The keys still waiting belong to the next field, which may be for a password.
                while self._waiting:
                    engine.let_through(self._waiting[0].key)
                    self._reply_to_key()
                engine.leave()
            case "Reset", _:
                engine.reset()
            case "SetCapabilities", (capabilities,):
                engine.field.capabilities = capabilities
            case "Set", (_, "ContentType", (_, (purpose, hints))):
                engine.field.purpose, engine.field.hints = purpose, hints
            case "SetSurroundingText", (text, caret, anchor):
                engine.note_surroundings(wire.content_of(text), caret, anchor)
            case "SetCursorLocation", place if place != self._caret:
                self._caret = place
                engine.note_caret_move()
            case "CandidateClicked", (index, *_):
                engine.chooser.choose(index=index)
            case "CursorDown" | "PageDown", _:
                engine.chooser.choose(1)
            case "CursorUp" | "PageUp", _:
                engine.chooser.choose(-1)
            case "Destroy", _:
                del self._engines[path]

    def _remember(self, field: Field) -> None:
        """For `doctor`: the program and the verdict, and nothing that was typed."""
        off = field.why_off
        entry = (field.client or "", off.value if off else "")
        if not self._last_fields or self._last_fields[0] != entry:
            self._last_fields.appendleft(entry)

    def _guarded(self, engine: InputEngine, action: Callable[[], object]) -> bool:
        """After a failure, what is shown is committed and the key goes to the program."""
        try:
            return bool(action())
        except ConnectionError:
            raise
        except Exception as error:
            self._tell_once(error)
            with suppress(Exception):
                engine.give_up()
            return False

    def _tell_once(self, error: Exception) -> None:
        if (message := explain(error)) not in self._told:
            self._told.add(message)
            threading.Thread(target=notify, args=(message,), daemon=True).start()

    def _create_engine(self) -> str:
        path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
        field = Field(ibus_version=self._ibus_version)
        signal = partial(self._signal, path)
        self._engines[path] = InputEngine(signal, self._reader, self._restorer, field)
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
    find_entities("Zsigmond")
    return restorer
