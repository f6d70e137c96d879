"""The index of points that Sources/Story/WendAtlas/PointRows.swift reads: rows of latitude, each sorted by longitude."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

import numpy as np

from .lattice import PER_DEGREE, snap
from .packing import column, container


class Located(Protocol):
    @property
    def longitude(self) -> float: ...
    @property
    def latitude(self) -> float: ...
    @property
    def radius(self) -> float: ...


Item = TypeVar("Item", bound=Located)


def index(items: Sequence[Item], row_height: int) -> tuple[bytes, list[Item]]:
    """The index, and the items in its order. Radii are stored in eighths of a kilometre."""
    x, y = snap([(item.longitude, item.latitude) for item in items]).T
    order = np.lexsort((x, y // row_height))
    starts = np.searchsorted(y[order] // row_height, np.arange(180 * PER_DEGREE // row_height + 3))
    ordered = [items[number] for number in order]
    sections = [
        column("i4", [row_height]),
        column("u4", starts),
        column("i4", x[order]),
        column("u2", y[order] % row_height),
        column("u1", (round(item.radius * 8) for item in ordered)),
    ]
    return container(sections), ordered
