"""Reads, joins and writes every moves.csv under a folder, as an analyst's own script would."""

import sys
from pathlib import Path

import pandas as pd


def main(folder: Path, out: Path) -> None:
    pd.concat(pd.read_csv(path) for path in folder.rglob("moves.csv")).to_csv(out, index=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
