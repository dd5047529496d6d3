"""Data files. In the samples, "é" marks the prose."""

import configparser
import csv
import io
import json
import tomllib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from core.basics.errors import HunaccentError
from tests.formats.marked import check, marked, notices, read

SAMPLES = [
    ("a.json", '{"Egy kerek": "Égy kérék", "e": ["Kerek", "kerek", "KEREK", "None", 1e5, true]}'),
    ("a.json", '{"e": "Égy\\nkérék \\"még\\" \\u00e1 {nev} %(nev)s mappa\\\\nev"}'),
    ("a.json", '{"e": "{db, plural, one {égy kérék} other {# kérék {nev}}}"}'),
    ("a.json", '{"password": "Kerek", "userId": "Kerek", "login": "Lépj bé élőbb!"}'),
    ("a.json", '{"scripts": {"e": "teker egy kerek"}, "en": {"e": "Be here"}, "hu": "Légy itt"}'),
    ("a.json", '{"required": ["Egy kerek"], "Egy kerek": 1, "A menet": "A ménét"}'),
    ("a.jsonl", '{"e": "Égy kérék"}\n{"e": "Még égy kérék"}\n'),
    ("a.jsonc", '// égy kérék\n{"e": "Égy // még", /* éz is */ "f": [1,],}'),
    ("a.json5", "{kerek: 'Égy kérék', e: +Infinity}"),
    ("a.yaml", "Egy kerek: Égy kérék # még égy\ne:\n  - Kerek\n  - égy kérék\n  - Yes\n  - True"),
    ("a.yaml", "ő😀: &kerek Égy kis\n  kérék\nf: *kerek\n? [Egy kerek]\n: 'Éz ''még'' # égy'"),
    ("a.yaml", 'e: !Ref Kerek\nf: {Kerek e: "Égy\\nkérék"}\n---\n# végé\n'),
    ("a.yaml", "e: |- # nem\n  Égy kérék\n  # még égy\nrun: |\n  teker egy kerek\n"),
    ("a.yaml", "e: |\n  egy kerek\n  meg = egy(1)\napp.ini: |\n  egy kerek\n"),
    (
        "a.toml",
        '# égy\n["Egy kerek".e]\n"Kerek e" = "Égy is" # még\nf = [\n  \'Éz is\', # égy\n  "ez"]',
    ),
    ("a.toml", 'e = {Kerek = "Égy is", "Meg egy" = ["Éz is"]}\n[[f]]\ng = """\nÉgy "kérék"\n"""'),
    ("a.toml", '[tool.scripts]\ne = "teker egy kerek"\n[f]\ne = "tékér égy kérék"'),
    ("a.ini", "; égy\n[Egy meg]\nKerek e = Égy kérék ; még\nf: kerek\nNincs erteke\n"),
    (
        "a.ini",
        '[e]\nf = Égy még\n  kérék\ng =\n  Egy\n  kerek\n\tKerek e = "Éz is"\nh = Kerek\n[Kerek]',
    ),
    ("a.desktop", "[Desktop Entry]\nName[hu]=Kérék\nName[de]=Kerek\nExec=teker egy\nC=Egy;Meg;"),
    ("a.properties", "# égy\nEgy\\ kerek = Égy \\\n  kérék\ne:Új mé&nét\nf Égy {0} kérék\ng=kerek"),
    (".env", "# egy kerek\nNEV=Egy kerek"),
    (".env.local", "NEV=Egy kerek"),
    ("a.po", 'msgid ""\nmsgstr "Language: hu\\n"\n\n# egy\nmsgctxt "e"\nmsgid "Be"\nmsgstr "bé"'),
    (
        "a.po",
        'msgid "e"\nmsgid_plural "ee"\nmsgstr[0] "%e égy"\nmsgstr[1] ""\n"még"\n#~ msgstr "e"',
    ),
    ("a.csv", 'nev,kerek\nÉgy,"kérék, ""még""\négy"\n=kerek(1),None\n'),
    ("a.po", 'msgid "y"\nmsgstr "e"\nmsgid "One"\nmsgstr "Égy"'),
    ("a.po", 'msgid "An IME"\nmsgstr "ÉGY IME"'),
    ("a.csv", "nev,e,f,g\nÉva,15-Feb-2024,1.2E+03,DE\n"),
    ("a.json", '["<b>Égy kérék</b>&nbsp;", "Feb 3, 2024"]'),
    ("a.json", '["A(z) {0}. kérék: ", "Égy héx {0} kérék ("]'),
    ("a.yaml", "kind: Operator\nstatus: Égy kérék\nwhen: egy kerek\nuser name: Eva\nAPI_KEY: Egy"),
    ("hu/a.json", '{"login": "Bélépés", "type": "Féjléc", "id": "kerek"}'),
    ("a_hu.properties", "password = Jélszó"),
    ("pelda.hu.json", '{"adatbazisjelszo": "Kerek"}'),
    ("a.toml", 'e = {\n  f = "Égy\\e[1m kérék", # még\n  g.h = ["Éz is"],\n}\nt = 07:32'),
    ("a.properties", "e = Égy k\\u00e1d"),
    ("a.json", '["\\u001b[1;32mÉgy \\u00a7ekérék", "A(z) {{nev}} névű %nev% %<nev>s kérék"]'),
    ("a.csv", "e,f\n<b>Égy</b>&nbsp;,✅Kérék😀\n\x1b[1mÉgy,ko\u0308zél\n"),
    ("a.csv", "nev,en,de\nÉgy,Be here,Gehe\n"),
    ("a.csv", "e,f\nÉgy,ZHaUdZyC10gW/vE4fI4Chth31cAtpfnpjYJipALvGRx2mbi/ydv2E1d6hZ\n"),
    ("a.csv", "sep=;\nnev;kerek\nÉgy, még;kérék\n"),
    ("a.csv", "\nEves jelentes;;\n;;\nnev;kerek;jelszo\nÉgy;1,5;kerek\nnev;kerek;jelszo\n"),
    ("a.csv", "kerek\nÉgy, kéttő\nMég, égy\n"),
    ("a.csv", 'nev, kerek\n5" kérék, "Égy, még"\n'),
    ("a.tsv", "nev, e\tkerek\nÉgy, még\tkérék\n"),
]


@pytest.mark.parametrize(("name", "sample"), SAMPLES)
def test_only_values_that_read_as_prose_change(name, sample):
    check(sample, name)


@pytest.mark.parametrize(
    ("original", "translation", "read_as"),
    [
        ("Save _as", "Mentes ma_skent", "A Mentes maskent"),
        ("&Settings", "Bealli&tasok", "A Beallitasok"),
        ("~Open", "Meg~nyitas", "A Megnyitas"),
        ("Set max_size", "A max_size erteke", "A max_size erteke"),
        ("e", 'Elso\\tsor\\nmaso"\n"dik', "Elso sor masodik"),
        ("%d hours", "%dora", "1ora"),
    ],
)
def test_escapes_part_words_and_accelerators_do_not(original, translation, read_as):
    assert read(f'msgid "{original}"\nmsgstr "{translation}"', "a.po").text == read_as + "\n"


@pytest.mark.parametrize("columns", [["varos"], ["Város"], ["2"]])
def test_columns_are_chosen_by_heading_or_number(columns):
    check("nev;varos;e\nEgy;Pécs;meg;meg\n", "a.csv", columns=columns)


def test_a_missing_column_is_named():
    with pytest.raises(HunaccentError, match="no column 'cim': choose from nev, varos"):
        read("nev,varos\n", "a.csv", columns=["cim"])


@pytest.mark.parametrize(
    ("name", "sample", "told"),
    [
        ("a.json", '{"e": "Égy is",\n"Kerek" "Egy"}', "line 2: this is not valid JSON"),
        ("a.yaml", "e: Egy\nKerek\nf: Egy", "this is not valid YAML"),
        ("a.yaml", "[" * 300 + "Egy" + "]" * 300, "nested over 200 deep"),
        ("a.toml", 'e = "Egy"\nf = Egy', "line 2: this is not valid TOML"),
        ("a.po", 'msgid "e"\nmsgstr "égy"\nmsgid "e\nmsgstr "e"', "line 3: this is not valid"),
        ("a.po", 'msgid ""\nmsgstr "Language: de\\n"\nmsgid "e"\nmsgstr "e"', "language is de"),
        ("a.csv", 'e,f\nÉgy,1\n"Egy,2\nMeg,3', "line 3: this quotation mark is never closed"),
        ("a.csv", "Egy,1\nMég,2", "line 1: this row is taken for the header"),
        ("a.toml", "a." * 20_000 + 'a = "Egy kerek"', "this key has over 50 parts"),
        ("a.toml", "a = " + "[" * 5000, "nested too deeply"),
        ("a.xml", '<TS language="de"><translation>Egy kerek</translation></TS>', "language is de"),
    ],
)
def test_what_is_skipped_is_told(name, sample, told):
    check(sample, name)
    [notice] = notices(sample.replace("é", "e").replace("É", "E"), name)
    assert told in notice


def test_a_notebook_has_prose_only_in_its_markdown_cells():
    cells = [
        {"source": ["Égy kérék\n", "```\n", "egy kerek\n", "```"], "cell_type": "markdown"},
        {"cell_type": "code", "source": ["Egy kerek"], "outputs": [{"text": ["Egy kerek"]}]},
        {"cell_type": "markdown", "metadata": {"source": "Egy kerek"}, "source": 'Még "égy"'},
    ]
    check(json.dumps({"cells": cells}, indent=1, ensure_ascii=False), "a.ipynb")


def test_a_notebook_tells_the_line_of_an_unclosed_fence():
    cell = {"cell_type": "markdown", "source": ["Egy\n", "\n", "```\n", "kerek"]}
    [notice] = notices(json.dumps({"cells": [cell]}, indent=1), "a.ipynb")
    assert notice.startswith("line 8:")


texts = st.lists(
    st.sampled_from(["Egy", "kerek", " ", " ", *"\"'\\\n\t#:,;=[]{}&-|eő", "\\u00e1", "\x1b"]),
    max_size=8,
).map("".join)
trees = st.recursive(
    texts | st.integers() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


def bare_values(tree):
    if isinstance(tree, dict):
        return {key: bare_values(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return list(map(bare_values, tree))
    return tree.replace("é", "e").replace("É", "E") if isinstance(tree, str) else tree


@given(trees, st.booleans())
def test_json_keeps_its_keys_and_shape(tree, escaped):
    source = json.dumps(tree, ensure_ascii=escaped)
    assert bare_values(json.loads(marked(source, "a.json"))) == tree
    assert not notices(source, "a.json")


@given(trees, st.sampled_from([None, '"', "'", "|", ">"]), st.booleans())
def test_yaml_keeps_its_keys_and_shape(tree, style, flow):
    source = yaml.dump(tree, default_style=style, default_flow_style=flow, width=12)
    assert bare_values(yaml.safe_load(marked(source, "a.yaml"))) == tree


@given(st.dictionaries(texts, texts | st.lists(texts, max_size=2), max_size=4), texts)
def test_toml_keeps_its_keys_and_shape(table, name):
    pairs = [f"{json.dumps(key)} = {json.dumps(value)}" for key, value in table.items()]
    source = "\n".join([f"e = {{{', '.join(pairs)}}}", f"[f.{json.dumps(name)}]", *pairs])
    assert bare_values(tomllib.loads(marked(source, "a.toml"))) == {"e": table, "f": {name: table}}


@given(st.dictionaries(st.sampled_from(["Egy kerek", "e", "Meg"]), texts))
def test_ini_keeps_its_keys(section):
    def parsed(text):
        parser = configparser.RawConfigParser()
        parser.read_string(text)
        return dict(parser["Egy"])

    parser, file = configparser.RawConfigParser(), io.StringIO()
    parser["Egy"] = section
    parser.write(file)
    assert bare_values(parsed(marked(file.getvalue(), "a.ini"))) == parsed(file.getvalue())


@given(st.lists(st.tuples(texts, texts), max_size=5), st.sampled_from(",;\t"), st.integers(0, 1))
def test_a_table_keeps_its_header_and_cells(rows, delimiter, quoting):
    table = [["nev", "kerek"], *map(list, rows)]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(table)
    restored = io.StringIO(marked(file.getvalue(), "a.csv"), newline="")
    header, *body = csv.reader(restored, delimiter=delimiter)
    assert [header, *bare_values(body)] == table


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize(
    ("above", "below"),
    [("# Mentve: tegnap\n" * count, "") for count in (1, 2, 5)] + [("```\n", "```\n")],
)
def test_a_short_table_keeps_its_header_under_any_number_of_lines(delimiter, above, below):
    table = "nev,varos,leiras\nEva,Gyor,jo napot\n".replace(",", delimiter)
    assert read(above + table + below, "a.csv").text == "Eva\nvaros: Gyor\njo napot\n"


def test_a_column_of_sentences_is_no_table_under_titles():
    text = "uzenet\njo reggelt\nszia\nkoszonom\nigen; holnap\nnem; ma\n"
    assert read(text, "a.csv").text == text.removeprefix("uzenet\n")
