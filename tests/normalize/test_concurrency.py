"""Tests sharing a normalizer or classifier between threads, processes and Dask workers."""

import gzip
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import LocalCluster

from tnorm.classify import Classifier
from tnorm.normalize import Normalizer, pipeline
from tnorm.variants import Noise

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLE = (EXAMPLES / "reviews.tsv").read_text("utf-8")
REVIEWS = [line.split("\t")[1] for line in TABLE.splitlines()[1:]]
PROCESSOR_FACTORIES = {
    "default": Normalizer,
    "restore": lambda: Normalizer(case="restore", numbers=True, words={"krg": "kargo"}, min_confidence=0.5),
    "roots": lambda: Normalizer(roots=True),
    "classifier": Classifier,
    "neutral": lambda: Classifier(neutral=True),
}
SUBPROCESS_SCRIPT = """
import pickle, sys
processor, texts = pickle.load(sys.stdin.buffer)
pickle.dump([processor.explain(text) for text in texts], sys.stdout.buffer)
"""


@pytest.fixture
def short_switch_interval():
    """Shorten the thread switch interval to expose race conditions."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def test_cache_eviction_does_not_change_output(monkeypatch):
    texts = [Noise(0.5, seed)(review) for seed in range(5) for review in REVIEWS]
    expected = list(Normalizer(words=["xlarge"]).many(texts))
    monkeypatch.setattr(pipeline, "CACHE_SIZE", 50)
    assert len(texts) > 100
    # A new word list creates new components, whose cache has the patched size.
    assert list(Normalizer(words=["xsmall"]).many(texts)) == expected


@pytest.mark.parametrize("name", PROCESSOR_FACTORIES)
def test_pickle_contains_only_options(name):
    processor = PROCESSOR_FACTORIES[name]()
    initial_pickle = pickle.dumps(processor)
    list(processor.many(REVIEWS))
    assert pickle.dumps(processor) == initial_pickle
    assert len(initial_pickle) < 500


@pytest.mark.parametrize("name", PROCESSOR_FACTORIES)
def test_threaded_results_match_pickled_copy_in_subprocess(name, short_switch_interval):
    processor, noise = (
        PROCESSOR_FACTORIES[name](),
        Noise(rate=0.6, seed=list(PROCESSOR_FACTORIES).index(name)),
    )
    texts = [noise(review) + " KRG 2 gunde geldi" for review in REVIEWS * 2]
    result = subprocess.run(
        [sys.executable, "-c", SUBPROCESS_SCRIPT],
        input=pickle.dumps((processor, texts)),
        stdout=subprocess.PIPE,
        check=True,
    )
    expected = dict(zip(texts, pickle.loads(result.stdout), strict=True))
    texts = [text for text in random.Random(0).sample(texts, len(texts)) for _ in range(3)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(processor.explain, texts)) == [expected[text] for text in texts]


def run_dask_job(*arguments):
    command = [sys.executable, EXAMPLES / "dask_job.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def test_dask_job_output_matches_cli(tmp_path, tnorm):
    source, target = tmp_path / "source", tmp_path / "target"
    source.mkdir()
    for part in range(3):
        (source / f"{part}.txt").write_text("\n".join(REVIEWS[part::3]) + "\n", "utf-8")
    (source / "table.tsv").write_text(TABLE, "utf-8")
    (source / "zipped.txt.gz").write_bytes(gzip.compress(b"cok guzel\r\n"))
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=2, **loopback) as cluster:
        job = run_dask_job(source, target, cluster.scheduler_address)
        same_directory_job = run_dask_job(source, source, cluster.scheduler_address)
    assert job.returncode == 0, job.stderr
    assert same_directory_job.returncode and "another" in same_directory_job.stderr
    assert gzip.decompress((target / "zipped.txt.gz").read_bytes()).decode() == "çok güzel\r\n"
    for name in ("0.txt", "1.txt", "2.txt", "table.tsv"):
        tnorm(source / name, "-o", name)
        assert (target / name).read_bytes() == (tmp_path / name).read_bytes() != (source / name).read_bytes()
