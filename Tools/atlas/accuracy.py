"""Measures the lookups of a wend binary against GeoNames, airportsdata and the unsimplified zone polygons.

After `rebuild`, in Tools/: ../.build/atlas/venv/bin/python -m atlas.accuracy ../.build/release/wend
"""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import airportsdata
from timezonefinder import TimezoneFinder

from .sources import geonames

LEAST_COUNTRY_SHARE = 0.9995
LEAST_ZONE_SHARE = 0.997


def locate(wend: str, positions: Iterable[tuple[float, float]]) -> list[dict[str, Any]]:
    lines = "".join(f"{latitude:.7f},{longitude:.7f}\n" for latitude, longitude in positions)
    done = subprocess.run([wend, "locate", "-", "--json"], input=lines.encode(), stdout=subprocess.PIPE, check=True)
    return list(json.loads(done.stdout))


def report(title: str, answers: Sequence[dict[str, Any]], key: str, expected: Iterable[str | None]) -> float:
    wrong = sum(answer.get(key) != right for answer, right in zip(answers, expected, strict=True))
    share = 1 - wrong / len(answers)
    print(f"{title:<44} {share:8.3%}  {wrong:,} of {len(answers):,} differ")
    return share


def near_borders(finder: TimezoneFinder, count: int) -> list[tuple[float, float]]:
    """Positions up to 0.01 degrees from randomly chosen vertices of the zones on land."""
    chance = random.Random(1)
    names = [name for name in finder.timezone_names if not name.startswith("Etc/")]
    rings = [ring for name in names for polygon in finder.get_geometry(tz_name=name) for ring in polygon]
    positions = []
    for ring in chance.choices(rings, weights=[len(ring[0]) for ring in rings], k=count):
        vertex = chance.randrange(len(ring[0]))
        positions.append((ring[1][vertex] + chance.uniform(-0.01, 0.01), ring[0][vertex] + chance.uniform(-0.01, 0.01)))
    return [(latitude, longitude) for latitude, longitude in positions if abs(latitude) < 90 and abs(longitude) < 180]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wend", help="the binary")
    wend = parser.parse_args().wend

    towns = geonames("cities500")
    answers = locate(wend, ((town["latitude"], town["longitude"]) for town in towns))
    country = report("Country of GeoNames' places", answers, "country", (town["countrycode"] for town in towns))
    zone = report("Zone of GeoNames' places", answers, "zone", (town["timezone"] for town in towns))

    airports = list(airportsdata.load("ICAO").values())
    answers = locate(wend, ((airport["lat"], airport["lon"]) for airport in airports))
    report("Country of airfields", answers, "country", (airport["country"] for airport in airports))

    finder = TimezoneFinder()
    positions = near_borders(finder, 20_000)
    exact = (finder.timezone_at_land(lat=latitude, lng=longitude) for latitude, longitude in positions)
    report("Zone near borders, against the full polygons", locate(wend, positions), "zone", exact)

    if country < LEAST_COUNTRY_SHARE or zone < LEAST_ZONE_SHARE:
        sys.exit(f"the atlas must get {LEAST_COUNTRY_SHARE:.2%} of countries and {LEAST_ZONE_SHARE:.1%} of zones right")


if __name__ == "__main__":
    main()
