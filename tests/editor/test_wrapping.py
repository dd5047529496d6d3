import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from core.live import LiveDocument
from hunaccent_tui.editor.wrapping import ShownLines, WrappedLines, printed, wrap_offsets

texts = st.text("aaaé  \t\n漢\x1b", max_size=60)
widths = st.integers(4, 20)


def wrapped(text, width):
    live = LiveDocument(text=text)
    rows = WrappedLines(ShownLines(live))
    rows.wrap(width)
    live.on_edit = rows.rewrap
    return live, rows


@pytest.mark.parametrize("unit", ["\t", "a\t", "漢\t"])
def test_a_huge_line_of_tabs_is_drawn_and_wrapped(unit):
    assert cell_len(printed(unit * 200_000)) == 800_000
    assert len(wrap_offsets(unit * 20_000, 80)) == 999


def test_rows_break_after_spaces_and_long_words_fold():
    assert wrap_offsets("egy ketto harom", 9) == [10]
    assert wrap_offsets("a megszentsegtelenit", 8) == [2, 10, 18]


@given(texts, widths)
def test_rows_fit_and_every_place_is_found_again_from_its_cell(text, width):
    live, rows = wrapped(text, width)
    for index, line in enumerate(live.lines):
        sections = rows.get_sections(index)
        assert "".join(sections) == line.typed
        assert all(cell_len(printed(row.removesuffix(" "))) <= width for row in sections)
        for column in range(len(line.typed) + 1):
            assert rows.offset_to_location(rows.location_to_offset((index, column))) == (
                index,
                column,
            )


@given(texts, texts, widths, st.integers(0, 3), st.integers(0, 3))
def test_rewrapping_an_edit_equals_wrapping_anew(text, inserted, width, first, rows_taken):
    live, rows = wrapped(text, width)
    assert rows.height
    live.replace(min((first, 0), live.end), min((first + rows_taken, 0), live.end), inserted)
    assert rows.tops == wrapped(live.text, width)[1].tops
