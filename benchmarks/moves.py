"""From a control to the new picture, for every lab, against `interact` with Matplotlib.

Every control makes the same seeded moves in each host, and the clock stops when the browser has
painted. The baseline steps through the same Scenes, drawn by Matplotlib, in the same JupyterLab.
A page is timed twice: with the pointer on each control for a moment first, as a hand's is, and
with moves that come unannounced, which leave it no time to compute ahead.
"""

import sys
import tempfile
from collections import defaultdict
from itertools import chain
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.book import Book, Move, hands, opened, progress, random_moves, table, verdict
from benchmarks.conditions import host, visit, when_idle
from publishing import jupyterlab

MOVES_PER_LAB = 15
AIM_MS = 200
TARGETS = {"page": (10, 5), "unannounced": (10, 5), "Jupyter": (5, 3)}
TIME = "(lab, given) => hands.time(lab, ...given)"
NOTEBOOK = """{"nbformat": 4, "nbformat_minor": 4, "cells": [], "metadata":
  {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}}"""
RUN_CELL = """async (source) => {
  jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel.setSource(source);
  await jupyterapp.commands.execute("notebook:run-all-cells");
}"""
BASELINE = """%matplotlib inline
import ipywidgets, slrlib as slr
from slrlib.drawing import still
settings = {settings}
@ipywidgets.interact(move=ipywidgets.IntSlider(0, 0, len(settings) - 1))
def draw(move): display(still.figure(slr.labs.{name}(**settings[move])))
"""

Times = dict[str, list[float]]


def in_pages(
    book: Book, moves: dict[str, list[Move]], *, slow: bool = False, aim: int = 0
) -> Times:
    times: Times = {}
    with host(book.site, slow) as served, visit(book.browser, served) as page:
        page.add_init_script(hands())
        for address, labs in book.pages.items():
            progress(address)
            page.goto(served.url + address)
            page.wait_for_selector('[data-lab][data-state="live"]')
            when_idle(book.browser)  # first_response times the busy moments after loading
            for lab in labs:
                element = page.locator(f'[data-lab="{lab.name}"]')
                times[lab.name] = element.evaluate(TIME, ["page", moves[lab.name], aim])
    return times


def in_jupyter(book: Book, moves: dict[str, list[Move]]) -> tuple[Times, Times]:
    """The times of the labs, and of their baselines."""
    ours: Times = {}
    baseline: Times = {}
    with tempfile.TemporaryDirectory() as folder, jupyterlab.serving(Path(folder)) as server:
        Path(folder, "bench.ipynb").write_text(NOTEBOOK)
        page = server.run(book.browser, "bench.ipynb")
        page.evaluate(hands())
        for name, made in moves.items():
            progress(f"{name} in JupyterLab")
            cell = f"import slrlib as slr; slr.labs.{name}"
            ours[name] = _in_cell(page, cell, ".slr-sentence", "jupyter", made)
            cell = BASELINE.format(name=name, settings=[{}, *(one["settings"] for one in made)])
            steps = [{"kind": "Slider", "label": "move", "to": 1 + k} for k in range(len(made))]
            baseline[name] = _in_cell(page, cell, "img", "interact", steps)
        page.close()
    return ours, baseline


def _in_cell(page: Page, cell: str, shown: str, kind: str, moves: list[Move]) -> list[float]:
    page.evaluate(RUN_CELL, cell)
    output = page.locator(".jp-Cell-outputArea").first
    output.locator(shown).wait_for(timeout=120_000)
    times: list[float] = output.evaluate(TIME, [kind, moves])
    return times


def main() -> int:
    with opened(__doc__) as book:
        labs = [lab for labs in book.pages.values() for lab in labs]
        rounds = {lab: max(2, MOVES_PER_LAB // len(lab.controls)) for lab in labs}
        moves = {lab.name: random_moves(lab, rounds[lab]) for lab in labs}
        page, sudden = in_pages(book, moves, aim=AIM_MS), in_pages(book, moves)
        slow = in_pages(book, moves, slow=True, aim=AIM_MS)
        jupyter, baseline = in_jupyter(book, moves)

    hosts = {"page": page, "unannounced": sudden, "Jupyter": jupyter}
    # A lab's drags have a row of their own.
    rows: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for name, made in moves.items():
        for index, one in enumerate(made):
            rows[name + " (drag)" * (one["kind"] == "Drag")].append((name, index))

    def typical(times: Times, row: str) -> float:
        return float(median(times[name][index] for name, index in rows[row]))

    faster = {
        where: {row: typical(baseline, row) / typical(times, row) for row in rows}
        for where, times in hosts.items()
    }
    lines = []
    for row in sorted(rows, key=faster["page"].__getitem__):
        pairs = [(typical(times, row), faster[where][row]) for where, times in hosts.items()]
        lines.append([row, typical(baseline, row), *chain(*pairs), typical(slow, row)])
    headings = chain(*((where, "faster") for where in hosts))
    table(["median ms", "interact", *headings, "slow phone"], lines)
    met = []
    for where, (middle, worst) in TARGETS.items():
        ratios = faster[where].values()
        met.append(verdict(f"{where}, median lab, times faster", median(ratios), least=middle))
        met.append(verdict(f"{where}, worst lab", min(ratios), least=worst))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
