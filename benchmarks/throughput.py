"""Times the library and the filter, in turn with a peer, and prints Markdown tables.

    python benchmarks/throughput.py --million million.txt --peer 'hunaccent tree/'

Every program is a process of its own that reads standard input. This process stays small, since
a child's peak memory is never reported below its parent's. It needs Linux or macOS.
"""

import argparse
import lzma
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

ENGINES = ("full", "trees")
FILTERS = {
    engine: [sys.executable, "-m", "core", "restore", "--engine", engine] for engine in ENGINES
}
OWN_PARTS = ("speed", "paths", "cold", "patterns")
OTHER_PARTS = ("editor", "hotkey")
SENTENCE = "Holnap delutan meg egyszer atnezem a szerzodest, es elkuldom az ugyvednek.\n"
PAGE_BYTES = 3_000
MEGABYTE = 1_000_000
PATTERNS = {
    "prose": SENTENCE,
    "one letter": "a",
    "dots": ".",
    "open brackets": "[(<{",
    "open links": "[a](",
    "open tags": "<a ",
    "backticks": "`",
    "backticks in words": "a `",
}
# The median of as many calls as fit in a fifth of a second, the model being loaded already.
LIBRARY = """
import statistics, sys, time
from core import Restorer
restorer = Restorer(sys.argv[1], personal_words=False)
restorer.restore("meg")
text = sys.stdin.buffer.read().decode()
times = []
while sum(times) < 0.2:
    start = time.perf_counter()
    restorer.restore(text)
    times.append(time.perf_counter() - start)
print(statistics.median(times), file=sys.stderr)
"""
SHORT_TEXTS = """
import sys, time
from core import Restorer
restorer = Restorer(personal_words=False)
words = sys.stdin.buffer.read().decode().split()[:300_000]
texts = [" ".join(words[at : at + 10]) for at in range(0, len(words), 10)]
start = time.perf_counter()
restorer.restore_many(texts) if sys.argv[1] == "many" else restorer.restore("\\n".join(texts))
print(time.perf_counter() - start, file=sys.stderr)
"""


class Measurement(NamedTuple):
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Compiled bytecode as in an installed package, and nobody's personal words.
        self._environment = os.environ | {
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
            "XDG_CONFIG_HOME": str(folder),
        }

    def save(self, blocks: Iterable[bytes], name: str) -> Path:
        path = self.folder / name
        with path.open("wb") as file:
            file.writelines(blocks)
        return path

    def in_turn(
        self, runs: dict[str, tuple[list[str], Path]], rounds: int
    ) -> dict[str, Measurement]:
        """Each run's median time and greatest memory; taking turns evens out the machine's mood."""
        results = [{name: self.run(*run) for name, run in runs.items()} for _ in range(rounds)]
        return {
            name: Measurement(
                statistics.median(result[name].seconds for result in results),
                max(result[name].megabytes for result in results),
            )
            for name in runs
        }

    def run(self, command: list[str], source: Path) -> Measurement:
        with source.open("rb") as text, tempfile.TemporaryFile() as log:
            start = time.perf_counter()
            process = subprocess.Popen(
                command, stdin=text, stdout=subprocess.DEVNULL, stderr=log, env=self._environment
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            log.seek(0)
            printed = log.read().decode(errors="replace")
        if process.returncode:
            sys.exit(f"{shlex.join(command)} failed with status {process.returncode}\n{printed}")
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        times_itself = any("perf_counter" in argument for argument in command)
        return Measurement(float(printed) if times_itself else seconds, peak_bytes / MEGABYTE)


def speed(bench: Bench, million: Path, peer: list[str] | None, rounds: int) -> None:
    with (lzma.open if million.suffix == ".xz" else open)(million, "rb") as file:
        million = bench.save(file, "million")
    with million.open("rb") as file:
        page = bench.save(file.readlines(PAGE_BYTES), "page")
    inputs = {
        "sentence": (bench.save([SENTENCE.encode()], "sentence"), 3 * rounds),
        "page": (page, 3 * rounds),
        "million": (million, rounds),
        "ten million": (bench.save(_lines(million, 10), "ten million"), 1),
    }
    programs = {"peer": peer} if peer else {}
    programs |= {f"filter, {engine}": command for engine, command in FILTERS.items()}
    libraries = {f"library, {e}": [sys.executable, "-c", LIBRARY, e] for e in ENGINES}
    letter = bench.save([b"a\n"], "letter")
    bench.in_turn({name: (command, page) for name, command in programs.items()}, 1)
    start_up = bench.in_turn({name: (command, letter) for name, command in programs.items()}, 7)
    rows = []
    for title, (path, times) in inputs.items():
        words = sum(len(line.split()) for line in _lines(path))
        large = path.stat().st_size > MEGABYTE
        commands = programs | libraries if large else programs
        results = bench.in_turn({name: (each, path) for name, each in commands.items()}, times)
        # On small inputs a process's work is lost in the noise of its start-up.
        work = {name: results[name].seconds - start_up[name].seconds for name in programs if large}
        if not large:
            results |= {name: bench.run(command, path) for name, command in libraries.items()}
        work |= {name: results[name].seconds for name in libraries}
        for name, result in results.items():
            net = work.get(name)
            rows.append(
                [
                    title,
                    name,
                    duration(result.seconds) if name in programs else "",
                    duration(net) if net else "",
                    f"{words / net:,.0f}" if net else "",
                    f"{work['peer'] / net:.2f}×" if net and "peer" in work else "",
                    f"{result.megabytes:.0f}",
                ]
            )
    heads = ["Input", "Program", "Whole run", "Without start-up", "Words/s", "To peer", "Peak MB"]
    table("Throughput", heads, rows)


def paths(bench: Bench, million: Path, rounds: int) -> None:
    """The other ways through the same engine, each beside the plain one."""
    with (lzma.open if million.suffix == ".xz" else open)(million, "rb") as file:
        million = bench.save(file, "million")
    short_words = bench.save(repeat(b"es jo ", 500_000), "short words")
    (folder := bench.folder / "files").mkdir()
    with million.open("rb") as file:
        for number in range(3_000):
            bench.save(file.readlines(million.stat().st_size // 3_300), f"files/{number}.txt")
        bench.save(file, "files/rest.txt")
    restore, library = FILTERS["full"], [sys.executable, "-c", SHORT_TEXTS]
    pairs = {
        "`--json`": ([*restore, "--json"], restore, million),
        "`--json`, 3 MB of short words that all change": (
            [*restore, "--json"],
            restore,
            short_words,
        ),
        "`--fix-legacy`": ([*restore, "--fix-legacy"], restore, million),
        "`--format markdown`": ([*restore, "--format", "markdown"], restore, million),
        "`--jobs 2`": ([*restore, "--jobs", "2"], restore, million),
        "The same text in 3,000 files": ([*restore, str(folder)], restore, million),
        "`restore_many`, 30,000 texts of ten words": (
            [*library, "many"],
            [*library, "one"],
            million,
        ),
    }
    rows = []
    for name, (command, plain, source) in pairs.items():
        result, base = bench.in_turn(
            {"it": (command, source), "plain": (plain, source)}, rounds
        ).values()
        ratio = f"{result.seconds / base.seconds:.2f}×"
        rows.append([name, duration(result.seconds), ratio, f"{result.megabytes:.0f}"])
    table("Other paths", ["Path", "Time", "To plain restoring", "Peak MB"], rows)


def cold(bench: Bench, rounds: int) -> None:
    bare = bench.save([SENTENCE.encode()], "bare")
    accented = bench.save([f"„Kérem”: {SENTENCE}".encode()], "accented")
    baseline = "`import numpy`"
    runs = {baseline: ([sys.executable, "-c", "import numpy"], bare)}
    for engine, command in FILTERS.items():
        runs[f"{engine}, ASCII sentence"] = (command, bare)
        runs[f"{engine}, UTF-8 sentence"] = (command, accented)
    bench.in_turn(runs, 1)
    results = bench.in_turn(runs, 5 * rounds)
    rows = [
        [name, duration(seconds), f"{seconds / results[baseline].seconds:.2f}×", f"{peak:.0f}"]
        for name, (seconds, peak) in results.items()
    ]
    table("Cold start", ["Command", "Time", "Ratio", "Peak MB"], rows)


def patterns(bench: Bench) -> None:
    """Time per megabyte stays level if the work is linear."""
    letter = bench.save([b"a\n"], "letter")
    bench.run(FILTERS["full"], letter)
    start_up = bench.in_turn({"start": (FILTERS["full"], letter)}, 5)["start"].seconds
    cases = [(name, unit, (1, 4)) for name, unit in PATTERNS.items()]
    cases.append(("prose on one endless line", SENTENCE.replace("\n", " "), (4, 40)))
    rows = []
    for name, unit, sizes in cases:
        block = (unit * (MEGABYTE // len(unit))).encode()
        row = [name]
        for size in sizes:
            result = bench.run(FILTERS["full"], bench.save(repeat(block, size), "pattern"))
            row += [f"{size} MB", duration((result.seconds - start_up) / size)]
        rows.append([*row, f"{result.megabytes:.0f}"])
    table("Hard inputs", ["Input", "Size", "Per MB", "Size", "Per MB", "Peak MB"], rows)


def _lines(path: Path, times: int = 1) -> Iterator[bytes]:
    for _ in range(times):
        with path.open("rb") as file:
            yield from file


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def table(title: str, heads: list[str], rows: list[list[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows]]
    print(f"### {title}\n", *lines, "", sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--million", type=Path, help="a million bare words in UTF-8, plain or .xz")
    parser.add_argument("--peer", type=shlex.split, help="a command that filters standard input")
    parser.add_argument("--rounds", type=int, default=3, help="turns on the million words")
    parser.add_argument("--parts", nargs="+", choices=OWN_PARTS + OTHER_PARTS, default=OWN_PARTS)
    args = parser.parse_args()
    if {"speed", "paths"} & set(args.parts) and not (args.million and args.million.is_file()):
        parser.error("the parts speed and paths need --million FILE")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for part in args.parts:
            if part == "speed":
                speed(bench, args.million, args.peer, args.rounds)
            elif part == "paths":
                paths(bench, args.million, args.rounds)
            elif part == "cold":
                cold(bench, args.rounds)
            elif part == "patterns":
                patterns(bench)
            else:
                subprocess.run([sys.executable, Path(__file__).with_name(f"{part}.py")], check=True)


if __name__ == "__main__":
    main()
