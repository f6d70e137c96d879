"""Writes the map of an invented town as a PMTiles file in Protomaps' schema, and serves it by ranges.

Every tile is a grid of streets with houses, shops, a park and a pond, about as full as one of a real suburb. The field
numbers are those of Mapbox's vector_tile.proto.
"""

import gzip
import json
import math
import random
import re
import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from extract import signed, varint

Spot = tuple[int, int]
Tile = tuple[int, int, int]

EXTENT = 4096
BLOCK_ZOOM, DEEPEST_ZOOM = 11, 15
POINT, LINE, AREA = 1, 2, 3
STREETS_ACROSS = 8
HOUSES, SHOPS = 1500, 40
# Tiles repeat after this many columns and rows, which is what lets Python write so many.
PERIOD = 4
LEAF_ENTRIES = 500


def message(number: int, content: bytes) -> bytes:
    return varint(number << 3 | 2) + varint(len(content)) + content


@dataclass
class Layer:
    name: str
    features: list[bytes] = field(default_factory=list)
    keys: dict[str, int] = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)

    def add(self, form: int, spots: list[Spot], feature_id: int = 0, **attributes: str) -> None:
        tags = b"".join(
            varint(self.keys.setdefault(key, len(self.keys))) + varint(self.values.setdefault(value, len(self.values)))
            for key, value in attributes.items()
        )
        steps = [signed((x - a, y - b)) for (a, b), (x, y) in zip([(0, 0), *spots], spots, strict=False)]
        shape = varint(1 << 3 | 1) + steps[0]
        if form != POINT:
            shape += varint((len(steps) - 1) << 3 | 2) + b"".join(steps[1:]) + (varint(15) if form == AREA else b"")
        self.features.append(b"\x08" + varint(feature_id) + message(2, tags) + bytes([0x18, form]) + message(4, shape))

    def encoded(self) -> bytes:
        parts = [b"\x78\x02", message(1, self.name.encode()), *(message(2, feature) for feature in self.features)]
        parts += [message(3, key.encode()) for key in self.keys]
        parts += [message(4, message(1, value.encode())) for value in self.values]
        return message(3, b"".join(parts))


def square(x: int, y: int, side: int) -> list[Spot]:
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]


@cache
def tile_content(zoom: int, variant: int) -> bytes:
    chance = random.Random(variant)
    water, landuse, buildings, roads, pois = map(Layer, ("water", "landuse", "buildings", "roads", "pois"))
    first_id = (variant + 1) << 20
    water.add(AREA, square(2600, 2600, 400), kind="water")
    landuse.add(AREA, square(560, 560, 930), first_id, kind="park")
    pois.add(POINT, [(1000, 1000)], first_id, kind="park", name=f"Park {variant}")
    count = STREETS_ACROSS * (1 if zoom == DEEPEST_ZOOM else 2)
    for number in range(count):
        kind, detail = ("minor_road", "residential") if number % 4 else ("major_road", "primary")
        line = [(number * EXTENT // count + chance.randint(-9, 9), along) for along in range(0, EXTENT + 1, 256)]
        roads.add(LINE, line, kind=kind, kind_detail=detail, name=f"Avenue {variant}.{number}")
        roads.add(LINE, [(y, x) for x, y in line], kind=kind, kind_detail=detail, name=f"Street {variant}.{number}")
    if zoom >= DEEPEST_ZOOM - 1:
        for number in range(1, HOUSES):
            x, y = chance.randrange(EXTENT), chance.randrange(EXTENT)
            buildings.add(AREA, square(x, y, chance.randint(30, 70)), first_id + number, kind="building")
            if number <= SHOPS and zoom == DEEPEST_ZOOM:
                pois.add(POINT, [(x + 15, y + 15)], first_id + number, kind="cafe", name=f"Café {variant}.{number}")
    return gzip.compress(b"".join(layer.encoded() for layer in (water, landuse, buildings, roads, pois)), mtime=0)


def tile_number(zoom: int, x: int, y: int) -> int:
    number: int = (4**zoom - 1) // 3
    for bit in reversed(range(zoom)):
        east, south = x >> bit & 1, y >> bit & 1
        number += (3 * east ^ south) << 2 * bit
        if not south:
            x, y = (~y, ~x) if east else (y, x)
    return number


def block_of(latitude: float, longitude: float) -> Spot:
    x, y = 0.5 + longitude / 360, 0.5 - math.asinh(math.tan(math.radians(latitude))) / (2 * math.pi)
    return int(x * 2**BLOCK_ZOOM), int(y * 2**BLOCK_ZOOM)


def tiles_of(block: Spot) -> Iterator[Tile]:
    for zoom in range(BLOCK_ZOOM):
        yield zoom, block[0] >> BLOCK_ZOOM - zoom, block[1] >> BLOCK_ZOOM - zoom
    for zoom in range(BLOCK_ZOOM, DEEPEST_ZOOM + 1):
        side = 1 << zoom - BLOCK_ZOOM
        yield from ((zoom, block[0] * side + x, block[1] * side + y) for x in range(side) for y in range(side))


def directory(entries: list[tuple[int, int, bytes]], offset: int, run_length: int) -> bytes:
    """An entry is a tile's number, the one before it and its content. The contents start at `offset`."""
    columns = [number - previous for number, previous, _ in entries] + [run_length] * len(entries)
    columns += [len(content) for *_, content in entries] + [offset + 1] + [0] * (len(entries) - 1)
    return gzip.compress(b"".join(map(varint, [len(entries), *columns])), mtime=0)


def chained(items: list[tuple[int, bytes]]) -> list[tuple[int, int, bytes]]:
    previous = [0] + [number for number, _ in items]
    return [(number, before, content) for (number, content), before in zip(items, previous, strict=False)]


def write_map(path: Path, blocks: Iterable[Spot]) -> Path:
    wanted = {tile for block in blocks for tile in tiles_of(block)}
    tiles = sorted((tile_number(z, x, y), tile_content(z, x % PERIOD * PERIOD + y % PERIOD)) for z, x, y in wanted)
    leaves, offset = [], 0
    for start in range(0, len(tiles), LEAF_ENTRIES):
        listed = tiles[start : start + LEAF_ENTRIES]
        leaves.append((listed[0][0], directory(chained(listed), offset, run_length=1)))
        offset += sum(len(content) for _, content in listed)
    sections = [
        directory(chained(leaves), 0, run_length=0),
        gzip.compress(json.dumps({"name": "An invented town", "version": "4.0.0"}).encode(), mtime=0),
        b"".join(content for _, content in leaves),
        b"".join(content for _, content in tiles),
    ]
    header, start = b"PMTiles\x03", 127
    for section in sections:
        header += struct.pack("<QQ", start, len(section))
        start += len(section)
    header += struct.pack("<3Q6B", len(tiles), len(tiles), len(tiles), 1, 2, 2, 1, 0, DEEPEST_ZOOM)
    header += struct.pack("<4iB2i", -1_800_000_000, -850_511_287, 1_800_000_000, 850_511_287, 0, 0, 0)
    path.write_bytes(header + b"".join(sections))
    return path


@dataclass
class MapServer:
    url: str = ""
    requests: int = 0


@contextmanager
def serving(path: Path) -> Iterator[MapServer]:
    """On 127.0.0.1. The file need not be there until the first request."""
    served = MapServer()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            served.requests += 1
            if not path.exists():
                return self.send_error(404)
            size = path.stat().st_size
            asked = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
            first, last = (int(asked[1]), min(int(asked[2]), size - 1)) if asked else (0, size - 1)
            self.send_response(206 if asked else 200)
            self.send_header("Content-Length", str(last - first + 1))
            if asked:
                self.send_header("Content-Range", f"bytes {first}-{last}/{size}")
            self.end_headers()
            with path.open("rb") as file:
                self.connection.sendfile(file, first, last - first + 1)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        served.url = f"http://127.0.0.1:{server.server_port}/{path.name}"
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield served
        finally:
            server.shutdown()
