"""Rebuilds the shipped data: python -m training --data FOLDER."""

from pathlib import Path
from typing import Annotated

import typer

from tnorm.normalize.util.progress import enable_progress
from training import build_normalizer

_MODEL = Path(__file__).parents[1] / "normalize" / "model"


def main(
    data: Annotated[
        Path, typer.Option(exists=True, file_okay=False, help="Corpora, laid out as the manual says.")
    ],
    output: Annotated[
        Path | None, typer.Option(help="Write a repair model here, and leave the shipped data.")
    ] = None,
) -> None:
    """Build the repair model, and then the sentiment lexicon from the text that it repairs."""
    with enable_progress():
        build_normalizer.build(data, output or _MODEL)
        if not output:
            from training import build_lexicon

            build_lexicon.build(data)


typer.run(main)
