"""Times whole runs of wend and of other programs, and prints the rows of the table."""

import json
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import histories

Command = Sequence[str | Path]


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
        return Timing(median(seconds), max(peaks))

    def archive(self, name: str, *inputs: Path) -> Path:
        """A new archive of those inputs, or of the decade's points."""
        path = self.folder / name
        path.unlink(missing_ok=True)
        subprocess.run([self.wend, "import", *(inputs or [self.records]), "--into", path, "--yes", "-q"], check=True)
        return path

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
    ratio = f"{ours / theirs:.{2 if ours < theirs else 1}f}"
    print(f"| {job} | {ours:.2f} s | {peak:.0f} MB | {ratio} times {name} ({theirs:.2f} s) |", flush=True)


def to_gpx(*inputs: Path) -> Command:
    return ["convert", *inputs, "-o", "a.gpx"]
