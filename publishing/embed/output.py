"""What a cell's result becomes in a built page."""

import json
from functools import singledispatch
from typing import Any

from publishing.execution.results import ASSETS_MARK, Output
from publishing.files import digest


@singledispatch
def embed(shown: object) -> Output:
    """The page's form of a lab, a figure or a question."""
    raise TypeError(f"A {type(shown).__name__} cannot be put in a page.")


def add_file(files: dict[str, str], text: str, suffix: str) -> str:
    """Name a file after its contents, so that no cache can hold a stale one. Gives its URL."""
    name = digest(text) + suffix
    files[name] = text
    return f"{ASSETS_MARK}/{name}"


def compact_json(data: Any) -> str:
    """JSON with no spare bytes, and none of the NaN that a browser would refuse."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def json_script(data: Any) -> str:
    """Data for the page's script, in an element that no text within it can close."""
    safe = compact_json(data).replace("<", "\\u003c")
    return f'<script type="application/json">{safe}</script>'
