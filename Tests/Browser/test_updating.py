"""From the empty page to streets, a journal and daily files that follow each import."""

from collections.abc import Callable

import town
from harness import App, Wend
from playwright.sync_api import expect

HOME = (47.0, 2.0)


def drop_a_day(wend: Wend, app: App, day: int) -> None:
    times = {"start": f"2024-03-{day:02}T08:00:00Z", "end": f"2024-03-{day:02}T09:00:00Z"}
    app.drop(wend.write_records(f"{day}.jsonl", [{"kind": "visit", "lat": HOME[0], "lon": HOME[1], **times}]))
    app.press("Import", app.panel)


def test_a_newcomer_is_led_to_streets_and_a_journal(wend: Wend, open_app: Callable[..., App]) -> None:
    town.write_map(wend.folder / "town.pmtiles", [town.block_of(*HOME)])
    app = open_app()
    expect(app.panel).to_contain_text("Export Timeline data")
    drop_a_day(wend, app, 1)
    app.press("Get streets and names…")
    expect(app.page.get_by_role("dialog")).to_contain_text("will then fetch new squares")
    app.press("Fetch")
    expect(app.notice).to_contain_text("Stored 1 square")
    app.press("Keep a journal…")
    app.press("Write it")
    expect(app.page.locator("#first-steps")).to_be_empty()
    name = wend.entry_at("2024-03-01T08:30Z")["name"]
    assert name in (wend.folder / "Journal/Location/2024/2024-03-01 Location.md").read_text()
    saved = wend.report("update", "history.wend", "--list")["outputs"]
    assert [(output["command"], output.get("hosts")) for output in saved] == [
        ("streets", ["127.0.0.1"]),
        ("journal", None),
    ]

    later = open_app()
    later.press(f"Open {wend.folder}/history.wend")
    expect(later.heading).to_contain_text("1 March 2024")


def test_daily_files_follow_an_import_and_its_undo(wend: Wend, open_app: Callable[..., App]) -> None:
    def days() -> list[str]:
        return sorted(file.stem[-2:] for file in (wend.folder / "Days").iterdir())

    app = open_app()
    drop_a_day(wend, app, 1)
    app.press("Settings")
    app.press("Journal and daily files…")
    app.press("Add daily files…")
    app.page.get_by_label("Folder").fill("~/Days")
    app.press("Write it")
    expect(app.notice).to_contain_text("1 file written")

    drop_a_day(wend, app, 2)
    expect(app.notice).to_contain_text("Imported 1 visit.\nGPX files", use_inner_text=True)
    assert days() == ["01", "02"]
    app.press("Undo", app.notice)
    expect(app.notice).to_contain_text("1 file removed")
    assert days() == ["01"]

    (wend.folder / "Days/2024-03-03.gpx").write_text("mine")
    drop_a_day(wend, app, 3)
    expect(app.page.get_by_role("dialog")).to_contain_text("2024-03-03.gpx: this output did not write")
    app.press("Close")
    assert (wend.folder / "Days/2024-03-03.gpx").read_text() == "mine"

    app.press("Settings")
    app.press("Journal and daily files…")
    app.press(f"Stop: GPX files in {wend.folder}/Days")
    expect(app.page.get_by_role("dialog")).to_contain_text("wend can keep a journal")
    assert wend.report("update", "history.wend", "--list")["outputs"] == []


def test_a_new_private_place_is_taken_out_of_the_journal(wend: Wend, open_app: Callable[..., App]) -> None:
    times = {"start": "2024-03-01T08:00:00Z", "end": "2024-03-01T09:00:00Z"}
    visits = [
        {"kind": "visit", "lat": HOME[0], "lon": HOME[1], "name": "Clinic", **times},
        {"kind": "visit", "lat": 47.1, "lon": 2.0, "start": "2024-03-01T10:00:00Z", "end": "2024-03-01T11:00:00Z"},
    ]
    wend.run("import", wend.write_records("day.jsonl", visits), "--into", "history.wend", "--yes")
    wend.run("journal", "history.wend", "-o", "Journal", "--save")
    note = wend.folder / "Journal/Location/2024/2024-03-01 Location.md"
    app = open_app("history.wend")
    app.entry("Clinic").click()
    app.follow("All visits to this place")
    app.press("Home, private…")
    app.page.get_by_label("Private:").check()
    app.press("Save")
    expect(app.page.get_by_role("dialog")).to_contain_text("still show what is now private")
    assert "Clinic" in note.read_text()
    app.press("Take it out now")
    expect(app.notice).to_contain_text("removed")
    assert "Clinic" not in note.read_text()

    wend.run("edit", "history.wend", "--revert", "1")
    app.press("Settings")
    app.press("Journal and daily files…")
    app.press("Update now")
    expect(app.page.get_by_role("dialog")).to_contain_text("no longer private")
    assert "Clinic" not in note.read_text()
    app.press("Write it anew")
    expect(app.notice).to_contain_text("written")
    assert "Clinic" in note.read_text()


def test_the_next_export_joins_the_archive_that_the_page_made(wend: Wend, open_app: Callable[..., App]) -> None:
    times = {"start": "2024-03-01T08:00:00Z", "end": "2024-03-01T09:00:00Z"}
    first = wend.write_records("1.jsonl", [{"kind": "visit", "lat": HOME[0], "lon": HOME[1], **times}])
    app = open_app()
    app.drop(first)
    app.page.get_by_label("Keep it in a new archive").fill("~/mine.wend")
    app.press("Import", app.panel)
    expect(app.heading).to_contain_text("1 March 2024")

    later = open_app()
    second = wend.folder / "2.jsonl"
    second.write_text(first.read_text() + first.read_text().replace("03-01", "03-02"))
    later.drop(second)
    later.press(f"Add to this archive {wend.folder}/mine.wend")
    expect(later.page.get_by_label("Keep it in a new archive")).to_have_count(0)
    later.press("Import", later.panel)
    expect(later.notice).to_contain_text("Imported 1 visit.")
    assert len(wend.report("imports", "mine.wend")["imports"]) == 2
