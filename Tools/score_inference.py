#!/usr/bin/env python3
"""Score the visits and trips that wend infers from bare points. docs/inference.md has the method and the results."""

from __future__ import annotations

import argparse
import bisect
import json
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

Row = dict[str, Any]

LIFE = Path(__file__).with_name("life")
WORLDS = ["berlin", "suva", "commuter"]
SHORTEST_VISIT = 15 * 60


@dataclass(frozen=True)
class Tolerance:
    metres: float
    seconds: float


CLOSE = Tolerance(150, 10 * 60)
# The last fix before a stay may be a whole reporting step short of it: by car, a minute or five.
AFTER_500_M = Tolerance(1500, 15 * 60)
AFTER_5_MIN = Tolerance(7000, 15 * 60)


def seconds(time: str) -> float:
    return datetime.fromisoformat(time).timestamp()


def metres(a: Row, b: Row) -> float:
    east = ((b["lon"] - a["lon"] + 180) % 360 - 180) * math.cos(math.radians(a["lat"]))
    return 111_195 * math.hypot(b["lat"] - a["lat"], east)


@dataclass(frozen=True)
class Wend:
    binary: Path

    def run(self, *arguments: str | Path, rows: list[Row] | None = None) -> str:
        text = "".join(json.dumps(row) + "\n" for row in rows or [])
        command = [self.binary, *arguments, "--quiet"]
        return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    def read(self, path: Path, kinds: str) -> list[Row]:
        return list(map(json.loads, self.run("convert", path, "--to", "jsonl", "--only", kinds).splitlines()))

    def visits(self, points: list[Row]) -> list[Row]:
        lines = self.run("convert", "-", "--infer", "--only", "visits", "--to", "jsonl", rows=points).splitlines()
        return list(map(json.loads, lines))

    def trips(self, points: list[Row]) -> list[Row]:
        trips: list[Row] = json.loads(self.run("trips", "-", "--json", rows=points))["trips"]
        return trips


def is_long(visit: Row) -> bool:
    return "end" in visit and seconds(visit["end"]) - seconds(visit["start"]) >= SHORTEST_VISIT


def matches(a: Row, b: Row, tolerance: Tolerance) -> bool:
    times = (abs(seconds(a[key]) - seconds(b[key])) for key in ("start", "end"))
    return metres(a, b) < tolerance.metres and max(times) < tolerance.seconds


def score(found: list[Row], truth: list[Row], tolerance: Tolerance) -> str:
    """Pairs visits one to one. A short one counts only if its partner is long."""
    starts = [seconds(visit["start"]) for visit in found]
    paired: set[int] = set()
    hits = misses = 0
    for visit in truth:
        start = seconds(visit["start"])
        near = range(*(bisect.bisect(starts, start + sign * tolerance.seconds) for sign in (-1, 1)))
        partner = next((i for i in near if i not in paired and matches(visit, found[i], tolerance)), None)
        if partner is None:
            misses += is_long(visit)
        else:
            paired.add(partner)
            hits += is_long(visit) or is_long(found[partner])
    extras = sum(is_long(visit) for index, visit in enumerate(found) if index not in paired)
    return f"F1 {2 * hits / max(1, 2 * hits + misses + extras):.3f} ({hits} found, {misses} missed, {extras} extra)"


def significant_changes(points: list[Row], pause: float) -> list[Row]:
    """A fix only after 500 m and that many seconds."""
    kept = points[:1]
    for point in points:
        if metres(point, kept[-1]) > 500 and seconds(point["time"]) - seconds(kept[-1]["time"]) > pause:
            kept.append(point)
    return kept


def disturbed(points: list[Row], seed: int) -> list[Row]:
    """Drift of 25 m, 5% cell fixes, 0.5% wrong fixes that claim to be good, and a tablet that stays at home."""
    chance = random.Random(seed)
    fixes = [{**points[0], "time": point["time"], "device": "tablet"} for point in points[7::20]]
    for point in points:
        luck = chance.random()
        error, accuracy = (600, 1200) if luck < 0.05 else (1000, 20) if luck < 0.055 else (25, 30)
        north, east = (chance.gauss(0, error) / 111_195 for _ in range(2))
        east /= math.cos(math.radians(point["lat"]))
        fixes.append({**point, "lat": point["lat"] + north, "lon": point["lon"] + east, "accuracy": accuracy})
    return fixes


def score_trips(found: list[Row], truth: list[Row]) -> str:
    def agrees(a: Row, b: Row) -> bool:
        is_timely = all(abs(seconds(a[key]) - seconds(b[key])) < 2 * 3600 for key in ("start", "end") if key in a)
        return is_timely and all(town in a["title"] for town in b["destinations"])

    right = sum(any(agrees(trip, real) for trip in found) for real in truth)
    return f"trips {right} of {len(truth)}, {len(found) - right} extra"


def score_life(wend: Wend, world: str, seed: int, days: int) -> Iterator[str]:
    for daily in (1000, 300, 100):
        with tempfile.TemporaryDirectory() as folder:
            options = f"--days {days} --points {days * daily} --seed {seed + daily} --only records,ios".split()
            maker = [sys.executable, str(LIFE / "make_life.py"), folder, "--world", str(LIFE / f"{world}.json")]
            subprocess.run(maker + options, check=True)
            truth = json.loads(Path(folder, "truth.json").read_text(encoding="utf-8"))
            points = wend.read(Path(folder, "Takeout"), "points")
            path = wend.read(Path(folder, "location-history.json"), "points")
        cases = [(f"{daily} fixes a day", points, CLOSE)]
        if daily == 1000:
            cases += [
                ("disturbed", disturbed(points, seed), CLOSE),
                ("phone export's path", path, CLOSE),
                ("every 500 m", significant_changes(points, 0), AFTER_500_M),
                ("500 m and 5 min", significant_changes(points, 300), AFTER_5_MIN),
            ]
        for name, fixes, tolerance in cases:
            visits = score(wend.visits(fixes), truth["visits"], tolerance)
            yield f"{world:9} {name:19} {visits}; {score_trips(wend.trips(fixes), truth['trips'])}"


def holds_middle(stay: Row, visit: Row) -> bool:
    middle = (seconds(visit["start"]) + seconds(visit["end"])) / 2
    return seconds(stay["start"]) <= middle <= seconds(stay["end"]) and metres(stay, visit) < CLOSE.metres


def score_export(wend: Wend, path: Path) -> Iterator[str]:
    """Against the export's own visits, from its points alone."""
    spans = [span for span in wend.read(path, "visits,moves") if "end" in span and not span.get("nested")]
    truth = [span for span in spans if span["kind"] == "visit"]
    points = wend.read(path, "points")
    found = wend.visits(points)
    instants = [seconds(point["time"]) for point in points]
    stated = [(seconds(span["start"]), seconds(span["end"])) for span in spans]

    def is_judged(visit: Row) -> bool:
        start, end = seconds(visit["start"]), seconds(visit["end"])
        return sum(max(0, min(end, b) - max(start, a)) for a, b in stated) >= (end - start) / 2

    def has_point(time: str) -> bool:
        return any(abs(instant - seconds(time)) < CLOSE.seconds for instant in instants)

    long = list(filter(is_long, truth))
    bounded = [visit for visit in long if has_point(visit["start"]) and has_point(visit["end"])]
    located = [visit for visit in long if any(holds_middle(stay, visit) for stay in found)]
    yield f"{path.name}: {len(long)} visits, {len(bounded)} with a point within 10 min of both ends"
    yield f"  right place at their middle: {len(located)}"
    yield f"  all the time: {score(found, truth, CLOSE)}"
    yield f"  where it states something: {score(list(filter(is_judged, found)), truth, CLOSE)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wend", type=Path, help="the binary")
    parser.add_argument("exports", type=Path, nargs="*", help="real exports to score instead of the invented lives")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--days", type=int, default=110)
    args = parser.parse_args()
    wend = Wend(args.wend.resolve())
    reports = [score_export(wend, path) for path in args.exports]
    for report in reports or [score_life(wend, world, args.seed, args.days) for world in WORLDS]:
        for line in report:
            print(line, flush=True)


if __name__ == "__main__":
    main()
