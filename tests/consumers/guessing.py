"""Reads each table in the given folder as jamovi does, by guessing its delimiter and quotation marks."""

import csv
import io
import sys
from pathlib import Path

SAMPLE_CHARACTERS = 16384

tables = sorted(Path(sys.argv[1]).glob("*.csv"))
assert {"wide.csv", "summary.csv", "answers.csv"} <= {table.name for table in tables}
for table in tables:
    text = table.read_text(encoding="utf-8-sig")
    sample = text[: text.rfind("\n", 0, SAMPLE_CHARACTERS) + 1]
    guessed = csv.Sniffer().sniff(sample, ", \t;")
    guessed.doublequote = True
    rows = list(csv.reader(io.StringIO(text), guessed))
    assert rows == list(csv.reader(io.StringIO(text))), table.name
print("all checked")
