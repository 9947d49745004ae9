from tnorm.classify import Lexicon
from tnorm.classify.lexicon.lexicon import BUNDLED_LEXICON


def test_bundled_lexicon_equals_validated_read_of_its_file():
    parsed, bundled = Lexicon.read(BUNDLED_LEXICON), Lexicon.shipped()
    assert parsed.settings == bundled.settings
    assert [(name, *entry[:2]) for name, entry in parsed.entries.items()] == [
        (name, *entry[:2]) for name, entry in bundled.entries.items()
    ]
    assert BUNDLED_LEXICON.stat().st_size < 4_000_000
