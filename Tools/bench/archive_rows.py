"""The rows about an archive: filling it, small questions to it, and the app on it."""

import shutil
import subprocess
from pathlib import Path

import app_session
import histories
from timing import Bench, Command, to_gpx

DAY = ["--since", "2020-05-05", "--until", "2020-05-05"]
QUESTIONS = ("a day", "a day to GPX", "an edit", "a week's notes")


def archive(bench: Bench) -> None:
    bench.row_against_conversion("Import", ["import", bench.records, "--into", "history.wend", "--yes"])
    jobs = ("Preview against that archive", "That archive to GPX")
    if not any(map(bench.wants, jobs)):
        return
    kept = bench.archive("history.wend")
    size = kept.stat().st_size / bench.points
    bench.row(jobs[0], ["preview", bench.records, "--against", kept], lambda _: f"It takes {size:.0f} bytes a point")
    bench.row_against_conversion(jobs[1], to_gpx(kept))


def small_questions(bench: Bench) -> None:
    def asked(name: str, source: Path) -> list[Command]:
        """The commands for QUESTIONS, on a new archive whose journal has been written."""
        kept, vault = bench.archive(f"{name}.wend", source), bench.folder / f"{name}-vault"
        shutil.rmtree(vault, ignore_errors=True)
        subprocess.run([bench.wend, "journal", kept, "-o", vault, "--quiet"], check=True)
        return [
            ["timeline", kept, *DAY],
            [*to_gpx(kept), *DAY],
            ["edit", kept, "--at", "2020-05-05 12:00", "--confirm"],
            ["journal", kept, "-o", vault, "--since", "2023-12-20"],
        ]

    for label, name, source in (
        ("Archive", "usual", bench.records),
        ("Archive of a Takeout with visits", "visits", bench.life / "Takeout"),
    ):
        if any(bench.wants(f"{label}: {question}") for question in QUESTIONS):
            commands = asked(name, source)
            for question, command in zip(QUESTIONS, commands, strict=True):
                whole: Command = ["timeline", source, "--json"]
                bench.row_against(f"{label}: {question}", command, "the time of its files' timeline", whole)

    label = "Archive of ten million points"
    if any(bench.wants(f"{label}: {question}") for question in QUESTIONS):
        large = asked("large", histories.decade(bench.folder / "large", 10_000_000, "csv") / "track.csv")
        for question, command, other in zip(QUESTIONS, large, asked("usual", bench.records), strict=True):
            bench.row_against(f"{label}: {question}", command, "the time with a million", other)


def app(bench: Bench) -> None:
    if not any(bench.wants(job) for job in app_session.JOBS):
        return
    whole = bench.time([bench.wend, "timeline", bench.records, "--json"], bench.runs).seconds
    for job, (exact, megabytes) in app_session.measure(bench.wend, bench.archive("app.wend"), bench.runs).items():
        seconds = max(round(exact, 3), 0.001)
        is_compared = job in (app_session.FIRST_DAY, app_session.NAMING, app_session.DELETING)
        note = f"{seconds / whole:.2f} times the time of the timeline ({whole:.2f} s)" if is_compared else ""
        if bench.wants(job):
            print(f"| {job} | {seconds:.3f} s | {megabytes:.0f} MB | {note} |", flush=True)
