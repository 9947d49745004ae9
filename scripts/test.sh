#!/bin/sh
# Creates .venv and runs every check: lint, formatting, types, tests and the wheel.
set -eu
. "$(dirname "$0")/setup.sh"
install_project ".[dev]"

ruff check .
ruff format --check .
mypy
pytest -q
sh scripts/check-wheel.sh
