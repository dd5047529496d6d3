"""Table 2 and the boosting curve of Szarvas et al. (2006), on NYTK-NerKor.

python benchmarks/entities_paper.py DATA [--share 0.2] [--plot FILE]
"""

import argparse
import sys
import time
from itertools import islice
from pathlib import Path

import numpy as np
from names_paper import learners
from names_paper.post_processing import post_process

from core.entities import Recogniser
from core.entities.features import candidates, describe
from core.evaluation.entities import labelling_by, labelling_in, phrase_scores, token_scores
from core.training.entities.corpus import lay_out, read_split
from core.training.entities.examples import make_examples
from core.training.entities.lexicon import with_seen_names, without_seen_names

PAPER = {
    "ANN": "92.19 / 85.00 / 87.39",
    "SVM": "91.44 / 84.22 / 86.17",
    "Decision tree": "91.80 / 84.04 / 87.83",
    "Voting": "92.91 / 87.53 / 89.16",
    "AdaBoost": "94.19 / 92.77 / 92.81",
}


class Experiment:
    """The features of the training and the measuring documents."""

    def __init__(self, training, measuring, model, seed):
        corpus, self.corpus = lay_out(training), lay_out(measuring)
        self.documents, self.reference = measuring, labelling_in(measuring)
        lexicon = without_seen_names(model.lexicon)
        examples = make_examples(corpus, lexicon)
        drawn = examples.draw(np.random.default_rng(seed))
        centres = examples.centres[drawn]
        self.training = learners.make_table(corpus, centres, examples.only(drawn), model)
        self.tags = learners.right_tags(corpus, centres)

        lexicon = with_seen_names(lexicon, corpus, np.ones(len(corpus.atoms), bool))
        atoms = self.corpus.atoms
        self.centres = candidates(atoms, np.arange(len(atoms))).nonzero()[0]
        described = describe(atoms, self.centres, lexicon)
        self.measuring = learners.make_table(self.corpus, self.centres, described, model)

    def scores(self, tags):
        """F1 of tokens, phrases and post-processed phrases. A token has its first atom's tag."""
        by_atom = np.zeros(len(self.corpus.atoms), np.intp)
        by_atom[self.centres] = tags
        tokens = np.arange(sum(map(len, self.reference)))
        by_token = by_atom.take(self.corpus.tokens.searchsorted(tokens), mode="clip")
        names = (learners.TAGS[tag] for tag in by_token)
        plain, processed = [], []
        for document in self.documents:
            labelling = [list(islice(names, len(sentence))) for sentence in document]
            plain += labelling
            processed += post_process(document, labelling)
        return [
            100 * measure(self.reference, labelling).overall.f1
            for measure, labelling in [
                (token_scores, plain),
                (phrase_scores, plain),
                (phrase_scores, processed),
            ]
        ]


def plot(curve, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    rounds = range(1, len(curve) + 1)
    names = ("tokens", "phrases", "phrases, post-processed")
    for values, name, marker in zip(zip(*curve, strict=True), names, "os^", strict=True):
        axes.plot(rounds, values, marker=marker, markersize=4, label=name)
    axes.set(xlabel="Rounds of AdaBoost", ylabel="F1 (%)", xticks=rounds[1::2])
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds ner/")
    parser.add_argument("--share", type=float, default=1, help="of the training documents (1)")
    parser.add_argument("--plot", type=Path, help="draw the boosting curve; needs matplotlib")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    model, documents = Recogniser.load(), read_split(args.data, "train")
    chosen = np.random.default_rng(args.seed).random(len(documents)) < args.share
    training = [document for document, keep in zip(documents, chosen, strict=True) if keep]
    experiment = Experiment(training, read_split(args.data, "dev"), model, args.seed)

    fitted, tags = learners.paper_learners(args.seed), {}
    for name, learner in fitted.items():
        started = time.process_time()
        tags[name] = learner.fit(experiment.training, experiment.tags).tag(experiment.measuring)
        print(f"{name}: {time.process_time() - started:.0f} s", file=sys.stderr)
    # The network breaks ties, as in the paper.
    tags["Voting"] = learners.vote(tags["ANN"], tags["SVM"], tags["Decision tree"])

    print("| Learner | Tokens | Phrases | Post-processed | The paper's three |")
    print("|---|--:|--:|--:|---|")
    for name in [*PAPER, "Gradient boosting"]:
        cells = " | ".join(f"{score:.2f}" for score in experiment.scores(tags[name]))
        print(f"| {name} | {cells} | {PAPER.get(name, '')} |")
    shipped = experiment.reference, labelling_by(model.find, experiment.documents)
    by_token, by_phrase = (100 * f(*shipped).overall.f1 for f in (token_scores, phrase_scores))
    print(f"| Shipped model | {by_token:.2f} | | {by_phrase:.2f} | |")

    rounds = range(1, learners.BOOSTING_ROUNDS + 1)
    curve = [experiment.scores(fitted["AdaBoost"].tag(experiment.measuring, n)) for n in rounds]
    print("\n| Rounds of AdaBoost | Tokens | Phrases | Post-processed |\n|--:|--:|--:|--:|")
    for count, scores in zip(rounds, curve, strict=True):
        print(f"| {count} | {' | '.join(f'{score:.2f}' for score in scores)} |")
    if args.plot:
        plot(curve, args.plot)


if __name__ == "__main__":
    main()
