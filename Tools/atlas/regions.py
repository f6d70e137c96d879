"""regions.bin: countries, their first-level regions, and where there is land."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import shapely

from . import countries, quadtree, topology
from .lattice import Geometry, rings
from .packing import Texts, column, container
from .region_names import NAME_BY_ROW, REGION_COUNTS, country_of, name_of, renamed
from .sources import features

# In lattice steps. The coast may be rough, since a position off it takes the nearest region.
BORDER_TOLERANCE = 30
COAST_TOLERANCE = 150


@dataclass(frozen=True)
class Region:
    country: str
    name: str
    shape: Geometry


def load(natural_earth: Path) -> list[Region]:
    """Smallest first, since that one wins where two overlap."""
    rows = features(natural_earth / "cultural/ne_10m_admin_1_states_provinces_lakes.shp")
    # Where two rows share an English name, as a city and the province around it may, their local names tell them apart.
    uses = Counter((country_of(row), row["name_en"]) for row, _ in rows)
    parts = defaultdict(list)
    for row, shape in rows:
        country, name = country_of(row), name_of(row)
        if name and name == row["name_en"] and uses[country, name] > 1:
            name = row["name"]
        parts[country, NAME_BY_ROW.get(row["adm1_code"]) or renamed(country, name)].append(shape)
    regions = [Region(country, name, shapely.union_all(shapes)) for (country, name), shapes in parts.items()]
    counts = Counter(region.country for region in regions if region.name)
    if wrong := {code: counts[code] for code, count in REGION_COUNTS.items() if counts[code] != count}:
        raise ValueError(f"unexpected numbers of regions: {wrong}")
    return sorted(regions, key=lambda region: (region.shape.area, region.country, region.name))


def land(regions: Sequence[Region]) -> list[Geometry]:
    """One polygon for each continent and island."""
    return list(shapely.get_parts(shapely.union_all([region.shape for region in regions])))


def build(regions: list[Region], natural_earth: Path) -> bytes:
    areas = [*regions, _lakes(regions, natural_earth)]
    arcs = [
        arc.simplified(BORDER_TOLERANCE if len(arc.areas) > 1 else COAST_TOLERANCE)
        for arc in topology.arcs([rings(area.shape) for area in areas])
    ]
    texts = Texts()
    return container(
        [
            *quadtree.sections(arcs),
            column("u1", (countries.number(area.country) for area in areas)),
            texts.column(area.name for area in areas),
            texts.column(countries.names()),
            texts.column(countries.names().values()),
            column("u1", (REGION_COUNTS.get(code, 0) for code in countries.names())),
            bytes(texts.data),
        ]
    )


def _lakes(regions: list[Region], natural_earth: Path) -> Region:
    """The large lakes that are cut out of the regions, and would pass for sea."""
    land = shapely.STRtree([region.shape for region in regions])
    lakes = [shape for _, shape in features(natural_earth / "physical/ne_10m_lakes.shp")]
    cut_out = [lake for lake in lakes if not land.query(lake.point_on_surface(), predicate="within").size]
    return Region("", "", shapely.union_all(cut_out).simplify(0.02))
