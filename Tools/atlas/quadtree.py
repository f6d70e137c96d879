"""The index of areas that Sources/Story/WendAtlas/AreaTree.swift reads; the layout is described there."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .lattice import Line, steps
from .packing import column, varints
from .topology import Arc

ROOT_SIZE = 1 << 22
MOST_EDGES = 48
MOST_AREAS = 32
UNIFORM, BRANCH, LEAF = range(3)


def sections(arcs: Sequence[Arc]) -> list[bytes]:
    """Nodes and leaves. Where areas overlap, the one with the lowest number wins."""
    tree = _Tree(arcs)
    tree.nodes[0] = tree.node(tree.edges, 0, 0, ROOT_SIZE, frozenset())
    return [column("u4", tree.nodes), bytes(tree.leaves)]


def _is_left(edges: Line, x: int, y: int) -> NDArray[np.bool_]:
    """Whether a point lies left of each edge. It is nudged east, and far less north, so that it is never on one."""
    dx, dy = edges[:, 2] - edges[:, 0], edges[:, 3] - edges[:, 1]
    cross = dx * (y - edges[:, 1]) - dy * (x - edges[:, 0])
    return np.asarray(np.where(cross != 0, cross, np.where(dy != 0, -dy, dx)) > 0)


def _touching(edges: Line, x: int, y: int, size: int) -> Line:
    x1, y1, x2, y2 = edges[:, :4].T
    # Twice the offset of the square's centre from the edge's line, against twice the square's reach across that line.
    offset = (x2 - x1) * (2 * (y - y1) + size) - (y2 - y1) * (2 * (x - x1) + size)
    near = np.abs(offset) <= (np.abs(x2 - x1) + np.abs(y2 - y1)) * size
    near &= (np.maximum(x1, x2) >= x) & (np.minimum(x1, x2) <= x + size)
    near &= (np.maximum(y1, y2) >= y) & (np.minimum(y1, y2) <= y + size)
    return np.asarray(edges[near])


class _Tree:
    def __init__(self, arcs: Sequence[Arc]) -> None:
        self.arcs = arcs
        self.nodes = [0]
        self.leaves = bytearray()
        # Rows of x1, y1, x2, y2 and the arc's number.
        self.edges: Line = np.concatenate(
            [np.column_stack((a.line[:-1], a.line[1:], np.full(len(a.line) - 1, n))) for n, a in enumerate(arcs)]
        )

    def node(self, edges: Line, x: int, y: int, size: int, inside: frozenset[int]) -> int:
        """`inside` holds the areas at the square's south-west corner."""
        if len(edges) == 0:
            return (min(inside, default=-1) + 1) << 2 | UNIFORM
        if len(edges) <= MOST_EDGES or size == 1:
            areas = sorted(inside.union(*(self.arcs[arc].areas for arc in edges[:, 4])))
            if len(areas) <= MOST_AREAS:
                return self._leaf(edges, x, y, areas, inside) << 2 | LEAF
        half, first = size // 2, len(self.nodes)
        self.nodes += [0] * 4
        for child, (east, north) in enumerate([(x, y), (x + half, y), (x, y + half), (x + half, y + half)]):
            there = self._walk(edges, (x, y), (east, north), inside)
            self.nodes[first + child] = self.node(_touching(edges, east, north, half), east, north, half, there)
        return first << 2 | BRANCH

    def _walk(
        self, edges: Line, start: tuple[int, int], end: tuple[int, int], inside: frozenset[int]
    ) -> frozenset[int]:
        """The areas that one is in after going north from `start` and then east to `end`."""
        turn = _is_left(edges, start[0], end[1])
        north = ((edges[:, 0] > start[0]) != (edges[:, 2] > start[0])) & (_is_left(edges, *start) != turn)
        east = ((edges[:, 1] > end[1]) != (edges[:, 3] > end[1])) & (_is_left(edges, *end) != turn)
        for arc in edges[north != east, 4]:
            inside ^= self.arcs[arc].areas
        return inside

    def _leaf(self, edges: Line, x: int, y: int, areas: list[int], inside: frozenset[int]) -> int:
        def mask(members: frozenset[int]) -> int:
            return sum(1 << areas.index(area) for area in members)

        numbers = [mask(inside)]
        breaks = (edges[1:, :2] != edges[:-1, 2:4]).any(axis=1) | (np.diff(edges[:, 4]) != 0)
        for start, end in pairwise([0, *(np.flatnonzero(breaks) + 1).tolist(), len(edges)]):
            line = np.concatenate((edges[start : start + 1, :2], edges[start:end, 2:4]))
            numbers += [end - start, mask(self.arcs[edges[start, 4]].areas), *steps(line, (x, y))]
        offset = len(self.leaves)
        self.leaves += bytes([len(areas)]) + column("u2", areas) + varints([*numbers, 0])
        return offset
