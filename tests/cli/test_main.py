"""The behavior of the process: error reporting, pipes, signals, terminals and imports."""

import os
import pty
import random
import re
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tnorm.normalize import MAX_LINE

REVIEWS_PATH = Path(__file__).parents[2] / "examples" / "reviews.tsv"
REVIEW_LINES = "".join(
    line.split("\t")[1] for line in REVIEWS_PATH.read_text("utf-8").splitlines(keepends=True)[1:]
)


@pytest.fixture
def start_tnorm(tmp_path, environment):
    """Start the command with piped streams, in a new process group. It is killed at teardown."""
    processes = []

    def start_process(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        options = pipes | {"env": environment} | options
        processes.append(subprocess.Popen(["tnorm", *arguments], cwd=tmp_path, process_group=0, **options))
        return processes[-1]

    yield start_process
    for process in processes:
        with process:
            process.kill()


def send_line(process, line):
    process.stdin.write(line.encode())
    process.stdin.flush()


def read_terminal(controller_fd):
    chunks = []
    with suppress(OSError):  # Linux raises EIO once the other end of the terminal is closed.
        while chunk := os.read(controller_fd, 65536):
            chunks.append(chunk)
    os.close(controller_fd)
    return b"".join(chunks).decode()


def run_main(prelude, *arguments, **options):
    """Run `main` in a new interpreter, after executing the statement `prelude`."""
    code = f"import sys; {prelude}; from tnorm.__main__ import main; main()"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    ("arguments", "input_bytes", "message"),
    [
        (["yok.txt"], b"", "yok.txt: No such file"),
        (["."], b"", ".: Is a directory"),
        (
            [],
            b"iyi\nk\xf6t\xfc\n",
            "standard input, line 2: not valid utf-8; name the encoding with --encoding",
        ),
        (["--jobs", "2"], b"iyi\n\xff\n", "standard input, line 2: not valid utf-8"),
        ([], b"iyi\n" + b"a" * (MAX_LINE + 1) + b"\n", "standard input, line 2: longer than the limit"),
        (["--column", "x"], b"a,b\n1,2\n", "no column 'x'; the columns are 'a', 'b'"),
        (["--words", "yok.txt"], b"", "yok.txt: No such file"),
        (["-o", "yok/out.txt"], b"iyi\n", "yok/out.txt: cannot write"),
        (["--case", "upper"], b"", "--case"),
        (["--min-confidence", "nan"], b"", "--min-confidence"),
        (["--nope"], b"", "No such option"),
        (["classify", "--lexicon", "yok.tsv"], b"", "yok.tsv: No such file"),
        (["score", "yok.norm"], b"", "yok.norm: No such file"),
        (["eval", "-"], b"label\ttext\nbelki\tiyi\n", "standard input, line 2: unknown label 'belki'"),
        (["eval", "-"], b"\n", "standard input: no texts"),
        (["eval", "-"], b"label\ttext\n", "standard input: no texts"),
        (["classify", "--lexicon", "a", "--lexicon", "b"], b"", "--lexicon takes one value"),
        (["-o", "a", "--output", "b"], b"", "--output takes one value"),
        (["eval", "-", "--column", "a", "--column", "b"], b"", "--column takes one value"),
        (["train", "-", "-o", "a.json"], b"", "a lexicon cannot be .json"),
        (["eval", "-", "--report", "a.pdf"], b"", "a report cannot be .pdf"),
        (["--words", "a.json"], b"", "cannot be .json"),
        (["a.docx"], b"", "the .docx format is not supported"),
    ],
    ids=range(23),
)
def test_error_is_one_line_on_stderr(tnorm, arguments, input_bytes, message):
    result = tnorm(*arguments, stdin=input_bytes)
    [line] = result.stderr.splitlines()
    assert line.startswith("tnorm: ") and message in line
    assert result.returncode != 0


@pytest.mark.parametrize("arguments", [[], ["--jobs", "2"], ["classify"]], ids=str)
def test_output_is_flushed_after_each_line(start_tnorm, arguments):
    process = start_tnorm(*arguments)
    for _ in range(2):
        send_line(process, "iyi film\n")
        assert process.stdout.readline().endswith(b"iyi film\n")


@pytest.mark.parametrize("arguments", [[], ["long.txt"], ["long.txt", "--jobs", "2"]], ids=str)
def test_closed_pipe_exits_with_status_zero(start_tnorm, tmp_path, arguments):
    (path := tmp_path / "long.txt").write_text(REVIEW_LINES * 200, "utf-8")
    with path.open() as source:
        process = start_tnorm(*arguments, stdin=source)
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_sigint_without_arguments_prints_no_traceback(start_tnorm):
    process = start_tnorm(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    send_line(process, "cok iyi\n")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.stderr.read(), process.wait()) == (b"", 128 + signal.SIGINT)


@pytest.mark.parametrize(
    ("signal_number", "jobs"),
    [
        (signal.SIGINT, "1"),
        (signal.SIGINT, "2"),
        (signal.SIGTERM, "2"),
        (signal.SIGHUP, "1"),
        (signal.SIGHUP, "2"),
    ],
)
def test_signal_preserves_existing_output_file(start_tnorm, tmp_path, signal_number, jobs):
    (tmp_path / "out").write_text("eski")
    process = start_tnorm(
        "-o", "out", "--jobs", jobs, preexec_fn=lambda: signal.signal(signal_number, signal.SIG_DFL)
    )
    send_line(process, "cok iyi\n")
    while process.poll() is None and not any(
        temporary_file.stat().st_size for temporary_file in tmp_path.glob(".tnorm*")
    ):
        time.sleep(0.02)
    os.killpg(process.pid, signal_number)
    assert (process.stderr.read(), process.wait()) == (b"", 128 + signal_number)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "eski")]


@pytest.mark.parametrize(
    ("arguments", "variables", "expected"),
    [
        ([], {}, "\x1b[32mçok\x1b[0m kötü"),
        ([], {"NO_COLOR": "1"}, "çok kötü"),
        (["classify", "--lexicon", "list"], {}, "\x1b[31mnegative\x1b[0m\t0.1000\tcok \x1b[31mkötü\x1b[0m"),
    ],
)
def test_output_is_colored_on_terminal(start_tnorm, environment, tmp_path, arguments, variables, expected):
    (tmp_path / "list").write_text("kötü\t0.9\n", "utf-8")
    controller_fd, terminal_fd = pty.openpty()
    process = start_tnorm(*arguments, stdout=terminal_fd, env=environment | variables)
    os.close(terminal_fd)
    process.communicate("cok kötü\n".encode())
    assert read_terminal(controller_fd) == expected + "\r\n"


def test_progress_bar_is_shown_only_on_terminal(start_tnorm):
    controller_fd, terminal_fd = pty.openpty()
    on_terminal, piped = start_tnorm(stderr=terminal_fd), start_tnorm()
    os.close(terminal_fd)
    for _ in range(2):
        for process in (on_terminal, piped):
            send_line(process, "iyi\n")
            process.stdout.readline()
        time.sleep(0.6)
    assert on_terminal.communicate(b"iyi\n")[0] == b"iyi\n"
    assert "standard input" in read_terminal(controller_fd)
    assert piped.communicate(b"iyi\n") == (b"iyi\n", b"")


@pytest.mark.parametrize("command", ["normalize", "classify"])
def test_filters_do_not_import_slow_libraries(command):
    block_imports = "sys.modules.update(dict.fromkeys(['sklearn', 'rich', 'pyarrow', 'pandas', 'zeyrek']))"
    result = run_main(block_imports, command, input="film cok quzel\n")
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize(("module", "extra"), [("python_calamine", "xlsx"), ("pyarrow", "parquet")])
def test_missing_extra_error_has_install_command(module, extra):
    result = run_main(f"sys.modules[{module!r}] = None", f"a.{extra}")
    expected = f"tnorm: the '{extra}' extra is required; .* pip install .*{module.replace('_', '-')}\n"
    assert re.fullmatch(expected, result.stderr)


def test_killed_worker_is_one_line_on_stderr(start_tnorm):
    process = start_tnorm("noise", "--jobs", "2")
    send_line(process, "iyi\n")
    process.stdout.readline()
    descendants = psutil.Process(process.pid).children(recursive=True)
    workers = [child for child in descendants if child.ppid() != process.pid] or descendants
    for worker in workers:
        worker.kill()
    psutil.wait_procs(workers)
    [line] = process.communicate(b"iyi\n")[1].decode().splitlines()
    assert (line.startswith("tnorm: a worker process was killed"), process.returncode) == (True, 1)


@pytest.mark.parametrize("name", ["out.txt", "out.txt.gz", "out.csv", "out.json", "out.xlsx", "out.parquet"])
def test_failed_write_is_one_line_on_stderr(start_tnorm, tmp_path, name):
    process = start_tnorm(
        "noise", "-o", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
    )
    stderr = process.communicate(random.Random(0).randbytes(200_000).hex("\n", 50).encode())[1].decode()
    assert (stderr, process.returncode) == (f"tnorm: {name}: cannot write: File too large\n", 1)
    assert not list(tmp_path.iterdir())


def test_ignored_sighup_does_not_stop_the_command(start_tnorm):
    process = start_tnorm("noise", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    send_line(process, "1\n")
    process.stdout.readline()
    process.send_signal(signal.SIGHUP)
    assert (process.communicate(b"2\n")[0], process.returncode) == (b"2\n", 0)


@pytest.mark.parametrize(("variables", "expected"), [({}, "1"), ({"OMP_NUM_THREADS": "3"}, "3")])
def test_blas_thread_count_defaults_to_one(environment, variables, expected):
    inherited = {name: value for name, value in environment.items() if not name.endswith("_THREADS")}
    prelude = "import atexit, os; atexit.register(lambda: print(os.environ['OPENBLAS_NUM_THREADS']))"
    assert run_main(prelude, "noise", input="", env=inherited | variables).stdout == f"{expected}\n"
