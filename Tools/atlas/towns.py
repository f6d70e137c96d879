"""towns.bin: places with their names and surroundings, and the districts of cities."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from . import countries, district_names, points
from .districts import Place
from .packing import Texts, column, container
from .regions import Region

# Cities are indexed apart, so that the search among the many small places can stay close. In kilometres.
LARGEST_SMALL_RADIUS = 3
NO_REGION = 0xFFFF
# A district counts as far as its people would reach at this many to the square kilometre. That is dense, so that the
# disc stays inside most districts.
DISTRICT_DENSITY = 12_000
# In kilometres. Sources/Story/WendAtlas/Districts.swift relies on the larger one.
DISTRICT_RADII = (0.5, 2.0)


@dataclass(frozen=True)
class District:
    name: str
    town: str
    longitude: float
    latitude: float
    radius: float


def build(places: Sequence[Place], regions: Sequence[Region]) -> bytes:
    texts = Texts()
    region_of = dict(zip(map(id, places), _corrected(places, _regions_of(places, regions)), strict=True))
    # Many places share a country, a region, a city and an island, so each such row is stored once.
    surroundings: dict[tuple[int, int, str, str], int] = {}

    def surroundings_of(place: Place) -> int:
        row = (countries.number(place.country), region_of[id(place)], place.part_of or "", place.island or "")
        return surroundings.setdefault(row, len(surroundings))

    def table(members: list[Place], row_height: int) -> bytes:
        index, ordered = points.index(members, row_height)
        names = texts.column(place.name for place in ordered)
        return container([index, names, column("u2", map(surroundings_of, ordered))])

    large = table([place for place in places if place.radius > LARGEST_SMALL_RADIUS], row_height=4096)
    small = table([place for place in places if place.radius <= LARGEST_SMALL_RADIUS], row_height=1024)
    country, region, part_of, island = zip(*surroundings, strict=True)
    shared = container([column("u1", country), column("u2", region), texts.column(part_of), texts.column(island)])
    return container([large, small, shared, _districts(places, texts), bytes(texts.data)])


def _districts(places: Sequence[Place], texts: Texts) -> bytes:
    found = []
    for place in places:
        if name := district_names.usual_name(place):
            radius = math.sqrt(place.population / DISTRICT_DENSITY / math.pi)
            radius = min(max(radius, DISTRICT_RADII[0]), DISTRICT_RADII[1])
            found.append(District(name, place.name, place.longitude, place.latitude, radius))
    index, ordered = points.index(found, row_height=1024)
    return container([index, texts.column(d.name for d in ordered), texts.column(d.town for d in ordered)])


def _regions_of(places: Sequence[Place], regions: Sequence[Region]) -> list[int]:
    """For each place the region of its country that holds it, if any."""
    spots = shapely.STRtree(shapely.points([(place.longitude, place.latitude) for place in places]))
    found = [NO_REGION] * len(places)
    for region, place in spots.query([region.shape for region in regions], predicate="contains").T:
        if regions[region].country == places[place].country:
            found[place] = min(found[place], region)
    return found


def _corrected(places: Sequence[Place], found: Sequence[int]) -> list[int]:
    """The outlines are rough. Where nearly all places of a GeoNames unit lie in one region, the others do too."""
    votes: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for place, region in zip(places, found, strict=True):
        if region != NO_REGION and place.units[0].strip("0"):
            votes[place.country, place.units[0]][region] += 1
    agreed = {
        unit: region
        for unit, counts in votes.items()
        for region, count in counts.most_common(1)
        if count >= max(5, 0.9 * counts.total())
    }
    return [agreed.get((place.country, place.units[0]), region) for place, region in zip(places, found, strict=True)]
