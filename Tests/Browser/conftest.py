"""Every test fails on a console error, and on a request that leaves wend's server."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
import town
from harness import TAKEOUT, App, TileServer, Watch, Wend, serving_tiles
from playwright.sync_api import Browser, Page, expect, sync_playwright

# Only a failing test waits this long. A debug build on a busy machine can take seconds to answer.
expect.set_options(timeout=30_000)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--wend", type=Path, default=Path(".build/debug/wend"), help="the binary to test")


@pytest.fixture
def wend(request: pytest.FixtureRequest, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Wend:
    # Saved outputs must not end up among those of the person who runs the tests.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    return Wend(request.config.getoption("--wend").resolve(), tmp_path)


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    program = shutil.which("chromium")
    assert program, "Install Debian's package chromium."
    # No other host can be reached, so even a faulty page sends nothing out.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[offline])


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    # The browser's zone is far from that of the histories, and must not show in any date or time.
    with browser.new_context(
        viewport={"width": 1280, "height": 720}, timezone_id="Pacific/Honolulu", has_touch=True
    ) as context:
        yield context.new_page()


@pytest.fixture(autouse=True)
def watch(page: Page) -> Iterator[Watch]:
    watch = Watch(page)
    yield watch
    assert watch.faults == []


@pytest.fixture
def tiles() -> Iterator[TileServer]:
    with serving_tiles() as server:
        yield server


@pytest.fixture
def planet(wend: Wend) -> Iterator[town.MapServer]:
    """Stands in for Protomaps, with the file town.pmtiles once a test has written it."""
    with town.serving(wend.folder / "town.pmtiles") as server:
        yield server


@pytest.fixture
def open_app(
    wend: Wend, page: Page, watch: Watch, tiles: TileServer, planet: town.MapServer
) -> Iterator[Callable[..., App]]:
    """Runs `wend open` with some arguments, and goes to the address that it prints."""
    servers = []

    def start(*arguments: str | Path) -> App:
        street_tiles = [] if "--tiles" in arguments else ["--tiles", tiles.origin + "/{z}/{x}/{y}.png"]
        (wend.folder / "tmp").mkdir(exist_ok=True)
        server = subprocess.Popen(
            [wend.program, "open", *arguments, *street_tiles, "--streets-from", planet.url, "--no-browser", "--quiet"],
            cwd=wend.folder,
            env=os.environ | {"HOME": str(wend.folder), "TMPDIR": str(wend.folder / "tmp")},
            stdout=subprocess.PIPE,
            text=True,
        )
        servers.append(server)
        assert server.stdout
        address = server.stdout.readline().strip()
        assert address.startswith("http://127.0.0.1:"), "wend open did not start"
        app = App(page, address.partition("/?")[0], server)
        watch.allowed.append(app.origin + "/")
        page.goto(address)
        expect(app.heading).not_to_contain_text("Opening")
        return app

    yield start
    # The page goes first, or it would report that its server has stopped.
    page.close()
    for server in servers:
        server.terminate()
        server.communicate()


@pytest.fixture
def app(wend: Wend, open_app: Callable[..., App]) -> App:
    """The sample as history.wend, on its last day: Home, the studio, the pool and Home again, on 14 June 2023."""
    wend.run("import", TAKEOUT, "--into", "history.wend", "--yes", "--quiet")
    return open_app("history.wend")
