"""LibreOffice recalculates workbooks in which every letter that may change has changed."""

import re
import shutil
import subprocess

import pytest

from tests.documents.samples import accented, flat, open_sheets

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("localc"), reason="needs LibreOffice Calc"),
]

GRID = [["alma", "korte", 1], ["kész", "majdnem kesz", 2], ["kesz", "alma", 4], ["dio", "uj", 8]]
FORMULAS = [
    '[A1]&" "&[B2]',
    'COUNTIF([A1:B4];"kész")',
    'SUMIF([A1:A4];"<>kesz";[C1:C4])',
    'SUMIFS([C1:C4];[B1:B4];"*kesz")',
    'COUNTIF([A1:B4];"?lm?")',
    "COUNTIF([A1:A4];[B3])",
    'SUMPRODUCT(([A1:A4]="kesz")*[C1:C4])',
    'VLOOKUP("dio";[A1:C4];2;0)',
    "VLOOKUP([B3];[A1:C4];3;0)",
    'HLOOKUP("korte";[A1:B4];2;0)',
    'INDEX([B1:B4];MATCH("kesz";[A1:A4];0))',
    'SEARCH("kesz";[B2])+LEN([A1])',
    'IF(UPPER([A4])="DIO";"igen";"nem")',
    'SUBSTITUTE([B1];"o";"0")',
    "OFFSET([A1];1;1)",
    "OFFSET([B1];3;0)",
    'INDIRECT("Lap"&".B4")',
]
ALWAYS_RECALCULATE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode"><value>0</value></prop>
<prop oor:name="ODFRecalcMode"><value>0</value></prop></item></oor:items>"""
OPENING = '<office:document office:mimetype="application/vnd.oasis.opendocument.spreadsheet" '
WILDCARDS = """<table:calculation-settings
    table:use-regular-expressions="false" table:use-wildcards="true"/>"""


def workbook(formula):
    formula = re.sub(r"\[.*?\]", lambda cells: f"[$Lap.{cells[0][1:].replace(':', ':.')}", formula)
    sheets = open_sheets({"Eredmeny": [[f"={formula}"]], "Lap": GRID}, WILDCARDS)
    body = flat(f"<office:body>{sheets}</office:body>").replace("<office:document ", OPENING)
    return f'<?xml version="1.0" encoding="UTF-8"?>{body}'


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_every_formula_keeps_its_value(tmp_path, kind):
    profile = tmp_path / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(ALWAYS_RECALCULATE)

    def convert(pattern, target):
        command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        command += ["--convert-to", target, *tmp_path.glob(pattern)]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)

    def value(name):
        return (tmp_path / f"{name}.csv").read_bytes().strip()

    for number, formula in enumerate(FORMULAS):
        (tmp_path / f"old{number}.fods").write_text(workbook(formula), "utf-8")
    convert("*.fods", kind)
    changed = 0
    for number in range(len(FORMULAS)):
        old = (tmp_path / f"old{number}.{kind}").read_bytes()
        (tmp_path / f"new{number}.{kind}").write_bytes(new := accented(old))
        changed += new != old
    convert(f"*.{kind}", "csv:Text - txt - csv (StarCalc):44,34,76")
    assert changed >= len(FORMULAS) - 3
    for number, formula in enumerate(FORMULAS):
        assert not value(f"old{number}").startswith((b"#", b"Err")), formula
        assert value(f"new{number}") == value(f"old{number}"), formula
