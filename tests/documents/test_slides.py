import core
from core.documents import open_document
from tests.documents.samples import flat, marked, odt, office, restored


def shape(text, placeholder=""):
    return f"<p:sp>{placeholder}<p:txBody><a:p>{text}</a:p></p:txBody></p:sp>"


def run(text, font=""):
    latin = font and f'<a:latin typeface="{font}"/>'
    return f"<a:r><a:rPr>{latin}</a:rPr><a:t>{text}</a:t></a:r>"


def pptx(**parts):
    """The parts are named by their kinds, and may be numbered."""
    typed = {
        f"{name}.xml": (f"presentationml.{name.rstrip('0123456789')}", "p:sld", content)
        for name, content in parts.items()
    }
    return office({"main.xml": ("presentationml.presentation.main", "p:presentation", ""), **typed})


def test_slides_notes_comments_and_a_templates_own_text_are_restored():
    prompt, footer = '<p:ph type="title"/>', '<p:ph type="ftr"/>'
    data = pptx(
        slide10=shape(run("Kerdesek es valaszok"), prompt),
        slide2=shape(run("Eves besz") + run("amolo")),
        notesSlide=shape(run("Itt jon a tortenet")),
        comments="<p:cm><p:text>Ezt meg atnezem</p:text></p:cm>",
        slideMaster=shape(run("Mintacim"), prompt) + shape(run("Belso hasznalatra"), footer),
    )
    assert restored(data) == [
        *("Éves beszámoló", "Kérdések és válaszok", "Itt jön a történet"),
        *("Ezt még átnézem", "Belső használatra"),
    ]


def test_code_and_fields_on_a_slide_stay():
    text = run("a ") + run("kerem", "Consolas") + run(" parancs ") + "<a:fld><a:t>ma</a:t></a:fld>"
    assert marked(pptx(slide=shape(text))) == "a [kerem] parancs [ma]"


def test_a_secret_in_a_slides_table_stays():
    rows = [["Varos", "Jelszo"], ["Pecs", "kiralyno"]]
    cells = ("".join(f"<a:tc><a:p>{run(text)}</a:p></a:tc>" for text in row) for row in rows)
    table = "".join(f"<a:tr>{row}</a:tr>" for row in cells)
    assert restored(pptx(slide=f"<a:tbl>{table}</a:tbl>")) == [
        "Város",
        "Jelszó",
        "Pécs",
        "kiralyno",
    ]


def test_opendocument_slides_packed_and_flat():
    body = """<presentation:footer-decl>Belso hasznalatra</presentation:footer-decl>
        <draw:page draw:name="Elso dia"><draw:frame><text:p>Eves beszamolo</text:p></draw:frame>
        <draw:frame presentation:placeholder="true"><text:p>Mintacim</text:p></draw:frame>
        <presentation:notes><text:p>Itt jon a tortenet</text:p></presentation:notes></draw:page>"""
    expected = ["Belső használatra", "Éves beszámoló", "Itt jön a történet"]
    assert restored(odt(body, "presentation")) == expected
    new = core.restore_document(flat(body).encode(), name="a.fodp")
    assert open_document(new, "odp").text.splitlines() == expected
    assert b'"Elso dia"' in new
