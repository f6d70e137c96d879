"""What the page keeps to itself."""

import sqlite3
from collections.abc import Callable
from contextlib import closing

from harness import TAKEOUT, App, TileServer, Watch, Wend, grey_tile
from playwright.sync_api import expect


def test_a_private_place_is_hidden_until_revealed_and_never_exported(app: App) -> None:
    app.entry("Pool").click()
    app.follow("All visits to this place")
    app.press("Home, private…")
    app.page.get_by_label("Private:").check()
    app.save()
    expect(app.heading).to_have_text("This place is not shown")
    app.go("day/2023-06-14", "14 June")
    expect(app.stays).to_have_text(["Home", "Kranich & Söhne Studio", "Home"])
    assert "Pool" not in app.page.content()

    app.press("Reveal private places")
    expect(app.entry("Pool")).to_contain_text("private")
    app.press("Export")
    with app.page.expect_download() as download:
        app.press("Export", app.page.get_by_role("dialog"))
    exported = download.value.path().read_text()
    assert "Studio" in exported and "Pool" not in exported

    app.begin("Pool", "Rename")
    app.press("Reveal private places")
    expect(app.stays).to_have_count(3)
    assert "Pool" not in app.page.content()
    app.press("Reveal private places")
    expect(app.stays).to_have_count(4)
    app.page.reload()
    expect(app.stays).to_have_count(3)


def test_the_key_outlasts_a_reload_and_reaches_no_other_server(app: App, tiles: TileServer, watch: Watch) -> None:
    assert "key" not in app.page.url
    app.page.reload()
    expect(app.stays).to_have_count(4)
    assert app.page.context.cookies() == []
    watch.allowed.append(tiles.origin + "/")
    app.page.goto(tiles.origin + "/")
    assert app.page.evaluate("localStorage.length") == 0
    app.go("day/2023-06-14", "14 June")


def test_a_page_without_the_key_says_what_to_do(app: App, watch: Watch) -> None:
    watch.expected_errors.append("status of 401")
    app.page.evaluate("localStorage.clear()")
    app.page.reload()
    expect(app.page.locator("#offline")).to_contain_text("lacks the key")
    expect(app.stays).to_have_count(0)


def test_a_places_file_is_remembered(wend: Wend, app: App) -> None:
    pool = wend.entry_at("2023-06-14 18:30")
    (wend.folder / "places.csv").write_text(f"name,lat,lon,radius,role\nSwim,{pool['lat']},{pool['lon']},200,private\n")
    app.press("Settings")
    app.page.get_by_label("Remember a places file").set_input_files(wend.folder / "places.csv")
    expect(app.stays).to_have_count(3)
    assert wend.entry_at("2023-06-14 18:30")["kind"] == "gap"


def test_the_online_map_is_loaded_only_after_a_warning_and_remembered(
    app: App, tiles: TileServer, watch: Watch
) -> None:
    app.press("Online map")
    expect(app.page.get_by_role("dialog")).to_contain_text("will see your IP address and where you look")
    app.press("Cancel")
    expect(app.page.get_by_role("button", name="Online map")).to_have_attribute("aria-pressed", "false")
    assert tiles.referrers == []

    app.press("Online map")
    watch.allowed.append(tiles.origin + "/")
    app.press("Show it")
    expect(app.page.locator(".leaflet-tile-loaded").first).to_be_visible()
    expect(app.page.locator(".leaflet-tile:not(.leaflet-tile-loaded)")).to_have_count(0)
    assert set(tiles.referrers) == {app.origin + "/"}
    assert app.page.locator(".leaflet-tile").count() == len(tiles.referrers)
    for tile in app.page.locator(".leaflet-tile").all():
        expect(tile).to_be_in_viewport()
    expect(app.page.locator("#credit a")).not_to_be_empty()

    app.page.reload()
    expect(app.page.locator(".leaflet-tile-loaded").first).to_be_visible()
    app.press("Online map")
    app.page.reload()
    expect(app.stays).to_have_count(4)
    expect(app.page.locator(".leaflet-tile")).to_have_count(0)


def test_a_map_from_a_file_needs_no_warning(wend: Wend, open_app: Callable[..., App]) -> None:
    with closing(sqlite3.connect(wend.folder / "world.mbtiles")) as file, file:
        file.execute("CREATE TABLE metadata (name, value)")
        file.execute("CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data)")
        facts = {"name": "Grey", "format": "png", "maxzoom": "0", "attribution": "Grey Maps"}
        file.executemany("INSERT INTO metadata VALUES (?, ?)", facts.items())
        file.execute("INSERT INTO tiles VALUES (0, 0, 0, ?)", [grey_tile()])
    app = open_app(TAKEOUT, "--tiles", "world.mbtiles")
    app.follow("Countries")
    expect(app.heading).to_have_text("Countries")
    app.press("Your own map")
    expect(app.page.locator(".leaflet-tile-loaded").first).to_have_js_property("naturalWidth", 1)
    expect(app.page.locator("#credit")).to_have_text("Grey Maps")


def test_a_stay_moved_into_a_private_place_is_warned_of(wend: Wend, app: App) -> None:
    pool = wend.entry_at("2023-06-14 18:30")
    wend.run("edit", "history.wend", "--at", "2023-06-14 18:30", "--role", "private", "--quiet")
    expect(app.stays).to_have_count(3)
    app.begin("Studio", "Move pin").get_by_role("textbox").fill(f"{pool['lat']},{pool['lon']}")
    app.save()
    expect(app.notice).to_contain_text("that position is in a private place")
