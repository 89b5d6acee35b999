"""Chapters in Jupyter Book's stock theme and settings, as a baseline for the book's own."""

import json
import shutil
from pathlib import Path

from publishing.files import ROOT

# Only what the chapter's syntax needs. Widgets would fetch their scripts from other hosts.
CONFIG = """
only_build_toc_files: true
execute: {execute_notebooks: inline, timeout: 120}
sphinx:
  extra_extensions: [sphinx_proof, sphinx_exercise]
  config:
    nb_eval_name_regex: ".*"
    nb_ipywidgets_js: {}
    mathjax_path: mathjax/tex-mml-chtml.js
    suppress_warnings: [myst.xref_missing, mystnb.unknown_mime_type]
"""


def write_project(folder: Path, first: str, *others: str) -> Path:
    """Make a book of these pages in `folder`, and give the file of the first."""
    folder.mkdir(parents=True)
    (folder / "_config.yml").write_text(CONFIG)
    chapters = {"chapters": [{"file": name} for name in others]} if others else {}
    (folder / "_toc.yml").write_text(json.dumps({"format": "jb-book", "root": first} | chapters))
    for name in (first, *others):
        shutil.copy(ROOT / "book" / f"{name}.md", folder)
    return folder / f"{first}.md"
