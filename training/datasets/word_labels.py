"""The corpus count of each typed form, and its model-labelled spelling in `data/forms.tsv`."""

from collections import Counter

from tnorm.normalize.candidates.candidate import Candidate
from tnorm.normalize.model_loader import Model
from tnorm.normalize.ranking.features import FormStatistics
from tnorm.variants.alignment import EditOperation, find_edit_operations
from tnorm.variants.orthography import fold
from tnorm.variants.resources import read_resource_rows
from training.datasets.sentence_labels import compute_digest

type FormStatisticsTable = dict[str, FormStatistics]


def build_form_statistics(form_counts: Counter[str]) -> FormStatisticsTable:
    # A row without a spelling marks a form that is correct as typed.
    spellings = {
        digest: "".join(spelling) for digest, *spelling in read_resource_rows("training", "forms.tsv")
    }
    labels = {
        form: spellings[digest] or form
        for form in form_counts
        if (digest := compute_digest(form)) in spellings
    }
    return {form: FormStatistics(count, labels.get(form, "")) for form, count in form_counts.items()}


def generate_labelled_candidates(
    model: Model, source: str, label: str
) -> tuple[list[Candidate], list[Candidate]]:
    """Return (exact, fuzzy) candidates. A missing `label` is added to `fuzzy`, so constraints apply."""
    exact, fuzzy = model.candidate_generator.generate_candidates(source)
    if label and label != source and all(candidate.text != label for candidate in (*exact, *fuzzy)):
        words = label.split(" ")
        entry, logp = (
            model.vocabulary.get_entry(max(words, key=len)),
            model.bigram_model.compute_phrase_logp(words),
        )
        fuzzy = [*fuzzy, Candidate(label, entry, logp, _find_label_operations(source, words))]
    return exact, fuzzy


def _find_label_operations(source: str, words: list[str]) -> list[EditOperation]:
    """Diacritics are aligned individually. All other differences together are one `labelled` operation."""
    letters = "".join(words)
    if fold(letters) != fold(source):
        return [EditOperation("labelled")]
    spacing = [EditOperation("labelled")] if len(words) > 1 else []
    return spacing + find_edit_operations(source, letters)
