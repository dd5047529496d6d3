"""The command palette, which lists the commands in their own order and not the alphabet's."""

from textual.command import CommandPalette, DiscoveryHit, Hits
from textual.system_commands import SystemCommandsProvider
from textual.theme import ThemeProvider

from hunaccent_tui.editor.messages import _


class _Commands(SystemCommandsProvider):
    async def discover(self) -> Hits:
        for command in self.app.get_system_commands(self.screen):
            yield DiscoveryHit(command.title, command.callback, help=command.help)


def commands() -> CommandPalette:
    return CommandPalette([_Commands], placeholder=_("Search for commands…"))


def themes() -> CommandPalette:
    return CommandPalette([ThemeProvider], placeholder=_("Search for themes…"))
