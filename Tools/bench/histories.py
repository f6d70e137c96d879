"""The invented histories that the benchmark reads, written on first use."""

import subprocess
import sys
import zipfile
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
