"""Trains a model's parts in turn, and puts them in place only when all are done."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import HunaccentError
from core.model_store import MANIFEST
from core.training.corpus import Source, read_corpus
from core.training.source_weights import SOURCE_WEIGHTS
from core.training.trees import TreeOptions, train_trees
from core.training.words import hunspell
from core.training.words.lists import english_words, read_lists, read_pair_lists

_PARTS = ("trees", "lexicon", "speller", "ranker", "entities")


@dataclass(frozen=True)
class Recipe:
    paths: Sequence[Path]
    data: Path | None  # holds train/, words/, names/ and ner/, in place of `paths`
    weights: Mapping[str, float]
    trees: TreeOptions
    full: bool
    dictionary: str | None


def train(recipe: Recipe, output: Path, report: Callable[[str], None]) -> None:
    _check(recipe, output)
    weights = dict(recipe.weights)
    if recipe.data:
        weights |= {name: weight for name, weight in SOURCE_WEIGHTS.items() if name not in weights}
    sources = read_corpus([recipe.data / "train"] if recipe.data else recipe.paths, weights)
    report(f"read {sum(len(source.text) for source in sources):,} characters")
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output, prefix=".training-") as scratch:
        train_trees(sources, recipe.trees, report).save(Path(scratch))
        if recipe.full:
            _train_full(recipe, sources, Path(scratch), report)
        for part in list(Path(scratch).iterdir()):
            shutil.rmtree(output / part.name, ignore_errors=True)
            part.rename(output / part.name)


def _check(recipe: Recipe, output: Path) -> None:
    """Fail now on what would otherwise fail after many minutes."""
    for part in (output / name for name in _PARTS):
        if part.exists() and not (part / MANIFEST).is_file():
            raise HunaccentError(
                f"{part} is in the way and is no model: move it, or choose another folder"
            )
    if not recipe.full:
        return
    import torch  # noqa: F401

    if recipe.dictionary:
        hunspell.require(recipe.dictionary)
    if recipe.data:
        import wordfreq  # noqa: F401

        for name in ("train", "words", "names", "ner"):
            if not (recipe.data / name).is_dir():
                raise HunaccentError(f"{recipe.data} has no folder {name}")


def _train_full(
    recipe: Recipe, sources: Sequence[Source], output: Path, report: Callable[[str], None]
) -> None:
    from core.training.entities import train_entities
    from core.training.words.pipeline import WordOptions, train_words

    trees, data = recipe.trees, recipe.data
    options = WordOptions(trees.alphabet, recipe.dictionary, seed=trees.seed, jobs=trees.jobs)
    if data is None:
        train_words(sources, [], [], None, options, output, report)
    else:
        train_entities(data, output, trees.seed, report)
        train_words(
            sources,
            read_lists(data),
            read_pair_lists(data),
            english_words(),
            options,
            output,
            report,
        )
