# Sourced by the other scripts: creates .venv in the project root and prepends it to PATH.
cd "$(dirname "$0")/.."

if [ ! -x .venv/bin/pip ]; then
    for python in ${PYTHON:-python3 python3.15 python} ""; do
        if [ -z "$python" ]; then
            echo "tnorm requires Python 3.15 or later. Set PYTHON to its path." >&2
            exit 1
        fi
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null && break
    done
    "$python" -m venv .venv
fi
PATH="$PWD/.venv/bin:$PATH"
export PIP_DISABLE_PIP_VERSION_CHECK=1

# A strict editable install symlinks each file individually, so it is repeated on every run to include new files.
install_project() {
    echo "Installing into .venv ..." >&2
    pip install --quiet --editable "$1" --config-settings editable_mode=strict
}
