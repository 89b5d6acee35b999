"""The six kinds of mark. Coordinates are in the data's units, and scalars broadcast.

A mark carries a role, never a colour. Marks are drawn in order and clipped to their panel.
A mark with a `label` gets a key above the panel; `Text` labels a thing directly.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slrlib.drawing.roles import LOOKS, Role


@dataclass(frozen=True, eq=False)
class Mark:
    """What every mark has. `opacity` scales the usual strength of its kind."""

    _: KW_ONLY
    role: Role = "data"
    label: str = ""
    opacity: float = 1
    coordinates: ClassVar[tuple[str, ...]]

    def __post_init__(self) -> None:
        if self.role not in LOOKS:
            raise ValueError(f"A role is one of {', '.join(LOOKS)}; got {self.role!r}.")

    def arrays(self) -> dict[str, NDArray[np.float64]]:
        """The coordinates by name, as flat arrays of one length."""
        given = [np.asarray(getattr(self, name), dtype=float) for name in self.coordinates]
        return {
            name: array.ravel()
            for name, array in zip(self.coordinates, np.broadcast_arrays(*given), strict=True)
        }


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """Symbols at (x, y). `size` is a radius in pixels, for all points or for each."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    size: ArrayLike = 3.5
    hollow: bool = False
    coordinates = ("x", "y", "size")


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """A path through (x, y). A NaN lifts the pen, so one mark can hold many curves."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    role: Role = "fit"
    width: float | None = None
    coordinates = ("x", "y")


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """The shaded region between `low` and `high` along x."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    _: KW_ONLY
    role: Role = "mean_band"
    coordinates = ("x", "low", "high")


@dataclass(frozen=True, eq=False)
class Segments(Mark):
    """Separate strokes from (x1, y1) to (x2, y2)."""

    x1: ArrayLike
    y1: ArrayLike
    x2: ArrayLike
    y2: ArrayLike
    _: KW_ONLY
    role: Role = "residual"
    width: float | None = None
    coordinates = ("x1", "y1", "x2", "y2")


@dataclass(frozen=True, eq=False)
class Rectangles(Mark):
    """Outlined boxes with opposite corners (x1, y1) and (x2, y2): bars, strips and squares."""

    x1: ArrayLike
    y1: ArrayLike
    x2: ArrayLike
    y2: ArrayLike
    coordinates = ("x1", "y1", "x2", "y2")


@dataclass(frozen=True, eq=False)
class Text(Mark):
    """Plain words (no TeX) beside (x, y): one string, or one for each position."""

    x: ArrayLike
    y: ArrayLike
    text: str | Sequence[str]
    _: KW_ONLY
    side: Literal["above", "below", "left", "right", "centre"] = "above"
    coordinates = ("x", "y")

    def strings(self) -> list[str]:
        """One string for each position."""
        if isinstance(self.text, str):
            return [self.text] * np.broadcast(self.x, self.y).size
        return [str(word) for word in self.text]
