"""Which values of data files and XML are text. In the samples, "é" marks the prose."""

import base64
import json
import textwrap
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.formats.data.keys import is_secret
from core.formats.data.translations import is_other_translation, is_translation
from core.restorer import Restorer
from tests.formats.marked import check, marked, read

ONE_VALUE = {
    "json": '{{"f": "{}"}}',
    "yaml": "f: '{}'",
    "toml": 'f = "{}"',
    "ini": "[a]\nf = {}",
    "properties": "f = {}",
    "xml": "<r><f>{}</f></r>",
}
each_format = pytest.mark.parametrize(("ending", "layout"), ONE_VALUE.items())


@each_format
@pytest.mark.parametrize("word", ["Kérék", "kérék", "Kérék!", "Kérék:", "%d kérék", "égy, kérék"])
def test_one_word_needs_a_translation_or_strings(ending, layout, word):
    check(layout.format(word.replace("é", "e")), f"a.{ending}")
    check(layout.format(word.replace("é", "e")), f"config-hu.{ending}")
    check(layout.format(word), f"a.{ending}", strings=True)
    check(layout.format(word), f"hu.{ending}")


@each_format
@pytest.mark.parametrize("phrase", ["égy kérék", "Igén, mégy", "ÉGY KÉRÉK", "a 3-as kérék (5 db)"])
def test_a_phrase_changes(ending, layout, phrase):
    check(layout.format(phrase), f"a.{ending}")


@each_format
@pytest.mark.parametrize(
    "value",
    ["Egy szep kerek.mp3", "/kepek/egy szep kerek", "de ad be ef", "egy_e meg.e e/e/e", "e"],
)
def test_what_is_not_made_of_words_stays(ending, layout, value):
    check(layout.format(value), f"hu.{ending}", strings=True)


@given(st.randoms(use_true_random=True), st.integers(60, 400), st.sampled_from([64, 76, 80]))
def test_wrapped_base64_stays(random, length, width):
    lines = textwrap.wrap(base64.b64encode(random.randbytes(length)).decode(), width)
    check("<r><v>\n  " + "\n  ".join(lines) + "\n</v></r>", "a.hu.resx")
    check("f: |\n  " + "\n  ".join(lines), "hu.yml")
    check(json.dumps({"f": "\n".join(lines)}), "hu.json")


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("a.json", '{"password": {"a": [{"b": "Ez az en jelem!"}]}, "f": "égy kérék"}'),
        ("a.json", '[{"value": "egy kerek", "name": "DB_PASSWORD"}, {"value": "égy kérék"}]'),
        ("a.json", '{"jelsz\\u00f3": "egy kerek"}'),
        ("a.yaml", "jelszavak:\n  anna:\n    - egy kerek\n# password: egy kerek\nf: égy kérék"),
        ("a.yaml", "stringData: {a: egy kerek}\nkind: Secret\n---\nf: égy kérék"),
        ("a.yaml", "Authorization: Bearer kerek\nbiztonsagiValasz: egy kerek\nf: égy kérék"),
        ("a.yaml", "a: &b [egy kerek]\nc: égy kérék\nsecret: *b"),
        ("a.toml", '[credentials.a]\nb = "egy kerek"\n[c]\npassword.a = "egy kerek"\nf = "éz is"'),
        ("a.toml", 'a = {token = {b = ["egy kerek"]}, f = "égy kérék"}'),
        ("a.ini", "[Passwords]\na = egy kerek\n[b]\npwd = egy\n  meg: egy kerek\nf = égy kérék"),
        ("application-hu.properties", "db.password.old = Egy kerek!\nf = égy kérék"),
        ("mail_hu.properties", "smtp.password = Kerek\npassword = Jélszó"),
        ("a.xml", "<c><password><a><![CDATA[egy kerek]]></a></password><f>égy kérék</f></c>"),
        ("a.xml", '<c><a name="db.jelszo"><b>egy kerek</b></a><a secret="true">egy kerek</a></c>'),
        ("a.xml", "<c><p><value>egy kerek</value><name>password</name></p><p>égy kérék</p></c>"),
        ("a.xml", "<p>Éz az égy <password>kerek</password> léhét</p>"),
        ("a.plist", "<dict><key>Password</key><s>egy kerek</s><key>e</key><s>éz is</s></dict>"),
        ("a.csv", "nev,jelszava,password_new,API key\nÉva,kerek,kerek,kerek\n"),
        ("a.csv", "a,b\nÉva,kérék\n\nfiok,jelszo\nposta,kerek\n"),
        ("a.csv", "nev,Belepesi nev\nÉva,eva\n"),
        ("a.csv", "mi,mennyi\njelszo,kerek\nnév,kérék\n"),
    ],
)
def test_nothing_under_a_secret_changes(name, sample):
    check(sample, name)
    check(sample, name, strings=True)


@pytest.mark.parametrize("key", ["mappa", "backupFolder", "git_branch", "bucket", "munkalap"])
def test_the_name_of_a_place_stays(key):
    check(f"{key}: egy kerek\nleiras: égy kérék", "a.yaml")


@pytest.mark.parametrize("key", ["secretary", "titkarsag", "passenger", "kulcsszavak", "spinner"])
def test_a_longer_word_is_no_secret(key):
    assert not is_secret(key)


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("hu.json", '{"password": {"weak": "Gyéngé"}, "slug": "kerek", "a": {"de": "Némét"}}'),
        ("devise.hu.yml", "# égy\nhu:\n  days: [hétfő, sze.]\nen:\n  days: [here]"),
        ("a.json", '{"cim": {"en": "Here", "hu": "kérék"}, "hu": {"mod": "eles"}}'),
        ("a.csv", "key,en,hu\npassword,Here,Jélszó\n"),
        (
            "values-hu/strings.xml",
            '<resources><string name="password">jélszó\\nmég %1$s <xliff:g>e</xliff:g></string>'
            '<string translatable="false">Egy kerek</string><item>@string/kerek</item></resources>',
        ),
        (
            "a.hu.resx",
            '<root><resheader><value>kerek</value></resheader><data name="a"><value>kérék</value>'
            '</data><data name="&gt;&gt;a.Name"><value>kerek</value></data>'
            '<data name="b" type="Size"><value>kerek</value></data></root>',
        ),
        (
            "a.xlf",
            '<xliff><file target-language="hu-HU"><source>Be here</source><note>Be here</note>'
            "<target><g>kérék</g></target><target>égy <ph>kerek</ph></target></file></xliff>",
        ),
        (
            "a.ts",
            '<?xml version="1.0"?><TS language="hu_HU"><name>Menet</name><source>Be here</source>'
            "<translation><numerusform>%n mé&amp;nét</numerusform></translation></TS>",
        ),
        ("a.tmx", '<tu><tuv xml:lang="en"><seg>Be here</seg></tuv><s xml:lang="hu">éz</s></tu>'),
        ("values-de/strings.xml", "<resources><string>Gehe heute</string></resources>"),
        ("po/de.po", 'msgid "e"\nmsgstr "Gehe heute"'),
    ],
)
def test_a_translation_holds_text(name, sample):
    check(sample, name)


@pytest.mark.parametrize(
    "name",
    """hu-HU.json app/hu/a.json locales/hu/admin/settings.json i18n/app.hu.json messages.hu.yaml
    res/values-hu-rHU/a.xml hu.lproj/a.plist Bundle_hu_HU.properties Settings.hu-HU.resx
    app_hu.arb""".split(),
)
def test_names_of_translations(name):
    assert is_translation(name)
    assert not is_other_translation(name)


@pytest.mark.parametrize(
    "name",
    """application_hu.properties values-hu.yaml appsettings.hu.json config/hu.yml hu/config.json
    src/hu/ceg/a.xml menu.json ar.json hr/a.json locales/ui.json""".split(),
)
def test_names_of_other_data(name):
    assert not is_translation(name)
    assert not is_other_translation(name)


def test_a_lone_label_is_read_as_a_noun():
    restorer = Restorer(personal_words=False)
    assert restorer.restore('["Ertek", "Kor"]', name="hu.json") == '["Érték", "Kor"]'


def test_a_column_of_places_is_read_as_such():
    assert read("nev,Település\nEva,Eger\n", "a.csv").text == "Eva\nvaros: Eger\n"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p>Ko<b>szo</b>nom\n  a<x/>levelet</p>", "Koszonom a levelet\n"),
        ('<d>&lt;p id="a"&gt;Egy kerek&lt;/p&gt;</d>', '<p id="a">Egy kerek</p>\n'),
        ("<r><a>Egy</a><b>kerek</b></r>", ""),
        ("<p>Egy kerek<l><m>meg egy</m><m>ez</m></l></p>", "Egy kerek \nmeg egy\n"),
        ("<p><![CDATA[<p>Egy kerek</p><pre>meg egy</pre>]]></p>", "Egy kerek\n"),
        ("<a>" * 5000 + "egy kerek</a>", "egy kerek\n"),
    ],
    ids=range(6),
)
def test_xml_is_read_in_sentences(source, text):
    assert read(source, "a.xml").text == text


@given(st.lists(st.sampled_from(["Egy kerek", " ", "e", *"<>&\"'\n"]), max_size=8).map("".join))
def test_xml_keeps_its_names_and_attributes(text):
    root = ElementTree.Element("kerek", e=text)
    ElementTree.SubElement(root, "e").text = root.text = text
    source = ElementTree.tostring(root, "unicode")
    restored = ElementTree.fromstring(marked(source, "hu.xml"))
    assert (restored.tag, restored[0].tag, restored.attrib) == ("kerek", "e", root.attrib)
