"""The CoNLL layout: a token a line, a blank line after a sentence, -DOCSTART- between documents."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from core.entities.labels import Entity, Phrase

DOCUMENT_START = "-DOCSTART-"


class Row(NamedTuple):
    """A token's line."""

    number: int  # counted from 1
    columns: list[str]

    @property
    def token(self) -> str:
        return self.columns[0]

    @property
    def tag(self) -> str:
        return self.columns[-1]


Sentence = list[Row]
Document = list[Sentence]


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them; `str.splitlines` would also cut at a form feed."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def columns_of(line: str) -> list[str]:
    """Tabs part the columns of a line that has any, and spaces those of the rest."""
    line = line.strip()
    return [column.strip() for column in line.split("\t")] if "\t" in line else line.split()


def read_documents(lines: Iterable[str]) -> list[Document]:
    documents: list[Document] = [[[]]]
    for number, line in enumerate(lines, 1):
        columns = columns_of(line)
        if not columns:
            documents[-1].append([])
        elif columns[0] == DOCUMENT_START:
            documents.append([[]])
        else:
            documents[-1][-1].append(Row(number, columns))
    return [list(filter(None, document)) for document in documents if any(document)]


def phrases_of(tags: Sequence[str]) -> list[Phrase]:
    """The phrases of one sentence. As in CoNLL's scorer, a stray I- tag opens a phrase too."""
    phrases: list[Phrase] = []
    for index, tag in enumerate(tags):
        if tag[:2] not in ("B-", "I-"):
            continue
        if tag[0] == "I" and phrases and phrases[-1][1:] == (index, tag[2:]):
            phrases[-1] = phrases[-1]._replace(end=index + 1)
        else:
            phrases.append(Phrase(index, index + 1, tag[2:]))
    return phrases


def tags_of(phrases: Iterable[Phrase], length: int) -> list[str]:
    """IOB2 tags for `length` tokens."""
    tags = ["O"] * length
    for start, end, kind in phrases:
        tags[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
    return tags


def tag_document(document: Document, find: Callable[[str], Iterable[Entity]]) -> list[str]:
    """An IOB2 tag for each token, from the names that `find` gives for the document's text."""
    parts = [
        row.token + ("\n" if row is sentence[-1] else " ")
        for sentence in document
        for row in sentence
    ]
    bounds = list(accumulate(map(len, parts), initial=0))
    phrases: list[Phrase] = []
    for entity in find("".join(parts)):
        # Of two names in one token, the first takes it.
        start = max(bisect_right(bounds, entity.start) - 1, phrases[-1].end if phrases else 0)
        if start < (end := bisect_left(bounds, entity.end)):
            phrases.append(Phrase(start, end, entity.kind))
    return tags_of(phrases, len(parts))


def tag_lines(text: str, find: Callable[[str], Iterable[Entity]]) -> list[str]:
    """Token, tab and tag for each line of a CoNLL text; blank lines stay blank."""
    lines = split_lines(text)
    tagged = [f"{DOCUMENT_START}\tO" if line.strip() else "" for line in lines]
    for document in read_documents(lines):
        rows = (row for sentence in document for row in sentence)
        for row, tag in zip(rows, tag_document(document, find), strict=True):
            tagged[row.number - 1] = f"{row.token}\t{tag}"
    return tagged
