"""Times every feature through the command and the library, beside plain restoring of as much text.

    python benchmarks/features.py TEXT [--only PATTERN]

TEXT is two megabytes or more of unaccented Hungarian, a paragraph a line. It needs Linux.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from samples import DOCUMENTS, ENTRIES, sentences, text_file
from throughput import Bench

SIZES = {"page": 3_000, "book": 1_000_000}
COMMAND = [sys.executable, "-m", "core"]
# The least time of a few calls, each with a restorer that has loaded but has not seen the text.
LIBRARY = """
import sys, time
import core
from core.stream import restore_stream
data = sys.stdin.buffer.read()
text, times = data.decode(errors="replace"), []
while len(times) < 3 and sum(times) < 1:
    restorer = core.Restorer({engine!r})
    restorer.restore("Kerem, meg ma irj.")
    {prepare}
    start = time.perf_counter()
    {call}
    times.append(time.perf_counter() - start)
print(min(times), file=sys.stderr)
"""


class Feature(NamedTuple):
    name: str
    arguments: str | None = "restore"  # None if the command lacks it.
    call: str | None = "restorer.restore(text)"  # None if the library lacks it.
    write: Callable[[str], bytes] = str.encode
    prepare: str = ""
    engine: str = "full"
    personal: bool = False


@cache
def restored(text: str) -> str:
    return subprocess.check_output([*COMMAND, "restore"], input=text.encode()).decode()


def half_accented(text: str, encoding: str = "utf-8", form: Literal["NFC", "NFD"] = "NFC") -> bytes:
    pairs = zip(text.split(" "), restored(text).split(" "), strict=True)
    mixed = " ".join(pair[number % 2] for number, pair in enumerate(pairs))
    return unicodedata.normalize(form, mixed).encode(encoding, "replace")


def features() -> Iterator[Feature]:
    yield Feature("trees", "restore --engine trees", engine="trees")
    yield Feature("half-accented", write=half_accented)
    yield Feature("decomposed accents", write=partial(half_accented, form="NFD"))
    for name in ("cp1250", "utf-16"):
        yield Feature(name, call=None, write=partial(half_accented, encoding=name))
    yield Feature("1,000 personal and 1,000 learnt words", personal=True)
    yield Feature("`--diff`", "restore --diff", None)
    yield Feature(
        "`--fix-legacy`",
        "restore --fix-legacy",
        "list(restore_stream(restorer, [text], fix_legacy=True))",
        write=lambda text: restored(text).replace("ő", "õ").replace("ű", "û").encode(),
    )
    yield Feature(
        "alternatives",
        "restore --json",
        "restorer.alternatives_of(text, spans)",
        prepare="spans = [word[:2] for word in restorer.analyse(text).words() if word.changed]",
    )
    yield Feature("confidences", None, "restorer.analyse(text).words()")
    yield Feature("strip", "strip", "core.strip(text)", lambda text: restored(text).encode())
    yield Feature("names", "entities --json", "core.entities.find(text)")
    for ending in ENTRIES:
        yield Feature(
            f".{ending}",
            f"restore --format {ending}",
            f"restorer.restore(text, format={ending!r})",
            lambda text, e=ending: text_file(e, sentences(text), len(text)).encode(),
        )
    for ending, write in DOCUMENTS.items():
        call = f"restorer.restore_document(data, {ending!r})"
        yield Feature(f".{ending}", f"restore --format {ending}", call, write)


def personal_bench(folder: Path, text: str) -> Bench:
    """One whose user has picked words that the text holds."""
    words = sorted(set(re.findall(r"[^\W\d_]{4,}", restored(text))))
    picked = words[:: len(words) // 2000]
    (home := folder / "hunaccent").mkdir(parents=True)
    (home / "words.txt").write_text("\n".join(picked[:2000:2]), "utf-8")
    counts = dict.fromkeys(picked[1:2000:2], 1)
    (home / "learnt.json").write_text(json.dumps({"version": 1, "counts": counts}), "utf-8")
    return Bench(folder)


def commands(feature: Feature) -> list[list[str] | None]:
    script = LIBRARY.format(**feature._asdict())
    return [
        [*COMMAND, *feature.arguments.split()] if feature.arguments else None,
        [sys.executable, "-c", script] if feature.call else None,
    ]


def measured(
    feature: Feature, bench: Bench, plain: Bench, texts: list[str], rounds: int
) -> list[str]:
    """A ratio for each interface and size, and the command's peak memory."""
    ratios, peak = [], None
    for command, baseline in zip(commands(feature), commands(Feature("plain")), strict=True):
        for text in texts:
            if command is None or baseline is None:
                ratios.append("")
                continue
            own = plain.save([feature.write(text)], "own")
            same = plain.save([text.encode()], "same")
            pairs = [(bench.run(command, own), plain.run(baseline, same)) for _ in range(rounds)]
            best, base = map(min, zip(*pairs, strict=True))
            ratios.append(f"{best.seconds / base.seconds:.1f}×")
            peak = best.megabytes if command[: len(COMMAND)] == COMMAND else peak
    return [*ratios, f"{peak:.0f}" if peak else ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--only", default="", help="the features whose names match")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with args.text.open(encoding="utf-8") as file:
        texts = [file.read(size) for size in SIZES.values()]
    heads = [f"{interface}, {size}" for interface in ("Command", "Library") for size in SIZES]
    print("| Feature |", " | ".join(heads), "| Peak MB |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        plain, personal = Bench(Path(folder)), personal_bench(Path(folder, "personal"), texts[-1])
        for feature in features():
            if re.search(args.only, feature.name):
                bench = personal if feature.personal else plain
                cells = measured(feature, bench, plain, texts, args.rounds)
                print(f"| {feature.name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
