"""Scores one labelling of a text against another, as the CoNLL shared tasks do."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import islice
from typing import NamedTuple

from core.entities.conll import Document, phrases_of, tag_document
from core.entities.labels import Entity

Labelling = Sequence[Sequence[str]]  # the tags of each sentence
_Placed = tuple[tuple[int, ...], str]  # a place and the kind found there


class Score(NamedTuple):
    right: int
    found: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.wanted, 1)


class Scores(NamedTuple):
    overall: Score
    by_kind: dict[str, Score]


class Disagreement(NamedTuple):
    """A run of tokens, made of whole phrases, that two labellings tag differently."""

    sentence: int
    start: int
    end: int


def phrase_scores(reference: Labelling, other: Labelling) -> Scores:
    """A phrase is right if its kind and both its ends are."""
    return _scores(
        *(
            {
                ((number, start, end), kind)
                for number, tags in enumerate(labelling)
                for start, end, kind in phrases_of(tags)
            }
            for labelling in (reference, other)
        )
    )


def token_scores(reference: Labelling, other: Labelling) -> Scores:
    """The paper's term level: a token in a name is right if its kind is."""
    return _scores(
        *(
            {
                ((number, index), tag[2:])
                for number, tags in enumerate(labelling)
                for index, tag in enumerate(tags)
                if tag != "O"
            }
            for labelling in (reference, other)
        )
    )


def agreement(first: Labelling, second: Labelling) -> float:
    """The paper's measure: phrase F1, which is the same whichever labelling is taken as right."""
    score = phrase_scores(first, second).overall
    return score.f1 if score.found or score.wanted else 1.0


def disagreements(first: Labelling, second: Labelling) -> list[Disagreement]:
    found: list[Disagreement] = []
    for number, (ones, others) in enumerate(zip(first, second, strict=True)):
        for start, end, _ in sorted(set(phrases_of(ones)) ^ set(phrases_of(others))):
            if found and found[-1].sentence == number and start < found[-1].end:
                found[-1] = found[-1]._replace(end=max(end, found[-1].end))
            else:
                found.append(Disagreement(number, start, end))
    return found


def labelling_in(documents: Iterable[Document]) -> list[list[str]]:
    """The tags that the documents carry."""
    return [[row.tag for row in sentence] for document in documents for sentence in document]


def labelling_by(
    find: Callable[[str], Iterable[Entity]], documents: Iterable[Document]
) -> list[list[str]]:
    """The tags that a recogniser gives the documents' tokens."""
    labelling = []
    for document in documents:
        tags = iter(tag_document(document, find))
        labelling += [list(islice(tags, len(sentence))) for sentence in document]
    return labelling


def score_table(reference: Labelling, other: Labelling) -> str:
    """Phrase scores by kind and in all, then token scores, in Markdown."""
    phrases = phrase_scores(reference, other)
    rows = {
        **phrases.by_kind,
        "all phrases": phrases.overall,
        "all tokens": token_scores(reference, other).overall,
    }
    lines = ["| | precision | recall | F1 | in the reference |", "|---|--:|--:|--:|--:|"]
    lines += [
        f"| {name} | {100 * score.precision:.2f} | {100 * score.recall:.2f} "
        f"| {100 * score.f1:.2f} | {score.wanted} |"
        for name, score in rows.items()
    ]
    return "\n".join(lines)


def _scores(wanted: Set[_Placed], found: Set[_Placed]) -> Scores:
    counts = [Counter(kind for _, kind in items) for items in (wanted & found, found, wanted)]
    return Scores(
        Score(*(count.total() for count in counts)),
        {kind: Score(*(count[kind] for count in counts)) for kind in sorted(counts[1] | counts[2])},
    )
