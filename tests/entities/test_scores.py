import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from seqeval.metrics import classification_report
from sklearn.metrics import f1_score

from core.entities import KINDS
from core.entities.conll import phrases_of, tags_of
from core.evaluation.entities import (
    Disagreement,
    agreement,
    disagreements,
    phrase_scores,
    token_scores,
)

tags = st.sampled_from(["O", "O", *(f"{place}-{kind}" for kind in KINDS[1:] for place in "BI")])
token = st.tuples(tags, tags) | tags.map(lambda tag: (tag, tag))
two_labellings = st.lists(st.lists(token, min_size=1, max_size=8), min_size=1, max_size=5).map(
    lambda sentences: [[[pair[side] for pair in row] for row in sentences] for side in (0, 1)]
)


@given(two_labellings)
def test_phrase_scores_equal_seqevals(labellings):
    scores = phrase_scores(*labellings)
    assume(scores.by_kind)
    report = classification_report(*labellings, output_dict=True, zero_division=0)
    del report["macro avg"], report["weighted avg"]
    assert report == {
        kind: pytest.approx(
            {"precision": s.precision, "recall": s.recall, "f1-score": s.f1, "support": s.wanted}
        )
        for kind, s in {**scores.by_kind, "micro avg": scores.overall}.items()
    }


@given(two_labellings)
def test_token_f1_equals_scikit_learns(labellings):
    kinds = [[tag[2:] for sentence in side for tag in sentence] for side in labellings]
    expected = f1_score(*kinds, labels=KINDS[1:], average="micro", zero_division=0)
    assert token_scores(*labellings).overall.f1 == pytest.approx(expected)


@given(two_labellings)
def test_agreement_is_symmetric_and_full_only_without_disagreements(labellings):
    first, second = labellings
    assert agreement(first, second) == agreement(second, first)
    assert (agreement(first, second) == 1) == (disagreements(first, second) == [])


def test_overlapping_phrases_make_one_disagreement():
    first = [["B-PER", "I-PER", "B-LOC", "O", "B-ORG"]]
    second = [["B-PER", "B-PER", "B-LOC", "O", "O"]]
    assert disagreements(first, second) == [Disagreement(0, 0, 2), Disagreement(0, 4, 5)]
    assert agreement(first, second) == pytest.approx(1 / 3)


@given(st.lists(tags))
def test_phrases_survive_writing_as_tags(sentence):
    assert phrases_of(tags_of(phrases_of(sentence), len(sentence))) == phrases_of(sentence)
