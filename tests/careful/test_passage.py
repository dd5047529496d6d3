import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.careful.passage import END, MASK, START, lay_out

subwords = st.lists(st.integers(4, 7), min_size=1, max_size=4)
fragments = st.lists(st.lists(subwords, min_size=1, max_size=3), max_size=4)


def test_the_context_stands_once_and_the_spellings_follow():
    egy, korso, sor, so, r, t = range(10, 16)
    passage = lay_out([[[egy, korso]], [[sor, t], [so, r, t]]])
    assert passage.subwords.tolist() == [START, egy, korso, MASK, t, END, sor, so, r, MASK]
    assert passage.positions.tolist() == [0, 1, 2, 3, 5, 6, 3, 3, 4, 4]
    assert passage.spelt_slots.tolist() == [6, 7, 8]
    assert passage.guess_slots.tolist() == [3, 3, 9]
    assert passage.spellings.tolist() == [0, 1, 1]
    assert passage.visible[9].nonzero()[0].tolist() == [0, 1, 2, 4, 5, 7, 9]


@given(fragments)
def test_no_guess_can_see_its_answer_or_another_spelling(fragments):
    passage = lay_out(fragments)
    steps = passage.visible.astype(int)
    reachable = np.linalg.matrix_power(steps, 4) > 0
    assert not reachable[passage.guess_slots, passage.spelt_slots].any()
    others = passage.spellings[:, None] != passage.spellings
    assert not reachable[np.ix_(passage.spelt_slots, passage.spelt_slots)][others].any()
    assert set(passage.spellings) == set(range(sum(len(f) for f in fragments if len(f) > 1)))
