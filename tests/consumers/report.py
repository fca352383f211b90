"""Opens report.html in Chromium, and compares its figures with the tables in csv/."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
from playwright.sync_api import sync_playwright

trials = pd.read_csv("csv/trials.csv").query("practice == 0")
moves = pd.read_csv("csv/moves.csv").query("practice == 0")
summary = pd.read_csv("csv/summary.csv")


def cells(page, table):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return page.eval_on_selector_all(f"table.{table} tbody tr", script)


def check_figures(page):
    own = trials.groupby(["block", "group", "participant_id"])["optimal"].mean()
    for block, _, group, _, _, shown, *_ in cells(page, "by-group"):
        assert abs(float(shown.split()[0]) - 100 * own[block, group].mean()) < 0.0051
    assert cells(page, "enrolment") == [[group, "1", "4", "4", "4", "0", "0", "0"] for group in ("free", "lockout")]
    counts = summary[["problems", "problems_solved", "problems_optimal", "moves", "violations"]]
    assert [row[4:] for row in cells(page, "sessions")] == counts.astype(str).to_numpy().tolist()

    # The chart of excess moves by group has a small point for each participant and block, placed by their mean.
    points = page.locator("#results figure svg").nth(1).locator("circle[r='2']")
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
    for opening in (".findings", ".main figure"):
        box = page.locator(opening).bounding_box()
        assert box["y"] + box["height"] <= page.viewport_size["height"], f"{opening} is not on the first screen"
    with page.expect_download() as download:
        page.locator("a.save").first.click()
    assert ElementTree.parse(download.value.path()).getroot().tag == "{http://www.w3.org/2000/svg}svg"
    assert (complaints, requests) == ([], [address])
    browser.close()
print("all checked")
