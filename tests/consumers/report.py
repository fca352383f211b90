"""Opens report.html in Chromium, and compares its figures with the tables in csv/."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

# Student's t at 97.5% with three degrees of freedom: there are four participants in a group.
T = 3.182446
trials = pd.read_csv("csv/trials.csv", dtype={"visit": str}).query("practice == 0")
trials = trials.assign(percent=100 * trials["solved"], first_move_s=trials["free_first_move_ms"] / 1000)
moves = pd.read_csv("csv/moves.csv").query("practice == 0")
summary = pd.read_csv("csv/summary.csv")
RESULTS = ["percent", "excess_moves", "first_move_s"]
CELL = ["block", "visit", "group"]


def interval(measure, own):
    """Returns the ends of the measure's confidence interval, found by solving the equation that defines it."""
    mean, variance = own.mean(), own.sem() ** 2
    if measure == "percent":
        k = T**2 * (variance / (mean * (100 - mean)) if variance > 1e-12 else 1 / len(own))
        return sorted(np.roots([1 + k, -2 * mean - 100 * k, mean**2]))
    if variance < 1e-12:
        return []
    if measure == "first_move_s":
        return np.exp(np.log(mean) + np.array([-T, T]) * own.sem() / mean)
    return sorted(np.roots([1, -2 * mean - T**2 * variance / mean, mean**2]))


def cells(page, table):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return page.eval_on_selector_all(f"table.{table} tbody tr", script)


def check_estimates(rows, keys, measures):
    assert len(rows) == len(trials.groupby(keys))
    for row in rows:
        chosen = trials[(trials[keys] == row[: len(keys)]).all(axis=1)]
        assert row[len(keys) : len(keys) + 2] == ["4", str(len(chosen))]
        for measure, shown in zip(measures, row[len(keys) + 2 :], strict=True):
            own = chosen.groupby("participant_id")[measure].mean()
            expected = [own.mean(), *interval(measure, own)]
            numbers = [float(part.strip("[],")) for part in shown.split()]
            assert all(abs(a - b) < 0.0051 for a, b in zip(numbers, expected, strict=True)), (row, expected)


def check_figures(page):
    check_estimates(cells(page, "by-group"), CELL, RESULTS)
    check_estimates(cells(page, "by-problem"), ["block", "visit", "problem", "group"], RESULTS)
    check_estimates(cells(page, "violations"), CELL, ["violations_larger_on_smaller", "violations_covered_disk"])
    assert cells(page, "enrolment") == [[group, "1", "4", "4", "4", "0", "0", "0"] for group in ("free", "lockout")]
    counts = summary[["trials", "problems_solved", "problems_optimal", "moves", "violations"]]
    assert [row[4:] for row in cells(page, "sessions")] == counts.astype(str).to_numpy().tolist()

    # The chart of excess moves by group has a small point for each participant and block, placed by their mean.
    points = page.locator("#study svg").nth(1).locator("circle[r='2']")
    places = pd.Series([float(point.get_attribute("cx")) for point in points.all()])
    in_order = trials.assign(block=pd.Categorical(trials["block"], trials["block"].unique()))
    means = in_order.groupby(["group", "block", "participant_id"])["excess_moves"].mean().reset_index(drop=True)
    assert len(places) == 16 and places.corr(means) > 0.999

    # The problems' graphs have a stroke for each different wrong move.
    wrong = moves.query("outcome == 'legal' and optimal == 0")
    script = "paths => paths.filter(path => !path.closest('details')).map(path => path.getAttribute('d')).join('')"
    strokes = page.eval_on_selector_all("path.wrong", script).count("M")
    assert strokes == len(wrong.groupby(["problem", "state_before", "state_after"])) > 0


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-quic", "--disable-gpu"]
    )
    page = browser.new_context(offline=True).new_page()
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: requests.append(request.url))
    address = Path("report.html").resolve().as_uri()
    page.goto(address)
    assert "Simulated data" in page.inner_text(".banner")
    check_figures(page)
    with page.expect_download() as download:
        page.locator("a.save").first.click()
    assert ElementTree.parse(download.value.path()).getroot().tag == "{http://www.w3.org/2000/svg}svg"
    assert (complaints, requests) == ([], [address])
    browser.close()
print("all checked")
