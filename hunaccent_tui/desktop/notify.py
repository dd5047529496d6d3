"""Desktop notifications, through the program that each system has for them."""

import os
import subprocess
import sys

TITLE = "Hunaccent"
TIME_LIMIT_SECONDS = 5.0
_CREATE_NO_WINDOW = 0x08000000

# notify-send reads backslash escapes, and notification servers read markup.
_LINUX_ESCAPES = str.maketrans({"\\": "\\\\", "&": "&amp;", "<": "&lt;", ">": "&gt;"})
_APPLESCRIPT = f'on run argv\ndisplay notification (item 1 of argv) with title "{TITLE}"\nend run'
# Windows shows toasts from registered programs only, so PowerShell's own id is used.
_POWERSHELL_ID = r"{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe"
_POWERSHELL = "; ".join(
    [
        "$ErrorActionPreference = 'Stop'",
        "$manager = [Windows.UI.Notifications.ToastNotificationManager, "
        "Windows.UI.Notifications, ContentType = WindowsRuntime]",
        "$toast = $manager::GetTemplateContent('ToastText02')",
        "$lines = $toast.GetElementsByTagName('text')",
        f"$lines.Item(0).InnerText = '{TITLE}'",
        "$lines.Item(1).InnerText = $env:HUNACCENT_MESSAGE",
        f"$manager::CreateToastNotifier('{_POWERSHELL_ID}')"
        ".Show([Windows.UI.Notifications.ToastNotification]::new($toast))",
    ]
)


def notify(message: str) -> bool:
    """Show a message as plain text, and say whether the system took it."""
    environment, flags = None, 0
    if sys.platform == "win32":
        command = ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
        environment, flags = os.environ | {"HUNACCENT_MESSAGE": message}, _CREATE_NO_WINDOW
    elif sys.platform == "darwin":
        command = ["osascript", "-e", _APPLESCRIPT, "--", message]
    else:
        options = [f"--app-name={TITLE}", "--hint=int:transient:1"]
        command = ["notify-send", *options, "--", TITLE, message.translate(_LINUX_ESCAPES)]
    try:
        subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            creationflags=flags,
            timeout=TIME_LIMIT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True
