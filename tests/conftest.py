"""Fixtures that run the installed command."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS_DIRECTORY = Path(sys.executable).parent


@pytest.fixture(scope="session")
def environment():
    """Environment variables with `tnorm` on PATH and default color settings."""
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    return inherited | {"PATH": f"{SCRIPTS_DIRECTORY}{os.pathsep}{os.environ['PATH']}", "TERM": "xterm"}


@pytest.fixture
def tnorm(tmp_path, environment):
    """Run the installed command in `tmp_path`. `stdout` has the type of `stdin`: str or bytes."""

    def run_command(*arguments, stdin="", **variables):
        result = subprocess.run(
            [SCRIPTS_DIRECTORY / "tnorm", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=environment | variables,
            timeout=300,
        )
        result.stdout = result.stdout.decode() if isinstance(stdin, str) else result.stdout
        result.stderr = result.stderr.decode()
        return result

    return run_command
