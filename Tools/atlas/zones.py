"""zones.bin: the time zone polygons, which also decide the country."""

import numpy as np
import shapely
from timezonefinder import TimezoneFinder

from . import countries, quadtree, rules, topology
from .lattice import Line, snap
from .packing import column, container
from .sources import package_file

# In lattice steps of about 11 m.
BORDER_TOLERANCE = 4
SEA_TOLERANCE = 20
# Zones that reach into a country other than the one in zone.tab.
SECOND_COUNTRY = {"Asia/Bangkok": "VN", "Europe/Belgrade": "XK"}


def build() -> bytes:
    finder = TimezoneFinder()
    rings = {name: _rings(finder, name) for name in finder.timezone_names}
    sea = [ring for name in sorted(rings) if name.startswith("Etc/GMT") for ring in rings.pop(name)]
    # Where zones overlap the smallest wins. The sea comes last, and has no row in the columns.
    names = sorted(rings, key=lambda name: (max(shapely.Polygon(ring).area for ring in rings[name]), name))
    arcs = [
        arc.simplified(SEA_TOLERANCE if len(names) in arc.areas else BORDER_TOLERANCE)
        for arc in topology.arcs([*(rings[name] for name in names), sea])
    ]
    table = package_file("tzdata", "zoneinfo/zone.tab").read_text().splitlines()
    country = {row.split("\t")[2]: row[:2] for row in table if not row.startswith("#")}
    return container(
        [
            *quadtree.sections(arcs),
            column("u2", map(rules.names().index, names)),
            column("u1", (countries.number(country.get(name)) for name in names)),
            column("u1", (countries.number(SECOND_COUNTRY.get(name)) for name in names)),
        ]
    )


def _rings(finder: TimezoneFinder, name: str) -> list[Line]:
    unclosed = [snap(np.transpose(ring)) for polygon in finder.get_geometry(tz_name=name) for ring in polygon]
    return [np.concatenate((ring, ring[:1])) for ring in unclosed]
