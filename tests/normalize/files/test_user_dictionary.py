"""Word list files."""

import pytest

from tnorm.normalize.errors import InputError
from tnorm.normalize.files import read_words


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.txt", "# markalar\nTrendyol\n\n kib \tkendine iyi bak\tnot\n"),
        ("words.txt", '"Trendyol"\t""\r\n"kib"\t"kendine\xa0iyi bak"\r\n'),
        ("words.txt", "Trendyol;\nkib;kendine iyi bak\n;\n"),
        ("words.tsv", "hatalı\tdüzeltme\nTrendyol\nkib\tkendine iyi bak\n"),
        ("words.tsv", "Yanlış Yazım\tDoğru Hali\nTrendyol\nkib\tkendine iyi bak\n"),
        ("words.tsv", "doğru\tyanlış\nTrendyol\nkendine iyi bak\tkib\n"),
        ("words.csv", "sep=|\nTrendyol\nkib|kendine iyi bak\n"),
        ("words.csv", "Trendyol,\nkib,kendine iyi bak\n"),
        ("words.txt", "typed\twanted\tnote\nTrendyol\nkib\tkendine iyi bak\n"),
        ("words.csv", '"Markalar, kısaltmalar";\n;\nYAZILAN;Doğrusu\nTrendyol;\nkib;kendine iyi bak\n'),
    ],
)
def test_word_list_variants_yield_same_words(write_file, name, content):
    assert read_words(write_file(name, content)) == ["Trendyol", ("kib", "kendine iyi bak")]


@pytest.mark.parametrize("line", ["\tb", "kib,kendine iyi bak"])
def test_malformed_word_list_raises_input_error(write_file, line):
    with pytest.raises(InputError, match="words, line 2: expected one word"):
        read_words(write_file("words", f"a\n{line}\n"))


def test_replacement_row_is_not_skipped_as_header(write_file):
    expected = ["Trendyol", ("kelime", "sözcük"), ("yanlış", "doğru")]
    assert read_words(write_file("words.txt", "Trendyol\nkelime\tsözcük\nyanlış\tdoğru\n")) == expected


@pytest.mark.parametrize("row", ["hatalı\tönerilen", "girilen\tdüzeltme"])
def test_first_row_with_one_known_heading_raises_input_error(write_file, row):
    with pytest.raises(InputError, match=r"line 1: .* may be headings"):
        read_words(write_file("words.txt", f"{row}\nkib\tkendine iyi bak\n"))
    assert read_words(write_file("words.txt", f"word\treplacement\n{row}\n")) == [tuple(row.split("\t"))]


@pytest.mark.parametrize("pair", [("dgr", "doğru"), ("yanlis", "yanlış"), ("kelime", "sözcük")])
def test_first_row_may_replace_a_heading_word(write_file, pair):
    assert read_words(write_file("words.txt", "\t".join(pair))) == [pair]
