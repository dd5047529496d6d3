import ast
import gettext
import io
import re
from string import Formatter

import pytest

from core.basics.errors import HunaccentError
from core.files.settings import Settings, load_settings, settings_path
from core.programs.translation import language
from tests import catalogues
from tests.catalogues import as_tuple


def write_settings(text):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(text)


@pytest.mark.parametrize(
    ("variables", "setting", "expected"),
    [
        ({"LANG": "hu_HU.UTF-8"}, "", "hu"),
        ({"LANG": "hu_HU.UTF-8", "LC_ALL": "C"}, "", "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "de:hu:en"}, "", "hu"),
        ({"LANG": "hu_HU.UTF-8", "LANGUAGE": "en_GB:hu"}, "", "en"),
        ({"LANG": "de_DE.UTF-8"}, "", "en"),
        ({"LANG": "en_GB.UTF-8"}, 'language = "HU"', "hu"),
        ({"LANG": "hu_HU.UTF-8"}, 'language = "en"', "en"),
        ({"LANG": "hu_HU.UTF-8"}, "[broken", "hu"),
    ],
)
def test_the_language_follows_the_setting_and_then_the_locale(
    monkeypatch, variables, setting, expected
):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    write_settings(setting)
    assert language() == expected


def test_settings_are_read():
    assert load_settings() == Settings()
    write_settings("learning = false\nfix_legacy = true\nname_doubtful_words = true\n")
    assert load_settings() == Settings(learning=False, fix_legacy=True, name_doubtful_words=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('learning = "no"', "must be true or false"),
        ('language = "magyar"', "no language 'magyar'"),
        ('[keys]\nsave = "f5"\nlearning = false', "learning must stand above"),
    ],
)
def test_a_mistake_in_the_settings_is_named(text, reason):
    write_settings(text)
    with pytest.raises(HunaccentError, match=reason):
        load_settings()


def fields(message):
    in_braces = {field for _, field, _, _ in Formatter().parse(message) if field}
    return in_braces | set(re.findall(r"%(?:\(\w+\))?[rs]", message))


@pytest.mark.parametrize("name", catalogues.NAMES)
def test_a_catalogue_is_whole_and_compiled(name):
    catalogue = catalogues.read(name)
    translated = {as_tuple(message.id): as_tuple(message.string) for message in catalogue}
    for message in filter(lambda message: message.id, catalogues.messages_in_source(name)):
        source = as_tuple(message.id)
        for translation in translated.get(source, [""]):
            assert translation, f"run `python -m tests.catalogues {name}`, and translate {source}"
            assert fields(translation) == fields(source[-1])
    shipped = gettext.translation(name, catalogues.po_path(name).parents[2], ["hu"])
    fresh = gettext.GNUTranslations(io.BytesIO(catalogues.compiled(catalogue)))
    assert shipped._catalog | {"": ""} == fresh._catalog | {"": ""}


def test_no_message_is_put_together_before_it_can_be_translated():
    for path, nodes in catalogues.marked("core"):
        for text in (node for node in nodes if isinstance(node, ast.JoinedStr)):
            words = "".join(part.value for part in text.values if isinstance(part, ast.Constant))
            assert not catalogues.has_words(words), f"{path}:{text.lineno}: name its values"


def test_each_message_gets_the_values_that_it_names():
    for path, called, call in catalogues.calls_in("core"):
        is_message = called in ("_", "later", "console.report") or called.endswith("Error")
        if is_message and call.keywords and isinstance(call.args[0], ast.Constant):
            given = {keyword.arg for keyword in call.keywords}
            assert fields(call.args[0].value) == given, f"{path}:{call.lineno}"
