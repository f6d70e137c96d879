#!/usr/bin/env python3
"""Time wend on a million points, beside other programs, and print a Markdown table.

Every run starts without its output, so that wend really writes it. docs/performance.md gives the method.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

import app_session
import device_files
import extract
import histories
import loopback_server
import photo_files
import receiving
from archive_rows import app, archive, small_questions
from street_rows import streets
from timing import Bench, Command, Timing, report_turns, to_gpx

DUCKDB = "duckdb-cli==2.0.1"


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


def photos(bench: Bench) -> None:
    jobs = ("Photos: geotagging 10,000", "Photos: the app's first day with 100,000")
    if not any(map(bench.wants, jobs)):
        return
    kept = bench.archive("photos.wend")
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
    kept = bench.archive("receiver.wend")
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
    # `wend streets` would otherwise note its consent among the user's own saved outputs.
    os.environ["XDG_CONFIG_HOME"] = str(arguments.folder.resolve() / "config")
    bench = Bench(arguments.wend.resolve(), arguments.folder.resolve(), arguments.runs, arguments.jobs)
    print("| Job | Time | Peak memory | Comparison |\n|---|---:|---:|---|")
    for group in (
        *(google_exports, other_formats, own_files, devices, archive, small_questions, reports, many_visits),
        *(app, receiver, streets, upload, photos, names),
    ):
        group(bench)
    shutil.rmtree(bench.out, ignore_errors=True)


if __name__ == "__main__":
    main()
