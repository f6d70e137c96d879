"""Reviews, days at places, coloured countries, this day in other years, and the search."""

from collections.abc import Callable

from harness import App, Wend, centre_of, colour_at, wait_for_paint
from playwright.sync_api import expect


def visit(date: str, name: str, latitude: float = 47) -> dict[str, object]:
    return {
        "kind": "visit",
        "start": f"{date}T09:00Z",
        "end": f"{date}T11:00Z",
        "lat": latitude,
        "lon": 2,
        "name": name,
    }


def ride(date: str, metres: int) -> dict[str, object]:
    return {"kind": "move", "start": f"{date}T08:00Z", "end": f"{date}T09:00Z", "mode": "cycling", "distance": metres}


TWO_YEARS = [
    *(ride("2023-09-09", 10_000), visit("2023-09-09", "Gym")),
    *(ride("2023-11-01", 20_000), visit("2023-11-01", "Gym")),
    *(visit("2024-09-02", "Gym"), ride("2024-09-09", 14_000), visit("2024-09-09", "<b>Pool</b>", 47.01)),
]


def test_a_chart_leads_from_a_year_to_a_day(wend: Wend, app: App) -> None:
    app.follow("Stats")
    expect(app.heading).to_have_text("2023")
    (year,) = wend.report("stats", "history.wend")["periods"]
    expect(app.page.locator(".tiles")).to_contain_text(f"nights away{year['nights_away']}")
    app.page.get_by_label("The chart shows").select_option("Nights away")
    app.follow("April 2023: 2 nights")
    app.follow("22 April 2023: 1 night")
    expect(app.entry("Castle gardens")).to_be_visible()

    app.go("stats/2023/week", "2023")
    app.follow("Week 16 of 2023")
    expect(app.page.locator(".columns li")).to_have_count(7)
    app.page.keyboard.press("ArrowLeft")
    expect(app.heading).to_have_text("Week 15 of 2023")
    app.page.set_viewport_size({"width": 360, "height": 700})
    assert app.page.locator(".panel-body").evaluate("body => body.scrollWidth <= body.clientWidth")


def test_a_mode_stands_beside_the_same_part_of_the_year_before(wend: Wend, open_app: Callable[..., App]) -> None:
    app = open_app(wend.write_records("years.jsonl", TWO_YEARS))
    app.follow("Stats")
    cycling = app.page.get_by_role("button", name="Cycling")
    expect(cycling).to_contain_text("14 km▲ 4 km")
    cycling.click()
    app.follow("All")
    expect(app.page.get_by_role("link", name="2023: 30 km")).to_be_visible()


def test_this_day_in_other_years(wend: Wend, open_app: Callable[..., App]) -> None:
    app = open_app(wend.write_records("years.jsonl", TWO_YEARS))
    app.follow("This day in 1 other year")
    expect(app.page.locator(".anniversary .chip")).to_have_text(["<b>Pool</b>", "Gym"])
    app.follow("9 September 2023")
    expect(app.stays).to_have_text(["Gym"])
    app.go("on/02-29", "On 29 February")
    expect(app.panel).to_contain_text("No year has a record")


def test_the_search_takes_times_and_modes(wend: Wend, open_app: Callable[..., App]) -> None:
    app = open_app(wend.write_records("years.jsonl", TWO_YEARS))
    for text, summary in (("9 september", "2 days"), ("gym 2024", "1 place · 1 day"), ("cycling", "3 days · 44 km")):
        app.page.get_by_role("searchbox").fill(text)
        expect(app.page.locator(".heading")).to_contain_text(f"“{text}”{summary}")


def test_days_at_a_place_and_in_a_town(app: App) -> None:
    app.follow("Places")
    app.follow("Penzion")
    expect(app.page.locator(".figures")).to_contain_text("days3visits2in all44 h")
    app.follow("Places")
    app.follow("Home")
    app.press("May 2023: 31 days")
    expect(app.panel.locator(".date").first).to_have_text("Wed 31 May")

    app.follow("Places")
    app.follow("Towns")
    app.page.get_by_role("button", name="Prague").click()
    expect(app.panel.locator(".date")).to_have_count(3)
    app.go("regions", "Regions")
    expect(app.page.get_by_role("button", name="Saxony")).to_contain_text("2 days")


def test_countries_and_regions_are_coloured_by_days(wend: Wend, open_app: Callable[..., App]) -> None:
    app = open_app(wend.write_records("bavaria.jsonl", [visit("2024-03-01", "Inn", 49) | {"lon": 11.5}]))
    app.follow("Countries")
    expect(app.panel).to_contain_text("1 of 16 regions")
    app.follow("Germany")
    expect(app.heading).to_have_text("Germany")
    x, y = centre_of(app.page.locator("#map"))
    tooltip = app.page.locator(".leaflet-tooltip")
    ground = app.page.locator(".leaflet-ground-pane canvas")
    box = ground.bounding_box()
    assert box
    for step, text, is_coloured in ((30, "Bavaria1 day", True), (-170, "Baden-WürttembergNot yet", False)):
        # The tooltip comes with the first move after the tile has arrived.
        for nudge in range(600):
            app.page.mouse.move(x + step, y + 20 + nudge % 2)
            if tooltip.all_text_contents() == [text]:
                break
            app.page.wait_for_timeout(50)
        expect(tooltip).to_have_text(text)
        wait_for_paint(app.page)
        red, _, blue = bytes.fromhex(colour_at(ground, x + step - box["x"], y + 20 - box["y"])[1:])
        assert (red - blue > 60) == is_coloured


def test_a_tag_leaves_a_long_name_whole(wend: Wend, open_app: Callable[..., App]) -> None:
    name = "Municipal Library of Arts and Sciences"
    wend.run("import", wend.write_records("x.jsonl", [visit("2024-03-01", name)]), "--into", "history.wend", "--yes")
    app = open_app("history.wend")
    app.page.set_viewport_size({"width": 1366, "height": 768})
    app.begin(name, "Confirm")
    expect(app.notice).to_contain_text(f"{name}, 10:00–12:00: confirmed")
    expect(app.entry(name).locator(".tag")).to_have_text("confirmed")
    assert app.stays.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_warnings_from_loading_are_shown(wend: Wend, open_app: Callable[..., App]) -> None:
    app = open_app(wend.write_records("x.jsonl", [visit("2024-03-01", "Inn"), visit("2024-03-02", "Nowhere", 99)]))
    expect(app.page.locator("#warnings")).to_contain_text("skipped")
    app.press("Dismiss the warnings")
    expect(app.page.locator("#warnings")).to_be_empty()


def test_exact_duplicates_need_no_sliders(wend: Wend, open_app: Callable[..., App]) -> None:
    file = wend.write_records("x.jsonl", TWO_YEARS)
    app = open_app(file)
    app.drop(file)
    expect(app.heading).to_have_text("Nothing new in here")
    expect(app.page.get_by_role("slider")).to_have_count(0)


def test_only_a_year_has_a_choice_of_columns(wend: Wend, open_app: Callable[..., App]) -> None:
    app = open_app(wend.write_records("x.jsonl", TWO_YEARS))
    app.go("stats/2024", "2024")
    expect(app.page.get_by_role("link", name="Weeks")).to_be_visible()
    app.go("stats/all", "All years")
    expect(app.page.get_by_role("link", name="Weeks")).to_have_count(0)
