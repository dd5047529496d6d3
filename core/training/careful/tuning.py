"""The fine-tuning loop. It takes hours, so it saves checkpoints and resumes from them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Event, Lock
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from core.careful.passage import END, lay_out
from core.training.careful.lessons import NO_LABEL, Lesson
from core.training.careful.model import EncoderModel
from core.training.words.fitting import Report

_SORTED_TOGETHER = 1000
_PRIOR_WEIGHT = 0.4  # The lexicon's odds count a little, so the encoder need not learn them.
_NAME_WEIGHT = 0.7


class Pace(NamedTuple):
    slots_a_step: int = 900
    rate: float = 3e-4
    warm_up: int = 60  # steps
    falling_share: float = 0.5  # The rate falls to nothing over this last share of the steps.
    heads_haste: float = 1  # The output layers start from nothing, and learn this much faster.
    steps_a_checkpoint: int = 100


USUAL_PACE = Pace()


def batches(
    lessons: Sequence[Lesson], random: Random, pace: Pace = USUAL_PACE
) -> Iterator[list[Lesson]]:
    """Endless batches, each of lessons about equally long."""
    while True:
        shuffled = random.sample(lessons, len(lessons))
        for first in range(0, len(shuffled), _SORTED_TOGETHER):
            found: list[list[Lesson]] = [[]]
            for lesson in sorted(shuffled[first : first + _SORTED_TOGETHER], key=lambda a: a.size):
                if len(found[-1]) * lesson.size > pace.slots_a_step:
                    found.append([])
                found[-1].append(lesson)
            yield from random.sample(found, len(found))


def read_batch(model: EncoderModel, batch: Sequence[Lesson]) -> tuple[Tensor, Tensor, Tensor]:
    """Scores [doubt, spelling], name scores [labelled fragment, label], and those labels."""
    passages = [lay_out(lesson.fragments) for lesson in batch]
    # A few lengths only, as the matrix library prepares its routines anew for each.
    slots = -(-max(len(passage.subwords) for passage in passages) // 4) * 4
    subwords, positions = np.full((2, len(batch), slots), END)
    visible = np.tile(np.eye(slots, dtype=np.bool_), (len(batch), 1, 1))
    labels = np.full((len(batch), slots), NO_LABEL)
    spelt, guessing, owners, spellings = [], [], [], 0
    for row, (lesson, passage) in enumerate(zip(batch, passages, strict=True)):
        size = len(passage.subwords)
        subwords[row, :size], positions[row, :size] = passage.subwords, passage.positions
        visible[row, :size, :size] = passage.visible
        for slot, label in zip(passage.fragment_slots, lesson.labels, strict=False):
            labels[row, slot] = label
        spelt.append(passage.spelt_slots + row * slots)
        guessing.append(passage.guess_slots + row * slots)
        owners.append(passage.spellings + spellings)
        spellings += sum(map(len, lesson.priors))
    labelled = np.flatnonzero(labels != NO_LABEL)
    inputs = (subwords, positions, visible, *map(np.concatenate, (spelt, guessing)), labelled)
    subword_scores, name_scores = model(*map(torch.from_numpy, inputs))

    priors = [some for lesson in batch for some in lesson.priors]
    scores = torch.tensor([prior for some in priors for prior in some]) * _PRIOR_WEIGHT
    scores = scores.index_add(0, torch.from_numpy(np.concatenate(owners)), subword_scores)
    counts = torch.tensor([len(some) for some in priors])
    present = torch.arange(max(map(len, priors), default=1)) < counts[:, None]
    return (
        torch.full(present.shape, -1e4).masked_scatter(present, scores),
        name_scores,
        torch.from_numpy(labels.take(labelled)),
    )


class FineTuning:
    """Each thread takes its own steps, so that none waits for a core that is busy elsewhere."""

    def __init__(
        self, model: EncoderModel, checkpoint: Path, report: Report, pace: Pace = USUAL_PACE
    ) -> None:
        self._model, self._checkpoint, self._report, self._pace = model, checkpoint, report, pace
        self._parameters = list(model.parameters())
        heads = list(model.parameters(recurse=False))
        groups = [{"params": heads}, {"params": self._parameters[len(heads) :]}]
        self._optimiser = torch.optim.AdamW(groups, pace.rate, (0.9, 0.99), fused=True)
        self._lock, self._stopping = Lock(), Event()
        self._losses: list[list[float]] = []
        self.step = 0
        if checkpoint.exists():
            saved = torch.load(checkpoint, weights_only=True)
            model.load_state_dict(saved["model"], strict=False)
            self._optimiser.load_state_dict(saved["optimiser"])
            self.step = saved["step"]

    def run(self, lessons: Sequence[Lesson], steps: int, seed: int, jobs: int) -> None:
        coming = batches(lessons, Random(seed), self._pace)
        for _ in range(self.step):
            next(coming)
        with ThreadPoolExecutor(jobs) as threads:
            try:
                list(threads.map(lambda _: self._work(coming, steps), range(jobs)))
            finally:
                self._stopping.set()

    def _work(self, coming: Iterator[list[Lesson]], steps: int) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        while self.step < steps and not self._stopping.is_set():
            with self._lock:
                batch = next(coming)
            scores, name_scores, labels = read_batch(self._model, batch)
            first = torch.zeros(len(scores), dtype=torch.long)
            doubts = cross_entropy(scores, first, reduction="sum")
            names = cross_entropy(name_scores, labels, reduction="sum")
            gradients = torch.autograd.grad(doubts + _NAME_WEIGHT * names, self._parameters)
            with self._lock:
                self._losses.append([doubts.item(), len(scores), names.item(), len(labels)])
                self._take_step(gradients, steps)

    def _take_step(self, gradients: Sequence[Tensor], steps: int) -> None:
        for parameter, gradient in zip(self._parameters, gradients, strict=True):
            parameter.grad = gradient.contiguous()
        torch.nn.utils.clip_grad_norm_(self._parameters, 1.0)
        left = max(1 - self.step / steps, 0) / self._pace.falling_share
        rate = self._pace.rate * min((self.step + 1) / self._pace.warm_up, 1, left)
        heads, adapters = self._optimiser.param_groups
        heads["lr"], adapters["lr"] = rate * self._pace.heads_haste, rate
        self._optimiser.step()
        self.step += 1
        if self.step % self._pace.steps_a_checkpoint == 0 or self.step == steps:
            totals = np.sum(self._losses, axis=0)
            doubts, names = totals[::2] / np.maximum(totals[1::2], 1)
            self._report(f"step {self.step} of {steps}, loss {doubts:.3f} + {names:.3f}")
            self._losses = []
            learnt = {name: values.data for name, values in self._model.named_parameters()}
            saved = {"model": learnt, "optimiser": self._optimiser.state_dict()}
            torch.save(saved | {"step": self.step}, unfinished := self._checkpoint.with_suffix(""))
            unfinished.replace(self._checkpoint)
