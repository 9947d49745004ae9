"""Checks that an optional dependency is installed."""

import shlex
import sys
from importlib.util import find_spec

from tnorm.normalize.errors import MissingExtraError

_EXTRA_BY_MODULE = {
    "scipy": "train",
    "sklearn": "train",
    "python_calamine": "xlsx",
    "pyarrow": "parquet",
}
_DISTRIBUTION_BY_MODULE = {"sklearn": "scikit-learn", "python_calamine": "python-calamine"}


def require_module(module: str) -> None:
    """Raise `MissingExtraError` if `module` is not installed. Call this before importing it."""
    if find_spec(module) is None:
        extra = _EXTRA_BY_MODULE[module]
        command = _format_install_command(extra)
        raise MissingExtraError(f"the {extra!r} extra is required; install it with: {command}")


def _format_install_command(extra: str) -> str:
    """Return a shell command that installs the dependencies of `extra` into the running environment.

    It lists the distributions, because tnorm is not on PyPI and its source directory may no longer exist.
    """
    distributions = sorted(
        _DISTRIBUTION_BY_MODULE.get(module, module)
        for module, module_extra in _EXTRA_BY_MODULE.items()
        if module_extra == extra
    )
    if find_spec("pip") is None:
        return shlex.join(["uv", "pip", "install", "--python", sys.executable, *distributions])
    return shlex.join([sys.executable, "-m", "pip", "install", *distributions])
