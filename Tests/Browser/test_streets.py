"""The street map, fetched from a stand-in on loopback."""

from collections.abc import Callable
from pathlib import Path

import town
from harness import App, Wend, colour_at, named_colour, wait_for_paint
from playwright.sync_api import Locator, expect

HOME = (47.0, 2.0)


def stays_at(wend: Wend, *spots: tuple[float, float]) -> Path:
    """Stores an hour at each spot on 1 March 2024, and writes the town around the first."""
    times = [
        {"start": f"2024-03-01T{8 + 2 * n:02}:00:00Z", "end": f"2024-03-01T{9 + 2 * n:02}:00:00Z"} for n in range(7)
    ]
    visits: list[dict[str, object]] = [
        {"kind": "visit", "lat": lat, "lon": lon, **time} for (lat, lon), time in zip(spots, times, strict=False)
    ]
    wend.run("import", wend.write_records("a.jsonl", visits), "--into", "history.wend", "--yes", "--quiet")
    return town.write_map(wend.folder / "town.pmtiles", [town.block_of(*spots[0])])


def streets(app: App) -> Locator:
    return app.page.locator(".leaflet-streets-pane canvas")


def colours_of(canvas: Locator) -> set[str]:
    return {colour_at(canvas, x, y) for x in range(20, 800, 65) for y in range(20, 600, 75)}


def test_the_empty_map_fetches_its_streets(wend: Wend, open_app: Callable[..., App], planet: town.MapServer) -> None:
    stays_at(wend, HOME, (47.005, 2.01))
    app = open_app("history.wend")
    app.press("Fetch streets…")
    expect(app.page.get_by_role("dialog")).to_contain_text("127.0.0.1 will learn your IP address")
    app.press("Cancel")
    assert planet.requests == 0

    app.press("Fetch streets…")
    app.press("Fetch")
    expect(app.notice).to_contain_text("Stored 1 square of streets, and named 2 places")
    expect(streets(app)).to_have_attribute("data-streets", "drawn")
    expect(app.page.locator("#street-offer")).to_be_empty()
    expect(app.stays.first).to_have_text(wend.entry_at("2024-03-01T08:30Z")["name"])
    expect(app.page.locator("#credit")).to_contain_text("© OpenStreetMap contributors")

    requests = planet.requests
    app.page.reload()
    for scheme in ("light", "dark"):
        app.page.emulate_media(color_scheme=scheme)
        expect(streets(app)).to_have_attribute("data-streets", "drawn")
        wait_for_paint(app.page)
        assert {named_colour(app.page, f"street-{ink}") for ink in ("ground", "green")} <= colours_of(streets(app))
    assert planet.requests == requests


def test_a_failed_fetch_says_why_and_is_offered_again(app: App) -> None:
    app.press("Fetch streets…")
    app.press("Fetch")
    expect(app.notice).to_contain_text("there is no such file (status 404)")
    expect(app.page.get_by_role("button", name="Fetch streets…")).to_be_visible()
    app.press("Not now")
    expect(app.page.locator("#street-offer")).to_be_empty()


def test_a_place_is_named_by_a_pin(wend: Wend, open_app: Callable[..., App]) -> None:
    file = stays_at(wend, *((HOME[0] + n / 400, HOME[1] + n / 300) for n in range(7)))
    wend.run("streets", "history.wend", "--from", file, "--yes", "--quiet")
    places = wend.report("places", "history.wend")["places"]
    place, name = next((p, name) for p in places for name in p.get("suggestions", []) if name.startswith("Café"))
    app = open_app("history.wend")
    app.follow("Places")
    app.follow("Check the names of 7 places")
    app.page.get_by_label(f"Name for {place['title']}", exact=True).focus()
    app.press(f"Call it {name}")
    expect(app.page.get_by_role("img", name="Saved")).to_have_count(1)
    assert wend.entry_at(place["first"])["name"] == name
