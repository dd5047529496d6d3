"""The filter as a process: pipes, locales, signals, full disks and terminals."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE

import pytest

import core

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")

BARE, ACCENTED = "Koszonom szepen.\n", "Köszönöm szépen.\n"
HUNACCENT = [sys.executable, "-m", "core"]
PATIENCE = 60


def run(*arguments, input=b"", **options):
    options.setdefault("stdout", PIPE)
    done = subprocess.run(
        [*HUNACCENT, *arguments], input=input, stderr=PIPE, timeout=PATIENCE, **options
    )
    return done.returncode, done.stdout, done.stderr.decode()


@contextmanager
def started(*arguments, **options):
    options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | options
    with subprocess.Popen(
        [*HUNACCENT, *arguments],
        bufsize=0,
        start_new_session=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def answer(process, data):
    process.stdin.write(data)
    assert select.select([process.stdout], [], [], PATIENCE)[0], "the line was not answered"
    return process.stdout.read(1000)


def read_terminal(controller, until):
    seen = b""
    while until not in seen:
        assert select.select([controller], [], [], PATIENCE)[0], seen
        seen += os.read(controller, 1000)
    return seen


@pytest.fixture(autouse=True)
def buffered_output(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


@pytest.fixture
def long_file(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text(BARE * 2_000_000)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1250"])
def test_pipes_do_not_depend_on_the_locale(encoding):
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    environment = os.environ | locale | {"PYTHONIOENCODING": "latin-1"}
    result = run("restore", input=f"– {BARE}".encode(encoding), env=environment)
    assert result == (0, f"– {ACCENTED}".encode(encoding), "")


@pytest.mark.parametrize("options", [[], ["--jobs", "2"]])
def test_slow_lines_are_answered_at_once(options):
    with started("restore", *options) as process:
        assert answer(process, BARE.encode()) == ACCENTED.encode()
        assert answer(process, b"```\n") == b"```\n"
        assert answer(process, f"{BARE}```\nKoszo".encode()) == f"{BARE}```\n".encode()
        assert answer(process, "nom szépen.\n".encode()) == ACCENTED.encode()


def test_a_pipe_that_turns_out_windows_1250_after_an_accent_stays_utf8():
    with started("restore") as process:
        assert answer(process, BARE.encode()) == ACCENTED.encode()
        assert answer(process, ACCENTED.encode("cp1250")) == ACCENTED.encode()
        assert b"cp1250 was written as UTF-8" in process.communicate()[1]


def test_redirected_input_is_read_from_where_it_stands(tmp_path):
    (tmp_path / "a").write_bytes(f"header\n{BARE}ő".encode("cp1250"))
    with (tmp_path / "a").open("rb", buffering=0) as file:
        file.seek(7)
        assert run("restore", input=None, stdin=file)[1] == f"{ACCENTED}ő".encode("cp1250")


def test_appending_keeps_what_was_there_and_ends(tmp_path):
    path = tmp_path / "a"
    path.write_text(BARE)
    with path.open("ab") as file:
        assert run("restore", path, "-o", "/dev/stdout", stdout=file) == (0, None, "")
    assert path.read_text("utf-8") == BARE + ACCENTED


def test_binary_on_a_pipe_is_refused():
    status, out, err = run("restore", input=b"meg\0\1\2")
    assert (status, out) == (2, b"")
    assert err.startswith("hunaccent: standard input: cannot be read as text: binary")


def test_workers_restore_a_long_pipe_in_order():
    template = "".join(f"{number}. {{0}}" for number in range(250_000))
    result = run("restore", "--engine", "trees", "-j2", input=template.format(BARE).encode())
    assert result == (0, template.format(ACCENTED).encode(), "")


@pytest.mark.parametrize("options", [[], ["--diff"], ["--json"]])
def test_a_closed_pipe_ends_quietly(options):
    with started("restore", *options) as process:
        process.stdout.close()
        process.stdin.write((BARE + "\n" * 9).encode())
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_output_is_one_line():
    with Path("/dev/full").open("wb") as full:
        status, _, err = run("restore", "-", "-", input=BARE.encode(), stdout=full)
    assert (status, err) == (2, "hunaccent: No space left on device\n")


@pytest.mark.parametrize("options", [["-i", "big", "small"], ["big", "-o", "big"]])
def test_a_disk_that_fills_leaves_the_original_whole(tmp_path, options):
    import resource

    (tmp_path / "big").write_text(BARE * 1000)
    (tmp_path / "small").write_text(BARE)
    status, _, err = run(
        "restore",
        *options,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path.cwd()), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    )
    assert (status, err) == (2, "hunaccent: big: File too large\n")
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == {
        "big": BARE * 1000,
        "small": ACCENTED if "small" in options else BARE,
    }


@pytest.mark.parametrize(
    ("number", "jobs"), [(signal.SIGINT, "1"), (signal.SIGTERM, "1"), (signal.SIGINT, "2")]
)
def test_an_interruption_leaves_the_original_whole(long_file, number, jobs):
    with started("restore", "--engine", "trees", "-i", "-j", jobs, long_file) as process:
        while len(list(long_file.parent.iterdir())) == 1:
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, number)
        assert (process.wait(PATIENCE), process.stderr.read()) == (128 + number, b"")
    assert list(long_file.parent.iterdir()) == [long_file]
    assert long_file.read_text() == BARE * 2_000_000


def test_ctrl_c_ends_a_wait_for_input():
    with started("restore") as process:
        answer(process, BARE.encode())
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, b"")


def test_long_work_shows_progress_on_a_terminal(long_file):
    controller, terminal = os.openpty()
    with started("restore", *[long_file] * 10, "-o", os.devnull, stderr=terminal):
        assert b"%" in read_terminal(controller, b" of 340.0 MB")
    os.close(controller)
    os.close(terminal)


def test_a_terminal_gets_utf8_whatever_the_file_is_in():
    controller, terminal = os.openpty()
    assert run("restore", input=BARE.encode("utf-16"), stdout=terminal) == (0, None, "")
    assert read_terminal(controller, b"\n").strip() == ACCENTED.strip().encode()
    os.close(controller)
    os.close(terminal)


@pytest.mark.parametrize(("command", "unwanted"), [("restore", set()), ("strip", {"numpy"})])
def test_a_bare_sentence_imports_nothing_heavy(command, unwanted):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    _, _, log = run(command, input=BARE.encode(), env=environment)
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "argparse" in imported
    assert not imported & ({"joblib", "sklearn", "textual"} | unwanted)


def test_a_burst_is_answered_in_order_while_its_last_line_is_awaited(tmp_path):
    numbers = range(50_000)
    expected = "".join(f"{number} {ACCENTED}" for number in numbers).encode()
    output = tmp_path / "out.txt"
    with output.open("wb") as file, started("restore", stdout=file) as process:
        process.stdin.write("".join(f"{number} {BARE}" for number in numbers).encode())
        process.stdin.write(b"unfinished")
        deadline = time.monotonic() + PATIENCE
        while output.stat().st_size < len(expected) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert output.read_bytes() == expected


def test_a_document_is_restored_through_a_pipe():
    data = (Path(__file__).parents[1] / "documents/fixtures/pandoc.docx").read_bytes()
    assert run("restore", input=data) == (0, core.restore_document(data), "")


def test_a_terminal_gets_a_summary(tmp_path):
    (tmp_path / "a").write_text(BARE)
    controller, terminal = os.openpty()
    with started("restore", "-i", tmp_path / "a", stderr=terminal):
        assert b"a: 2 words changed" in read_terminal(controller, b"\n")
    os.close(controller)
    os.close(terminal)


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [int(each) for each in children if b"Loky" in Path(f"/proc/{each}/cmdline").read_bytes()]


needs_children = pytest.mark.skipif(
    not Path(f"/proc/self/task/{os.getpid()}/children").exists(), reason="needs Linux's /proc"
)


@needs_children
def test_ctrl_c_is_quiet_while_the_workers_start_and_when_it_is_held_down(long_file):
    with started("restore", "--engine", "trees", "-i", "-j2", long_file) as process:
        while not workers_of(process):
            assert process.poll() is None
            time.sleep(0.005)
        while process.poll() is None:
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(0.02)
        assert process.stderr.read() == b""
        assert process.returncode in (130, -signal.SIGINT)
    assert list(long_file.parent.iterdir()) == [long_file]


@needs_children
def test_a_killed_worker_is_told_in_a_line_and_loses_no_text(long_file):
    other = long_file.with_name("other.txt")
    other.write_text(BARE)
    with started("restore", "-j2", long_file, other, "-o", other) as process:
        while not any(path.stat().st_size for path in long_file.parent.glob(".hunaccent-*")):
            assert process.poll() is None
            time.sleep(0.01)
        while process.poll() is None:  # One that dies between two tasks is simply replaced.
            with suppress(OSError):
                for worker in workers_of(process):
                    os.kill(worker, signal.SIGKILL)
            time.sleep(0.05)
        assert process.returncode == 2
        assert b"long.txt: a worker was killed" in process.stderr.readline()
    assert other.read_text() == BARE
