"""Trains the larger reader's adapters. A step is dear, so its lessons are short and hard."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import torch
from huggingface_hub import hf_hub_download

from core.careful import PART
from core.careful.encoder import VERSION, TextEncoder
from core.careful.larger import ADAPTERS_PART
from core.careful.larger.building import build_reader
from core.careful.larger.fetching import FILE_NAME, Source, sha256_of
from core.careful.vocabulary import Vocabulary
from core.parts.store import ModelPart, load_part, save_part
from core.training.careful.calibration import fit_vote_weights, held_out_doubts, read_by
from core.training.careful.doubts import forgetful_picker
from core.training.careful.larger_export import export_adapters
from core.training.careful.lessons import Choice, Lesson, doubt_lessons, name_lessons
from core.training.careful.model import Adapters, EncoderModel
from core.training.careful.pretrained import cut_weights, source_rows
from core.training.careful.recipe import EncoderOptions
from core.training.careful.tuning import FineTuning, Pace, batches
from core.training.corpus import CorpusFile
from core.training.entities.corpus import read_split
from core.training.everyday.recipe import everyday_sources
from core.training.held_out import split_held_out
from core.training.words.fitting import Report
from core.training.words.variations import Variations

_SOURCE, _REVISION = "FacebookAI/xlm-roberta-large", "c23d21b0620b635a76227c604d44e43a9f0ee389"
_BATCHES_TO_LISTEN_TO = 4  # for the loud inputs
_ADAPTERS = Adapters(rank=16, frozen_share=2)
_PACE = Pace(slots_a_step=450, rate=4e-4, warm_up=30, heads_haste=3, steps_a_checkpoint=50)
_CHOICE = Choice(before=55, after=40, strictness=1.3, eagerness=150)
_GENERATED_THINNING = 10  # Generated lines are short and alike, and would crowd out the rest.
_LONGEST_NAME_LESSON, _NAME_LESSONS = 40, 0.25  # subwords; for each lesson of doubts


def train_larger(
    data: Path, sources: Sequence[CorpusFile], options: EncoderOptions, model: Path, report: Report
) -> None:
    """`model` holds the careful engine already, whose vocabulary the larger reader shares."""
    kept, held_out = split_held_out(sources)
    vocabulary = Vocabulary(load_part(model / PART, VERSION).arrays["vocabulary"].tobytes())
    lessons = short_lessons(data, kept, model, vocabulary, options.seed)
    report(f"{len(lessons):,} passages to learn from")
    pretrained = Path(hf_hub_download(_SOURCE, FILE_NAME, revision=_REVISION))
    rows = source_rows(vocabulary)
    weights = cut_weights(pretrained, rows)

    torch.manual_seed(options.seed)
    learner = EncoderModel(weights, _ADAPTERS)
    learner.quicken()
    FineTuning(learner, options.checkpoint, report, _PACE).run(
        lessons, options.steps, options.seed, options.jobs
    )
    exact = EncoderModel(weights, _ADAPTERS)
    exact.load_state_dict(dict(learner.named_parameters()), strict=False)
    source = Source(_SOURCE, _REVISION, pretrained.stat().st_size, sha256_of(pretrained))
    sample = islice(batches(lessons, Random(0), _PACE), _BATCHES_TO_LISTEN_TO)
    adapters = export_adapters(exact, vocabulary, source, rows, sample)
    vote_weights = _vote_weights(adapters, pretrained, model, held_out)
    settings = adapters.settings | {"vote_weights": vote_weights}
    save_part(model / ADAPTERS_PART, settings, adapters.arrays)


def _vote_weights(
    adapters: ModelPart, pretrained: Path, model: Path, held_out: Sequence[CorpusFile]
) -> list[list[float]]:
    """Of the reader as a user builds it, on the doubts that the encoder leaves."""
    encoder = TextEncoder(model / PART)
    examples = read_by(encoder, held_out_doubts(model, held_out))
    examples = [example for example in examples if example.opinions.stay_doubtful(encoder)]
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        build_reader(adapters, pretrained, Path(folder))
        return fit_vote_weights(read_by(TextEncoder(Path(folder)), examples), readers=2)


def short_lessons(
    data: Path, sources: Sequence[CorpusFile], model: Path, vocabulary: Vocabulary, seed: int
) -> list[Lesson]:
    random, picker = Random(seed), forgetful_picker(model)
    variations = Variations(None, True, seed)
    lessons: list[Lesson] = []
    for source in [*sources, *everyday_sources(data, sources, seed)]:
        chance = source.weight**2
        chance /= _GENERATED_THINNING if source.name.startswith("generated") else 1
        lines = [line for line in source.text.splitlines() if random.random() < chance]
        varied = variations.lines("\n".join(lines))
        lessons += doubt_lessons(varied, picker, vocabulary, random, _CHOICE)
    named = [
        lesson
        for lesson in name_lessons(read_split(data, "train"), picker, vocabulary, random)
        if lesson.size <= _LONGEST_NAME_LESSON
    ]
    return lessons + random.sample(named, min(round(_NAME_LESSONS * len(lessons)), len(named)))
