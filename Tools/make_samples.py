#!/usr/bin/env python3
"""Write the invented files in Samples/ again. The same script always gives the same bytes."""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
SAMPLES = TOOLS.parent / "Samples"
SETTINGS = {"deviceSettings": [{"deviceTag": -48151623, "devicePrettyName": "Sample phone"}]}


def live(folder: Path, start: str, days: int, points: int, formats: str) -> None:
    options = ["--start", start, "--days", str(days), "--points", str(points), "--only", formats]
    subprocess.run([sys.executable, TOOLS / "life/make_life.py", folder, *options], check=True)


def pack(folder: Path, target: Path) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(folder.rglob("*.json")):
            entry = zipfile.ZipInfo(path.relative_to(folder.parent).as_posix(), date_time=(2024, 1, 1, 0, 0, 0))
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        live(folder, "2023-04-01", 75, 6000, "records,semantic")
        (folder / "Takeout/Location History/Settings.json").write_text(json.dumps(SETTINGS))
        pack(folder / "Takeout", SAMPLES / "takeout.zip")
        # The same first days, as a phone would export them.
        live(folder, "2023-04-01", 7, 250, "android")
        shutil.copy(folder / "Timeline.json", SAMPLES)


if __name__ == "__main__":
    main()
