"""Prints sheet.html from Chromium, and checks that it takes one page. The argument is the number of problems."""

import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-quic", "--disable-gpu"]
    )
    page = browser.new_context(offline=True).new_page()
    page.goto(Path("sheet.html").resolve().as_uri())
    assert page.locator("svg.boards").count() == int(sys.argv[1])
    assert page.locator("table.places th").count() == 4
    for paper in ("A4", "Letter"):
        pages = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
        assert len(pages) == 1, (paper, len(pages))
    browser.close()
print("all checked")
