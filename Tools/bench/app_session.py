"""Times what the page of `wend open` asks for, on an archive of the invented decade."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote, urlsplit

FIRST_DAY = "App: from the start to the first day"
DAY = "App: another day"
NAMING = "App: naming a place, and its day"
DELETING = "App: deleting a stay, and its day"
VIEWS = {
    # The page asks for this with its first day, and the reviews build on its days.
    "App: the calendar": ["/app/calendar"],
    "App: a year's review": ["/app/review?period=2019", "/app/routes?since=2019-01-01&until=2019-12-31"],
    "App: a month's review": ["/app/review?period=2019-06", "/app/routes?since=2019-06-01&until=2019-06-30"],
    "App: a year by weeks": ["/app/review?period=2019&by=week"],
    "App: the review of all years": ["/app/review"],
    "App: a year's mileage log": ["/app/mileage?since=2019-01-01&until=2019-12-31"],
    "App: a year's doubtful entries": ["/app/doubts?since=2019-01-01&until=2019-12-31"],
    "App: days at each place": ["/app/places"],
    "App: the home's page": ["/app/place?place={place}"],
    "App: days in each town": ["/app/towns"],
    "App: days in each region": ["/app/regions"],
    "App: days in each country": ["/app/countries"],
    "App: on this day": ["/app/on?day=06-15"],
    "App: a search for a mode and a year": ["/app/search?text=cycling%202019"],
    "App: a search for a day of the year": ["/app/search?text=9%20september"],
    "App: a search for a place and a year": ["/app/search?text={town}%202019"],
    "App: the regions of Europe, to colour in": [
        f"/app/region-tile?z=4&x={x}&y={y}" for x in (7, 8, 9) for y in (4, 5)
    ],
}
JOBS = (FIRST_DAY, DAY, *VIEWS, NAMING, DELETING)

DATES = [f"{year}-{month:02}-15" for year in range(2014, 2023) for month in (2, 6, 10)]


class App:
    def __init__(self, address: str, process_id: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", urlsplit(address).port)
        self.headers = {"Authorization": f"Bearer {address.partition('key=')[2]}"}
        self.process_id = process_id

    def ask(self, target: str, body: dict[str, object] | None = None) -> dict[str, Any]:
        self.connection.request("POST" if body else "GET", target, json.dumps(body) if body else None, self.headers)
        reply = self.connection.getresponse()
        answer: dict[str, Any] = json.loads(reply.read())
        if reply.status != 200:
            raise SystemExit(f"{target} failed: {answer}")
        return answer

    def time_day(self, date: str, after_edit: dict[str, object] | None = None) -> float:
        began = time.perf_counter()
        if after_edit:
            self.ask("/api/edits", after_edit)
        if not self.ask(f"/app/day?date={date}")["rows"]:
            raise SystemExit(f"{date} is empty")
        return time.perf_counter() - began

    def time_view(self, targets: list[str]) -> float:
        began = time.perf_counter()
        for target in targets:
            self.ask(target)
        return time.perf_counter() - began

    def time_edit(self, date: str, change: dict[str, object]) -> float:
        stay = next(row for row in self.ask(f"/app/day?date={date}")["rows"] if row["kind"] == "stay")
        return self.time_day(date, after_edit={"at": stay["start"], **change})

    def peak_megabytes(self) -> float:
        return peak_megabytes(self.process_id)


def peak_megabytes(process_id: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process_id}/status").read_text())[0]) / 1024


@contextmanager
def serving(command: list[str]) -> Iterator[tuple[str, int]]:
    """Starts a server, and gives the address that it prints and its process id."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip() if process.stdout else ""
            if not address.startswith("http://127.0.0.1:"):
                raise SystemExit(f"wend {command[1]} did not start")
            yield address, process.pid
        finally:
            process.terminate()


@contextmanager
def opened(wend: Path, archive: Path) -> Iterator[App]:
    with serving([str(wend), "open", str(archive), "--no-browser", "--quiet"]) as (address, process_id):
        yield App(address, process_id)


def measure(wend: Path, archive: Path, runs: int) -> dict[str, tuple[float, float]]:
    """For each job its median seconds, and the server's peak megabytes by its end. The archive gains corrections."""
    samples: dict[str, list[tuple[float, float]]] = {job: [] for job in (FIRST_DAY, *VIEWS)}
    for _ in range(runs):
        began = time.perf_counter()
        with opened(wend, archive) as app:
            app.time_day(DATES[-1])
            samples[FIRST_DAY].append((time.perf_counter() - began, app.peak_megabytes()))
            stay = next(row for row in app.ask(f"/app/day?date={DATES[0]}")["rows"] if row["kind"] == "stay")
            # The server keeps what it has worked out, so only a view's first time counts.
            for job, patterns in VIEWS.items():
                targets = [pattern.format(place=quote(stay["place"]), town=quote(stay["town"])) for pattern in patterns]
                samples[job].append((app.time_view(targets), app.peak_megabytes()))
    results = {job: (median(s for s, _ in found), max(peak for _, peak in found)) for job, found in samples.items()}
    with opened(wend, archive) as app:
        # The page holds these too, so their memory counts.
        for view in ("calendar", "places", "trips", "countries", "explored"):
            app.ask(f"/app/{view}")
        results[DAY] = (median(map(app.time_day, DATES)), app.peak_megabytes())
        namings = [app.time_edit(date, {"name": f"Place of {date}"}) for date in DATES[:7]]
        results[NAMING] = (median(namings), app.peak_megabytes())
        deletions = [app.time_edit(date, {"delete": True}) for date in DATES[7:14]]
        results[DELETING] = (median(deletions), app.peak_megabytes())
    return results
