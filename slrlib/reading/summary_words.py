"""The labels that people give to rows of totals, averages and other summaries."""

import re

_TOTAL = r"(?:sub-?)?total(?:e?s|e)?|totaal|sums?|summe|somme|suma|gesamt|insgesamt"
_AVERAGE = r"mean|averages?|avg|median|mittelwert|moyenne|promedio"
# Alone, these may be people or places: SD is South Dakota.
_OTHERS = {
    "spread": r"s\.?d\.?|sem?|st(?:d|andard)?\.? ?(?:dev(?:iation)?|err(?:or)?)?\.?|var(?:iance)?",
    "count": "count|n",
    "least": "min(?:imum)?",
    "most": "max(?:imum)?",
    "range": "range",
    "line": "slope|intercept|r|correlation",
}
_BY_KIND = "|".join(f"(?P<{kind}>{words})" for kind, words in _OTHERS.items())

TOTAL_OR_AVERAGE = re.compile(rf"(?i)(?:(?:grand )?(?:{_TOTAL})(?: ?\(.*\))?|{_AVERAGE})\s*:?")
OTHER_SUMMARY = re.compile(rf"(?i)(?:{_BY_KIND})\s*:?")
_WITHIN = re.compile(rf"(?i)\b(?:(?P<total>{_TOTAL})|(?P<average>{_AVERAGE}|means))\b")
_QUALIFIER = re.compile(r"[\s.:]*(\(.*|(for|of) .*)?")
_STEMS = ("tota", "sum", "somme", "gesamt", "mean", "av", "median", "mittel", "moyenne", "promedio")


def kinds_named(cells: list[str]) -> dict[str, str]:
    """Each cell that might label a summary, and the kind of summary."""
    text = "\n".join(cells).lower()
    # Most columns hold none of the words, and one look at the whole shows it.
    suspects = set(cells) if any(stem in text for stem in _STEMS) else ()
    found = [*map(_WITHIN.search, suspects), *filter(None, map(OTHER_SUMMARY.fullmatch, cells))]
    return {match.string: match.lastgroup or "" for match in found if match}


def is_outspoken(label: str) -> bool:
    """Whether a label can hardly be a name: "Class average", but not "Total Corn Flakes"."""
    return any(_QUALIFIER.fullmatch(label, word.end()) for word in _WITHIN.finditer(label))
