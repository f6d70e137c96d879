#!/usr/bin/env python3
"""Time wend on a million points, beside other programs, and print a Markdown table.

Every run starts without its output, so that wend really writes it. docs/performance.md gives the method.
"""

import argparse
import json
import math
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

import app_session
import device_files
import extract
import histories
import loopback_server
import photo_files
import receiving
import town

Command = Sequence[str | Path]

DUCKDB = "duckdb-cli==2.0.1"


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, wend: Path, folder: Path, runs: int, wanted: list[str]) -> None:
        self.wend, self.folder, self.runs, self.wanted = wend, folder, runs, wanted
        self.out = folder / "out"
        self.life = histories.decade(folder / "decade", 1_000_000, "records,semantic,android,gpx,csv,geojson")
        self.records = self.life / histories.RECORDS
        self.points: int = json.loads((self.life / "truth.json").read_text(encoding="utf-8"))["points"]

    def time(self, command: Command, runs: int) -> Timing:
        seconds, peaks = [], []
        for _ in range(runs):
            shutil.rmtree(self.out, ignore_errors=True)
            self.out.mkdir()
            began = time.perf_counter()
            # GNU time is small, so the peak that it reports is the command's own and not inherited from Python.
            timed = ["/usr/bin/time", "-o", self.folder / "peak", "-f", "%M", *command]
            done = subprocess.run(timed, cwd=self.out, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
            seconds.append(time.perf_counter() - began)
            if done.returncode:
                raise SystemExit(f"{command} failed: {done.stderr}")
            peaks.append(int((self.folder / "peak").read_text()) / 1024)
        # Rounded as it is printed, so that each ratio follows from the figures beside it.
        return Timing(round(median(seconds), 2), max(peaks))

    def wants(self, job: str) -> bool:
        return not self.wanted or any(word.lower() in job.lower() for word in self.wanted)

    def row(self, job: str, arguments: Command, note: Callable[[Timing], str] = lambda _: "") -> None:
        if not self.wants(job):
            return
        timing = self.time([self.wend, *arguments], self.runs)
        print(f"| {job} | {timing.seconds:.2f} s | {timing.megabytes:.0f} MB | {note(timing)} |", flush=True)

    def beside(self, name: str, command: Command, runs: int = 1, points: int = 0) -> Callable[[Timing], str]:
        def note(ours: Timing) -> str:
            self.check_output_is_whole(points or self.points)
            theirs = self.time(command, runs)
            speed = theirs.seconds / ours.seconds
            return f"{speed:.1f} times as fast as {name} ({theirs.seconds:.2f} s, {theirs.megabytes:,.0f} MB)"

        return note

    def row_against(self, job: str, arguments: Command, name: str, other: Command) -> None:
        """Compares two runs of wend. They take turns, so that a slow minute of the machine hits both."""
        if not self.wants(job):
            return
        turns = [(self.time([self.wend, *arguments], 1), self.time([self.wend, *other], 1)) for _ in range(self.runs)]
        report_turns(job, turns, name)

    def row_against_conversion(self, job: str, arguments: Command) -> None:
        self.row_against(job, arguments, "the time of Records.json to GPX", to_gpx(self.records))

    def check_output_is_whole(self, points: int) -> None:
        (output,) = self.out.iterdir()
        text = output.read_bytes()
        written = text.count(b"\n") - 1 if output.suffix == ".csv" else text.count(b"<trkpt ")
        if written != points:
            raise SystemExit(f"{output.name} holds {written} points, not {points}")


def report_turns(job: str, turns: list[tuple[Timing, Timing]], name: str) -> None:
    ours, theirs = (median(timing.seconds for timing in side) for side in zip(*turns, strict=True))
    peak = max(timing.megabytes for timing, _ in turns)
    print(f"| {job} | {ours:.2f} s | {peak:.0f} MB | {ours / theirs:.1f} times {name} ({theirs:.2f} s) |", flush=True)


def to_gpx(*inputs: Path) -> Command:
    return ["convert", *inputs, "-o", "a.gpx"]


def google_exports(bench: Bench) -> None:
    simdjson = bench.folder / "simdjson"
    source = Path(__file__).with_name("simdjson_reference.cpp")
    subprocess.run(["g++", "-O2", "-std=c++17", "-march=native", source, "-lsimdjson", "-o", simdjson], check=True)
    for job, path in (
        ("Records.json", bench.records),
        ("Records.json, newest first,", histories.newest_first(bench.life)),
    ):
        bench.row(f"{job} to GPX", to_gpx(path), bench.beside("simdjson reading it", [simdjson, path], bench.runs))
    zipped, unpacked = to_gpx(histories.zipped_takeout(bench.life)), to_gpx(bench.life / "Takeout")
    bench.row_against("Zipped Takeout to GPX", zipped, "the time of the same files unpacked", unpacked)
    bench.row("Android export to GPX", to_gpx(bench.life / "Timeline.json"))
    days: Command = ["convert", bench.records, "-o", "days", "--to", "gpx", "--split", "day"]
    bench.row_against("A file per local day", days, "the time with a fixed zone", [*days, "--tz", "UTC"])


def install_duckdb(folder: Path) -> Path:
    """Debian has no package of it. The path is that of the program itself, so that no Python starts in its time."""
    program = folder / "duckdb_cli/duckdb"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, DUCKDB], check=True)
        program.chmod(0o755)
    return program


def other_formats(bench: Bench) -> None:
    gpx, csv, geojson = (bench.life / f"track.{kind}" for kind in ("gpx", "csv", "geojson"))

    def gpsbabel(*options: str | Path) -> Callable[[Timing], str]:
        return bench.beside("GPSBabel", ["gpsbabel", *options, "-o", "gpx", "-F", "b.gpx"])

    ogr2ogr: Command = ["ogr2ogr", "-f", "CSV", "b.csv", gpx, "track_points", "-lco", "GEOMETRY=AS_XY"]
    bench.row("GPX to CSV", ["convert", gpx, "-o", "a.csv"], bench.beside("ogr2ogr", ogr2ogr))
    bench.row("CSV to GPX", to_gpx(csv), gpsbabel("-t", "-i", "unicsv", "-f", csv))
    bench.row("GeoJSON to GPX", to_gpx(geojson), gpsbabel("-i", "geojson", "-f", geojson))
    merge = gpsbabel("-t", "-i", "gpx", "-f", gpx, "-f", gpx, "-x", "track,merge")
    bench.row("Merge two copies of a GPX", to_gpx(gpx, gpx), merge)
    job = "Sort a CSV, without duplicates"
    if bench.wants(job):
        query = "COPY (SELECT DISTINCT * FROM read_csv(getenv('ROWS')) ORDER BY time) TO 'b.csv'"
        os.environ["ROWS"] = str(csv)
        duckdb: Command = [install_duckdb(bench.folder / "duckdb"), "-c", query]
        bench.row(job, ["convert", csv, "-o", "a.csv"], bench.beside("DuckDB", duckdb, bench.runs))
    job = "Ten million CSV rows"
    if bench.wants(job):
        large = histories.decade(bench.folder / "large", 10_000_000, "csv") / "track.csv"
        bench.row_against(job, to_gpx(large), "the time of a million", to_gpx(csv))


def own_files(bench: Bench) -> None:
    for kind in ("GPX", "KML"):
        job, own = f"wend's own {kind} to GPX", bench.folder / f"own.{kind.lower()}"
        if bench.wants(job):
            subprocess.run([bench.wend, "convert", bench.records, "-o", own, "--force", "--quiet"], check=True)
            bench.row_against_conversion(job, to_gpx(own))


def many_visits(bench: Bench) -> None:
    job = "Timeline of 100,000 visits and as many moves"
    if bench.wants(job):
        bench.row(job, ["timeline", histories.visits(bench.folder, 100_000), "--json"])
    job = "200 private circles over 20,000 visits"
    if bench.wants(job):
        timeline: Command = ["timeline", histories.visits(bench.folder, 20_000), "--json", "--places"]
        many, one = ([*timeline, histories.private_circles(bench.folder, count)] for count in (200, 1))
        bench.row_against(job, many, "the time with one circle", one)


def devices(bench: Bench) -> None:
    for job, name, pieces, kind in (
        ("FIT to GPX", "ride.fit", device_files.fit, "garmin_fit"),
        ("NMEA to GPX", "log.nmea", device_files.nmea, "nmea"),
    ):
        if bench.wants(job):
            path = device_files.written(bench.folder / name, pieces)
            gpsbabel: Command = ["gpsbabel", "-t", "-i", kind, "-f", path, "-o", "gpx", "-F", "b.gpx"]
            bench.row(job, to_gpx(path), bench.beside("GPSBabel", gpsbabel, points=device_files.POINTS))

    def beside_xmllint(ours: Timing) -> str:
        moves = (bench.out / "a.jsonl").read_bytes().count(b'"kind":"move"')
        if moves != device_files.WORKOUTS:
            raise SystemExit(f"a.jsonl holds {moves} moves, not {device_files.WORKOUTS}")
        theirs = bench.time(["xmllint", "--stream", "--noout", export], runs=1)
        return f"{ours.seconds / theirs.seconds:.2f} times the time of xmllint --stream ({theirs.seconds:.2f} s)"

    job = "Apple Health's export.xml of 1 GB"
    if bench.wants(job):
        export = device_files.written(bench.folder / "export.xml", device_files.health)
        bench.row(job, ["convert", export, "-o", "a.jsonl"], beside_xmllint)


def archive(bench: Bench) -> None:
    kept = bench.folder / "history.wend"
    bench.row_against_conversion("Import", ["import", bench.records, "--into", kept.name, "--yes"])
    kept.unlink(missing_ok=True)
    subprocess.run([bench.wend, "import", bench.records, "--into", kept, "--yes", "--quiet"], check=True)
    size = kept.stat().st_size / bench.points
    bench.row(
        "Preview against that archive",
        ["preview", bench.records, "--against", kept],
        lambda _: f"It takes {size:.0f} bytes a point",
    )
    bench.row("One day out of that archive", [*to_gpx(kept), "--since", "2019-06-01", "--until", "2019-06-01"])


def reports(bench: Bench) -> None:
    bench.row_against_conversion("Timeline", ["timeline", bench.records, "--json"])
    bench.row_against_conversion("Journal into a new vault", ["journal", bench.records, "-o", "vault"])
    bench.row_against_conversion("Trips", ["trips", bench.records])
    bench.row_against_conversion("Map", ["map", bench.records, "-o", "map.html"])
    bench.row("Countries", ["countries", bench.records])
    for job, command, options in (
        ("Statistics by year", "stats", []),
        ("Statistics by month", "stats", ["--by", "month"]),
        ("Statistics by week", "stats", ["--by", "week"]),
        ("Days at each place", "places", []),
        ("Days in each town", "places", ["--group", "town"]),
        ("Days in each region", "places", ["--group", "region"]),
        ("On this day", "timeline", ["--on", "06-15"]),
        ("Mileage log", "mileage", ["-o", "log.html"]),
        ("Doubtful entries", "doubts", []),
        ("A shared fortnight", "share", ["--since", "2020-06-01", "--until", "2020-06-14", "-o", "trip.html"]),
    ):
        timeline: Command = ["timeline", bench.records, "--json"]
        bench.row_against(job, [command, bench.records, *options], "the time of the timeline", timeline)
    bench.row("Locate one position", ["locate", "48.8584,2.2945"])


def app(bench: Bench) -> None:
    if not any(bench.wants(job) for job in app_session.JOBS):
        return
    kept = bench.folder / "app.wend"
    kept.unlink(missing_ok=True)
    subprocess.run([bench.wend, "import", bench.records, "--into", kept, "--yes", "--quiet"], check=True)
    whole = bench.time([bench.wend, "timeline", kept, "--json"], bench.runs).seconds
    for job, (exact, megabytes) in app_session.measure(bench.wend, kept, bench.runs).items():
        seconds = max(round(exact, 3), 0.001)
        share = f"{seconds / whole:.2f} times" if seconds > whole / 2 else f"1/{whole / seconds:.1f} of"
        note = f"{share} the time of that archive's timeline ({whole:.2f} s)"
        if bench.wants(job):
            print(f"| {job} | {seconds:.3f} s | {megabytes:.0f} MB | {note} |", flush=True)


def names(bench: Bench) -> None:
    job = "Names from an extract"
    # It takes many minutes, so it runs only when it is asked for.
    if not bench.wanted or not bench.wants(job):
        return
    file = extract.write_extract(bench.folder / "invented.osm.pbf")
    stays, kept = bench.folder / "stays.jsonl", bench.folder / "stays.wend"
    places = extract.write_stays(stays)
    kept.unlink(missing_ok=True)
    subprocess.run([bench.wend, "import", stays, "--into", kept, "--yes", "--quiet"], check=True)
    # A second run would find the places named.
    timing = bench.time([bench.wend, "suggest", kept, "--osm", file, "--yes"], runs=1)
    report = json.loads(subprocess.check_output([bench.wend, "places", kept, "--json"]))
    named = sum("name" in place for place in report["places"])
    note = f"{named:,} of {places:,} places named from {file.stat().st_size / 1e9:.1f} GB"
    print(f"| {job} | {timing.seconds:.0f} s | {timing.megabytes:.0f} MB | {note} |", flush=True)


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
        turns = []
        for _ in range(bench.runs):
            Path(f"{mapped}.routes").unlink(missing_ok=True)
            ours = bench.time([bench.wend, "timeline", mapped, "--json"], 1)
            turns.append((ours, bench.time([bench.wend, "timeline", plain, "--json"], 1)))
        report_turns(jobs[4], turns, "the time of the timeline without")
    wend("timeline", mapped, "--json")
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


def photos(bench: Bench) -> None:
    jobs = ("Photos: geotagging 10,000", "Photos: the app's first day with 100,000")
    if not any(map(bench.wants, jobs)):
        return
    kept = bench.folder / "photos.wend"
    kept.unlink(missing_ok=True)
    subprocess.run([bench.wend, "import", bench.records, "--into", kept, "--yes", "--quiet"], check=True)
    if bench.wants(jobs[0]):
        folder = photo_files.written(bench.folder / "photos", 10_000, datetime(2019, 1, 1), timedelta(days=365))
        # exiftool is given only that year, with points through the stays, without which it finds no position there.
        track = bench.folder / "photos.gpx"
        year: Command = ["--since", "2019", "--until", "2019", "--visit-points", "10min", "--force", "--quiet"]
        subprocess.run([bench.wend, "convert", kept, "-o", track, *year], check=True)

        def tag(command: Command) -> Timing:
            for sidecar in folder.rglob("*.xmp"):
                sidecar.unlink()
            timing = bench.time(command, 1)
            if (count := len(list(folder.rglob("*.xmp")))) < 8000:
                raise SystemExit(f"{command[0]} wrote only {count} sidecars")
            return timing

        runs = [tag([bench.wend, "geotag", folder, "--history", kept, "--yes"]) for _ in range(bench.runs)]
        ours = Timing(median(run.seconds for run in runs), max(run.megabytes for run in runs))
        geotime = "-xmp:geotime<${DateTimeOriginal}+01:00"
        # exiftool fails if any photo lies in a gap of the track, so its sidecars are counted instead of its status.
        exiftool: Command = ["sh", "-c", 'exiftool "$@" || true', "sh", "-q", "-r", "-ext", "jpg"]
        theirs = tag([*exiftool, "-geotag", track, geotime, "-o", "%d%f.%e.xmp", folder])
        note = f"{theirs.seconds / ours.seconds:.1f} times as fast as exiftool ({theirs.seconds:.2f} s)"
        print(f"| {jobs[0]} | {ours.seconds:.2f} s | {ours.megabytes:.0f} MB | {note} |", flush=True)
    if bench.wants(jobs[1]):
        many = photo_files.written(bench.folder / "many-photos", 100_000, datetime(2014, 1, 1), timedelta(days=3200))

        def first_day(*inputs: Path) -> Timing:
            began = time.perf_counter()
            with app_session.serving([str(bench.wend), "open", *map(str, inputs), "--no-browser", "--quiet"]) as server:
                app = app_session.App(*server)
                # The page asks for the status first, which sets off the reading of the photos.
                app.ask("/app/status")
                app.time_day(app_session.DATES[-1])
                return Timing(time.perf_counter() - began, app.peak_megabytes())

        report_turns(jobs[1], [(first_day(kept, many), first_day(kept)) for _ in range(bench.runs)], "the time without")


def receiver(bench: Bench) -> None:
    jobs = [job for job in receiving.JOBS if bench.wants(job)]
    if not jobs:
        return
    kept = bench.folder / "receiver.wend"
    kept.unlink(missing_ok=True)
    subprocess.run([bench.wend, "import", bench.records, "--into", kept, "--yes", "--quiet"], check=True)
    for job in jobs:
        seconds, megabytes, note = receiving.measure(job, bench.wend, kept, bench.runs)
        print(f"| {job} | {seconds:.2f} s | {megabytes:.0f} MB | {note} |", flush=True)


def upload(bench: Bench) -> None:
    os.environ["WEND_TOKEN"] = loopback_server.TOKEN
    with loopback_server.dawarich() as server:
        options = ["--server", "dawarich", "--url", server.url, "--ledger", "ledger", "--yes"]
        bench.row(
            "Upload to a loopback server",
            ["upload", bench.records, *options],
            lambda _: f"{server.points // bench.runs:,} points in {server.requests // bench.runs:,} requests",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wend", type=Path)
    parser.add_argument("jobs", nargs="*", help="only the rows whose name holds one of these words")
    parser.add_argument("--folder", type=Path, default=Path(".build/bench"), help="needs 9 GB; default: %(default)s")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    bench = Bench(arguments.wend.resolve(), arguments.folder.resolve(), arguments.runs, arguments.jobs)
    print("| Job | Time | Peak memory | Comparison |\n|---|---:|---:|---|")
    for group in (google_exports, other_formats, devices, archive, reports, app, receiver, names, streets, upload):
        group(bench)
    photos(bench)
    own_files(bench)
    many_visits(bench)
    shutil.rmtree(bench.out, ignore_errors=True)


if __name__ == "__main__":
    main()
