"""The rows about streets, on an invented town."""

import json
import math
import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import app_session
import town
from timing import Bench, Command, report_turns


def streets(bench: Bench) -> None:
    jobs = (
        "Streets: fetching over loopback",
        "Streets: naming 1,000 places",
        "Streets: journal",
        "Streets: a window",
        "Streets: a first match of the routes",
        "Streets: timeline",
    )
    if not any(map(bench.wants, jobs)):
        return
    folder = bench.folder / "streets"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()

    def wend(*arguments: str | Path) -> bytes:
        return subprocess.check_output([bench.wend, *arguments, "--quiet"])

    plain, mapped, stays = folder / "plain.wend", folder / "mapped.wend", folder / "stays.wend"
    wend("import", bench.records, "--into", plain, "--yes")
    places = json.loads(wend("places", plain, "--json"))["places"]
    visits = Counter(town.block_of(place["lat"], place["lon"]) for place in places for _ in range(place["visits"]))
    blocks = [block for block, _ in visits.most_common(12)]
    file = town.write_map(folder / "town.pmtiles", blocks)
    shutil.copy(plain, mapped)
    wend("streets", mapped, "--from", file, "--yes", "--no-names")
    spots = [(p["lat"], p["lon"]) for p in places if town.block_of(p["lat"], p["lon"]) in blocks]
    wend("import", write_scattered_stays(folder / "stays.jsonl", spots, blocks), "--into", stays, "--yes")

    if bench.wants(jobs[0]):
        street_fetch(bench, jobs[0], folder)
    if bench.wants(jobs[1]):
        wend("streets", stays, "--from", file, "--yes", "--no-names")
        turns = []
        for _ in range(bench.runs):
            ours = bench.time([bench.wend, "streets", stays, "--from", file, "--yes", "--name-again"], 1)
            wend("edit", stays, "--revert", str(json.loads(wend("edits", stays, "--json"))["edits"][-1]["id"]))
            turns.append((ours, bench.time([bench.wend, "timeline", bench.records, "--json"], 1)))
        report_turns(jobs[1], turns, "the time of the timeline")
    if bench.wants(jobs[4]):
        # A backup has kept no route.
        bare = folder / "bare.wend"
        wend("backup", plain, bare)
        turns = []
        for _ in range(bench.runs):
            Path(f"{bare}.routes").unlink(missing_ok=True)
            Path(f"{bare}.streets").symlink_to(f"{mapped}.streets")
            ours = bench.time([bench.wend, "timeline", bare, "--json"], 1)
            Path(f"{bare}.streets").unlink()
            turns.append((ours, bench.time([bench.wend, "timeline", bare, "--json"], 1)))
        report_turns(jobs[4], turns, "the time of the timeline without")
    bench.row_against(jobs[5], ["timeline", mapped, "--json"], "the time without", ["timeline", plain, "--json"])
    bench.row_against(jobs[2], ["journal", mapped, "-o", "v"], "the time without", ["journal", plain, "-o", "v"])
    if bench.wants(jobs[3]):
        home = max(places, key=lambda place: place["visits"])
        street_window(bench, jobs[3], mapped, (home["lat"], home["lon"]))


def street_fetch(bench: Bench, job: str, folder: Path) -> None:
    """Real exports need up to 200 squares. With only a dozen, the start of the process would be much of the time."""
    spots = [(47 + 0.13 * row, 2 + 0.18 * column) for row in range(6) for column in range(8)]
    blocks = [town.block_of(*spot) for spot in spots]
    file, archive = town.write_map(folder / "region.pmtiles", blocks), folder / "region.wend"
    stays = write_scattered_stays(folder / "region.jsonl", spots, blocks)
    subprocess.run([bench.wend, "import", stays, "--into", archive, "--yes", "--quiet"], check=True)
    turns = []
    with town.serving(file) as server:
        for _ in range(bench.runs):
            ours = bench.time([bench.wend, "streets", archive, "--from", server.url, "--yes", "--no-names"], 1)
            Path(f"{archive}.streets").unlink()
            turns.append((ours, bench.time(["curl", "-sfO", "--noproxy", "*", server.url], 1)))
    report_turns(job, turns, f"the time of curl for those {file.stat().st_size / 1e6:.0f} MB")


def write_scattered_stays(path: Path, around: list[tuple[float, float]], blocks: list[town.Spot]) -> Path:
    """A thousand stays of an hour, which reach every block. Nine in ten lie in the first."""
    chance = random.Random(1)
    lines: list[str] = []
    while len(lines) < 1000:
        block = blocks[len(lines) // 10 % len(blocks)] if len(lines) % 10 == 0 else blocks[0]
        latitude, longitude = (degrees + chance.uniform(-0.1, 0.1) for degrees in chance.choice(around))
        if town.block_of(latitude, longitude) == block:
            start = datetime(2020, 1, 1, 10, tzinfo=UTC) + timedelta(days=len(lines))
            times = {"start": start.isoformat(), "end": (start + timedelta(hours=1)).isoformat()}
            lines.append(json.dumps({"kind": "visit", **times, "lat": latitude, "lon": longitude}) + "\n")
    path.write_text("".join(lines))
    return path


def street_window(bench: Bench, job: str, archive: Path, home: tuple[float, float]) -> None:
    here, modules = Path(__file__).resolve().parent, bench.folder / "playwright"
    if not modules.exists():
        options: Command = [
            "--quiet",
            "--target",
            modules,
            "--requirement",
            here / "../../Tests/Browser/requirements.txt",
        ]
        subprocess.run([sys.executable, "-m", "pip", "install", *options], check=True)
    with app_session.serving([str(bench.wend), "open", str(archive), "--no-browser", "--quiet"]) as (address, process):
        app = app_session.App(address, process)

        def is_in_town(date: str) -> bool:
            stays = [row for row in app.ask(f"/app/day?date={date}")["rows"] if row["kind"] == "stay"]
            return len(stays) > 2 and all(math.dist((row["lat"], row["lon"]), home) < 0.2 for row in stays)

        dates = list(filter(is_in_town, app_session.DATES))[:7]
        script: Command = [sys.executable, here / "street_window.py", address, *dates]
        seconds = float(subprocess.check_output(script, env=os.environ | {"PYTHONPATH": str(modules)}))
        print(f"| {job} | {seconds:.3f} s | {app.peak_megabytes():.0f} MB | From turning the day, in Chromium |")
