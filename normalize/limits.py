"""Limits on input size, set well above the sizes of real input."""

MAX_LINE = 20_000_000
"""Maximum characters in a line or a table row. A longer one raises `InputError`."""

MAX_WORD = 100
"""Maximum characters in a word. A longer one is copied to the output unchanged."""

MAX_CHUNK_LENGTH = 2000
"""Maximum characters that are decoded together. A longer line is split at a space."""

MAX_COLUMNS = 100_000
"""Maximum columns in a table. More raise `InputError`."""

MAX_WORKBOOK_BYTES = 1_000_000_000
"""Maximum expanded size of a workbook."""

MAX_SHEET_CELLS = 20_000_000
"""Maximum cells between A1 and a sheet's last value. The reader allocates memory for empty ones too."""
