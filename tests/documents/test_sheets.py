import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.basics.errors import HunaccentError
from core.documents import open_document
from core.formats.document import prose_of
from tests.documents.samples import (
    accented,
    flat,
    marked,
    ods,
    open_sheets,
    restored,
    unpacked,
    xlsx,
)

BOTH = pytest.mark.parametrize("workbook", [xlsx, ods])
GRID = [["alma", "korte", "dio"], ["kesz", "majdnem kesz", "uj"], ["retek", "repa", "bab"]]
ALL = "alma korte dio kesz majdnem uj retek repa bab"
PEOPLE = [
    ["Nev", "Nap", "Jelszo", "Kor"],
    ["Toth Eva", "hetfo", "kiralyno", 20],
    ["Kovacs Bela", "kiralyno", "tortenet", 31],
]


def kept(data):
    """The first word of each cell that must stay."""
    return " ".join(re.findall(r"\[(\w+)", marked(data)))


@BOTH
def test_a_sheet_is_read_as_a_csv_table_is(workbook):
    table = "".join(",".join(map(str, row)) + "\n" for row in PEOPLE)
    cells = re.findall(r"[^\d,\n]+", core.restore(table, format="csv"))
    assert restored(workbook({"Lap": PEOPLE})) == cells
    assert cells[3:] == [
        *("Kor", "Tóth Éva", "hétfő", "kiralyno", "Kovács Béla", "királynő", "tortenet")
    ]


@BOTH
@pytest.mark.parametrize("columns", [["nap"], ["2"]])
def test_columns_are_chosen_in_the_sheets_that_have_them(workbook, columns):
    data = workbook({"Egyeb": [["Varos"], ["Pecs"]], "Lap": PEOPLE})
    changed = set(restored(data, columns=columns)) - set(open_document(data).text.splitlines())
    assert changed == {"hétfő", "királynő"}


@BOTH
def test_a_heading_tells_that_its_cells_are_places(workbook):
    rows = [["Telepules", "Jelszo", "Nap"], ["Eger", "tortenet", "hetfo"], ["Pecs", "", "pentek"]]
    assert restored(workbook({"Lap": rows}))[3:] == ["Eger", "tortenet", "hétfő", "Pécs", "péntek"]


@BOTH
def test_a_column_that_no_sheet_has_is_refused(workbook):
    with pytest.raises(HunaccentError, match="no column 'varos': choose from Nev, Nap"):
        core.restore_document(workbook({"Lap": PEOPLE}), columns=["nap", "varos"])


@BOTH
def test_secrets_stay_in_a_form_and_in_a_second_table(workbook):
    rows = [["Sor", "Mezo", "Ertek"], [1, "Wifi jelszo:", "kiralyno"], [2, "Nap", "hetfo"], []]
    rows += [["Gep", "Varos", "Jelszava"], ["egy", "Pecs", "tortenet"], ["ketto", "Vac", "kesobb"]]
    assert {"kiralyno", "hétfő", "Pécs", "tortenet", "kesobb"} < {*restored(workbook({"L": rows}))}


@BOTH
def test_what_is_left_is_said(workbook):
    document = open_document(workbook({"Lap": [["Heti lista"], *PEOPLE]}))
    assert [notice.message for notice in prose_of(document).notices] == [
        "in the sheet 'Lap', what stands above the header is left alone"
    ]
    [notice] = prose_of(open_document(workbook({"Lap": [["Koszonom szepen"]]}))).notices
    assert "is taken for the header" in notice.message
    [(_, message)] = open_document(workbook({"Lap": [*GRID, ['="repa"']]})).notices
    assert message.endswith("depends on is left as it is (first in Lap!B3)")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("SUM(Lap!A:C)+COUNTA(Lap!1:3)+LEN(TRIM(Lap!A1))", ""),
        ("Lap!A1&Lap!$C$3", "alma bab"),
        ("A1&'[1]Lap'!A1&[1]Lap!A1", ""),
        ("'lap'!A1:B1", "alma korte"),
        ("UJFUGGVENY(Lap:Masik!B3)", "repa"),
        ('COUNTIF(Lap!A:C,"KÉSZ")', "kesz"),
        ('SUMIFS(Lap!C:C,Lap!A:A,"<>kesz",Lap!B:B,">5")', "kesz"),
        ('COUNTIF(Lap!B:B,"*kesz*")', "majdnem"),
        ('ISNUMBER(SEARCH("rt",Lap!B1))+FIND("pa",Lap!B3)', "repa"),
        ('COUNTIF(Lap!A:A,">m")', "alma kesz retek"),
        ("COUNTIF(Lap!A:A,Lap!C1)", "alma dio kesz retek"),
        ('IF(Lap!A1="x",1,IF(""<>Lap!B1,Lap!C1>0))', ""),
        ("Lap!A1=Lap!B1", "alma korte"),
        ('VLOOKUP("kesz",Lap!A:C,3,FALSE)', "dio kesz uj bab"),
        ('VLOOKUP("kesz",Lap!A2:C3,3)', "kesz uj retek bab"),
        ("VLOOKUP(1,Lap!A3:C3,A9,0)", "retek repa bab"),
        ('INDEX(Lap!C2:C3,MATCH("retek",Lap!A:A,0))', "uj retek bab"),
        ('_xlfn.XLOOKUP("x",Lap!A1,Lap!B1)', "alma korte"),
        ("OFFSET(Lap!C1,1,0,2)", "dio uj bab"),
        ("OFFSET(Lap!C1,1,-1)", ALL),
        ("CONCAT(Lap!A1:INDEX(Lap!C3:C3,1))", ALL),
        ("INDIRECT(A9)", ALL),
        ("SUM(INDIRECT(A9))", ""),
        ("Elso&Kor", "alma"),
        ("COUNTA(Elso)", ""),
    ],
)
def test_what_an_excel_formula_depends_on(formula, expected):
    names = (
        '<definedName name="ELSO">Lap!$A$1</definedName><definedName name="Kor">Kor</definedName>'
    )
    assert kept(xlsx({"Lap": GRID, "Masik": [[f"={formula}"]]}, names=names)) == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("SUM([.A1:.C3])&[.#REF!]", ""),
        ("[.A1]&[$'Anna''s lap'.$C$3]&['file:///a.ods'#$Lap.B1]", "alma bab"),
        ('COUNTIF([.B:.B];".*kesz")', "majdnem"),
        ('COUNTIF([.A1:.A2];"[a-z]+")', "alma kesz"),
        ('VLOOKUP("kesz";[.A1:.C2];3;0)', "dio kesz uj"),
        ("Elso", "korte"),
    ],
)
def test_what_an_opendocument_formula_depends_on(formula, expected):
    name = """<table:named-range table:name="Elso"
        table:cell-range-address="$'Anna''s lap'.$B$1"/>"""
    assert kept(ods({"Anna's lap": [*GRID, [f"={formula}"]]}, after=name)) == expected


@BOTH
def test_a_text_in_use_stays_wherever_it_stands(workbook):
    formula = "=A1" if workbook is xlsx else "=[.A1]"
    data = workbook({"Egy": [["Pecs", formula]], "Ketto": [["PECS", "Vac"]]})
    assert kept(data) == "Pecs PECS"


@pytest.mark.parametrize(
    ("attributes", "formula", "expected"),
    [
        ('t="shared" ref="D1:D2"', "A1&amp;$C$1", "alma dio kesz"),
        ('t="array" ref="B2:B3"', "1", "majdnem repa"),
        ('t="dataTable" ref="C3:C3"', "", "majdnem uj repa bab"),
    ],
)
def test_one_formula_for_many_cells(attributes, formula, expected):
    cell = f"<c><f {attributes}>{formula}</f></c>"
    assert kept(xlsx({"Lap": [[*GRID[0], cell], *GRID[1:]]})) == expected


def conditional(cells, rule, formula):
    rule = f"<cfRule {rule}><formula>{formula}</formula></cfRule>"
    return f'<conditionalFormatting sqref="{cells}">{rule}</conditionalFormatting>'


def filtered(condition):
    return (
        f'<autoFilter ref="B1:C2"><filterColumn colId="1">{condition}</filterColumn></autoFilter>'
    )


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (conditional("A1:C3", 'type="cellIs" operator="equal"', '"uj"'), "uj"),
        (conditional("A1:C3", 'type="cellIs" operator="lessThan"', "5"), ""),
        (conditional("A1:A2", 'type="cellIs" operator="equal"', "$C$3"), "alma kesz bab"),
        (conditional("B1:B3", 'type="containsText"', 'SEARCH("nem",B1)'), "majdnem"),
        (conditional("A1:C2", 'type="expression"', "$A1=$C$3"), "alma kesz bab"),
        (conditional("A1 C3", 'type="duplicateValues"', ""), "alma bab"),
        (
            '<dataValidation type="list" sqref="A1"><formula1>"uj,dió"</formula1></dataValidation>',
            "alma dio uj",
        ),
        (
            '<dataValidation type="list"><formula1><f>Lap!$C$1:$C$2</f></formula1>'
            "<sqref>A3</sqref></dataValidation>",
            "dio uj retek",
        ),
        ('<dataValidation type="textLength" sqref="A1:C3"/>', ""),
        (filtered('<filters><filter val="uj"/></filters>'), "uj"),
        (filtered('<customFilter val="ba*"/>'), "bab"),
    ],
)
def test_excel_rules(markup, expected):
    assert kept(xlsx({"Lap": GRID}, markup)) == expected


def open_conditional(value):
    return f"""<calcext:conditional-format calcext:target-range-address="Lap.B2:Lap.B3">
        <calcext:condition calcext:value='{value}' calcext:base-cell-address="Lap.B2"/>
        </calcext:conditional-format>"""


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (open_conditional('="repa"'), "repa"),
        (open_conditional("between(1,5)"), ""),
        (open_conditional('begins-with("majd")'), "majdnem"),
        (open_conditional("formula-is([.A2]=[.$C$1])"), "dio kesz retek"),
        (open_conditional("duplicate"), "majdnem repa"),
        (
            """<style:map style:condition='cell-content()="uj"' style:base-cell-address="L.A1"/>""",
            "uj",
        ),
        (
            """<table:database-range table:target-range-address="Lap.B1:Lap.C3">
            <table:filter-condition table:field-number="1" table:operator="contains"
            table:value="ab"/></table:database-range>""",
            "korte dio bab",
        ),
        (
            """<table:data-pilot-table table:target-range-address="Lap.C3">
            <table:source-cell-range table:cell-range-address="Lap.A1:Lap.A2"/>
            </table:data-pilot-table>""",
            "alma kesz bab",
        ),
    ],
)
def test_opendocument_rules(markup, expected):
    assert kept(ods({"Lap": GRID}, after=markup)) == expected


def test_an_opendocument_list_keeps_its_choices_and_its_cells():
    rule = """<table:content-validation table:name="v"
        table:condition='of:cell-content-is-in-list([.$C$1:.$C$2];"bab")'/>"""
    cell = '<table:table-cell table:content-validation-name="v"><text:p>mas</text:p>'
    data = ods({"Lap": [*GRID, [f"{cell}</table:table-cell>"]]}, before=rule)
    assert kept(data) == "dio uj bab mas"


def test_opendocument_criteria_may_match_parts_of_cells():
    setting = '<table:calculation-settings table:search-criteria-must-apply-to-whole-cell="false"/>'
    assert kept(ods({"Lap": [*GRID, ['=COUNTIF([.B1:.B3];"kesz")']]}, setting)) == "kesz majdnem"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [("1", ""), ("T[[#This Row],[dio]]", "uj bab"), ("T[[korte]:[dio]]", "majdnem uj repa bab")],
)
def test_a_tables_column_names_stay(formula, expected):
    columns = "".join(f'<tableColumn name="{name}"/>' for name in GRID[0])
    table = "tables", f'<table displayName="T" ref="A1:C3">{columns}</table>'
    data = xlsx({"Lap": [*GRID, [f"={formula}"]]}, parts={"spreadsheetml.table": table})
    assert kept(data).split() == [*GRID[0], *expected.split()]


def test_a_pivot_table_keeps_its_source_and_its_cells():
    cache = '<worksheetSource sheet="Lap" ref="A1:A2"/><sharedItems><s v="dio"/></sharedItems>'
    parts = {
        "spreadsheetml.pivotCacheDefinition": ("pivotCacheDefinition", cache),
        "spreadsheetml.pivotTable": ("pivotTableDefinition", '<location ref="C3"/>'),
    }
    assert kept(xlsx({"Lap": GRID}, parts=parts)) == "alma dio kesz bab"


def test_a_pivot_tables_filters_stay():
    location = "pivotTableDefinition", '<location ref="A3" rowPageCount="1" colPageCount="1"/>'
    data = xlsx({"Lap": [GRID[0], [], GRID[2]]}, parts={"spreadsheetml.pivotTable": location})
    assert kept(data) == "alma korte retek repa"


@pytest.mark.parametrize(("second", "expected"), [("kesz", "álmá kész"), ("mas", "alma kesz")])
def test_a_charts_labels_follow_their_cells_or_else_these_stay(second, expected):
    points = f'<c:pt idx="0"><c:v>alma</c:v></c:pt><c:pt idx="1"><c:v>{second}</c:v></c:pt>'
    series = f"<c:strRef><c:f>Lap!$A$1:$A$2</c:f><c:strCache>{points}</c:strCache></c:strRef>"
    new = accented(xlsx({"Lap": GRID}, parts={"drawingml.chart": ("c:chartSpace", series)}))
    cells = open_document(new).text.splitlines()[0:4:3]
    labels = re.findall("<c:v>(.*?)<", unpacked(new)["drawingml.chart.xml"].decode())
    assert " ".join(cells) == expected
    assert labels == [cells[0], cells[1] if second == "kesz" else second]


def test_a_text_stored_as_a_result_is_restored_unless_it_is_one():
    stored = '<c t="str">{}<v>hetfo</v></c>'.format
    old = xlsx({"Lap": [["Nap"], [stored("")], [stored("<f>X()</f>")]]})
    sheet = unpacked(core.restore_document(old))["0.xml"].decode()
    assert re.findall(r"<v>(\D+?)<", sheet) == ["hétfő", "hetfo"]


def test_excel_text_in_runs_inline_and_in_comments():
    runs = "<r><t>Kerem sur</t></r><r><t>gosen_x000D_\nkesobb</t></r><rPh><t>olvasat</t></rPh>"
    inline = '<c t="inlineStr"><is><t>hetfo</t></is></c>'
    comments = "comments", "<comment><text><t>Koszonom szepen</t></text></comment>"
    data = xlsx({"L": [["Szoveg"], [runs], [inline]]}, parts={"spreadsheetml.comments": comments})
    assert restored(data) == ["Szoveg", "Kérem sürgősen  később", "hétfő", "Köszönöm szépen"]
    assert restored(data, columns=["1"])[-1] == "Koszonom szepen"
    assert b"_x000D_" in unpacked(core.restore_document(data))["strings.xml"]


@given(st.lists(st.tuples(st.sampled_from(["a", "<r><t>o</t></r><r><t>a</t></r>"]), st.booleans())))
def test_cells_that_share_a_string_change_one_by_one(cells):
    document = open_document(xlsx({"Lap": [[text for text, _ in cells]]}))
    lines = zip(document.text.splitlines(), cells, strict=True)
    text = "".join(f"{line.replace('a', 'á') if goes else line}\n" for line, (_, goes) in lines)
    assert open_document(document.with_text(text)).text == text


def test_a_workbook_changes_only_in_its_letters_if_its_strings_change_everywhere():
    old = xlsx({"Lap": [["Nap"], ["hetfo"], ["hetfo"], ["=A1"]]})
    olds, news = unpacked(old), unpacked(core.restore_document(old))
    assert news == olds | {"strings.xml": olds["strings.xml"].replace(b"hetfo", "hétfő".encode())}


def test_repeated_cells_and_comments_in_a_flat_spreadsheet():
    note = "<office:annotation><text:p>Koszonom szepen</text:p></office:annotation>"
    twice = '<table:table-cell table:number-columns-repeated="2">{}</table:table-cell>'.format
    rows = [["Egy", "Ketto", "Nap", "Jelszo"], [twice(f"{note}<text:p>hetfo</text:p>")]]
    rows[1].append(twice("<text:p>kiralyno</text:p>"))
    data = core.restore_document(flat(open_sheets({"Lap": rows})).encode(), name="a.fods")
    lines = open_document(data, "fods").text.splitlines()
    assert lines[4:] == ["hétfő", "kiralyno", "Köszönöm szépen"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (xlsx({"Lap": [['<c t="s"><v>7</v></c>']]}), "a cell of 'Lap' has lost its text"),
        (xlsx({"Lap": [["a" * 30_000]] * 4000}), "over 100,000,000 characters"),
        (xlsx({"Lap": [[f'<c r="XFD{n}"><v>1</v></c>'] for n in range(1, 2000)]}), "span over"),
    ],
    ids=["lost", "copied", "sparse"],
)
def test_refusals(data, message):
    with pytest.raises(HunaccentError, match=message):
        core.restore_document(data)


def test_a_cell_repeated_without_end_is_refused():
    cell = '<table:table-cell table:number-columns-repeated="99999999"><text:p>a</text:p>'
    with pytest.raises(HunaccentError, match="the limit"):
        open_document(ods({"Lap": [[f"{cell}</table:table-cell>"]]}))


FORMULA_BITS = [*"()[]{}'\",;:!=$.#", "A1", "x", "0", "[.A1]", "VLOOKUP(", "OFFSET(", "SUMIFS("]


@given(st.lists(st.sampled_from(FORMULA_BITS)).map("".join))
def test_no_formula_hides_a_text_that_opens_it(rest):
    assert kept(xlsx({"Lap": [["alma", f'="alma"&{rest}']]})) == "alma"
