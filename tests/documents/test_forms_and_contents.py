"""What a text document holds besides paragraphs: forms, tables and tables of contents."""

import pytest

import core
from core.documents import open_document
from tests.documents.samples import docx, field, marked, odt, restored, run

W15 = 'xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml"'


def control(attributes=""):
    return odt(f"<text:p>a <loext:content-control {attributes}>b</loext:content-control></text:p>")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (docx(run("a ") + field(" FORMTEXT ", run("b"))), "a b"),
        (docx(run("a ") + field(' FILLIN "x"', run("b"))), "a b"),
        (docx(run("a ") + field(" FORMDROPDOWN ", run("b"))), "a [b]"),
        (docx(f"{run('a ')}<sdt><sdtPr><w15:dataBinding {W15}/></sdtPr>{run('b')}</sdt>"), "a [b]"),
        (rb"{\rtf1 a {\field{\*\fldinst FORMTEXT {\*\datafield 00}}{\fldrslt b}}}", "a b"),
        (control(), "a b"),
        (control('loext:showing-place-holder="true"'), "a [b]"),
        (control('loext:dropdown="true"'), "a [b]"),
        (odt("<text:p>a <text:text-input>b</text:text-input></text:p>"), "a b"),
    ],
    ids=range(9),
)
def test_typed_answers_are_prose_but_stored_ones_stay(data, expected):
    assert marked(data) == expected


def word_contents(entry, heading):
    entry = field(" HYPERLINK x", run(entry).replace("\t", "</t><tab/><t>"))
    return docx(field(" TOC ", entry) + "</p><p>" + run(heading))


def open_contents(entry, heading):
    entry = entry.replace("\t", "<text:tab/>")
    return odt(
        f"<text:index-body><text:p>{entry}</text:p></text:index-body><text:h>{heading}</text:h>"
    )


def rich_contents(entry, heading):
    entry = entry.replace("\t", "\\tab ")
    return rf"{{\rtf1 {{\field{{\*\fldinst TOC}}{{\fldrslt {entry}\par}}}}{heading}}}".encode()


CONTENTS = pytest.mark.parametrize("document", [word_contents, open_contents, rich_contents])


@CONTENTS
@pytest.mark.parametrize("entry", ["{}", "{}\t3", "1.2\t{}\t14", "II. {}\tiv", "1.{}\t2"])
def test_an_entry_follows_its_heading(document, entry):
    data = document(entry.format("Az elso kerdes"), "Az elso kerdes")
    assert open_document(data).notices == []
    assert restored(data) == [entry.format("Az első kérdés"), "Az első kérdés"]
    back = open_document(core.restore_document(data))
    assert open_document(back.with_text(core.strip(back.text))).text == open_document(data).text


@CONTENTS
def test_an_entry_without_its_heading_stays_with_a_notice(document):
    data = document("A regi kerdes\t3", "Az elso kerdes")
    assert restored(data) == ["A regi kerdes\t3", "Az első kérdés"]
    assert "update it" in open_document(data).notices[0][1]


def test_the_title_of_opendocuments_contents_follows_its_setting():
    setting = "<text:index-title-template>Tartalomjegyzek</text:index-title-template>"
    shown = "<text:index-title><text:p>Tartalomjegyzek</text:p></text:index-title>"
    data = odt(f"{setting}<text:index-body>{shown}</text:index-body>")
    assert restored(data) == ["Tartalomjegyzék"] * 2


def nested(rows, table, row, cell):
    return table.format("".join(row.format("".join(map(cell.format, cells))) for cells in rows))


def word_table(rows):
    return docx(nested(rows, "</p><tbl>{}</tbl><p>", "<tr>{}</tr>", f"<tc><p>{run('{}')}</p></tc>"))


def open_table(rows):
    row, cell = (f"<table:table-{x}>{{}}</table:table-{x}>" for x in ("row", "cell"))
    cell = cell.format("<text:p>{}</text:p>")
    return odt(nested(rows, "<table:table>{}</table:table>", row, cell))


def rich_table(rows):
    return nested(rows, r"{{\rtf1 {}}}", r"\trowd {}\row ", r"\intbl {}\cell ").encode()


@pytest.mark.parametrize("document", [word_table, open_table, rich_table])
@pytest.mark.parametrize(
    "expected",
    [
        "Város|Jelszó|Megjegyzés / Pécs|kiralyno|hétfő / Győr|tortenet|később",
        "Város|Pécs / Wifi jelszava:|kiralyno / Megjegyzés|hétfő",
        "Város|Pécs|Jelszó|Kiralyno / Nap|hétfő",
        "Belépési adatok / Város|Új jelszó / |kiralyno",
        "Téma|Leírás / Belépés|A jelszó minden hónapban lejár / Más|később",
    ],
)
def test_nothing_under_or_beside_a_secrets_heading_changes(document, expected):
    rows = [row.split("|") for row in expected.split(" / ")]
    data = document([[core.strip(cell) for cell in row] for row in rows])
    assert restored(data) == [cell for row in rows for cell in row if cell]
