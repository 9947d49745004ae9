"""Enforces the package layering: a module imports only from its own layer and from lower ones."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

PROJECT_ROOT = Path(__file__).parent.parent
MAX_NORMALIZE_MODULE_COUNT = 12

# Lowest first. A name covers its submodules, except that `package.__init__` covers only that file.
LAYERS = [
    ["tnorm.variants"],
    ["tnorm.normalize.errors", "tnorm.normalize.limits", "tnorm.normalize.results"],
    ["tnorm.normalize.util"],
    ["tnorm.normalize.files"],
    ["tnorm.normalize.tokenization"],
    ["tnorm.normalize.morphology"],
    ["tnorm.normalize.numbers"],
    ["tnorm.normalize.language_model"],
    ["tnorm.normalize.candidates"],
    ["tnorm.normalize.ranking"],
    ["tnorm.normalize.model_loader"],
    ["tnorm.normalize.document"],
    ["tnorm.normalize.decoding"],
    ["tnorm.normalize.truecasing"],
    ["tnorm.normalize.lemmatizer"],
    ["tnorm.normalize.pipeline"],
    ["tnorm.normalize.normalizer"],
    ["tnorm.normalize.__init__"],
    ["tnorm.normalize.scoring", "tnorm.normalize.tasks"],
    ["tnorm.classify.labelled"],
    ["tnorm.classify.lexicon"],
    ["tnorm.classify.features", "tnorm.classify.terms"],
    ["tnorm.classify.classifier"],
    ["tnorm.classify.learning"],
    ["tnorm.classify.evaluation"],
    ["tnorm.classify.__init__"],
    ["tnorm.classify.induce", "tnorm.classify.tune", "tnorm.classify.estimators", "tnorm.classify.tasks"],
    ["tnorm.cli"],
    ["tnorm.__main__"],
    ["training"],
    ["benchmarks"],
]


def find_modules():
    """Map the name of each source module to its path. A package's own file is `package.__init__`."""
    patterns_by_prefix = {
        "tnorm.": ["*.py", "variants/**/*.py", "normalize/**/*.py", "classify/**/*.py"],
        "": ["training/**/*.py", "benchmarks/**/*.py"],
    }
    return {
        prefix + ".".join(path.relative_to(PROJECT_ROOT).with_suffix("").parts): path
        for prefix, patterns in patterns_by_prefix.items()
        for pattern in patterns
        for path in sorted(PROJECT_ROOT.glob(pattern))
    }


MODULE_PATHS = find_modules()


def get_layer_index(module):
    for index, names in enumerate(LAYERS):
        if any(module == name or module.startswith(f"{name}.") for name in names):
            return index
    pytest.fail(f"{module} is not covered by LAYERS")


def resolve_module(name):
    """Return the project module that is or defines the dotted `name`, or None for an external name."""
    parent = name.rpartition(".")[0]
    candidates = (name, f"{name}.__init__", parent, f"{parent}.__init__")
    return next((candidate for candidate in candidates if candidate in MODULE_PATHS), None)


def find_imports(source, package):
    """Return the project modules that `source` imports, including lazy, local and type-only imports."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{base}.{alias.name}" for alias in node.names]
    return {module for name in names if (module := resolve_module(name))}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import os.path", set()),
        ("import tnorm.classify.tune as tuning", {"tnorm.classify.tune.__init__"}),
        ("lazy from tnorm.normalize import scoring", {"tnorm.normalize.scoring"}),
        ("from tnorm.normalize import Normalizer", {"tnorm.normalize.__init__"}),
        ("def f():\n    from ..errors import InputError", {"tnorm.normalize.errors"}),
    ],
)
def test_find_imports_resolves_each_import_form(source, expected):
    assert find_imports(source, "tnorm.normalize.files") == expected


def test_no_module_imports_from_a_higher_layer():
    violations = []
    for module, path in MODULE_PATHS.items():
        layer_index = get_layer_index(module)
        for imported in sorted(find_imports(path.read_text("utf-8"), package=module.rpartition(".")[0])):
            if get_layer_index(imported) > layer_index:
                violations.append(f"{module} imports {imported}")
    assert not violations, "\n".join(violations)


def test_normalize_has_few_top_level_modules():
    assert len(list(PROJECT_ROOT.glob("normalize/*.py"))) <= MAX_NORMALIZE_MODULE_COUNT
