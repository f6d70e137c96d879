"""Asks the reference H3 library how its grid is laid out, and for the answers that the tests compare with.

After `rebuild`, in Tools/: ../.build/atlas/venv/bin/python -m atlas.h3_record; then format the Swift file.
"""

import argparse
import cmath
import math
import random
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import h3
import numpy as np
from numpy.typing import NDArray

from .lattice import on_globe

ROOT = Path(__file__).parents[2]
PENTAGONS = sorted(h3.get_pentagons(0))
CORNERS = on_globe([h3.cell_to_latlng(cell)[::-1] for cell in PENTAGONS])
DIGITS_BY_TURN = [4, 6, 2, 3, 1, 5]
OMEGA = cmath.rect(1, math.tau / 3)
# The base cells that reach into a face, at i + jω from its centre.
SLOTS = sorted(
    [(i, j) for i in range(-2, 3) for j in range(-2, 3) if abs(i + j * OMEGA) < 1.9] + [(2, 0), (0, 2), (-2, -2)]
)


def faces() -> list[tuple[int, int, int]]:
    """Three neighbouring corners each, anticlockwise."""
    return [
        (a, b, c) if np.linalg.det(CORNERS[[a, b, c]]) > 0 else (a, c, b)
        for a, b, c in combinations(range(12), 3)
        if all(CORNERS[p] @ CORNERS[q] > 0 for p, q in combinations((a, b, c), 2))
    ]


def degrees(vector: NDArray[np.float64]) -> tuple[float, float]:
    x, y, z = vector
    return math.degrees(math.atan2(z, math.hypot(x, y))), math.degrees(math.atan2(y, x))


def base_cell(face: tuple[int, int, int], centre: complex) -> tuple[int, int]:
    """Its number, and by how many sixths of a turn its digits differ from the face's directions."""
    children = [centre + cmath.rect(1, turn * math.tau / 6) / (2 - OMEGA) for turn in range(6)]
    turn = min(range(6), key=lambda turn: abs(children[turn]))
    weights = [1 + (children[turn] / OMEGA**corner).real for corner in range(3)]
    cell = h3.latlng_to_cell(*degrees(np.array(weights) @ CORNERS[list(face)]), 1)
    return h3.get_base_cell_number(cell), (DIGITS_BY_TURN.index(h3.get_index_digit(cell, 1)) - turn) % 6


def tables() -> str:
    def rows(values: Iterator[object]) -> str:
        return "[\n" + "".join(f"        {value},\n" for value in values) + "    ]"

    cells = [[base_cell(face, i + j * OMEGA) for i, j in SLOTS] for face in faces()]
    return f"""// Written by Tools/atlas/h3_record.py from the answers of Uber's H3 library.

/// The numbers that fix the H3 grid on the globe.
enum H3Layout {{
    /// Latitude and longitude of the icosahedron's corners.
    static let corners: [(Double, Double)] = {rows(h3.cell_to_latlng(cell) for cell in PENTAGONS)}

    /// The corners of each face, anticlockwise.
    static let faces: [[Int]] = {[list(face) for face in faces()]}

    /// Where on a face the base cells lie that reach into it.
    static let slots: [(i: Int, j: Int)] = {SLOTS}

    /// The base cell in each slot of each face.
    static let baseCells: [[Int]] = {rows([number for number, _ in face] for face in cells)}

    /// The sixths of a turn from the face's directions to that base cell's digits.
    static let turns: [[Int]] = {rows([turns for _, turns in face] for face in cells)}
}}
"""


def probes(count: int) -> Iterator[tuple[float, float, int]]:
    """Every pentagon with its surroundings, every edge of the icosahedron, the poles and the antimeridian."""
    chance = random.Random(3)

    def near(vector: NDArray[np.float64], resolution: int) -> tuple[float, float, int]:
        shift = np.array([chance.gauss(0, 1.5) for _ in range(3)]) * h3.average_hexagon_edge_length(resolution)
        return *degrees(vector + shift), resolution

    edges = sorted({(min(p, q), max(p, q)) for face in faces() for p, q in combinations(face, 2)})
    for _ in range(count):
        for number, corner in enumerate(CORNERS):
            yield *degrees(corner), number
            yield from (near(corner, resolution) for resolution in (1, 2, chance.randrange(3, 14)))
        for p, q in edges:
            spot = CORNERS[p] + chance.random() * (CORNERS[q] - CORNERS[p])
            yield *degrees(spot), chance.randrange(1, 12, 2)
        for resolution in range(16):
            yield chance.uniform(-90, 90), chance.uniform(-180, 180), resolution
    yield from [(90, 0, 3), (-90, 0, 4), (-16.8, 180, 7), (65, -180, 2)]


def answers(count: int) -> Iterator[str]:
    yield "# Answers of Uber's H3 library: latitude, longitude, cell, parent, km², then the boundary"
    for latitude, longitude, resolution in probes(count):
        position = round(latitude, 7), round(longitude, 7)
        cell = h3.latlng_to_cell(*position, resolution)
        boundary = " ".join(f"{value:.7f}" for vertex in h3.cell_to_boundary(cell) for value in vertex)
        parent = h3.cell_to_parent(cell, resolution // 2)
        yield f"{position[0]} {position[1]} {cell} {parent} {h3.cell_area(cell):.7g} {boundary}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="more give a larger fixture, for a thorough check")
    rounds = parser.parse_args().rounds
    (ROOT / "Sources/Story/WendAtlas/H3/H3Layout.swift").write_text(tables())
    (ROOT / "Tests/WendAtlasTests/Fixtures/h3.txt").write_text("\n".join(answers(rounds)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
