"""Counts the wrong words in the blind sets. It never shows one, so that they stay blind.

python benchmarks/blind.py full careful
"""

import argparse
from pathlib import Path

import core
from core.evaluation.measure import reference_of

SETS = {"Chat": "chat.txt", "Labels": "labels.txt", "Cells": "tables/*.csv"}


def errors(restorer, pattern):
    wrong = words = 0
    for path in (Path(__file__).parent / "blind").glob(pattern):
        reference = reference_of(path.read_text("utf-8"), restorer)
        differing = reference.differing_words(restorer.restore(reference.bare, name=path.name))
        if path.suffix == ".csv":  # A header is left alone on purpose.
            differing = differing[reference.starts > reference.text.index("\n")]
        wrong, words = wrong + differing.sum(), words + len(differing)
    return f"{wrong} of {words:,}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engines", nargs="+", choices=("trees", "full", "careful"))
    print(f"| Wrong words | {' | '.join(SETS)} |\n|---|{'--:|' * len(SETS)}")
    for engine in parser.parse_args().engines:
        restorer = core.Restorer(engine, personal_words=False)
        print(f"| `{engine}` | {' | '.join(errors(restorer, files) for files in SETS.values())} |")


if __name__ == "__main__":
    main()
