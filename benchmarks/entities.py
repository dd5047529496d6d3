"""The shipped name model's accuracy on NYTK-NerKor, and its speed beside the restorer's.

python benchmarks/entities.py DATA
"""

import argparse
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import core
from core.careful.names import CarefulRecogniser
from core.entities import Recogniser
from core.entities.features import RADIUS, describe
from core.entities.recogniser import PART
from core.entities.trees import CASE, PART_OF_SPEECH
from core.evaluation.entities import labelling_by, labelling_in, phrase_scores, score_table
from core.parts.store import SHIPPED_MODELS
from core.training.entities.corpus import lay_out, read_split
from core.training.entities.examples import tagged_samples

GENRES = ("fiction", "legal", "news", "web", "wikipedia")
LOAD = """import time, core.parts.store, core.text.alphabet, core.trees.forest
started = time.perf_counter()
from core.entities import Recogniser
Recogniser.load()
print(time.perf_counter() - started)"""


def as_paragraphs(model, text):
    """Finds names with the sentences run together, as in raw prose."""
    return model.find(text.replace("\n", " "))


def bare(documents):
    return [
        [[row._replace(columns=[core.strip(row.token)]) for row in rows] for rows in document]
        for document in documents
    ]


def accuracy(model, data):
    documents = read_split(data, "dev")
    print(score_table(labelling_in(documents), labelling_by(model.find, documents)))
    print("\n| Phrase F1 | as written | without accents | sentences run together |")
    print("|---|--:|--:|--:|")
    for genre in (*GENRES, "all"):
        part = documents if genre == "all" else read_split(data, f"dev-{genre}")
        labellings = [
            labelling_by(model.find, part),
            labelling_by(model.find, bare(part)),
            labelling_by(lambda text: as_paragraphs(model, text), part),
        ]
        scores = (phrase_scores(labelling_in(part), found).overall.f1 for found in labellings)
        print(f"| {genre} | {' | '.join(f'{100 * score:.2f}' for score in scores)} |")

    corpus = lay_out(documents)
    firsts = np.unique(corpus.tokens, return_index=True)[1]
    samples = tagged_samples(describe(corpus.atoms, firsts, model.lexicon), model.network)
    print("\n| Tagger | right, % of tokens |\n|---|--:|")
    for name, column, truth in [
        ("part of speech", PART_OF_SPEECH, corpus.parts_of_speech),
        ("case", CASE, corpus.cases),
    ]:
        print(f"| {name} | {100 * np.mean(samples[:, column + RADIUS - 1] == truth[firsts]):.1f} |")
    sentences = (sentence for document in documents for sentence in document)
    return core.strip("\n".join(" ".join(row.token for row in rows) for rows in sentences))


def careful(data):
    """One pass only, as it takes a minute."""
    documents, model = read_split(data, "dev"), CarefulRecogniser()
    started = time.perf_counter()
    print(score_table(labelling_in(documents), labelling_by(model.find, documents)))
    tokens = sum(len(sentence) for document in documents for sentence in document)
    print(f"\n{tokens / (time.perf_counter() - started):,.0f} tokens a second")


def speed(model, text):
    large = text * (7_000_000 // len(text))
    starts = np.array([match.start() for match in re.finditer(r"\b[A-Z]", text)])[::4][:3000]
    # A new one for each round, as the trees remember a text that they have read.
    restorers = [core.Restorer("trees", personal_words=False) for _ in range(7)]
    jobs = {
        f"The trees restoring {len(text):,} characters": lambda: restorers.pop().restore(text),
        "`find` on the same": lambda: model.find(text),
        "`find` on 2,000 characters": lambda: model.find(text[:2000]),
        f"`kinds_at`, {len(starts):,} words of the same": lambda: model.kinds_at(text, starts),
        f"`kinds_at`, {len(starts):,} words of 7 MB": lambda: model.kinds_at(large, starts),
        "`kinds_at`, one word of 7 MB": lambda: model.kinds_at(large, starts[-1:]),
    }
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(7):
        for name, job in jobs.items():
            started = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - started)
    loads = [float(subprocess.check_output([sys.executable, "-c", LOAD])) for _ in range(7)]
    best["Import and load"] = min(loads)
    print("\n| Job | ms, best of 7 | against restoring |\n|---|--:|--:|")
    for name, seconds in best.items():
        print(f"| {name} | {1000 * seconds:.1f} | {seconds / next(iter(best.values())):.3f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds ner/")
    parser.add_argument("--engine", choices=("full", "careful"), default="full")
    args = parser.parse_args()
    if args.engine == "careful":
        careful(args.data)
        return
    model = Recogniser.load()
    speed(model, accuracy(model, args.data))
    size = sum(path.stat().st_size for path in (SHIPPED_MODELS / PART).iterdir())
    print(f"\nModel: {size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
