"""Writes the model's JSON files and weight arrays in deterministic formats."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tnorm.normalize.util.trie_table import replace_file


def write_json(path: Path, content: Any) -> None:
    replace_file(path, json.dumps(content, ensure_ascii=False, indent=0, sort_keys=True).encode() + b"\n")


def write_quantized(path: Path, values: NDArray[np.float64], scale: int) -> None:
    """Write `values * scale`, rounded and clipped to signed bytes."""
    replace_file(path, np.clip(np.round(values * scale), -127, 127).astype("i1").tobytes())
