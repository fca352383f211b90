"""Checks that Python reads every export in the current folder. The argument is the expected number of attempts."""

import json
import re
import sys
from pathlib import Path

import openpyxl
import pandas as pd

ROWS = {"moves": int(sys.argv[1]), "trials": 46, "summary": 10, "answers": 24, "pages": 18}
AS_TEXT = {"participant_id": str, "seed": str}
tables = {name: pd.read_csv(f"csv/{name}.csv", dtype=AS_TEXT) for name in ROWS}
codebook = pd.read_csv("csv/codebook.csv", keep_default_na=False)


def check_csv():
    for name, table in tables.items():
        assert len(table) == ROWS[name]
        entries = codebook[codebook["table"] == name]
        assert list(entries["column"]) == list(table.columns)
        for column, kind, values in zip(entries["column"], entries["type"], entries["values"]):
            cells = table[column].dropna()
            if kind in ("integer", "flag", "number"):
                assert pd.api.types.is_numeric_dtype(cells), column
                assert kind == "number" or (cells % 1 == 0).all(), column
            if kind == "category":
                assert set(cells) <= set(values.split(" | ")), column
            if kind == "timestamp":
                assert pd.to_datetime(cells, format="ISO8601").dt.tz is not None
        semicolons = pd.read_csv(f"csv2/{name}.csv", sep=";", decimal=",", dtype=AS_TEXT)
        pd.testing.assert_frame_equal(table, semicolons)
    assert {"007", "P_01", "P-01", "被试"} <= set(tables["summary"]["participant_id"])
    assert "'=2+3" in set(tables["trials"]["problem"])


def check_workbook():
    workbook = openpyxl.load_workbook("xlsx/hanoi.xlsx")
    assert workbook.sheetnames == ["moves", "trials", "summary", "codebook", "answers", "pages"]
    assert all(sheet.freeze_panes == "A2" for sheet in workbook)
    assert workbook["codebook"].max_row == len(codebook) + 1
    for name, table in tables.items():
        header, *rows = workbook[name].iter_rows()
        assert [cell.value for cell in header] == list(table.columns)
        assert len(rows) == ROWS[name]
        for row, expected in zip(rows, table.itertuples(index=False)):
            for cell, value in zip(row, expected):
                if pd.isna(value):
                    assert cell.value is None
                elif isinstance(value, str):
                    assert (cell.data_type, cell.value) == ("s", value.removeprefix("'"))
                else:
                    assert (cell.data_type, cell.value) == ("n", value)


def check_bids():
    assert pd.read_csv("bids/participants.tsv", sep="\t")["participant_id"].nunique() == 10
    files = list(Path("bids").glob("sub-*/ses-1/beh/*_events.tsv"))
    assert not any(file.read_bytes().startswith(b"\xef\xbb\xbf") for file in files)
    events = pd.concat(pd.read_csv(file, sep="\t") for file in files)
    assert len(events) == ROWS["moves"]
    assert ((events["onset"] + events["duration"]) * 1000 - events["session_ms"]).abs().max() < 0.001
    assert set(events.columns) <= set(json.loads(Path("bids/task-hanoi_events.json").read_text()))


def check_psych_ds():
    description = json.loads(Path("psych-ds/dataset_description.json").read_text())
    assert description["@type"] == "Dataset" and "schema.org" in description["@context"]
    assert description["name"] and description["description"]
    columns = set()
    for name, table in tables.items():
        (file,) = Path("psych-ds/data").glob(f"*-{name}_*")
        assert re.fullmatch(r"([a-z]+-[a-zA-Z0-9]+)(_[a-z]+-[a-zA-Z0-9]+)*_data\.csv", file.name)
        pd.testing.assert_frame_equal(table, pd.read_csv(file, dtype=AS_TEXT))
        columns |= set(file.read_text().splitlines()[0].split(","))
    assert sorted(columns) == sorted(variable["name"] for variable in description["variableMeasured"])


check_csv()
check_workbook()
check_bids()
check_psych_ds()
print("all checked")
