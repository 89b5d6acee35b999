"""How soon each page's text and maths can be read, and for how many bytes, beside a stock page.

Both sites are served compressed, from this computer, to a browser with an empty cache. The stock
page gets MathJax 3 from the same server rather than from its usual host.
"""

import re
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks import stock
from benchmarks.book import progress, table, verdict
from benchmarks.conditions import CONDITIONS, Host, host, visit
from publishing import toc
from publishing.chromium import launch
from publishing.files import BUILD

PAGES = [source.stem for source in toc.sources()]
ROUNDS = 3
# The first frame in which the whole text is there, with every formula set and its fonts loaded.
WATCH = """window.readable = new Promise(done => {
  const look = () => {
    const set = ".katex, mjx-container";
    const whole = document.readyState !== "loading";
    if (whole && !document.querySelector(`.math:not(:has(${set}))`)) {
      document.body.getBoundingClientRect();
      if (document.fonts.status === "loaded") return setTimeout(() => done(performance.now()));
    }
    requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
})"""


def build_stock(folder: Path) -> Path:
    stock.write_project(folder, *PAGES)
    jupyter_book = Path(sys.executable).with_name("jupyter-book")
    subprocess.run([jupyter_book, "build", folder], check=True, capture_output=True)
    install = ["npm", "install", "--prefix", str(folder), "mathjax@3.2.2"]
    subprocess.run(install, check=True, capture_output=True)
    site = folder / "_build/html"
    (site / "_static/mathjax").symlink_to(folder / "node_modules/mathjax/es5")
    # The state of widgets that cannot run would count against the stock page unfairly.
    widgets = r'(?s)<script type="application/vnd.jupyter.widget-state.*?</script>'
    for page in site.glob("*.html"):
        page.write_text(re.sub(widgets, "", page.read_text("utf-8")), "utf-8")
    return site


def first_visit(browser: Browser, served: Host, path: str) -> tuple[float, float]:
    """Milliseconds until the page is readable, and the kilobytes it fetches apart from Python."""
    with visit(browser, served) as page:
        page.add_init_script(WATCH)
        page.goto(served.url + path)
        ready = float(page.evaluate("readable"))
        return ready, sum(size for name, size in served.sent if "/python/" not in name) / 1000


def compare(browser: Browser, stock_site: Path, condition: str) -> bool:
    """Print each page's medians, the worst first, and say whether they meet the target."""
    rows, slow = [], CONDITIONS[condition]
    with host(BUILD / "html", slow) as ours, host(stock_site, slow) as theirs:
        for name in PAGES:
            progress(name)
            rounds = [
                first_visit(browser, ours, f"book/{name}.html")
                + first_visit(browser, theirs, f"{name}.html")
                for _ in range(1 if slow else ROUNDS)
            ]
            time, size, stock_time, stock_size = map(median, zip(*rounds, strict=True))
            share = 100 * size / stock_size
            rows.append((name, time, stock_time, stock_time / time, size, stock_size, share))
    rows.sort(key=lambda row: row[3])
    table([condition, "ms", "stock", "faster", "kB", "stock", "per cent"], rows)
    quick = verdict(f"{condition}, worst page, times faster", rows[0][3], least=2)
    return quick & verdict("most bytes, per cent", max(row[6] for row in rows), most=50)


def main() -> int:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        stock_site, browser = build_stock(Path(scratch, "stock")), launch(playwright)
        met = [compare(browser, stock_site, condition) for condition in CONDITIONS]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
