import pytest

from core.basics.errors import HunaccentError
from core.formats import UNNAMED, FormatOptions, Notice, ProseBuilder, choose_format


def test_a_word_split_by_markup_is_read_whole_and_written_back():
    prose = ProseBuilder("<b>k</b>er&eacute;s")
    prose.take(3, 4)
    prose.take(8, 10)
    prose.stand_in("é")
    prose.take(18, 19)
    built = prose.build()
    assert built.text == "kerés"
    assert built.to_source("kérés") == "<b>k</b>ér&eacute;s"
    assert built.left_alone() == [(0, 3), (4, 8), (10, 18)]
    assert (built.stretch_of(8, 12), built.stretch_of(4, 8)) == ((1, 3), None)


def test_line_ends_wrap_and_blank_lines_part():
    prose = ProseBuilder("egy\r\nketto\n \nharom")
    prose.take_wrapped(0, 18)
    assert prose.build().text == "egy ketto \nharom"


def test_prose_may_be_read_out_of_order_and_mirrored():
    prose = ProseBuilder("ut Ag #ag")
    prose.take(3, 5)
    prose.part()
    prose.take(0, 2)
    prose.mirror(7, 9, 3)
    assert prose.build().to_source("Ág\nút") == "út Ág #ág"


def test_a_notice_knows_its_line():
    prose = ProseBuilder("a\r\nb\nc")
    prose.skipped(5, "why")
    assert prose.build().notices == [Notice(3, "why")]


def test_the_choice_of_a_format():
    assert choose_format(FormatOptions(format="txt", name="a.md")) is UNNAMED
    with pytest.raises(HunaccentError, match="no format 'nincs'"):
        choose_format(FormatOptions(format="nincs"))
