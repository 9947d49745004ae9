"""Runs tnorm on a Dask cluster: python dask_job.py SOURCE TARGET [SCHEDULER] [--parquet-column NAME]

By default, it normalizes each file in SOURCE. With --parquet-column, SOURCE is a partitioned Parquet dataset,
and that column is normalized and classified as a Dask DataFrame.
"""

import argparse
from pathlib import Path

from distributed import Client
lazy import dask.dataframe as dd
lazy import pandas as pd

from tnorm.classify import Classifier
from tnorm.normalize import Normalizer
from tnorm.normalize.files.annotate import annotate
from tnorm.normalize.tasks import Repair


def normalize_file(path: Path, output_directory: Path, normalizer: Normalizer) -> None:
    """Stream `path` through `normalizer`. The output is written atomically, so the task is safe to retry."""
    annotate(Repair(normalizer), [path], output_directory / path.name)


def normalize_directory(
    client: Client, input_directory: Path, output_directory: Path, normalizer: Normalizer
) -> None:
    """Submit one task per file. Only the paths and the normalizer's options are sent to the workers."""
    input_directory, output_directory = resolve_directories(input_directory, output_directory)
    paths = sorted(
        path for path in input_directory.iterdir() if path.is_file() and not path.name.startswith(".")
    )
    output_directory.mkdir(parents=True, exist_ok=True)
    client.gather(
        client.map(
            normalize_file, paths, output_directory=output_directory, normalizer=normalizer, pure=False
        )
    )


def annotate_partition(
    partition: pd.DataFrame, column: str, normalizer: Normalizer, classifier: Classifier
) -> pd.DataFrame:
    """Add the columns `<column>_normalized`, `tnorm_label` and `tnorm_probability`."""
    normalized = normalizer.normalize_column(partition[column])
    predictions = classifier.classify_column(partition[column]).add_prefix("tnorm_")
    return partition.assign(**{f"{column}_normalized": normalized}, **predictions)


def annotate_dataset(
    client: Client, input_directory: Path, output_directory: Path, column: str, normalizer: Normalizer
) -> None:
    """Annotate each partition of a Parquet dataset. Keys in directory names, as in `year=2026`, are kept."""
    input_directory, output_directory = resolve_directories(input_directory, output_directory)
    if output_directory.exists() and any(output_directory.iterdir()):
        raise ValueError("the target must be empty, because its old files would become part of the dataset")
    with client.as_current():
        frame = dd.read_parquet(input_directory)
        # Dask infers the result's types by calling the function on a sample partition.
        frame = frame.map_partitions(annotate_partition, column, normalizer, Classifier())
        first_path = next(input_directory.rglob("*.parquet")).relative_to(input_directory)
        keys = [name.partition("=")[0] for name in first_path.parent.parts if "=" in name]
        frame.to_parquet(output_directory, partition_on=keys, write_index=frame.index.name is not None)


def resolve_directories(input_directory: Path, output_directory: Path) -> tuple[Path, Path]:
    """Return absolute paths, because a worker may have another working directory."""
    if input_directory.resolve() == output_directory.resolve():
        raise ValueError("the target must be another directory than the source")
    return input_directory.resolve(), output_directory.resolve()


def create_local_client() -> Client:
    """Start a cluster on loopback, with one thread per process because normalization holds the GIL."""
    return Client(host="127.0.0.1", dashboard_address="127.0.0.1:0", threads_per_worker=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the input directory")
    parser.add_argument("target", type=Path, help="the output directory")
    parser.add_argument("scheduler", nargs="?", help="a running cluster's address (default: a local cluster)")
    parser.add_argument("--parquet-column", metavar="NAME", help="the text column of a Parquet dataset")
    options = parser.parse_args()
    with Client(options.scheduler) if options.scheduler else create_local_client() as client:
        if options.parquet_column:
            annotate_dataset(client, options.source, options.target, options.parquet_column, Normalizer())
        else:
            normalize_directory(client, options.source, options.target, Normalizer())
