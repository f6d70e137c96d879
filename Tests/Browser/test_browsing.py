"""Looking at a day, and getting around."""

import re
from collections.abc import Callable

from harness import App, Watch, Wend, centre_of, colour_at, wait_for_paint
from playwright.sync_api import expect


def test_the_rail_and_the_map_share_colours_and_selection(app: App) -> None:
    line = app.page.locator("path.line.mode-walking")
    colour = line.evaluate("line => getComputedStyle(line).stroke")
    expect(app.entry("Walked").locator(".symbol")).to_have_css("background-color", colour)
    expect(app.entry("Cycled").locator(".symbol")).not_to_have_css("background-color", colour)

    app.entry("Walked").click()
    expect(line).to_contain_class("selected")
    # The studio is the second of the day's stays, and the only one at its spot.
    app.page.locator("path.stay").nth(1).click()
    expect(app.entry("Studio")).to_have_attribute("aria-expanded", "true")
    expect(line).not_to_contain_class("selected")


def test_a_dozen_rows_and_the_totals_are_in_sight(wend: Wend, open_app: Callable[..., App]) -> None:
    records: list[dict[str, object]] = []
    for hour in range(10, 20):
        start, leaving, end = (f"2024-03-01T{time}Z" for time in (f"{hour}:00", f"{hour}:40", f"{hour + 1}:00"))
        records.append({"kind": "visit", "start": start, "end": leaving, "lat": 47 + hour / 100, "lon": 2})
        records.append({"kind": "move", "start": leaving, "end": end, "mode": "walking", "distance": 1200})
    app = open_app(wend.write_records("errands.jsonl", records))
    expect(app.page.locator(".entry").nth(11)).to_be_in_viewport(ratio=1)
    expect(app.page.locator(".totals")).to_be_in_viewport(ratio=1)
    expect(app.page.locator(".totals")).to_contain_text("12 km10 places")


def test_an_inferred_stay_says_why_and_shows_its_points(wend: Wend, open_app: Callable[..., App]) -> None:
    points: list[dict[str, object]] = [
        {"kind": "point", "time": f"2024-03-01T09:{minute:02}:00Z", "lat": 47, "lon": 2} for minute in range(0, 60, 2)
    ]
    app = open_app(wend.write_records("points.jsonl", points))
    app.entry("inferred").click()
    expect(app.page.locator(".why")).to_have_text(re.compile(r"Inferred\. \w+"))
    with app.page.expect_response("**/app/points?*"):
        app.press("Points")
    app.page.locator("path.stay").hover()
    expect(app.page.locator(".leaflet-tooltip", has_text=re.compile("^10:00$"))).to_be_visible()


def test_arrow_keys_back_and_bookmarks(app: App) -> None:
    app.page.keyboard.press("ArrowLeft")
    expect(app.heading).to_contain_text("13 June 2023")
    app.page.keyboard.press("ArrowDown")
    app.page.keyboard.press("ArrowDown")
    expect(app.entry("Cycled 7")).to_be_focused()
    app.page.reload()
    expect(app.heading).to_contain_text("13 June 2023")
    app.page.go_back()
    expect(app.heading).to_contain_text("14 June 2023")
    app.go("day/2023-02-30", "There is no such day")
    app.go("day/2023-07-01", "1 July 2023")
    app.follow("14 Jun 2023")
    expect(app.heading).to_contain_text("14 June 2023")


def test_the_calendar_shows_distances_and_gaps(wend: Wend, app: App) -> None:
    wend.run("edit", "history.wend", "--span", "2023-05-10..2023-05-12", "--delete", "--quiet")
    app.follow("Calendar")
    expect(app.page.get_by_role("link", name="11 May 2023")).to_contain_class("no-record")
    expect(app.page.get_by_role("link", name="Friday, 2 June 2023")).to_contain_class("shade-4")
    expect(app.page.get_by_role("link", name="14 June 2023")).to_contain_class("shade-2")
    app.page.get_by_role("link", name="14 June 2023").press("ArrowUp")
    app.page.keyboard.press("Enter")
    expect(app.heading).to_have_text("Wednesday, 7 June 2023")


def test_places_countries_and_the_explored_map_lead_to_days(app: App) -> None:
    app.follow("Places")
    app.follow("Castle gardens")
    app.follow("Sat 22 Apr")
    expect(app.entry("Castle gardens")).to_have_attribute("aria-expanded", "true")

    app.follow("Countries")
    app.follow("Czechia")
    expect(app.panel.locator(".date")).to_have_text(["Sun 23 Apr", "Sat 22 Apr", "Fri 21 Apr"])

    app.follow("Explored")
    expect(app.panel).to_contain_text("in 4 countries")
    app.page.get_by_role("button", name="Los Angeles").click()
    expect(app.page.get_by_role("link", name="Hotel Pelican")).to_be_visible()
    app.follow("Sun 4 Jun")
    expect(app.entry("Observatory")).to_be_visible()


def test_a_click_on_the_map_tells_when_and_leaves_no_place_in_the_address(app: App) -> None:
    app.go("day/2023-04-22", "22 April")
    x, y = centre_of(app.page.locator("path.stay").nth(1))
    app.page.mouse.click(x, y - 14)
    app.press("All days and places")
    expect(app.panel.locator(".date")).to_have_text(["Sat 22 Apr"])
    app.page.reload()
    expect(app.page.get_by_role("link", name="Castle gardens")).to_be_visible()
    assert app.page.url == f"{app.origin}/#/near"

    app.page.get_by_role("searchbox").fill("Atlantis")
    expect(app.panel).to_contain_text("Nothing found")
    assert (app.page.url, app.page.title()) == (f"{app.origin}/#/search", "Search · wend")


def test_a_flight_over_the_date_line_takes_the_short_way(wend: Wend, open_app: Callable[..., App]) -> None:
    records: list[dict[str, object]] = [
        {"kind": "visit", "start": "2024-03-01T00:00Z", "end": "2024-03-01T01:00Z", "lat": -17.76, "lon": 177.44},
        {"kind": "move", "start": "2024-03-01T01:00Z", "end": "2024-03-01T03:00Z", "mode": "flying"},
        {"kind": "visit", "start": "2024-03-01T03:00Z", "end": "2024-03-01T04:00Z", "lat": -21.24, "lon": -175.15},
    ]
    app = open_app(wend.write_records("flight.jsonl", records))
    west, east = (centre_of(app.page.locator("path.stay").nth(n))[0] for n in (0, 1))
    assert west < centre_of(app.page.locator("path.line"))[0] < east


def test_miles_dark_and_narrow(app: App) -> None:
    app.press("Settings")
    app.page.get_by_label("Miles").check()
    app.press("Close")
    expect(app.page.locator(".totals strong")).to_have_text("8.7 mi")
    app.page.reload()
    expect(app.page.locator(".totals strong")).to_have_text("8.7 mi")

    app.page.emulate_media(color_scheme="dark")
    wait_for_paint(app.page)
    ground = colour_at(app.page.locator(".leaflet-ground-pane canvas"), 2, 2)
    assert max(bytes.fromhex(ground[1:])) < 100

    app.page.set_viewport_size({"width": 360, "height": 700})
    for part in ("#map", "#tools", "#sections a:last-child", ".totals", ".entry:first-child"):
        expect(app.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_page_says_when_wend_has_stopped(app: App, watch: Watch) -> None:
    watch.expected_errors.append("net::ERR_")
    app.server.terminate()
    expect(app.page.locator("#offline")).to_contain_text("Run “wend open” again")


def test_a_phone_scrolls_the_heading_away_and_cuts_no_text(app: App) -> None:
    app.page.set_viewport_size({"width": 360, "height": 700})
    cut = """panel => [...panel.querySelectorAll('.text, .text > *')].filter(e => e.scrollWidth > e.clientWidth + 1)
        .map(e => e.textContent)"""
    for address, heading in (("trips", "Trips"), ("countries/regions", "Countries"), ("places", "Places")):
        app.go(address, heading)
        assert app.panel.evaluate(cut) == []
        assert app.panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    app.panel.locator("a.item").last.scroll_into_view_if_needed()
    expect(app.heading).not_to_be_in_viewport()
    app.panel.locator("a.item").last.click()
    expect(app.panel.get_by_role("button", name="Rename")).to_be_in_viewport()


def test_a_night_flight_leaves_the_map_to_the_day(wend: Wend, open_app: Callable[..., App]) -> None:
    flight = {"kind": "move", "mode": "flying", "from": [-73.78, 40.64], "to": [2.55, 49.01]}
    records: list[dict[str, object]] = [
        {**flight, "start": "2024-02-29T22:00Z", "end": "2024-03-01T06:00Z"},
        {"kind": "visit", "start": "2024-03-01T06:00Z", "end": "2024-03-01T07:00Z", "lat": 49.01, "lon": 2.55},
        {"kind": "visit", "start": "2024-03-01T08:00Z", "end": "2024-03-01T18:00Z", "lat": 48.86, "lon": 2.35},
    ]
    app = open_app(wend.write_records("flight.jsonl", records))
    expect(app.entry("Flew")).to_be_visible()
    expect(app.page.locator(".leaflet-control-scale")).to_have_text(re.compile(r"^\d km$"))
