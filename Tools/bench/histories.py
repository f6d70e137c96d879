"""The invented histories that the benchmark reads, written on first use."""

import json
import random
import subprocess
import sys
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

MAKE_LIFE = Path(__file__).resolve().parent.parent / "life/make_life.py"
RECORDS = "Takeout/Location History/Records.json"


def decade(folder: Path, points: int, formats: str) -> Path:
    if not (folder / "truth.json").exists():
        print(f"Writing {points:,} points to {folder}", file=sys.stderr)
        options = ["--start", "2014-01-01", "--days", "3650", "--points", str(points), "--only", formats]
        subprocess.run([sys.executable, MAKE_LIFE, folder, *options], check=True)
    return folder


def newest_first(life: Path) -> Path:
    target = life / "newest-first.json"
    if not target.exists():
        opening = b'{\n    "latitudeE7"'
        head, *entries = (life / RECORDS).read_bytes().split(opening)
        target.write_bytes(head + b", ".join(opening + cut_after_entry(e) for e in reversed(entries)) + b"]\n}\n")
    return target


def cut_after_entry(text: bytes) -> bytes:
    ending = b"\n  }"
    return text[: text.rindex(ending) + len(ending)]


def zipped_takeout(life: Path) -> Path:
    target = life / "takeout.zip"
    if not target.exists():
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted((life / "Takeout").rglob("*.json")):
                archive.write(path, path.relative_to(life))
    return target


def town_places() -> list[tuple[float, float]]:
    """Longitudes and latitudes, of which the first is home."""
    chance = random.Random(1)
    return [(round(chance.uniform(13.25, 13.55), 6), round(chance.uniform(52.4, 52.6), 6)) for _ in range(2000)]


def visits(folder: Path, count: int) -> Path:
    """A night at home and seven visits a day, with a stated drive to each, and no points."""
    target = folder / f"visits-{count}.jsonl"
    if target.exists():
        return target
    chance, places = random.Random(1), town_places()
    left, last = datetime(1990, 1, 1, 20, tzinfo=UTC), places[1]
    records = []
    for index in range(count):
        number = chance.randrange(1, len(places)) if index % 8 else 0
        place, start = places[number], left + timedelta(minutes=30)
        end = start + timedelta(minutes=90 if number else 570)
        records += [
            {"kind": "move", "start": left, "end": start, "mode": "driving", "from": last, "to": place},
            {"kind": "visit", "start": start, "end": end, "lon": place[0], "lat": place[1], "name": f"Place {number}"},
        ]
        left, last = end, place
    target.write_text("".join(json.dumps(record, default=datetime.isoformat) + "\n" for record in records))
    return target


def private_circles(folder: Path, count: int) -> Path:
    """A places file with circles around places of `visits`."""
    target = folder / f"circles-{count}.csv"
    rows = [f"Circle {number},{lon},{lat},100,private\n" for number, (lon, lat) in enumerate(town_places()[:count])]
    target.write_text("name,lon,lat,radius,role\n" + "".join(rows))
    return target
