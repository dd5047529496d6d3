"""Gathers the measures of several texts into plain data, ready for JSON or for tables."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean
from typing import Any

import numpy as np

from core.answers.results import DOUBTFUL_BELOW
from core.evaluation.comparison import Share, total
from core.evaluation.confidence import calibration, errors_caught
from core.evaluation.measure import (
    Error,
    Measures,
    is_accented,
    measure,
    reference_of,
    words_harmed,
)
from core.restorer import Restorer

Summary = dict[str, Any]


def evaluate(restorer: Restorer, texts: Mapping[str, str], commonest: int = 20) -> Summary:
    """Measure a restorer on named texts. Every rate is a percentage, or None if it has no data."""
    judge = restorer if restorer.engine == "full" else Restorer(None, restorer.model, False)
    lexicon = judge if judge.engine == "full" else None
    measured, unaccented = {}, {}
    for name, text in texts.items():
        reference = reference_of(text, restorer)
        if is_accented(reference):
            measured[name] = measure(restorer, reference, lexicon)
        else:
            changed = words_harmed(restorer, reference)
            unaccented[name] = {"words": changed.whole, "changed": changed.percent}
    summary: Summary = {"engine": restorer.engine, "files": {}, "unaccented_files": unaccented}
    if measured:
        rates = {name: _rates(measures) for name, measures in measured.items()}
        summary["files"] = {
            name: {"words": measured[name].right.whole, **rates[name]} for name in measured
        }
        summary["mean"] = _mean(list(rates.values()))
        summary |= _pooled(list(measured.values()), commonest)
    return summary


def _rates(measures: Measures) -> dict[str, float | None]:
    shares = {
        "word_accuracy": measures.right,
        "vowel_accuracy": total(list(measures.vowels_right.values())),
        "top_three": measures.in_top_three,
        "dictionary": measures.right_by_dictionary,
        "changed_when_accented": measures.changed_when_accented,
        "half_stripped": measures.right_when_half_stripped,
        "stripped_half": measures.stripped_half_right,
        "stripped_half_when_bare": measures.stripped_half_right_when_bare,
    }
    return {name: share.percent for name, share in shares.items()}


def _mean(files: list[dict[str, float | None]]) -> dict[str, float | None]:
    columns = {name: [r for rates in files if (r := rates[name]) is not None] for name in files[0]}
    return {name: fmean(values) if values else None for name, values in columns.items()}


def _pooled(texts: list[Measures], commonest: int) -> Summary:
    confidences = np.concatenate([text.confidences for text in texts])
    wrong = np.concatenate([text.wrong for text in texts])
    doubtful = confidences < DOUBTFUL_BELOW
    errors: Counter[Error] = sum((text.errors for text in texts), Counter())
    kinds = Counter(error.kind for error in errors.elements() if error.kind)
    pairs = Counter((error.expected.lower(), error.restored.lower()) for error in errors.elements())
    groups = {
        group: total([text.vowels_right[group] for text in texts])
        for group in texts[0].vowels_right
    }
    return {
        "vowel_groups": {
            group: {"vowels": share.whole, "accuracy": share.percent}
            for group, share in groups.items()
        },
        "top_three": total([text.in_top_three for text in texts]).percent,
        "errors": errors.total(),
        "errors_caught": errors_caught(confidences, wrong).percent,
        "doubtful_words": Share(int(doubtful.sum()), len(wrong)).percent,
        "errors_among_doubtful": Share(int(wrong[doubtful].sum()), errors.total()).percent,
        "calibration": [band._asdict() for band in calibration(confidences, wrong)],
        "error_classes": {str(kind): count for kind, count in kinds.most_common()},
        "commonest_errors": [
            {"expected": expected, "restored": restored, "count": count}
            for (expected, restored), count in pairs.most_common(commonest)
        ],
    }
