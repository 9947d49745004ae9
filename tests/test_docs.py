"""Runs the examples in the manual and in docstrings.

A `console` block contains `$ command` lines, each followed by its expected output. A `pycon` block is a
doctest. In both, `…` matches any text. The blocks of a page run in order, in a temporary directory with a
copy of `examples/`.
"""

import doctest
import importlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT_ROOT = Path(__file__).parent.parent
PAGES = sorted([*PROJECT_ROOT.glob("README*.md"), *PROJECT_ROOT.glob("docs/**/*.md")])
CODE_BLOCK_PATTERN = re.compile(r"^```(console|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# Groups: the command with its continuation lines or here-document, the here-document's delimiter, the output.
COMMAND_PATTERN = re.compile(
    r"^\$ (.*<< ?'?(\w+)'?.*\n(?:.*\n)*?\2\n|(?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE
)
DOCTEST_MODULES = [
    ("" if path.parts[0] in ("training", "benchmarks") else "tnorm.") + ".".join(path.with_suffix("").parts)
    for directory in ("variants", "normalize", "classify", "training", "benchmarks")
    for path in sorted(file.relative_to(PROJECT_ROOT) for file in (PROJECT_ROOT / directory).rglob("*.py"))
    if ">>> " in (PROJECT_ROOT / path).read_text("utf-8")
]


def is_output_match(expected, actual):
    """Compare with runs of spaces and tabs collapsed, because rendered Markdown does not distinguish them."""
    expected, actual = (
        "\n".join(" ".join(line.split()) for line in text.strip().splitlines()) for text in (expected, actual)
    )
    return re.fullmatch(".*".join(map(re.escape, expected.split("…"))), actual, re.DOTALL) is not None


class EllipsisChecker(doctest.OutputChecker):
    def check_output(self, expected, actual, optionflags):
        return super().check_output(expected.replace("…", "..."), actual, optionflags)


def run_console_block(block, environment):
    for command, _, expected in COMMAND_PATTERN.findall(block):
        result = subprocess.run(
            ["bash", "-c", command],
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=environment,
            timeout=300,
        )
        assert is_output_match(expected, result.stdout), f"$ {command}{result.stdout}"
        assert result.returncode == 0 or "tnorm: " in expected, f"$ {command}{result.stdout}"


def run_pycon_block(block, namespace, name):
    test = doctest.DocTestParser().get_doctest(block, namespace, name, name, 0)
    runner = doctest.DocTestRunner(
        EllipsisChecker(), optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    assert runner.run(test, clear_globs=False).failed == 0
    namespace.update(test.globs)


@pytest.mark.parametrize(
    "page",
    [
        str(page.relative_to(PROJECT_ROOT))
        for page in PAGES
        if CODE_BLOCK_PATTERN.search(page.read_text("utf-8"))
    ],
)
def test_examples_in_page(page, tmp_path, monkeypatch, environment):
    shutil.copytree(PROJECT_ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for language, block in CODE_BLOCK_PATTERN.findall((PROJECT_ROOT / page).read_text("utf-8")):
        if language == "console":
            run_console_block(block, environment)
        else:
            run_pycon_block(block, namespace, page)


@pytest.mark.parametrize("name", DOCTEST_MODULES)
def test_examples_in_docstrings(name):
    module = importlib.import_module(name.removesuffix(".__init__"))
    assert doctest.testmod(module, optionflags=doctest.ELLIPSIS).failed == 0


def test_relative_links_resolve():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    ]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
