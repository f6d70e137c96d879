"""The grid of 0.0001 degrees on which all geometry is stored."""

from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

# Rows of (x, y).
Line: TypeAlias = NDArray[np.int64]
# Shapely ships no types.
Geometry: TypeAlias = Any

PER_DEGREE = 10_000
KM_PER_DEGREE = 111.195
# The world starts at (1, 1), so that (0, 0) is outside every area.
WEST, SOUTH, EAST = 1, 1, 360 * PER_DEGREE + 1


def snap(degrees: ArrayLike) -> Line:
    """Rows of (longitude, latitude) as lattice points."""
    shifted = (np.asarray(degrees, dtype=np.float64) + (180, 90)) * PER_DEGREE
    points: Line = np.rint(shifted).astype(np.int64) + (WEST, SOUTH)
    return points


def rings(geometry: Geometry) -> list[Line]:
    """The closed outer and inner rings of polygons."""
    return [snap(shapely.get_coordinates(ring)) for ring in shapely.get_rings(shapely.get_parts(geometry))]


def without_repeats(line: Line) -> Line:
    return line[np.concatenate(([True], np.diff(line, axis=0).any(axis=1)))]


def simplify(line: Line, tolerance: float) -> Line:
    """Douglas-Peucker, with the tolerance in lattice steps. The ends stay."""
    if len(line) < 3:
        return line
    if (line[0] == line[-1]).all():
        far = int(np.abs(line - line[0]).sum(axis=1).argmax())
        return np.concatenate((simplify(line[: far + 1], tolerance), simplify(line[far:], tolerance)[1:]))
    thin = shapely.simplify(shapely.linestrings(line), tolerance, preserve_topology=False)
    return np.asarray(shapely.get_coordinates(thin), dtype=np.int64)


def extent(line: Line) -> int:
    return int(np.ptp(line, axis=0).max())


def steps(line: Line, origin: ArrayLike) -> list[int]:
    """Each point as its difference from the one before: x, y, x, y and so on."""
    return [int(step) for step in np.diff(line, axis=0, prepend=np.reshape(origin, (1, 2))).ravel().tolist()]


def on_globe(degrees: ArrayLike) -> NDArray[np.float64]:
    """Rows of (longitude, latitude) as points in space, in kilometres."""
    longitude, latitude = np.radians(np.asarray(degrees, dtype=np.float64)).T
    unit = np.stack((np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)), 1)
    return np.asarray(unit * np.degrees(KM_PER_DEGREE), dtype=np.float64)
