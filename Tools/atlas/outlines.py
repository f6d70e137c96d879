"""outlines.bin: land and borders for maps, at several levels of detail. Sources/WendAtlas/OutlineSet.swift reads it."""

from collections.abc import Sequence

import numpy as np
import shapely

from . import topology
from .lattice import Line, extent, rings, simplify, steps, without_repeats
from .packing import column, container, varints
from .regions import Region

# In lattice steps, finest first.
TOLERANCES = [50, 200, 800, 3200]
RUN_LENGTH = 64
# In square degrees. Smaller holes in the land are gaps between regions, not lakes.
SMALLEST_LAKE = 0.002


def build(regions: Sequence[Region]) -> bytes:
    land, borders = _land(regions), _borders(regions)
    levels = []
    for tolerance in TOLERANCES:
        visible = [ring for ring in land if extent(ring) > 2 * tolerance or tolerance == TOLERANCES[0]]
        thin = [simplify(ring, min(tolerance, extent(ring) / 8)) for ring in visible]
        levels.append(_lines([ring for ring in thin if len(ring) > 3]))
        levels.append(_lines([simplify(line, tolerance) for line in borders]))
    return container([column("i4", TOLERANCES), *levels])


def _land(regions: Sequence[Region]) -> list[Line]:
    found = []
    for part in shapely.get_parts(shapely.union_all([region.shape for region in regions])):
        lakes = [hole for hole in part.interiors if shapely.Polygon(hole).area > SMALLEST_LAKE]
        found += [without_repeats(ring) for ring in rings(shapely.Polygon(part.exterior, lakes))]
    return [ring for ring in found if len(ring) > 3]


def _borders(regions: Sequence[Region]) -> list[Line]:
    arcs = topology.arcs([rings(region.shape) for region in regions])
    between = [shapely.LineString(arc.line) for arc in arcs if len({regions[a].country for a in arc.areas}) > 1]
    merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(between)))
    return [shapely.get_coordinates(line).astype(np.int64) for line in merged]


def _lines(lines: Sequence[Line]) -> bytes:
    """Each line is a bounding box and a series of short runs, which a reader can skip by their own boxes."""
    boxes, starts, data = [], [], bytearray()
    for line in lines:
        boxes += [*line.min(axis=0), *line.max(axis=0)]
        starts.append(len(data))
        data += varints(steps(line[:1], line.min(axis=0)))
        for first in range(0, len(line) - 1, RUN_LENGTH):
            run = line[first : first + RUN_LENGTH + 1]
            body = varints(steps(run[1:], run[0]))
            marks = np.array([run.min(axis=0), run.max(axis=0), run[-1]]) - run[0]
            data += varints([len(body), *marks.ravel().tolist()]) + body
        data += varints([0])
    return container([column("i4", boxes), column("u4", starts), bytes(data)])
