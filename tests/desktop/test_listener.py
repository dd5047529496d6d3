import os
import signal
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from core.personal.words import default_path
from tests import displays
from tests.desktop.support import BARE, FIXED, OTHER_BARE, OTHER_FIXED, PNG, clip, listening
from tests.displays import wait_until

CHORD = "ctrl+super+h"


def assert_fixes(display, chord=CHORD, bare=BARE, fixed=FIXED):
    display.copy(bare)
    display.run("xdotool", "key", chord)
    wait_until(lambda: display.paste() == fixed)


def wakeups(process):
    return Path(f"/proc/{process.pid}/status").read_text().split("voluntary_ctxt_switches:")[1]


def test_the_chord_fixes_the_clipboard_whatever_the_locks(x11, notifications):
    with listening():
        for count, lock in enumerate(["Caps_Lock", "Num_Lock", "Caps_Lock", "Num_Lock"], 1):
            x11.run("xdotool", "key", lock)
            assert_fixes(x11)
            wait_until(lambda count=count: len(notifications()) == count)
    assert all(message.startswith("3 words changed") for message in notifications())
    assert x11.paste() == FIXED
    assert clip("undo").returncode == 0
    assert x11.paste() == BARE


def test_other_keys_go_to_the_focused_window_and_a_held_chord_fixes_once(x11, notifications):
    from Xlib import XK, X
    from Xlib.display import Display

    with listening("--chord", "Ctrl+F9") as listener, closing(Display()) as connection:
        window = connection.screen().root.create_window(
            0, 0, 50, 50, 0, X.CopyFromParent, event_mask=X.KeyPressMask
        )
        window.map()
        window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        connection.sync()
        x11.copy(BARE)
        control, f9, v = map(connection.keysym_to_keycode, (XK.XK_Control_L, XK.XK_F9, XK.XK_v))
        x11.run("xdotool", "key", str(f9), CHORD, "keydown", str(control), str(f9))
        wait_until(notifications)
        counts = set()  # Each repeat of the key wakes the listener.
        wait_until(lambda: counts.add(wakeups(listener)) or len(counts) > 10)
        x11.run("xdotool", "key", str(v), "keyup", str(f9), str(control))
        connection.sync()
        events = [connection.next_event() for _ in range(connection.pending_events())]
    pressed = [event.detail for event in events if event.type == X.KeyPress]
    assert (pressed.count(f9), pressed.count(v)) == (1, 1)
    assert len(notifications()) == 1
    assert x11.paste() == FIXED


def test_the_chord_follows_the_keyboard_layout(monkeypatch):
    displays.require("setxkbmap")
    with displays.xvfb() as display:
        display.activate(monkeypatch)
        with listening("--chord", "ctrl+super+z"):
            assert_fixes(display, "ctrl+super+z")
            display.run("setxkbmap", "hu")
            display.copy(BARE)
            wait_until(
                lambda: display.run("xdotool", "key", "ctrl+super+29") or display.paste() == FIXED
            )


def test_it_survives_failures_and_follows_the_personal_words(x11, notifications):
    def assert_reports(complaint):
        x11.run("xdotool", "key", CHORD)
        wait_until(lambda: any(complaint in message for message in notifications()))

    with listening():
        x11.copy(PNG, "image/png")
        assert_reports("holds no text")

        x11.copy(BARE)
        words = default_path()
        words.parent.mkdir(parents=True, exist_ok=True)
        words.write_bytes(PNG)
        assert_reports(words.name)
        assert x11.paste() == BARE

        words.write_text("konyv\n")
        assert_fixes(x11, bare=OTHER_BARE, fixed="Ez egy nagyon jó konyv.")
        words.unlink()
        assert_fixes(x11, bare=OTHER_BARE, fixed=OTHER_FIXED)


def test_it_sleeps_while_idle_and_opens_no_port(x11, notifications):
    with listening() as listener:
        assert_fixes(x11)
        wait_until(notifications)
        process = Path("/proc", str(listener.pid))

        def sleeps_through_other_keys():
            before = wakeups(listener)
            # Paced like a typist, so that a timer would also have fired meanwhile.
            x11.run("xdotool", "type", "--delay", "200", "titok")
            return before == wakeups(listener)

        wait_until(sleeps_through_other_keys)
        assert len(list((process / "task").iterdir())) == 1
        targets = [str(link.readlink()) for link in (process / "fd").iterdir()]
        sockets = {target[8:-1] for target in targets if target.startswith("socket:")}
        local = {line.split()[6] for line in Path("/proc/net/unix").read_text().splitlines()}
    assert sockets
    assert sockets <= local


def test_one_listener_runs_at_a_time_and_a_killed_one_leaves_no_lock(x11):
    with listening() as first:
        second = clip("listen", "--chord", "ctrl+f8")
        assert second.returncode == 1
        assert "running already" in second.stderr
        first.kill()
    with listening() as third:
        third.send_signal(signal.SIGINT)
        assert third.wait(30) == -signal.SIGINT


def test_a_taken_chord_is_reported(x11, tmp_path, monkeypatch, notifications):
    with listening():
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
        result = clip("listen")
    assert result.returncode == 1
    assert "Ctrl+Super+H is taken" in result.stderr
    assert "is taken" in notifications()[0]


def test_it_ends_with_the_display(monkeypatch):
    server = displays.xvfb()
    server.__enter__().activate(monkeypatch)
    with listening() as listener:
        server.__exit__(None, None, None)
        assert listener.wait(30) == 0


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [({}, "cannot reach an X11 display"), ({"WAYLAND_DISPLAY": "w"}, "hunaccent-clip install")],
)
def test_it_says_where_it_cannot_run(monkeypatch, variables, complaint):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    result = clip("listen")
    assert result.returncode == 1
    assert complaint in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_presses_behind_a_hung_owner_do_not_rewrite_a_new_copy(x11, notifications):
    command = ["xclip", "-quiet", "-selection", "clipboard"]
    with listening(), displays.running(command, stdin=subprocess.PIPE) as owner:
        owner.stdin.write(b"befagyott")
        owner.stdin.close()
        wait_until(lambda: x11.paste() == "befagyott")
        os.kill(owner.pid, signal.SIGSTOP)
        try:
            x11.run("xdotool", "key", "--delay", "100", CHORD, CHORD, CHORD)
            x11.copy(OTHER_BARE)
            wait_until(notifications)
        finally:
            os.kill(owner.pid, signal.SIGCONT)
        # Presses are handled in order, so a queued one would be answered before this one.
        x11.run("xdotool", "key", "ctrl+super+j")
        wait_until(lambda: len(notifications()) > 1)
        assert (x11.paste(), "nothing was changed" in notifications()[1]) == (OTHER_BARE, True)
        assert_fixes(x11)
        wait_until(lambda: len(notifications()) == 3)
    assert "did not answer" in notifications()[0]
