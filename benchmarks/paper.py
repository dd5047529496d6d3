"""Rebuilds the experiments of Ács and Halmi (2016) on the given text, and prints their tables.

python benchmarks/paper.py --train DIR --dev DIR --speed FILE [--peer COMMAND] [PART...]
"""

import argparse
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import cycle
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any
from unicodedata import normalize

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC, LinearSVC

from core.basics.arrays import Array
from core.basics.errors import HunaccentError
from core.evaluation.comparison import Reference, Share, total
from core.evaluation.measure import is_accented
from core.evaluation.tables import table
from core.files import read_text
from core.restorer import Restorer
from core.text.alphabet import HUNGARIAN
from core.training.corpus import read_corpus
from core.training.trees import GroupTree, TreeOptions, export_trees, fit_tree
from core.training.windows import Samples, draw_samples

WINDOWS = range(1, 9)
BEST_WINDOW = 4
SIZES = (5_000, 10_000, 50_000)
LARGEST_SIZE = 250_000
CLASSIFIER_SIZE = 5_000
TRAINING_SHARE = 0.9
PLOT = Path(__file__).parents[1] / "assets" / "paper-windows.svg"

# A process of its own, like the peer's, and deaf to the user's personal words.
FILTER = """
import sys
from core.restorer import Restorer
method, text = sys.argv[1], sys.stdin.buffer.read().decode()
restorer = Restorer("trees" if method == "trees" else "full", personal_words=False)
restore = restorer.decider.engine.commonest_form if method == "dictionary" else restorer.restore
text = restore(text)
sys.stdout.buffer.write(text.encode())
"""

Predictor = Callable[[Array], Array]


class Experiments:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args

    def windows(self) -> Iterator[str]:
        """Table 4 and Figure 1: vowel accuracy by window and by samples per vowel"""
        rows = {window: [] for window in WINDOWS}
        for size in self.args.sizes:
            for window, row in rows.items():
                progress(f"window {window}, {size:,} samples")
                groups = self._splits(size, window)
                row.append(total([score(tree_of(train), test) for train, test in groups]).percent)
        plot(rows, self.args.sizes, self.args.plot)
        headings = ["Window", *(f"{size:,}" for size in self.args.sizes)]
        yield table(headings, [[window, *row] for window, row in rows.items()])

    def groups(self) -> Iterator[str]:
        """Table 5: each vowel group's tree, from the largest sample"""
        options = TreeOptions(window=BEST_WINDOW, leaves=None)
        trees, rows = [], []
        splits = self._splits(self.args.largest, BEST_WINDOW)
        for group, (train, test) in zip(HUNGARIAN.groups, splits, strict=True):
            progress(f"group {group}")
            trees.append(tree := fit_tree(train, options))
            fitted, accuracy = tree.classifier.tree_, score(predictor(tree), test).percent
            rows.append([group, len(train.forms), fitted.max_depth, fitted.node_count, accuracy])
        yield table(["Group", "Training samples", "Depth", "Nodes", "Vowel accuracy"], rows)
        if self.args.dev:
            with TemporaryDirectory(ignore_cleanup_errors=True) as model:
                export_trees(trees, options).save(Path(model))
                yield self._accuracy_table({"these trees": Restorer("trees", model, False).restore})

    def classifiers(self) -> Iterator[str]:
        """Section 3.2: trees against logistic regression and SVM"""
        learners = {
            "decision tree": tree_of,
            "logistic regression": lambda train: one_hot(LogisticRegression(max_iter=1000), train),
            "SVM, linear": lambda train: one_hot(LinearSVC(random_state=0), train),
            "SVM, RBF kernel": lambda train: one_hot(SVC(), train),
        }
        splits, rows = self._splits(min(CLASSIFIER_SIZE, *self.args.sizes), BEST_WINDOW), []
        for name, learn in learners.items():
            progress(name)
            started = time.process_time()
            predictors = [learn(train) for train, _ in splits]
            trained = time.process_time()
            right = total([score(p, test) for p, (_, test) in zip(predictors, splits, strict=True)])
            microseconds = 1e6 * (time.process_time() - trained) / right.whole
            rows.append([name, right.percent, trained - started, microseconds])
        yield table(["Classifier", "Vowel accuracy", "Training, s", "Per vowel, µs"], rows)

    def words(self) -> Iterator[str]:
        """Table 6: word accuracy"""
        yield self._accuracy_table(self._filters())

    def runtime(self) -> Iterator[str]:
        """Table 7: run time with start-up, the best of three runs in turn"""
        text = HUNGARIAN.strip(read_text(self.args.speed, decompress=True)[0])
        filters = self._filters()
        seconds = dict.fromkeys(filters, float("inf"))
        for _ in range(3):
            for name, restore in filters.items():
                started = time.perf_counter()
                restore(text)
                seconds[name] = min(seconds[name], time.perf_counter() - started)
        rows = [[name, taken, seconds["dictionary"] / taken] for name, taken in seconds.items()]
        yield table([f"{len(text.split()):,} words", "Seconds", "Speed-up"], rows)

    def _filters(self) -> dict[str, Callable[[str], str]]:
        commands = {
            method: [sys.executable, "-c", FILTER, method]
            for method in ("dictionary", "trees", "full")
        }
        if self.args.peer:
            commands["peer"] = shlex.split(self.args.peer)
        return {name: partial(through, command) for name, command in commands.items()}

    def _accuracy_table(self, methods: dict[str, Callable[[str], str]]) -> str:
        texts = {
            source.name.partition(".")[0]: Reference(normalize("NFC", source.text), HUNGARIAN)
            for source in read_corpus([self.args.dev])
        }
        texts = {name: text for name, text in texts.items() if is_accented(text)}
        rows = []
        for name, restore in methods.items():
            rates = [text.words_right(restore(text.bare)).percent for text in texts.values()]
            rows.append([name, *rates, fmean(rates)])
        return table(["Word accuracy", *texts, "mean"], rows)

    @cached_property
    def _drawn(self) -> list[Samples]:
        """The paper's sampling: equally many of each vowel, as far as the text has them."""
        progress("drawing samples")
        most = max(self.args.largest, *self.args.sizes)
        return draw_samples(
            read_corpus([self.args.train]), HUNGARIAN, max(WINDOWS), most, "equal", 0
        )

    def _splits(self, size: int, window: int) -> list[tuple[Samples, Samples]]:
        """Per group, the training and the test part of `size` samples of each vowel."""
        columns = slice(max(WINDOWS) - window, max(WINDOWS) + window)
        splits = []
        for windows, forms in self._drawn:
            chosen = [(forms == form).nonzero()[0][:size] for form in np.unique(forms)]
            parts = [np.split(rows, [int(len(rows) * TRAINING_SHARE)]) for rows in chosen]
            train, test = (np.concatenate(rows) for rows in zip(*parts, strict=True))
            splits.append(
                (
                    Samples(windows[train, columns], forms[train]),
                    Samples(windows[test, columns], forms[test]),
                )
            )
        return splits


def tree_of(train: Samples) -> Predictor:
    return predictor(fit_tree(train, TreeOptions(window=train.windows.shape[1] // 2, leaves=None)))


def predictor(tree: GroupTree) -> Predictor:
    return lambda windows: tree.classifier.predict(tree.features(windows))


def one_hot(classifier: Any, train: Samples) -> Predictor:
    return make_pipeline(OneHotEncoder(handle_unknown="ignore"), classifier).fit(*train).predict


def score(predict: Predictor, test: Samples) -> Share:
    return Share(int((predict(test.windows) == test.forms).sum()), len(test.forms))


def through(command: Sequence[str], text: str) -> str:
    done = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True)
    restored = done.stdout.decode()
    if len(restored.rstrip("\n")) != len(text.rstrip("\n")):
        raise HunaccentError(f"{command[0]} changed the length of the text")
    return restored.ljust(len(text), "\n")[: len(text)]


def plot(rows: dict[int, list[float]], sizes: Sequence[int], path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for size, accuracies, marker in zip(sizes, zip(*rows.values(), strict=True), cycle("osD^v")):
        axes.plot(list(rows), accuracies, marker=marker, label=f"{size:,}")
    axes.set(xlabel="Characters on each side of the vowel", ylabel="Vowel accuracy, %")
    axes.grid(alpha=0.3)
    axes.legend(title="Samples per vowel", reverse=True)
    # The same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "hunaccent"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def progress(message: str) -> None:
    print(f"{message}...", file=sys.stderr)


def main() -> None:
    needs = {
        "windows": "train",
        "groups": "train",
        "classifiers": "train",
        "words": "dev",
        "runtime": "speed",
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"of {', '.join(needs)} (default: all)")
    add("--train", type=Path, help="accented text to train on: a file or a folder")
    add("--dev", type=Path, help="accented text to measure word accuracy on")
    add("--speed", type=Path, help="a file of about a million words")
    add("--peer", metavar="COMMAND", help="another restorer, from standard input to output")
    add(
        "--sizes", type=numbers, default=SIZES, metavar="N,N", help="samples per vowel, for windows"
    )
    add("--largest", type=int, default=LARGEST_SIZE, metavar="N", help="the same, for groups")
    add("--plot", type=Path, default=PLOT, metavar="SVG", help="where the plot goes")
    args = parser.parse_args()
    parts = args.parts or list(needs)
    for part in parts:
        if part not in needs:
            parser.error(f"there is no part {part}")
        if getattr(args, needs[part]) is None:
            parser.error(f"{part} needs --{needs[part]}")
    experiments = Experiments(args)
    try:
        for run in (getattr(experiments, part) for part in parts):
            print(f"## {run.__doc__}", *run(), sep="\n\n", end="\n\n", flush=True)
    except (HunaccentError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"paper.py: {error}")


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


if __name__ == "__main__":
    main()
