import ast
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from hunaccent_tui.desktop import instance
from hunaccent_tui.desktop.chord import chord_file, saved_chords
from hunaccent_tui.desktop.cli import run
from hunaccent_tui.desktop.session import current_desktop, runtime_file
from tests import displays
from tests.desktop.support import BARE, FIXED, clip
from tests.displays import require, wait_until

MEDIA_KEYS = "org.gnome.settings-daemon.plugins.media-keys"
SHORTCUTS = "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings"
OURS = f"'{SHORTCUTS}/hunaccent/', '{SHORTCUTS}/hunaccent-replace/'"


@pytest.fixture
def command(capsys, awkward_python, monkeypatch):
    """Runs hunaccent-clip as if installed under an awkward path, and gives what it said."""
    monkeypatch.setattr(sys, "executable", str(awkward_python))

    def output_of(*arguments, status=0):
        actual = run(arguments)
        output = "".join(capsys.readouterr())
        assert actual == status, output
        return output

    return output_of


@pytest.fixture
def gnome(monkeypatch):
    require("gsettings")
    if MEDIA_KEYS not in gsettings("list-schemas").split():
        displays.unavailable("needs the schemas of gnome-settings-daemon-common")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    gsettings("set", MEDIA_KEYS, "custom-keybindings", f"['{SHORTCUTS}/custom0/']")
    gsettings("set", shortcut("custom0"), "name", "Terminál")
    gsettings("set", shortcut("custom0"), "binding", "'<Super><Primary>t'")


def gsettings(*arguments):
    return subprocess.check_output(["gsettings", *arguments], encoding="utf-8").strip()


def shortcut(name):
    return f"{MEDIA_KEYS}.custom-keybinding:{SHORTCUTS}/{name}/"


def autostart_file():
    return Path(os.environ["XDG_CONFIG_HOME"], "autostart", "hunaccent-clip.desktop")


def test_x11_install_works_now_and_at_the_next_login(x11, command):
    require("xdotool", "gio")
    assert "Ctrl+Super+H, Ctrl+Super+J: free" in clip("doctor").stdout
    assert str(autostart_file()) in command("install", "--chord", "ctrl+shift+f9")
    first = instance.running_listener()
    assert "Nothing changed" in command("install")
    assert instance.running_listener() == first
    assert "Ctrl+Shift+F9, Ctrl+Super+J; the listener is running, and starts at login" in command(
        "doctor"
    )

    instance.stop(first)
    subprocess.run(["gio", "launch", autostart_file()], stdout=subprocess.DEVNULL, check=True)
    wait_until(instance.running_listener)
    x11.copy(BARE)
    x11.run("xdotool", "key", "ctrl+shift+F9")
    wait_until(lambda: x11.paste() == FIXED)

    removal = command("uninstall")
    assert "Stopped the listener" in removal
    assert str(autostart_file()) in removal
    assert instance.running_listener() is None
    assert not autostart_file().exists()
    assert "Nothing changed" in command("uninstall")


def test_x11_install_moves_to_a_new_chord_only_if_it_is_free(x11, command):
    from Xlib import XK, X
    from Xlib.display import Display

    rival = Display()
    key = rival.keysym_to_keycode(XK.XK_k)
    rival.screen().root.grab_key(key, X.Mod1Mask, False, X.GrabModeAsync, X.GrabModeAsync)
    rival.sync()
    command("install")
    assert "Alt+K is taken" in command("install", "--chord", "alt+k", status=1)
    assert str(instance.running_listener().chords.clipboard) == "Ctrl+Super+H"
    assert saved_chords() == instance.running_listener().chords
    rival.close()
    assert "Restarted" in command("install", "--chord", "alt+k")
    assert str(instance.running_listener().chords) == str(saved_chords()) == "Alt+K, Ctrl+Super+J"


def test_gnome_gets_a_shortcut_beside_the_users_own(x11, gnome, command, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    users_own = gsettings("list-recursively", shortcut("custom0"))
    assert "GNOME has no shortcut" in command("doctor", status=1)
    assert "Added" in command("install")
    assert "Nothing changed" in command("install")
    assert gsettings("get", shortcut("hunaccent"), "binding") == "'<Control><Super>h'"
    assert "Updated the binding" in command("install", "--chord", "shift+f7")
    assert "Shift+F7, Ctrl+Super+J, among" in command("doctor")
    listed = gsettings("get", MEDIA_KEYS, "custom-keybindings")
    assert listed == f"['{SHORTCUTS}/custom0/', {OURS}]"

    x11.copy(BARE)
    stored = ast.literal_eval(gsettings("get", shortcut("hunaccent"), "command"))
    subprocess.run(shlex.split(stored), check=True)
    assert x11.paste() == FIXED

    assert "Removed" in command("uninstall")
    assert "Nothing changed" in command("uninstall")
    assert gsettings("get", MEDIA_KEYS, "custom-keybindings") == f"['{SHORTCUTS}/custom0/']"
    assert gsettings("get", shortcut("hunaccent"), "command") == "''"
    assert gsettings("list-recursively", shortcut("custom0")) == users_own


def test_gnome_without_other_shortcuts(gnome, command):
    gsettings("reset", MEDIA_KEYS, "custom-keybindings")
    command("install")
    assert gsettings("get", MEDIA_KEYS, "custom-keybindings") == f"[{OURS}]"
    command("uninstall")
    assert gsettings("get", MEDIA_KEYS, "custom-keybindings") == "@as []"


@pytest.mark.parametrize(("chord", "holder"), [("ctrl+super+t", "Terminál"), ("alt+f4", "close")])
def test_gnome_names_the_holder_of_a_taken_chord(gnome, command, chord, holder):
    assert f'shortcut "{holder}"' in command("install", "--chord", chord, status=1)
    assert "hunaccent" not in gsettings("get", MEDIA_KEYS, "custom-keybindings")


def test_gnome_settings_that_do_not_stick_are_an_error(gnome, command, monkeypatch):
    monkeypatch.setenv("GSETTINGS_BACKEND", "memory")
    assert "did not keep" in command("install", status=1)


def test_the_line_for_sway_binds_the_chord(wayland, command, monkeypatch):
    require("wtype")
    line = command("install").splitlines()[-1].strip()
    assert line.startswith("bindsym --no-repeat Control+Mod4+j exec ")
    # sway may run as another user, who cannot reach this Python: a stand-in records the arguments.
    folder = Path(wayland.variables["SWAYSOCK"]).parent
    recorder = folder / Path(sys.executable).parents[1].name
    recorder.write_text('#!/bin/sh\necho "$@" > "$HOME/pressed"\n')
    recorder.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(recorder))
    with (folder / "config").open("a") as config:
        config.write(command("install").splitlines()[-1] + "\n")
    wayland.run("swaymsg", "reload")
    pressed = folder / "pressed"

    def press():
        wayland.run("wtype", "-M", "ctrl", "-M", "logo", "-k", "j", "-s", "100")
        return pressed.exists() and pressed.read_text()

    assert wait_until(press) == "-P -m hunaccent_tui.desktop replace\n"
    assert "~/.config/sway/config" in command("uninstall")


@pytest.mark.parametrize(
    ("desktop", "expected"),
    [
        ("hyprland", "bind = CTRL SUPER, H, exec, '/my apps/python' -P -m hunaccent_tui.desktop\n"),
        ("hyprland", 'hl.bind("CTRL + SUPER + H", hl.dsp.exec_cmd("\'/my apps/python\' -P -m '),
        (
            "kde",
            "'/my apps/python' -P -m hunaccent_tui.desktop\n3. Give it the shortcut Ctrl+Meta+H",
        ),
        ("wayland", "bind Ctrl+Super+H to this command:\n    '/my apps/python' -P -m "),
    ],
)
def test_other_desktops_get_exact_steps(command, monkeypatch, desktop, expected):
    monkeypatch.setattr(sys, "executable", "/my apps/python")
    assert expected in command("install", "--desktop", desktop)
    assert not Path(os.environ["XDG_CONFIG_HOME"]).exists()


@pytest.mark.parametrize(
    ("variables", "desktop"),
    [
        ({"XDG_CURRENT_DESKTOP": "XFCE", "DISPLAY": "x"}, "x11"),
        ({"XDG_CURRENT_DESKTOP": "KDE", "WAYLAND_DISPLAY": "w"}, "kde"),
        ({"XDG_CURRENT_DESKTOP": "Hyprland"}, "hyprland"),
        ({"SWAYSOCK": "s", "WAYLAND_DISPLAY": "w"}, "sway"),
        ({"XDG_CURRENT_DESKTOP": "niri", "WAYLAND_DISPLAY": "w", "DISPLAY": "x"}, "wayland"),
    ],
)
def test_the_desktop_is_recognised(monkeypatch, variables, desktop):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert current_desktop() == desktop


def test_install_needs_a_desktop_and_a_usable_chord(command):
    assert "no desktop here" in command("install", status=1)
    assert "no usable chord" in command("install", "--desktop", "x11", "--chord", "h", status=1)


def test_doctor_says_what_to_install_and_leaves_the_clipboard(wayland, command, monkeypatch):
    wayland.copy(BARE)
    assert "PROBLEM" not in command("doctor")
    assert wayland.paste() == BARE
    monkeypatch.setenv("PATH", os.environ["XDG_RUNTIME_DIR"])
    report = command("doctor", status=1)
    assert "install notify-send" in report


def test_an_installation_with_one_chord_gets_the_second(gnome, command):
    chord_file().parent.mkdir(parents=True)
    chord_file().write_text("ctrl+super+j\n")
    command("install")
    assert chord_file().read_text() == "Ctrl+Super+J\nCtrl+Super+K\n"
    assert "other chord" in command("install", "--replace-chord", "ctrl+super+j", status=1)


def test_gnome_on_wayland_is_pointed_to_the_input_method(gnome, command, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "gnome")
    assert "hunaccent-ibus install" in command("install")
    assert "hunaccent-replace" not in gsettings("get", MEDIA_KEYS, "custom-keybindings")


@pytest.mark.parametrize("has_runtime_folder", [True, False])
def test_uninstall_leaves_nothing_but_the_users_words(
    x11, command, monkeypatch, has_runtime_folder
):
    if not has_runtime_folder:
        monkeypatch.delenv("XDG_RUNTIME_DIR")
    home = "XDG_RUNTIME_DIR" if has_runtime_folder else "XDG_CACHE_HOME"
    folders = (Path(os.environ[home], "hunaccent"), chord_file().parent)
    command("install")
    x11.copy(BARE)
    command()
    runtime_file("cycling.txt").write_text("kerek kérek")
    with instance.turn():
        pass
    command("uninstall")
    assert [folder for folder in folders if folder.exists()] == []

    command("install")
    (words := chord_file().with_name("words.txt")).write_text("Gergő\n")
    command("uninstall")
    assert list(words.parent.iterdir()) == [words]
