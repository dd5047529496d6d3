"""Compares two tagged CoNLL files of one text: scores, agreement and every disagreement."""

import re
import unicodedata
from itertools import zip_longest

from core.basics.errors import HunaccentError
from core.entities.conll import Row, Sentence, read_documents, split_lines
from core.evaluation.entities import agreement, disagreements, score_table
from core.text.alphabet import HUNGARIAN

_TAG = re.compile(r"O|[BI]-\w+")


def compare(first: tuple[str, str], second: tuple[str, str]) -> str:
    """The report on two files, each given as its name and its text. The first is the reference."""
    sentences, others = _read(*first), _read(*second)
    _check_same_tokens(first[0], sentences, second[0], others)
    tags = [[[row.tag for row in sentence] for sentence in side] for side in (sentences, others)]
    found = disagreements(*tags)
    lines = [score_table(*tags), "", f"Agreement: {100 * agreement(*tags):.2f}%"]
    lines.append(f"Disagreements: {len(found)}")
    for number, start, end in found:
        rows = sentences[number][start:end]
        labels = (" ".join(side[number][start:end]) for side in tags)
        tokens = " ".join(row.token for row in rows)
        lines.append("\t".join([f"line {rows[0].number}", tokens, *labels]))
    return "\n".join(lines)


def _read(name: str, text: str) -> list[Sentence]:
    sentences = [
        sentence for document in read_documents(split_lines(text)) for sentence in document
    ]
    if not sentences:
        raise HunaccentError("{name}: no tokens to compare", name=name)
    for row in (row for sentence in sentences for row in sentence):
        if len(row.columns) < 2 or not _TAG.fullmatch(row.tag):
            raise HunaccentError(
                "{name}, line {number}: the last column is not a tag such as O, B-PER or I-PER",
                name=name,
                number=row.number,
            )
    return sentences


def _check_same_tokens(
    name: str, ones: list[Sentence], other_name: str, others: list[Sentence]
) -> None:
    for one, other in zip_longest(ones, others, fillvalue=list[Row]()):
        for row, other_row in zip_longest(one, other):
            if row is None or other_row is None:
                has, lacks = (name, other_name) if row else (other_name, name)
                number = (row or other_row).number
                raise HunaccentError(
                    "{has}, line {number}: the sentence or text has ended in {lacks}",
                    has=has,
                    number=number,
                    lacks=lacks,
                )
            if _bare(row.token) != _bare(other_row.token):
                raise HunaccentError(
                    "the texts differ: {name}, line {number} has {token!r}, "
                    "but {other_name}, line {other_number} has {other_token!r}",
                    name=name,
                    number=row.number,
                    token=row.token,
                    other_name=other_name,
                    other_number=other_row.number,
                    other_token=other_row.token,
                )


def _bare(token: str) -> str:
    return HUNGARIAN.strip(unicodedata.normalize("NFC", token))
