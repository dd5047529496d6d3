"""Measures the named formats, and prints Markdown tables.

    python benchmarks/formats.py growth TEXT      time and memory at one and ten times a usual file
    python benchmarks/formats.py wrapping TEXT    the errors that wrapping at 42 columns adds
    python benchmarks/formats.py library          what changes in Python's standard library
    python benchmarks/formats.py keys FOLDER...   whether .json, .yaml and .po files keep their keys

TEXT is accented Hungarian, a sentence or paragraph a line. No file is changed.
"""

import argparse
import ast
import io
import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import textwrap
import time
import tokenize
import tracemalloc
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from babel.messages.pofile import read_po
from samples import ENTRIES, TIMING, sentences, text_file
from threadpoolctl import threadpool_limits

from core import Restorer
from core.text.alphabet import HUNGARIAN, WORD

USUAL_SIZE = 30_000
WIDTH = 42
# How a format holds a paragraph's lines.
PARAGRAPHS: dict[str, Callable[[list[str]], str]] = {
    "txt": lambda lines: "\n".join(lines) + "\n\n",
    "md": lambda lines: "".join(f"> {line}\n" for line in lines) + "\n",
    "html": lambda lines: "<p>" + "\n  ".join(lines) + "</p>\n",
    "tex": lambda lines: "\n".join(lines) + "\n\n",
    "rst": lambda lines: "\n".join(lines) + "\n\n",
    "py": lambda lines: "".join(f"# {line}\n" for line in lines) + "\n",
    "java": lambda lines: "/*\n" + "".join(f" * {line}\n" for line in lines) + " */\n",
    "srt": lambda lines: f"1\n{TIMING}\n" + "\n".join(lines) + "\n\n",
}


def growth(restorer: Restorer, arguments: argparse.Namespace) -> None:
    texts = [HUNGARIAN.strip(line) for line in sentences(arguments.text.read_text("utf-8"))]
    print("| Format | 30 kB, ms | 300 kB, ms | Time | Memory |\n|---|--:|--:|--:|--:|")
    for ending in ENTRIES:
        seconds, peaks = [], []
        for size in (USUAL_SIZE, 10 * USUAL_SIZE):
            source, name = text_file(ending, texts, size), f"a.{ending}"
            if size == USUAL_SIZE:
                restorer.restore(source, name=name)  # Imports the format.
            before = time.process_time()
            restorer.restore(source, name=name)
            seconds.append(time.process_time() - before)
            tracemalloc.start()
            restorer.read(source, name=name)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        times = " | ".join(f"{second * 1000:.0f}" for second in seconds)
        print(
            f"| .{ending} | {times} | {seconds[1] / seconds[0]:.1f}× | {peaks[1] / peaks[0]:.1f}× |"
        )


def wrapping(restorer: Restorer, arguments: argparse.Namespace) -> None:
    texts = sentences(arguments.text.read_text("utf-8"))
    print("| Format | Errors, unwrapped | Wrapped | Added |\n|---|--:|--:|--:|")
    for ending, paragraph in PARAGRAPHS.items():
        errors = []
        for width in (1_000_000, WIDTH):
            wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
            right = "".join(paragraph(wrapper.wrap(text)) for text in texts)
            restored = restorer.restore(HUNGARIAN.strip(right), name=f"a.{ending}")
            pairs = zip(WORD.findall(right), WORD.findall(restored), strict=True)
            errors.append(sum(expected != found for expected, found in pairs))
        print(f"| .{ending} | {errors[0]} | {errors[1]} | {errors[1] / errors[0] - 1:+.1%} |")


def code_tokens(source: str) -> list[str]:
    """The tokens that are neither comments nor what the compiler takes for docstrings."""
    owners = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
    lines = {
        line
        for node in ast.walk(ast.parse(source))
        if isinstance(node, owners) and ast.get_docstring(node) is not None
        for line in range(node.body[0].lineno, (node.body[0].end_lineno or 0) + 1)
    }
    return [
        token.string
        for token in tokenize.generate_tokens(io.StringIO(source).readline)
        if token.type != tokenize.COMMENT
        and not (token.type == tokenize.STRING and token.start[0] in lines)
    ]


def library(_: Restorer, arguments: argparse.Namespace) -> None:
    root = Path(sysconfig.get_path("stdlib"))
    names = [path.relative_to(root) for path in sorted(root.rglob("*.py"))]
    names = [name for name in names if "site-packages" not in name.parts][:: arguments.every]
    changed = damaged = 0
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / name, folder / name)
        subprocess.run([sys.executable, "-m", "core", "restore", "-i", folder], check=False)
        for name in names:
            if (root / name).read_bytes() != (folder / name).read_bytes():
                with tokenize.open(root / name) as old, tokenize.open(folder / name) as new:
                    source, restored = old.read(), new.read()
                changed += 1
                with warnings.catch_warnings(action="ignore"):
                    damaged += code_tokens(source) != code_tokens(restored)
                print(name, *set(WORD.findall(restored)) - set(WORD.findall(source)))
    print("| Files | Changed | With other code |\n|--:|--:|--:|")
    print(f"| {len(names)} | {changed} | {damaged} |")


def shape(tree: Any) -> Any:
    """The keys, the nesting and all values but strings."""
    if isinstance(tree, dict):
        return [(key, shape(value)) for key, value in tree.items()]
    if isinstance(tree, list):
        return list(map(shape, tree))
    return str if isinstance(tree, str) else repr(tree)


def parsed(source: str, ending: str) -> Any:
    if ending == ".po":
        messages = read_po(io.StringIO(source), abort_invalid=True)
        return [(message.context, message.id, message.flags) for message in messages]
    if ending == ".json":
        return shape(json.loads(source))
    return shape(list(yaml.load_all(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader))))


def keys(restorer: Restorer, arguments: argparse.Namespace) -> None:
    print("| Ending | Files | Changed | With other keys |\n|---|--:|--:|--:|")
    for ending in (".json", ".yaml", ".po"):
        paths = [
            path for folder in arguments.folders for path in sorted(folder.rglob(f"*{ending}"))
        ]
        files = changed = damaged = 0
        for path in paths[:: arguments.every]:
            try:
                source = HUNGARIAN.strip(path.read_bytes().decode())
                before = parsed(source, ending)
            except (ValueError, yaml.YAMLError, OSError):
                continue
            restored = restorer.restore(source, name=path)
            files += 1
            changed += restored != source
            damaged += restored != source and parsed(restored, ending) != before
        print(f"| {ending} | {files} | {changed} | {damaged} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parts = parser.add_subparsers(required=True)
    for measure in (growth, wrapping, library, keys):
        part = parts.add_parser(measure.__name__)
        part.set_defaults(measure=measure)
        if measure in (growth, wrapping):
            part.add_argument("text", type=Path)
        else:
            part.add_argument("--every", type=int, default=1, help="read only every nth file")
        if measure is keys:
            part.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    with threadpool_limits(1):  # Idle threads spin, which would count as processor time.
        arguments.measure(Restorer("full", personal_words=False), arguments)


if __name__ == "__main__":
    main()
