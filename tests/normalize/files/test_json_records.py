"""JSON Lines and JSON arrays."""

import json

import pytest

from tnorm.normalize.errors import InputError


def test_source_text_of_records_is_preserved(annotate_content):
    output = annotate_content('{"n":1.10,"yorum":"\\u00e7 \\ud83d"}\n\n{}\n{"yorum": 7}', "in.jsonl")
    lines = ['{"n":1.10,"yorum":"\\u00e7 \\ud83d", "copy": "ç \\ud83d"}', "", '{"copy": null}']
    assert output.splitlines() == [*lines, '{"yorum": 7, "copy": "7"}']
    assert json.loads(lines[0])["copy"] == "ç \ud83d"


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("block_size", [7, 1 << 19])
def test_array_is_parsed_across_blocks(annotate_content, monkeypatch, indent, block_size):
    monkeypatch.setattr("tnorm.normalize.files.text._BLOCK_BYTES", block_size)
    records = [{"yorum": f'ç "}}],\n {number}', "tags": [{"a": number}]} for number in range(50)]
    content, expected = (
        json.dumps(records, indent=indent),
        [item | {"copy": item["yorum"]} for item in records],
    )
    assert json.loads(annotate_content(content, "in.json")) == expected
    assert list(map(json.loads, annotate_content(content, "in.json", "out.jsonl").splitlines())) == expected


def test_empty_array_stays_an_array(annotate_content):
    assert annotate_content(" [ ]\n", "in.json") == "[]\n"


def test_json_lines_in_a_json_file_stay_lines(annotate_content):
    assert annotate_content('{"yorum": "a"}\n', "in.json", "out.json") == '{"yorum": "a", "copy": "a"}\n'


def test_dotted_path_selects_a_nested_field(annotate_content):
    content = '{"review": {"body": "iyi"}}\n{"review": null}\n{"Review": {"Body": "fena"}}\n'
    lines = annotate_content(content, "in.jsonl", column="review.body").splitlines()
    assert [json.loads(line)["copy"] for line in lines] == ["iyi", None, "fena"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"review": {"title": "a", "body": "b"}}', r"an object, not text; .* \('title', 'body'\)"),
        ('{"text": {"0": "a", "1": "b"}, "id": {"0": 1, "1": 2}}', r'to_json\(orient="records"\)'),
        ('{"text": ["a", "b"]}', "an array, not text"),
        ('[{"text": "a"}, {"text": "b"', "record 2: invalid JSON"),
        ('[{"text": "a"}', r"record 2: invalid JSON \(expected , or \]"),
        ('[{"text": "a"}] [{"text": "b"}]', "text after the array"),
        ('["a"]', r"record 1: invalid JSON \(not an object"),
    ],
)
def test_json_without_one_text_per_record_raises_input_error(annotate_content, content, message):
    with pytest.raises(InputError, match=message):
        annotate_content(content, "in.json", column=None)


def test_conversion_keeps_keys_that_first_occur_late(annotate_content):
    content = '{"yorum": "a"}\n' * 3000 + '{"yorum": "b", "n": 0.12345678901234567890123, "o": {"p": [1]}}\n'
    lines = annotate_content(content, "in.jsonl", "out.tsv").splitlines()
    assert (lines[0], lines[1]) == ("yorum\tn\to\tcopy", "a\t\t\ta")
    assert lines[-1] == 'b\t0.12345678901234567890123\t"{""p"": [1]}"\tb'
