"""Photos in a day, on a trip's page and on the map."""

from collections.abc import Callable
from datetime import datetime, timedelta

import pytest
from harness import TAKEOUT, App, Watch, Wend
from photo_files import grey, taken, written
from playwright.sync_api import expect
from test_answers import download


def add_photo(wend: Wend, name: str, clock: datetime, orientation: int = 1) -> None:
    (wend.folder / "photos").mkdir(exist_ok=True)
    (wend.folder / "photos" / name).write_bytes(taken(grey(64, 48), clock, orientation))


def clock_at(entry: dict[str, str]) -> datetime:
    """Five minutes into an entry of the timeline, as a camera on local time shows it."""
    offset = datetime.fromisoformat(f"2000-01-01T00:00{entry['offset']}").tzinfo
    return datetime.fromisoformat(entry["start"]).astimezone(offset) + timedelta(minutes=5)


@pytest.fixture
def at_the_pool(wend: Wend) -> datetime:
    wend.run("import", TAKEOUT, "--into", "history.wend", "--yes", "--quiet")
    entries = wend.report("timeline", "history.wend", "--since", "2023-06-14")["entries"]
    return clock_at(next(entry for entry in entries if "Pool" in entry.get("name", "")))


def test_photos_lie_under_their_stay_and_open_upright(
    wend: Wend, open_app: Callable[..., App], at_the_pool: datetime
) -> None:
    add_photo(wend, "wide.jpg", at_the_pool)
    add_photo(wend, "<b>tall.jpg", at_the_pool + timedelta(minutes=1), orientation=6)
    app = open_app("history.wend", "photos")
    expect(app.page.locator(".entry", has_text="Pool").locator(".photo canvas")).to_have_count(2)
    expect(app.page.locator(".photo-pin")).to_have_text("2")

    app.page.locator(".photo-pin .photo").click()
    viewer = app.page.get_by_role("dialog")
    expect(viewer.get_by_role("img", name="wide.jpg")).to_have_attribute("width", "64")
    app.page.keyboard.press("ArrowRight")
    expect(viewer.get_by_role("img", name="<b>tall.jpg")).to_have_attribute("width", "48")
    expect(viewer).to_contain_text("2 of 2")
    app.page.keyboard.press("Escape")
    expect(viewer).to_have_count(0)
    expect(app.heading).to_contain_text("14 June")


def test_a_picture_that_cannot_be_decoded_has_a_stand_in(
    wend: Wend, open_app: Callable[..., App], at_the_pool: datetime
) -> None:
    (wend.folder / "cut.jpg").write_bytes(taken(grey(64, 48)[:20], at_the_pool))
    app = open_app("history.wend", "cut.jpg")
    expect(app.panel.locator(".photo")).to_have_text("jpg")
    app.panel.locator(".photo").click()
    expect(app.page.get_by_role("dialog")).to_contain_text("no picture")


def test_photos_of_a_private_place_stay_hidden(wend: Wend, open_app: Callable[..., App], at_the_pool: datetime) -> None:
    add_photo(wend, "swim.jpg", at_the_pool)
    wend.run("edit", "history.wend", "--at", at_the_pool.isoformat(), "--role", "private")
    app = open_app("history.wend", "photos")
    app.press("Reveal private places")
    expect(app.page.locator(".photo canvas")).to_have_count(2)
    with app.page.expect_response("**/app/photos?*") as reply:
        app.press("Reveal private places")
    assert reply.value.json() == {"photos": []}
    expect(app.page.locator(".photo")).to_have_count(0)


@pytest.mark.usefixtures("at_the_pool")
def test_a_trip_loads_only_the_photos_in_view(wend: Wend, open_app: Callable[..., App]) -> None:
    trip = wend.report("trips", "history.wend")["trips"][0]
    start, end = (datetime.fromisoformat(trip[key]) for key in ("start", "end"))
    written(wend.folder / "photos", 1200, start, end - start)
    app = open_app("history.wend", "photos")
    asked: list[str] = []
    app.page.on("request", lambda request: asked.append(request.url))
    app.go(f"trip/{trip['start']}", trip["title"])
    expect(app.panel.locator(".photo canvas")).to_have_count(12)
    expect(app.page.locator(".photo-pin canvas").first).to_be_visible()
    assert 12 < sum("/app/photo?" in url for url in asked) < 100


@pytest.mark.usefixtures("at_the_pool")
def test_a_shared_trip_has_photos_only_when_asked(wend: Wend, open_app: Callable[..., App], watch: Watch) -> None:
    trip = wend.report("trips", "history.wend")["trips"][0]
    entries = wend.report("timeline", "history.wend")["entries"]
    clock = clock_at(next(entry for entry in entries if entry.get("name") == "Castle gardens"))
    add_photo(wend, "secret-wide.jpg", clock)
    add_photo(wend, "secret-tall.jpg", clock + timedelta(minutes=1), orientation=6)
    add_photo(wend, "secret-home.jpg", clock_at(next(entry for entry in entries if entry.get("title") == "Home")))
    app = open_app("history.wend", "photos")
    app.go(f"trip/{trip['start']}", trip["title"])
    app.press("Share this trip")
    assert '"photos":[]' in download(app, "Save the page", wend.folder / "plain.html").read_text()
    app.press("Share this trip")
    app.page.get_by_label("Add my photos").check()
    saved = download(app, "Save the page", wend.folder / "trip.html")
    expect(app.page.get_by_text("It has 2 photos, and takes")).to_be_visible()
    assert "secret-" not in saved.read_text()

    watch.allowed = [*watch.allowed, saved.as_uri()]
    app.page.goto(saved.as_uri())
    app.entry("Castle gardens").scroll_into_view_if_needed()
    expect(app.page.locator(".entry", has_text="Castle gardens").locator(".photo canvas")).to_have_count(2)
    app.page.locator(".photo-pin .photo").click()
    picture = app.page.get_by_role("dialog").get_by_role("img", name="Castle gardens")
    expect(picture).to_have_attribute("width", "64")
    app.page.keyboard.press("ArrowRight")
    expect(picture).to_have_attribute("width", "48")
