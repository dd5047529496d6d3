import pytest

from core.basics.errors import HunaccentError
from core.files.settings import settings_path
from hunaccent_tui.editor.settings import load_editor_settings
from tests.editor.session import editing


def write_settings(text, encoding="utf-8"):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_bytes(text.encode(encoding))


async def test_remapped_keys_work_and_show_in_the_footer(system_clipboard):
    write_settings('theme = "light"\n[keys]\nnext_spelling = ["F5", "Ctrl+C"]\nundo = "alt+u"\n')
    async with editing() as session:
        await session.type("kerek", "f5", "ctrl+c", "ctrl+c", "alt+u", "tab", "ctrl+z")
        assert (session.text, system_clipboard.text) == ("kerék", "")
        await session.shows("F5 Spelling")
        assert not session.app.current_theme.dark
        await session.press("f9")
        assert session.app.current_theme.dark


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_settings_saved_by_notepad_are_read(encoding):
    write_settings('# saját billentyűk\r\n[keys]\r\nsave = "shift + ctrl + s"\r\n', encoding)
    assert load_editor_settings().keys["save"] == ("ctrl+shift+s",)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[keys", "line 1|end of document"),
        ("colour = 1", "no setting 'colour'"),
        ('theme = "pink"', "no theme 'pink'"),
        ("keys = 1", "must be a table"),
        ('[keys]\nfly = "f5"', "no command 'fly'"),
        ('[keys]\nsave = "ctrl-s"', "not a key"),
        ('[keys]\nsave = "s"', "needed for typing"),
        ('[keys]\nsave = "ctrl+i"', r"cannot tell ctrl\+i from Tab"),
        ('[keys]\nsave = "f5"\nquit = "f5"', "f5 is given to both save and quit"),
    ],
)
def test_a_mistake_is_named(text, reason):
    write_settings(text)
    with pytest.raises(HunaccentError, match=rf"settings\.toml: .*({reason})"):
        load_editor_settings()
