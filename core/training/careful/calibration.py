"""Weighs a reader's vote against the earlier ones, on text that none of the voters has seen."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from core.careful.encoder import TextEncoder
from core.careful.engine import WORD_KINDS, CarefulEngine, Opinions, with_votes_of
from core.careful.questions import doubtful_rows
from core.engines.loading import load_engine
from core.training.corpus import CorpusFile
from core.training.words.examples import protected_by_line
from core.words.candidates import Rivals
from core.words.picker import CandidatePicker

# The held-out text comes from the sources trained on. On new text, its weights claim too much.
_SOFTENING = 0.8
_PULL = 8.0  # Keeps a kind with few examples near the others.


class Example(NamedTuple):
    opinions: Opinions
    answer: int  # the place of the right spelling


def held_out_doubts(model: Path, sources: Sequence[CorpusFile]) -> list[Example]:
    """The full engine's doubts in accented text."""
    lines = [line for source in sources for line in source.text.splitlines()]
    engine = load_engine("careful", model)
    assert isinstance(engine, CarefulEngine)
    reading = engine.picker.read(text := "\n".join(lines), protected_by_line(lines))
    if reading is None:
        return []
    rivals = Rivals(reading.candidates, reading.wanted((0, len(text))))
    scores = CandidatePicker.scores(engine.picker, reading, rivals)  # without the encoder
    written = reading.typed[rivals.tokens[rivals.owners]]
    right = reading.candidates.patterns[rivals.spellings] == written
    doubts = {at: rows for at, rows in doubtful_rows(rivals, scores).items() if right[rows].any()}
    if not doubts:
        return []
    return [
        Example(opinions, int(right[rivals.owners_rows(opinions.owner)].argmax()))
        for opinions in engine.picker.first_opinions(reading, rivals, scores, doubts)
    ]


def read_by(reader: TextEncoder, examples: Sequence[Example]) -> list[Example]:
    read = with_votes_of(reader, [example.opinions for example in examples])
    return [Example(opinions, e.answer) for opinions, e in zip(read, examples, strict=True)]


def fit_vote_weights(examples: Sequence[Example], readers: int) -> list[list[float]]:
    """[kind of word, voter]"""
    first_weights = [[0.6, *[0.7 / readers] * readers, 0.0, 0.0]] * WORD_KINDS
    if not examples:
        return first_weights
    each = [torch.from_numpy(opinions.votes).float() for opinions, _ in examples]
    votes = pad_sequence(each, batch_first=True)  # [doubt, spelling, voter]
    absent = torch.arange(votes.shape[1]) >= torch.tensor([len(some) for some in each])[:, None]
    kinds = torch.tensor([opinions.kind for opinions, _ in examples])
    answers = torch.tensor([answer for _, answer in examples])
    weights = torch.tensor(first_weights, requires_grad=True)
    optimiser = torch.optim.Adam([weights], lr=0.02)
    for _ in range(400):
        scores = (votes * weights[kinds, None]).sum(dim=2).masked_fill(absent, -1e4)
        loss = cross_entropy(scores, answers, reduction="sum")
        optimiser.zero_grad()
        (loss + _PULL * (weights - weights.mean(dim=0)).square().sum()).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    return (weights.detach() * _SOFTENING).double().round(decimals=3).tolist()
