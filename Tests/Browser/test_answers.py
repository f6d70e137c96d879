"""The mileage log, the doubtful entries, known places and the shared page."""

from collections.abc import Callable
from pathlib import Path

import town
from harness import App, Watch, Wend
from playwright.sync_api import Page, expect

HOME, CLIENT, FAR = (47.0, 2.0), (47.02, 2.0), (47.2, 2.0)


def during(start: str, end: str) -> dict[str, object]:
    return {"start": f"2024-03-01T{start}:00+01:00", "end": f"2024-03-01T{end}:00+01:00"}


def store_a_day(wend: Wend) -> None:
    """A drive to a client and back, and then a silence that ends far away."""
    stays = [
        ("07:00", "09:00", HOME, "Flat"),
        ("09:10", "12:00", CLIENT, "<b>Client"),
        ("12:10", "14:00", HOME, "Flat"),
        ("20:00", "21:00", FAR, "Lake"),
    ]
    records = [{"kind": "visit", "lat": at[0], "lon": at[1], "name": name, **during(a, b)} for a, b, at, name in stays]
    drive: dict[str, object] = {"kind": "move", "mode": "driving", "distance": 2400}
    records += [drive | during("09:00", "09:10"), drive | during("12:00", "12:10")]
    wend.run("import", wend.write_records("a.jsonl", records), "--into", "history.wend", "--yes", "--quiet")


def download(app: App, button: str, path: Path) -> Path:
    with app.page.expect_download() as started:
        app.press(button, app.page.get_by_role("dialog"))
    started.value.save_as(path)
    return path


def test_drives_get_purposes_and_distances(wend: Wend, open_app: Callable[..., App]) -> None:
    store_a_day(wend)
    app = open_app("history.wend")
    app.follow("Trips")
    app.follow("Mileage log")
    first = app.page.locator(".logged", has_text="Flat → <b>Client")
    app.press("Purpose…", first)
    app.page.get_by_label("For all drives").check()
    app.press("business")
    expect(app.page.locator(".figures")).to_have_text("business4.8 km")
    app.press("2.4 km", first)
    app.page.get_by_label("Distance in km").fill("3,1")
    app.save()
    assert wend.report("mileage", "history.wend")["purposes"] == {"business": 5500}
    app.press("Save…")
    app.page.get_by_label("Format").select_option("csv")
    app.page.get_by_label("Rate").fill("0.30")
    assert "business,3.10,0.93,corrected" in download(app, "Save", wend.folder / "log.csv").read_text()


def test_a_doubtful_gap_becomes_a_stay_at_a_known_place(wend: Wend, open_app: Callable[..., App]) -> None:
    store_a_day(wend)
    app = open_app("history.wend")
    app.follow("Changes")
    app.follow("Review the doubtful entries")
    expect(app.page.locator(".doubt").first).to_contain_text("Nothing is recorded for 6 h")
    app.press("I was at…", app.page.locator(".doubt").first)
    app.page.get_by_label("I was at").fill("clie")
    expect(app.page.get_by_role("radio")).to_have_count(1)
    app.save()
    expect(app.notice).to_contain_text("made one stay at “<b>Client”")
    assert wend.entry_at("2024-03-01 17:00")["place"] == wend.entry_at("2024-03-01 10:00")["place"]


def test_a_stay_is_put_at_another_known_place(wend: Wend, app: App) -> None:
    editor = app.begin("Pool", "I was at…")
    editor.get_by_text("Kranich").click()
    app.save()
    assert wend.entry_at("2023-06-14 18:30")["title"] == "Kranich & Söhne Studio"


def test_a_trip_is_shared_and_exported_without_its_home(wend: Wend, app: App, watch: Watch) -> None:
    app.follow("Trips")
    app.follow("Prague")
    app.press("Export this trip")
    assert "Home" not in download(app, "Export", wend.folder / "trip.gpx").read_text()
    app.press("Export this trip")
    app.page.get_by_label("Leave out my homes").uncheck()
    assert "Home" in download(app, "Export", wend.folder / "whole.gpx").read_text()

    app.press("Share this trip")
    address = download(app, "Save the page", wend.folder / "trip.html").as_uri()
    watch.allowed = [*watch.allowed, address]
    app.page.goto(address)
    expect(app.heading).to_have_text("Prague")
    expect(app.stays.filter(has_text="Home")).to_have_count(0)
    app.entry("Castle gardens").click()
    expect(app.page.locator("#player")).to_contain_text("Castle gardens")
    app.press("Play")
    expect(app.page.locator("#player")).not_to_contain_text("Castle gardens")
    app.press("Pause")
    app.page.get_by_role("slider").press("End")
    expect(app.page.locator(".entry").last).to_contain_class("selected")


def test_a_shared_page_has_its_streets(wend: Wend, page: Page, watch: Watch) -> None:
    store_a_day(wend)
    tiles = town.write_map(wend.folder / "town.pmtiles", [town.block_of(*HOME)])
    wend.run("streets", "history.wend", "--from", tiles, "--yes", "--quiet")
    wend.run("share", "history.wend", "--since", "2024-03-01", "--until", "2024-03-01T13:00", "-o", "day.html")
    assert (wend.folder / "day.html").stat().st_size < 3e6
    watch.allowed.append((wend.folder / "day.html").as_uri())
    page.goto(watch.allowed[-1])
    expect(page.locator(".leaflet-streets-pane canvas")).to_have_attribute("data-streets", "drawn")
    # A day is too short to learn a home from, so the flat is left out as the likeliest.
    expect(page.locator(".entry.stay .action")).to_have_text(["<b>Client"])
