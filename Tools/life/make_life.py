#!/usr/bin/env python3
"""Write one invented life in several export formats, with the right answers in truth.json.

The same arguments always give the same bytes. Standard library only.
"""

from __future__ import annotations

import argparse
import json
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from time import gmtime, strftime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

SPEED = {"WALKING": 1.3, "CYCLING": 4.5, "IN_PASSENGER_VEHICLE": 22.0, "IN_TRAIN": 20.0, "FLYING": 225.0}
STILL_FACTOR = 8  # a phone at rest records this many times less often
MONTHS = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER".split()


@dataclass(frozen=True)
class Place:
    key: str
    name: str
    lat: float
    lon: float
    zone: str
    country: str
    town: str


@dataclass(frozen=True)
class Span:
    """A visit when `mode` is None, otherwise a move. Times are epoch seconds."""

    start: int
    end: int
    origin: Place
    target: Place
    mode: str | None


class Fix(NamedTuple):
    ms: int
    lat: float
    lon: float
    accuracy: int
    span: Span


def metres(a: Place, b: Place) -> float:
    north, east = math.radians(b.lat - a.lat), math.radians(b.lon - a.lon)
    h = (
        math.sin(north / 2) ** 2
        + math.cos(math.radians(a.lat)) * math.cos(math.radians(b.lat)) * math.sin(east / 2) ** 2
    )
    return 2 * 6371008.8 * math.asin(math.sqrt(h))


def utc(ms: int) -> str:
    return strftime("%Y-%m-%dT%H:%M:%S", gmtime(ms // 1000)) + f".{ms % 1000:03d}Z"


def local(seconds: float, zone: str) -> datetime:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone))


def zoned(seconds: float, zone: str) -> str:
    return local(seconds, zone).isoformat(timespec="milliseconds")


class Life:
    def __init__(self, world: dict[str, Any], first: date, days: int, points: int, seed: int) -> None:
        self.seed = seed
        self.places = {key: Place(key, *row) for key, row in world["places"].items()}
        self.home = self.places["home"]
        self.spans: list[Span] = []
        self.trips: list[dict[str, Any]] = []
        self._plan(world, first, days)
        weighted = sum((s.end - s.start) / (1 if s.mode else STILL_FACTOR) for s in self.spans if s.mode != "FLYING")
        self.step = max(2.0, weighted / points) if points else 45.0

    def _plan(self, world: dict[str, Any], first: date, days: int) -> None:
        chance = random.Random(self.seed)

        def instant(day: int, clock: str, place: Place) -> int:
            return int(
                datetime.combine(first + timedelta(day), time.fromisoformat(clock), ZoneInfo(place.zone)).timestamp()
            )

        here, since = self.home, instant(0, "00:00", self.home)
        day, next_trip = 0, 20
        while day < days:
            trip = world["trips"][len(self.trips) % len(world["trips"])]
            away = day >= next_trip and day + trip["legs"][-1][0] + 3 < days
            legs = trip["legs"] if away else world["weekday" if (first + timedelta(day)).weekday() < 5 else "weekend"]
            for offset, clock, key, mode in legs:
                target = self.places[key]
                leave = max(instant(day + offset, clock, here) + chance.randrange(-600, 600), since + 420)
                arrive = leave + int(metres(here, target) / SPEED[mode]) + 60
                self.spans += [Span(since, leave, here, here, None), Span(leave, arrive, here, target, mode)]
                here, since = target, arrive
            day = (local(since, here.zone).date() - first).days + 1
            if away:
                start = self.spans[1 - 2 * len(legs)].start
                self.trips.append(
                    {
                        "start": utc(start * 1000),
                        "end": utc(since * 1000),
                        "destinations": trip["destinations"],
                        "transit": trip["transit"],
                    }
                )
                next_trip = day + chance.randrange(18, 40)
        self.spans.append(Span(since, instant(days - 1, "23:59", here), here, here, None))

    def fixes(self) -> Iterator[Fix]:
        chance = random.Random(self.seed + 1)
        for span in self.spans:
            if span.mode == "FLYING":
                continue
            a, b = span.origin, span.target
            step, at = self.step * (1 if span.mode else STILL_FACTOR), span.start + 2 + chance.random()
            while at < span.end - 2:
                share = (at - span.start) / (span.end - span.start)
                lat = a.lat + (b.lat - a.lat) * share + chance.gauss(0, 6e-5)
                lon = a.lon + (b.lon - a.lon) * share + chance.gauss(0, 8e-5)
                yield Fix(int(at * 1000), round(lat, 7), round(lon, 7), 4 + int(chance.random() * 30), span)
                at += step * (0.8 + 0.4 * chance.random())

    def path_windows(self) -> dict[int, list[tuple[int, Fix]]]:
        """A phone export's thinned track: one fix a minute while moving, in two-hour windows."""
        windows: dict[int, list[tuple[int, Fix]]] = defaultdict(list)
        last = 0
        for fix in self.fixes():
            minute = fix.ms // 60000 * 60
            if fix.span.mode and minute != last:
                windows[minute - minute % 7200].append((minute, fix))
                last = minute
        return windows

    def truth(self) -> dict[str, Any]:
        per_day = Counter(local(f.ms / 1000, f.span.origin.zone).date().isoformat() for f in self.fixes())
        visits = [s for s in self.spans if not s.mode]
        country_days: dict[str, set[date]] = defaultdict(set)
        for v in visits:
            first, last = (local(t, v.origin.zone).date() for t in (v.start, v.end))
            country_days[v.origin.country].update(first + timedelta(n) for n in range((last - first).days + 1))
        return {
            "points": sum(per_day.values()),
            "moves": len(self.spans) - len(visits),
            "visits": [{"start": utc(v.start * 1000), "end": utc(v.end * 1000), **vars(v.origin)} for v in visits],
            "trips": self.trips,
            "country_days": {code: len(days) for code, days in sorted(country_days.items())},
            "points_per_local_day": per_day,
        }


def e7(degrees: float) -> int:
    return round(degrees * 1e7)


def save(path: Path, head: str, rows: Iterator[str], between: str = "", tail: str = "") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.write(head + next(rows, ""))
        file.writelines(between + row for row in rows)
        file.write(tail)


def save_json(path: Path, value: object) -> None:
    save(path, json.dumps(value, indent=2, ensure_ascii=False), iter(()), tail="\n")


def write_records(life: Life, out: Path) -> dict[str, int]:
    def row(index: int, f: Fix) -> str:
        guesses = ", ".join(
            f'{{\n        "type": "{kind}",\n        "confidence": {n}\n      }}'
            for kind, n in (("STILL", 88), ("ON_FOOT", 8), ("UNKNOWN", 4))
        )
        activity = (
            f'    "activity": [{{\n      "activity": [{guesses}],\n      "timestamp": "{utc(f.ms + 900)}"\n    }}],\n'
            if index % 3 == 0
            else ""
        )
        return (
            f'{{\n    "latitudeE7": {e7(f.lat)},\n    "longitudeE7": {e7(f.lon)},\n    "accuracy": {f.accuracy},\n    "altitude": {60 + f.accuracy},\n'
            f'    "verticalAccuracy": 3,\n{activity}    "source": "{"GPS" if f.span.mode else "WIFI"}",\n    "deviceTag": -48151623,\n'
            f'    "platformType": "ANDROID",\n    "timestamp": "{utc(f.ms)}"\n  }}'
        )

    save(
        out / "Takeout/Location History/Records.json",
        '{\n  "locations": [',
        (row(i, f) for i, f in enumerate(life.fixes())),
        ", ",
        "]\n}\n",
    )
    return {}


def write_semantic(life: Life, out: Path) -> dict[str, int]:
    """Path points repeat raw fixes a few centimetres off, as real exports do."""
    samples: dict[Span, list[Fix]] = defaultdict(list)
    for fix in life.fixes():
        if fix.span.mode and len(samples[fix.span]) < 4:
            samples[fix.span].append(fix)
    months: dict[tuple[int, int], list[object]] = defaultdict(list)
    for s in life.spans:
        duration = {"startTimestamp": utc(s.start * 1000), "endTimestamp": utc(s.end * 1000)}
        a, b = ({"latitudeE7": e7(p.lat), "longitudeE7": e7(p.lon)} for p in (s.origin, s.target))
        if s.mode:
            path = [
                {"latE7": e7(f.lat) + 12, "lngE7": e7(f.lon) - 9, "accuracyMeters": f.accuracy, "timestamp": utc(f.ms)}
                for f in samples[s]
            ]
            entry: object = {
                "activitySegment": {
                    "startLocation": a,
                    "endLocation": b,
                    "duration": duration,
                    "distance": int(metres(s.origin, s.target)),
                    "activityType": s.mode,
                    "waypointPath": {
                        "waypoints": [{"latE7": e7(p.lat), "lngE7": e7(p.lon)} for p in (s.origin, s.target)]
                    },
                    "simplifiedRawPath": {"points": path},
                }
            }
        else:
            entry = {
                "placeVisit": {
                    "location": {**a, "placeId": f"id-{s.origin.key}", "name": s.origin.name, "address": s.origin.town},
                    "duration": duration,
                }
            }
        month = datetime.fromtimestamp(s.start, UTC)
        months[month.year, month.month].append(entry)
    for (year, number), entries in months.items():
        save_json(
            out / f"Takeout/Location History/Semantic Location History/{year}/{year}_{MONTHS[number - 1]}.json",
            {"timelineObjects": entries},
        )
    return {"semantic_points": sum(map(len, samples.values()))}


def write_android(life: Life, out: Path) -> dict[str, int]:
    """Every time is spelled in the home zone; the local offset has its own fields."""

    def at(seconds: float) -> str:
        return zoned(seconds, life.home.zone)

    def degrees(p: Place | Fix) -> str:
        return f"{p.lat}°, {p.lon}°"

    def offset(seconds: int, place: Place) -> int:
        return (local(seconds, place.zone).utcoffset() or timedelta()) // timedelta(minutes=1)

    windows = life.path_windows()
    segments: list[tuple[int, object]] = [
        (
            start,
            {
                "startTime": at(start),
                "endTime": at(start + 7200),
                "timelinePath": [{"point": degrees(f), "time": at(minute)} for minute, f in path],
            },
        )
        for start, path in windows.items()
    ]
    for s in life.spans:
        segment: dict[str, object] = {
            "startTime": at(s.start),
            "endTime": at(s.end),
            "startTimeTimezoneUtcOffsetMinutes": offset(s.start, s.origin),
            "endTimeTimezoneUtcOffsetMinutes": offset(s.end, s.target),
        }
        if s.mode:
            segment["activity"] = {
                "start": {"latLng": degrees(s.origin)},
                "end": {"latLng": degrees(s.target)},
                "distanceMeters": round(metres(s.origin, s.target), 1),
                "topCandidate": {"type": s.mode, "probability": 0.9},
            }
        else:
            candidate = {
                "placeId": f"id-{s.origin.key}",
                "semanticType": "HOME" if s.origin == life.home else "UNKNOWN",
                "probability": 0.8,
                "placeLocation": {"latLng": degrees(s.origin)},
            }
            segment["visit"] = {"hierarchyLevel": 0, "probability": 0.9, "topCandidate": candidate}
        segments.append((s.start, segment))
    recent = (life.spans[-1].end - 30 * 86400) * 1000
    raw = [
        {
            "position": {
                "LatLng": degrees(f),
                "accuracyMeters": f.accuracy,
                "source": "GPS",
                "timestamp": at(f.ms / 1000),
            }
        }
        for f in life.fixes()
        if f.ms > recent
    ]
    save_json(
        out / "Timeline.json",
        {
            "semanticSegments": [s for _, s in sorted(segments, key=lambda pair: pair[0])],
            "rawSignals": raw,
            "userLocationProfile": {},
        },
    )
    return {"path_points": sum(map(len, windows.values())), "android_raw_points": len(raw)}


def write_ios(life: Life, out: Path) -> dict[str, int]:
    def geo(p: Place | Fix) -> str:
        return f"geo:{p.lat:.6f},{p.lon:.6f}"

    entries: list[object] = []
    for s in life.spans:
        entry: dict[str, object] = {"endTime": zoned(s.end, s.target.zone), "startTime": zoned(s.start, s.origin.zone)}
        if s.mode:
            entry["activity"] = {
                "end": geo(s.target),
                "topCandidate": {"type": s.mode.lower().replace("_", " "), "probability": "0.900000"},
                "distanceMeters": f"{metres(s.origin, s.target):.6f}",
                "start": geo(s.origin),
            }
        else:
            candidate = {
                "probability": "0.800000",
                "semanticType": "Home" if s.origin == life.home else "Unknown",
                "placeID": f"id-{s.origin.key}",
                "placeLocation": geo(s.origin),
            }
            entry["visit"] = {"hierarchyLevel": "0", "topCandidate": candidate, "probability": "0.900000"}
        entries.append(entry)
    windows = life.path_windows()
    for start, path in windows.items():
        points = [
            {"point": geo(f), "durationMinutesOffsetFromStartTime": str((minute - start) // 60)} for minute, f in path
        ]
        entries.append({"endTime": utc((start + 7200) * 1000), "startTime": utc(start * 1000), "timelinePath": points})
    save_json(out / "location-history.json", entries)
    return {"path_points": sum(map(len, windows.values()))}


def write_gpx(life: Life, out: Path) -> dict[str, int]:
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<gpx version="1.1" creator="make_life" xmlns="http://www.topografix.com/GPX/1/1">\n<trk><trkseg>\n'
    rows = (
        f'<trkpt lat="{f.lat:.7f}" lon="{f.lon:.7f}"><ele>{60 + f.accuracy}</ele><time>{utc(f.ms)}</time></trkpt>\n'
        for f in life.fixes()
    )
    save(out / "track.gpx", head, rows, tail="</trkseg></trk>\n</gpx>\n")
    return {}


def write_csv(life: Life, out: Path) -> dict[str, int]:
    save(
        out / "track.csv",
        "time,lat,lon,ele,accuracy\n",
        (f"{utc(f.ms)},{f.lat:.7f},{f.lon:.7f},{60 + f.accuracy},{f.accuracy}\n" for f in life.fixes()),
    )
    return {}


def write_geojson(life: Life, out: Path) -> dict[str, int]:
    rows = (
        f'{{"type":"Feature","geometry":{{"type":"Point","coordinates":[{f.lon:.7f},{f.lat:.7f}]}},"properties":{{"time":"{utc(f.ms)}","accuracy":{f.accuracy}}}}}'
        for f in life.fixes()
    )
    save(out / "track.geojson", '{"type":"FeatureCollection","features":[\n', rows, ",\n", "\n]}\n")
    return {}


def write_rec(life: Life, out: Path) -> dict[str, int]:
    """Times are cut to whole seconds, as OwnTracks stores them."""
    rows = (
        f'{utc(f.ms)[:19]}Z\t{"*":18}\t{{"_type":"location","lat":{f.lat:.7f},"lon":{f.lon:.7f},"tst":{f.ms // 1000},"acc":{f.accuracy},"tid":"ml"}}\n'
        for f in life.fixes()
    )
    save(out / "track.rec", "", rows)
    return {}


WRITERS: dict[str, Callable[[Life, Path], dict[str, int]]] = {
    "records": write_records,
    "semantic": write_semantic,
    "android": write_android,
    "ios": write_ios,
    "gpx": write_gpx,
    "csv": write_csv,
    "geojson": write_geojson,
    "rec": write_rec,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument(
        "--world", type=Path, default=Path(__file__).with_name("berlin.json"), help="places, routine and trips"
    )
    parser.add_argument("--start", type=date.fromisoformat, default=date(2023, 1, 1))
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--points", type=int, default=0, help="about this many raw points")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default=",".join(WRITERS), help="default: %(default)s")
    args = parser.parse_args()
    life = Life(json.loads(args.world.read_text(encoding="utf-8")), args.start, args.days, args.points, args.seed)
    counts: dict[str, int] = {}
    for name in args.only.split(","):
        counts |= WRITERS[name](life, args.out)
    save_json(args.out / "truth.json", counts | life.truth())


if __name__ == "__main__":
    main()
