"""The entry point of the `tnorm` command: configures the process, runs `cli` and sets the exit status."""

import gc
import os
import signal
import sys
from contextlib import suppress
from io import TextIOWrapper

lazy import typer

lazy from tnorm import cli
lazy from tnorm.normalize.errors import InputError, MissingExtraError, WorkerError

_LAZY_IMPORT_PACKAGES = sys.stdlib_module_names | {"tnorm", "typer", "pydantic"}
"""The packages whose imports are made lazy. Other libraries may depend on import side effects."""

_BLAS_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)

_TERMINATION_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
"""Windows has no SIGHUP."""

_SIGNAL_EXIT_BASE = 128
"""By shell convention, a process that a signal ends exits with this plus the signal number."""


def main() -> None:
    """Run the command. An error that the user can correct is printed as one line, without a traceback."""
    _configure_process()
    try:
        exit_status = _run_command()
    except KeyboardInterrupt:
        exit_status = _SIGNAL_EXIT_BASE + signal.SIGINT
    except typer.TyperException as error:
        exit_status = _report_error(error.format_message(), error.exit_code)
    except (InputError, MissingExtraError, WorkerError) as error:
        exit_status = _report_error(str(error))
    except MemoryError:
        exit_status = _report_error("out of memory")
    except OSError as error:
        exit_status = _report_error(f"{os.fsdecode(error.filename or 'output')}: {error.strerror or error}")
    # Exclude the caches from the garbage collection at shutdown, which takes an eighth of a 3-second run.
    gc.freeze()
    sys.exit(exit_status)


def _configure_process() -> None:
    # NumPy reads these on import. The matrices are too small to gain from threads.
    for variable in _BLAS_THREAD_VARIABLES:
        os.environ.setdefault(variable, os.environ.get("OMP_NUM_THREADS", "1"))
    # The caches hold many small objects and few reference cycles, so frequent collection only costs time.
    gc.set_threshold(1_000_000)
    # Each command then loads only the modules that it uses.
    sys.set_lazy_imports_filter(lambda importer, *_: str(importer).partition(".")[0] in _LAZY_IMPORT_PACKAGES)
    sys.set_lazy_imports("all")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Raising SystemExit unwinds the stack, so `atomic_write` removes its temporary file.
    for signal_number in _TERMINATION_SIGNALS:
        if signal.getsignal(signal_number) != signal.SIG_IGN:  # `nohup` ignores SIGHUP.
            signal.signal(signal_number, lambda number, _: sys.exit(_SIGNAL_EXIT_BASE + number))


def _run_command() -> int:
    """Run the command that `sys.argv` names, and return its exit status."""
    if sys.argv[1:] or "_TNORM_COMPLETE" in os.environ:
        return cli.app(prog_name="tnorm", standalone_mode=False) or 0
    # There are no arguments to parse, and building the parser would double the start-up time.
    with suppress(BrokenPipeError):
        cli.run_normalize()
    return 0


def _report_error(message: str, exit_status: int = 1) -> int:
    """Print `message` to stderr, and return `exit_status`."""
    cli.print_message(f"tnorm: {message}")
    return exit_status


if __name__ == "__main__":
    main()
