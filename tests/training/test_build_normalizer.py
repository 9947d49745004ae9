"""Trains a normalizer model on a tiny corpus in the documented layout."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest

from tnorm.normalize.model_loader import Model, load_bundled_model
from tnorm.normalize.pipeline import Components, Pipeline
from tnorm.normalize.ranking.features import FormStatistics
from tnorm.variants import Noise
from training.datasets.sentence_labels import create_message
from training.datasets.word_labels import generate_labelled_candidates

ROOT = Path(__file__).parents[2]
SUBJECTS = [
    "Çocuk",
    "Öğretmen",
    "Komşumuz",
    "Müşteri",
    "Dün Zıpzıpya'dan gelen Ayşe",
    "Bugün de Zıpzıpya'daki küçük kız",
]
OBJECTS = ["güzel bir kitap", "şu ağır çantayı", "üç sıcak çörek", "çok ilginç bir öykü", "büyük ışığı"]
VERBS = ["gördü", "getirmiş", "taşıyor", "bırakacak", "düşünmedi", "almıştı", "seçiyordu"]
SENTENCES = [f"{who} {what} {did}." for who in SUBJECTS for what in OBJECTS for did in VERBS]
FILES = {
    "text/stories.txt.gz": SENTENCES,
    "text/noisy_chat.txt.gz": list(map(Noise(0.4), SENTENCES)),
    "words/subtitles.tsv.gz": ["çok\t90", "bir\t200"],
    "words/keyboard.tsv.gz": ["çok\t200", "kalem\t90"],
    "gold/chat.fit.norm": ["cok\tçok", "guzel\tgüzel", "ayşe\tAyşe", "", "bir\tbir", "gordu\tgördü"],
    "gold/roots.fit.norm": ["kalemi\tkalem", "gördü\tgör"],
    "polarity/english_sentiwordnet.txt.gz": ["a\tthis is the book; the bag is heavy; the light is on"],
    "sentiment/shop.train.tsv.gz": ["label\ttext\tstars", "positive\tcok guzel\t5"],
}


def test_training_is_independent_of_hash_seed(tmp_path, environment):
    for name, lines in FILES.items():
        path, content = tmp_path / "data" / name, "\n".join([*lines, ""]).encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    builds = [
        subprocess.Popen(
            [sys.executable, "-m", "training", "--data", tmp_path / "data", "--output", tmp_path / seed],
            cwd=ROOT,
            env=environment | {"PYTHONHASHSEED": seed},
            stderr=subprocess.PIPE,
        )
        for seed in ("1", "2")
    ]
    assert [(build.communicate()[1].decode(), build.returncode) for build in builds] == [("", 0)] * 2
    first, second = Model(tmp_path / "1"), Model(tmp_path / "2")
    assert first.metadata == second.metadata
    assert first.analyzer.analyze_word("zıpzıpyaya")[0].stem.pos == "Prop"
    [chunk] = Pipeline(Components(first)).normalize_text("cok guzel bir oyku tasiyor")
    assert chunk.outputs == ["çok", "güzel", "bir", "öykü", "taşıyor"]


def test_labels_become_one_pair_per_field():
    labels = ["0:3:çok", "9:18:İzmir'den", "20:24:", "25:30:ben de"]
    assert create_message("Cok Uzak izmir den, xqzt bende!", labels) == [
        ("Cok", "çok", 1),
        ("Uzak", "uzak", 1),
        ("izmir den,", "İzmir'den,", 2),
        ("xqzt", "", 1),
        ("bende!", "ben de!", 1),
    ]


def test_missing_label_is_added_as_fuzzy_candidate():
    model = load_bundled_model()
    exact, fuzzy = generate_labelled_candidates(model, "zqxvb", "çok güzel")
    assert "çok güzel" in [candidate.text for candidate in fuzzy]
    assert (exact, fuzzy[:-1]) == model.candidate_generator.generate_candidates("zqxvb")
    assert generate_labelled_candidates(
        model, "guzel", "güzel"
    ) == model.candidate_generator.generate_candidates("guzel")


@pytest.mark.parametrize(("source", "label"), [("geldii", "gelmedi"), ("sıkıcı", "siktir")])
def test_constraints_apply_to_labels(source, label):
    model = load_bundled_model()
    scored_candidates = model.ranker.score_candidates(
        source, *generate_labelled_candidates(model, source, label), FormStatistics(5, label)
    )
    assert label not in [candidate.text for candidate, _ in scored_candidates]
