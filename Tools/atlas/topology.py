"""Cuts the rings of neighbouring areas into arcs, so that a shared border is simplified and stored once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .lattice import Line, extent, simplify, without_repeats


@dataclass
class Arc:
    line: Line
    # The areas that one enters or leaves by crossing it.
    areas: frozenset[int]
    # The extent of the smallest ring that it is part of.
    ring_extent: int

    def simplified(self, tolerance: float) -> "Arc":
        """The cap keeps the shape of microstates and enclaves."""
        return Arc(simplify(self.line, min(tolerance, self.ring_extent / 100)), self.areas, self.ring_extent)


def arcs(areas: Sequence[Sequence[Line]]) -> list[Arc]:
    """`areas` holds the closed rings of each area. Borders within one area vanish."""
    rings = [(area, without_repeats(ring)) for area, own in enumerate(areas) for ring in own]
    rings = [(area, ring) for area, ring in rings if len(ring) > 3]
    junctions = _junctions([_keys(ring) for _, ring in rings])
    found: dict[bytes, Arc] = {}
    for area, ring in rings:
        size = extent(ring)
        for line in _cut(ring, junctions):
            line = min(line, line[::-1], key=lambda way: way.tobytes())
            arc = found.setdefault(line.tobytes(), Arc(line, frozenset(), size))
            arc.areas ^= {area}
            arc.ring_extent = min(arc.ring_extent, size)
    return [arc for arc in found.values() if arc.areas]


def _keys(line: Line) -> NDArray[np.int64]:
    return line[:, 0] << 32 | line[:, 1]


def _junctions(rings: Sequence[NDArray[np.int64]]) -> NDArray[np.int64]:
    """The sorted keys of points that rings pass with different neighbours."""
    points = np.concatenate([keys[:-1] for keys in rings])
    before = np.concatenate([np.roll(keys[:-1], 1) for keys in rings])
    after = np.concatenate([keys[1:] for keys in rings])
    order = np.argsort(points, kind="stable")
    points, low, high = points[order], np.minimum(before, after)[order], np.maximum(before, after)[order]
    return np.unique(points[1:][(np.diff(points) == 0) & ((np.diff(low) != 0) | (np.diff(high) != 0))])


def _cut(ring: Line, junctions: NDArray[np.int64]) -> Iterator[Line]:
    keys = _keys(ring[:-1])
    cuts = np.flatnonzero(junctions[np.searchsorted(junctions, keys) % len(junctions)] == keys)
    if len(cuts) == 0:
        cuts = np.array([keys.argmin()])
    turned = np.concatenate((ring[cuts[0] : -1], ring[: cuts[0] + 1]))
    for start, end in pairwise([*(cuts - cuts[0]), len(keys)]):
        yield turned[start : end + 1]
