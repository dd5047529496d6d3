"""Small documents, built from the markup that a test is about."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import core
from core.documents import open_document

ACCENTS = str.maketrans("aeouO", "áéőűÖ")
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
BODY_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
OFFICE_TYPE = "application/vnd.openxmlformats-officedocument.{}+xml"
OFFICE_SPACES = (
    'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
)


def marked(data, **options):
    """The text, with what must stay in brackets."""
    document = open_document(data, **options)
    text = document.text
    for start, end in reversed(document.protected):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text.removesuffix("\n")


def accented(data, **options):
    document = open_document(data, **options)
    return document.with_text(document.text.translate(ACCENTS))


def packed(parts, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {member.filename: archive.read(member) for member in archive.infolist()}


def docx(paragraph, prolog="", encoding="utf-8", more=()):
    body = f'{prolog}<document xmlns="{WORD}" xmlns:w="{WORD}"><p>{paragraph}</p></document>'
    types = f'<Types><Override PartName="/word/Body.xml" ContentType="{BODY_TYPE}"/></Types>'
    return packed(
        {"[Content_Types].xml": types, "word/body.xml": body.encode(encoding), **dict(more)}
    )


def flat(body):
    names = ("office", "text", "table", "style", "presentation")
    spaces = {name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in names}
    spaces |= {
        "draw": "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0",
        "of": "urn:oasis:names:tc:opendocument:xmlns:of:1.2",
        "xlink": "http://www.w3.org/1999/xlink",
        "loext": "urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0",
        "calcext": "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0",
    }
    declared = "".join(f' xmlns:{prefix}="{space}"' for prefix, space in spaces.items())
    return f"<office:document{declared}>{body}</office:document>"


def odt(body, kind="text"):
    mimetype = f"application/vnd.oasis.opendocument.{kind}"
    return packed({"mimetype": mimetype, "content.xml": flat(body)}, zipfile.ZIP_STORED)


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def field(instruction, result):
    begin, separate, end = (
        f'<r><fldChar w:fldCharType="{step}"/></r>' for step in ("begin", "separate", "end")
    )
    halves = "".join(
        f"<r><instrText>{x}</instrText></r>" for x in (instruction[:4], instruction[4:])
    )
    return begin + halves + separate + result + end


def restored(data, **options):
    return open_document(core.restore_document(data, **options)).text.splitlines()


def office(parts, related=()):
    """`parts` are {name: (type, root element, content)}, and `related` {name: [(kind, target)]}."""
    files, types = {}, ""
    for name, (kind, root, content) in parts.items():
        files[name] = f"<{root} {OFFICE_SPACES}>{content}</{root}>"
        types += f'<Override PartName="/{name}" ContentType="{OFFICE_TYPE.format(kind)}"/>'
    for name, targets in dict(related).items():
        entries = "".join(
            f'<Relationship Id="{target}" Type="x/{kind}" Target="/{target}"/>'
            for kind, target in targets
        )
        files[f"_rels/{name}.rels"] = f"<Relationships>{entries}</Relationships>"
    return packed({"[Content_Types].xml": f"<Types>{types}</Types>", **files})


def xlsx(sheets, after="", names="", parts=()):
    """A cell is a text, a number, "=a formula" or "<its markup/>".

    `after` follows the first sheet's cells, and `parts` {kind: (root, content)} belong to it.
    """
    strings = {}

    def cell(value):
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        if value.startswith("="):
            return f'<c t="str"><f>{escape(value[1:])}</f><v>eredmeny</v></c>'
        if value.startswith("<c") or not value:
            return value or "<c/>"
        string = value if value.startswith("<") else f"<t>{value}</t>"
        return f'<c t="s"><v>{strings.setdefault(string, len(strings))}</v></c>'

    files, listed = {}, ""
    for number, (name, rows) in enumerate(sheets.items()):
        cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        content = f"<sheetData>{cells}</sheetData>{'' if number else after}"
        files[f"{number}.xml"] = "spreadsheetml.worksheet", "worksheet", content
        listed += f'<sheet name={quoteattr(name)} r:id="{number}.xml"/>'
    related = {
        "book.xml": [("sharedStrings", "strings.xml"), *(("worksheet", name) for name in files)],
        "0.xml": [(kind.partition(".")[2], f"{kind}.xml") for kind in parts],
    }
    shared = "".join(f"<si>{string}</si>" for string in strings)
    files["strings.xml"] = "spreadsheetml.sharedStrings", "sst", shared
    files["book.xml"] = "spreadsheetml.sheet.main", "workbook", f"<sheets>{listed}</sheets>{names}"
    files |= {f"{kind}.xml": (kind, *part) for kind, part in dict(parts).items()}
    return office(files, related)


def open_sheets(sheets, before="", after=""):
    """The body of a spreadsheet, whose cells are given as for `xlsx`."""

    def cell(value):
        if not isinstance(value, str):
            attributes = f'office:value-type="float" office:value="{value}"'
        elif value.startswith("="):
            attributes, value = f"table:formula={quoteattr(f'of:{value}')}", "eredmeny"
        elif value.startswith("<") or not value:
            return value or "<table:table-cell/>"
        else:
            attributes = 'office:value-type="string"'
        return f"<table:table-cell {attributes}><text:p>{value}</text:p></table:table-cell>"

    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>"
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return f"<office:spreadsheet>{before}{tables}{after}</office:spreadsheet>"


def ods(sheets, before="", after=""):
    return odt(open_sheets(sheets, before, after), "spreadsheet")
