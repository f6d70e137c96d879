"""Country codes and names."""

from functools import cache

from .sources import geonames

NONE = 255

# Where GeoNames' name is not the usual one.
NAMES = {
    "BQ": "Caribbean Netherlands",
    "CC": "Cocos (Keeling) Islands",
    "CI": "Côte d'Ivoire",
    "CW": "Curaçao",
    "AX": "Åland Islands",
    "BL": "Saint Barthélemy",
    "NL": "Netherlands",
    "PS": "Palestine",
    "RE": "Réunion",
    "ST": "São Tomé and Príncipe",
    "TL": "Timor-Leste",
    "VA": "Vatican City",
}
DISSOLVED = {"AN", "CS"}


@cache
def names() -> dict[str, str]:
    """By code, in order."""
    known = {row["iso"]: row["name"].strip() for row in geonames("countries")} | NAMES
    return {code: known[code] for code in sorted(known.keys() - DISSOLVED)}


@cache
def number(code: str | None) -> int:
    return list(names()).index(code) if code in names() else NONE
