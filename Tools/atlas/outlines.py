"""outlines.bin: land and borders for maps, at several levels of detail. Sources/Story/WendAtlas/OutlineSet.swift reads it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from . import topology
from .lattice import PER_DEGREE, Geometry, Line, extent, rings, simplify, steps, without_repeats
from .packing import column, container, varints
from .regions import Region

# In lattice steps, finest first.
TOLERANCES = [50, 200, 800, 3200]
RUN_LENGTH = 64
# In square degrees. Smaller holes in the land are gaps between regions, not lakes.
SMALLEST_LAKE = 0.002
# A level has a country's region borders if its median region is this many tolerances across. Smaller ones are a blur.
NARROWEST_REGION = 8
# In lattice steps. Region borders are drawn no finer than this, since the source is no truer.
FINEST_REGION_BORDER = 70


def build(regions: Sequence[Region], polygons: Sequence[Geometry]) -> bytes:
    """`polygons` are the land that the regions make up."""
    land = _land(polygons)
    borders, inner_borders = _borders(regions)
    widths = _region_widths(regions)
    levels = []
    for tolerance in TOLERANCES:
        visible = [ring for ring in land if extent(ring) > 2 * tolerance or tolerance == TOLERANCES[0]]
        thin = [simplify(ring, min(tolerance, extent(ring) / 8)) for ring in visible]
        levels.append(_lines([ring for ring in thin if len(ring) > 3]))
        levels.append(_lines([simplify(line, tolerance) for line in borders]))
        shown = [country for country in inner_borders if widths[country] >= NARROWEST_REGION * tolerance]
        inner = [line for country in shown for line in inner_borders[country]]
        levels.append(_lines([simplify(line, max(tolerance, FINEST_REGION_BORDER)) for line in inner]))
    return container([column("i4", TOLERANCES), *levels])


def _land(polygons: Sequence[Geometry]) -> list[Line]:
    found = []
    for part in polygons:
        lakes = [hole for hole in part.interiors if shapely.Polygon(hole).area > SMALLEST_LAKE]
        found += [without_repeats(ring) for ring in rings(shapely.Polygon(part.exterior, lakes))]
    return [ring for ring in found if len(ring) > 3]


def _borders(regions: Sequence[Region]) -> tuple[list[Line], dict[str, list[Line]]]:
    """Those between countries, and for each country those between its regions."""
    outer, inner = [], defaultdict(list)
    for arc in topology.arcs([rings(region.shape) for region in regions]):
        countries = {regions[area].country for area in arc.areas}
        if len(countries) > 1:
            outer.append(arc.line)
        elif len(arc.areas) > 1:
            inner[countries.pop()].append(arc.line)
    return _joined(outer), {country: _joined(inner[country]) for country in sorted(inner)}


def _joined(lines: Iterable[Line]) -> list[Line]:
    merged = shapely.line_merge(shapely.MultiLineString([shapely.LineString(line) for line in lines]))
    return [shapely.get_coordinates(line).astype(np.int64) for line in shapely.get_parts(merged)]


def _region_widths(regions: Sequence[Region]) -> dict[str, float]:
    """For each country, the side in lattice steps of a square as large as its median region."""
    areas = defaultdict(list)
    for region in regions:
        areas[region.country].append(region.shape.area)
    return {country: float(np.sqrt(np.median(own))) * PER_DEGREE for country, own in areas.items()}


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
