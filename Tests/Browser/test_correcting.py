"""Each correction is made on the page, and then looked up with the command line."""

import re
from collections.abc import Callable

import pytest
from harness import TAKEOUT, App, Watch, Wend, centre_of, wait_for_paint
from playwright.sync_api import expect

AT_THE_POOL = "2023-06-14 18:30"


def test_a_move_gets_another_mode_and_is_taken_back_from_the_keyboard(wend: Wend, app: App) -> None:
    app.begin("Walked", "Mode").get_by_text("Running").click()
    app.save()
    expect(app.entry("Ran 2")).to_contain_text("corrected")
    expect(app.entry("Ran 2")).to_be_focused()
    assert wend.entry_at("2023-06-14 19:30")["mode"] == "running"
    app.page.keyboard.press("Control+z")
    expect(app.entry("Walked")).to_be_visible()
    assert wend.edits() == []


def test_times_are_those_of_the_place(wend: Wend, app: App) -> None:
    start = wend.entry_at(AT_THE_POOL)["start"]
    editor = app.begin("Pool", "Times")
    expect(editor.get_by_label("Start")).to_have_value("2023-06-14T17:38")
    editor.get_by_label("End").fill("2023-06-14T19:00")
    app.save()
    stay = wend.entry_at(AT_THE_POOL)
    assert (stay["start"], stay["end"]) == (start, "2023-06-14T17:00:00.000Z")


def test_a_stay_is_split_noted_confirmed_and_deleted(wend: Wend, app: App) -> None:
    editor = app.begin("Pool", "Split")
    editor.get_by_label("Split at").fill("2023-06-14T09:00")
    app.press("Split", editor)
    expect(editor.get_by_role("alert")).to_contain_text("within this entry")
    editor.get_by_label("Split at").fill("2023-06-14T18:00")
    app.save()
    assert wend.entry_at(AT_THE_POOL)["start"] == "2023-06-14T16:00:00.000Z"

    app.begin("18:00–19:24", "Note").get_by_role("textbox").fill("Forty lengths")
    app.save()
    expect(app.entry("18:00–19:24")).to_contain_text("Forty lengths")
    app.begin("Cycled 7", "Confirm")
    expect(app.entry("Cycled 7")).to_contain_text("confirmed")
    app.begin("18:00–19:24", "Delete")
    expect(app.entry("18:00–19:24")).to_contain_text("No record")
    assert wend.entry_at(AT_THE_POOL)["kind"] == "gap"

    app.begin("18:00–19:24", "Add a stay").get_by_label("Name").fill("Sauna")
    app.save()
    assert wend.entry_at(AT_THE_POOL)["name"] == "Sauna"


def test_a_bad_point_is_dropped_by_a_click(wend: Wend, open_app: Callable[..., App]) -> None:
    # The bad point lies level with the middle of the ride, at the right edge of its line.
    points: list[dict[str, object]] = [
        {"kind": "point", "time": f"2024-03-01T09:{n:02}:00Z", "lat": 47 + 0.003 * n, "lon": 2.01 if n == 20 else 2}
        for n in range(41)
    ]
    wend.run("import", wend.write_records("a.jsonl", points), "--into", "history.wend", "--yes", "--quiet")
    app = open_app("history.wend")
    with app.page.expect_response("**/app/points?*"):
        app.press("Points")
    wait_for_paint(app.page)
    box = app.page.locator("path.leaflet-interactive").first.evaluate("path => path.getBoundingClientRect().toJSON()")
    app.page.mouse.click(box["right"] - 1, box["y"] + box["height"] / 2)
    expect(app.page.locator(".leaflet-popup")).to_contain_text("10:20")
    app.press("Drop this point")
    expect(app.notice).to_contain_text("dropped")
    (ride,) = wend.report("timeline", "history.wend")["entries"]
    assert ride["distance"] == pytest.approx(13_343, abs=50)
    assert "2.01" not in wend.run("convert", "history.wend", "--to", "jsonl")


def test_replacing_many_entries_asks_first(wend: Wend, app: App, watch: Watch) -> None:
    watch.expected_errors.append("status of 409")
    app.press("Add")
    app.page.get_by_label("This time was").select_option("nothing")
    app.page.get_by_label("Start").fill("2023-06-11T00:00")
    app.press("Save")
    dialog = app.page.get_by_role("dialog")
    expect(dialog).to_contain_text(re.compile(r"Delete \d+ stays and \d+ moves"))
    app.press("Cancel", dialog)
    assert wend.edits() == []
    app.press("Save")
    app.press("Change them", dialog)
    expect(app.notice).to_contain_text("deleted")
    assert len(wend.edits()) == 1


def test_a_pin_is_dragged(wend: Wend, app: App) -> None:
    before = wend.entry_at(AT_THE_POOL)
    app.begin("Pool", "Move pin")
    x, y = centre_of(app.page.locator(".pin"))
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x + 20, y, steps=4)
    app.page.mouse.up()
    app.save()
    after = wend.entry_at(AT_THE_POOL)
    assert after["lat"] == pytest.approx(before["lat"], abs=0.0002)
    assert 0.001 < after["lon"] - before["lon"] < 0.005
    expect(app.page.locator(".pin")).to_have_count(0)


def test_a_span_is_replaced_and_a_refusal_stays_in_the_form(wend: Wend, app: App, watch: Watch) -> None:
    watch.expected_errors.append("status of 400")
    app.press("Add")
    app.page.get_by_label("This time was").select_option("nothing")
    app.page.get_by_label("Start").fill("2023-06-14T14:00")
    app.press("Save")
    expect(app.page.locator(".editor").get_by_role("alert")).not_to_be_empty()
    app.page.get_by_label("End", exact=True).fill("2023-06-14T15:00")
    app.save()
    gap = wend.entry_at("2023-06-14 14:30")
    assert (gap["kind"], gap["start"], gap["end"]) == ("gap", "2023-06-14T12:00:00.000Z", "2023-06-14T13:00:00.000Z")


def test_the_first_correction_of_an_export_makes_an_archive(wend: Wend, open_app: Callable[..., App]) -> None:
    app = open_app(TAKEOUT)
    app.follow("Trips")
    app.follow("Prague")
    app.press("Change the title")
    app.page.get_by_label("Title", exact=True).fill("Spring break")
    app.press("Save")
    app.page.get_by_label("New archive").fill(str(wend.folder / "history.wend"))
    app.press("Make the archive")
    expect(app.heading).to_have_text("Spring break")
    assert wend.report("trips", "history.wend")["trips"][0]["title"] == "Spring break"


def test_nameless_places_are_named_from_the_keyboard(wend: Wend, open_app: Callable[..., App]) -> None:
    visits: list[dict[str, object]] = [
        {
            "kind": "visit",
            "start": f"2024-03-0{n}T09:00Z",
            "end": f"2024-03-0{n}T1{n}:00Z",
            "lat": 47 + n / 50,
            "lon": 2,
        }
        for n in (1, 2, 3)
    ]
    wend.run("import", wend.write_records("a.jsonl", visits), "--into", "history.wend", "--yes", "--quiet")
    app = open_app("history.wend")
    app.follow("Places")
    app.follow("Name your 3 nameless places")
    expect(app.panel.get_by_role("textbox").first).to_be_focused()
    app.page.keyboard.type("Library\n")
    app.page.keyboard.press("ArrowDown")
    app.page.keyboard.type("Market\n")
    expect(app.page.get_by_role("img", name="Saved")).to_have_count(2)
    assert [wend.entry_at(f"2024-03-0{n} 11:00").get("name") for n in (1, 2, 3)] == ["Market", None, "Library"]


def test_a_name_stays_text(wend: Wend, app: App) -> None:
    name = "<b>Tom & Co</b>"
    app.begin("Pool", "Rename").get_by_role("textbox").fill(name)
    app.save()
    expect(app.stays.nth(2)).to_have_text(name)
    app.page.locator("path.stay.selected").hover()
    expect(app.page.locator(".leaflet-tooltip")).to_contain_text(name)
    expect(app.page.locator("b")).to_have_count(0)


def test_another_process_changes_the_page_but_not_under_an_open_form(wend: Wend, app: App) -> None:
    app.begin("Studio", "Note").get_by_role("textbox").fill("Half a thou")
    wend.run("edit", "history.wend", "--at", AT_THE_POOL, "--name", "Lido", "--quiet")
    day = "JSON.stringify(await (await import('/app/api.js')).day('2023-06-14'))"
    app.page.wait_for_function(f"async () => {day}.includes('Lido')")
    for _ in range(2):
        app.page.wait_for_event("response", lambda response: "/app/status" in response.url)
    expect(app.page.get_by_role("textbox")).to_have_value("Half a thou")
    app.page.keyboard.press("Escape")
    expect(app.stays.nth(2)).to_have_text("Lido")


def test_suggested_names_are_on_offer_with_their_credit(wend: Wend, open_app: Callable[..., App]) -> None:
    visit: dict[str, object] = {"kind": "visit", "start": "2024-03-01T09:00Z", "end": "2024-03-01T10:00Z"}
    wend.run("import", wend.write_records("a.jsonl", [visit | {"lat": 47, "lon": 2}]), "--into", "history.wend", "-y")
    # Two cafés are equally near, so neither gives the name.
    cafes = "".join(
        f'<node id="{n}" lat="{lat}" lon="2"><tag k="amenity" v="cafe"/><tag k="name" v="{name}"/></node>'
        for n, lat, name in ((1, 47.0001, "North Café"), (2, 46.9999, "South Café"))
    )
    (wend.folder / "town.osm").write_text(f'<osm version="0.6">{cafes}</osm>', encoding="utf-8")
    wend.run("suggest", "history.wend", "--osm", "town.osm", "--yes")
    app = open_app("history.wend")
    app.go("naming", "Name your places")
    expect(app.page.locator("#credit")).to_contain_text("Place names © OpenStreetMap contributors")
    look_up = app.page.get_by_role("link", name="Look it up on OpenStreetMap")
    expect(look_up).to_have_attribute("href", re.compile(r"mlat=47\.00000&mlon=2\.00000"))
    app.press("South Café")
    expect(app.page.get_by_role("img", name="Saved")).to_have_count(1)
    assert wend.entry_at("2024-03-01 10:30")["name"] == "South Café"
