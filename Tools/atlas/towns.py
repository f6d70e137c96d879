"""towns.bin: places with their names, countries and regions."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import shapely

from . import countries, points
from .districts import Place
from .packing import Texts, column, container
from .regions import Region

# Cities are indexed apart, so that the search among the many small places can stay close. In kilometres.
LARGEST_SMALL_RADIUS = 3
NO_REGION = 0xFFFF


def build(places: Sequence[Place], regions: Sequence[Region]) -> bytes:
    texts = Texts()
    region_of = dict(zip(map(id, places), _corrected(places, _regions_of(places, regions)), strict=True))

    def table(members: list[Place], row_height: int) -> bytes:
        index, ordered = points.index(members, row_height)
        return container(
            [
                index,
                texts.column(place.name for place in ordered),
                column("u1", (countries.number(place.country) for place in ordered)),
                column("u2", (region_of[id(place)] for place in ordered)),
            ]
        )

    large = table([place for place in places if place.radius > LARGEST_SMALL_RADIUS], row_height=4096)
    small = table([place for place in places if place.radius <= LARGEST_SMALL_RADIUS], row_height=1024)
    return container([large, small, bytes(texts.data)])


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
