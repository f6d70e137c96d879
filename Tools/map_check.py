#!/usr/bin/env python3
"""Works the page of `wend map` in headless Chromium as a person would, and fails if it does not respond."""

import argparse
import base64
import json
import os
import select
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

WIDTH, HEIGHT = 1000, 640
CENTRE = {"x": WIDTH / 2, "y": HEIGHT / 2}
PATIENCE_SECONDS = 120
# Joins the sample, so that there is always a second year and a cell whose centre the checks know.
FAR_VISIT = (
    '{"kind":"visit","start":"2001-05-01T09:00:00Z","end":"2001-05-03T09:00:00Z","lat":-33.8673,"lon":151.2104}\n'
)
FAR_VIEW = "#14/-33.8673/151.2104"


class Failure(Exception):
    pass


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise Failure(f"expected: {what}")
    print(f"ok  {what}")


class Browser:
    """Chromium's DevTools protocol, over a pair of pipes."""

    def __init__(self, program: str, profile: Path) -> None:
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
        # Chromium reads commands from descriptor 3 and answers on 4.
        launch = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
        self.process = subprocess.Popen(
            ["sh", "-c", launch, "sh", program, *flags, "--remote-debugging-pipe", f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.events: list[dict[str, Any]] = []
        self._unread = b""
        self._last_id = 0
        self._session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def call(self, method: str, **params: object) -> dict[str, Any]:
        assert self.process.stdin
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": params, **self._session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._last_id:
            self.events.append(message)
        if "error" in message:
            raise Failure(f"{method}: {message['error']}")
        return dict(message["result"])

    def _receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self._unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]
            if not (more := is_ready and os.read(self.process.stdout.fileno(), 1 << 20)):
                raise Failure("Chromium does not answer; is it installed?")
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return dict(json.loads(message))

    def open(self, url: str) -> None:
        self.events = [event for event in self.events if event.get("method") != "Page.loadEventFired"]
        self.call("Page.navigate", url=url)
        while not self.seen("Page.loadEventFired"):
            self.events.append(self._receive())

    def seen(self, method: str) -> list[dict[str, Any]]:
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, expression: str) -> Any:
        """What a script gives once the page has been painted."""
        # An event may arrive in one frame and be painted at the end of the next.
        painted = "(async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) })()"
        answer = self.call(
            "Runtime.evaluate", expression=f"{painted}.then(() => {expression})", awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise Failure(f"{expression}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def close(self) -> None:
        """Chromium quits when its pipe closes."""
        self.process.communicate(timeout=PATIENCE_SECONDS)


class MapPage:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser

    def view(self) -> dict[str, float]:
        return {key: float(text) for key, text in self.browser.value("({...window.map.dataset})").items()}

    def text(self, selector: str) -> str:
        """Empty when the element is hidden."""
        script = f"(e => e.checkVisibility() ? e.innerText : '')(document.querySelector({json.dumps(selector)}))"
        return str(self.browser.value(script))

    def colour_at_centre(self) -> str:
        pixel = f"window.map.getContext('2d').getImageData({WIDTH // 2}, {HEIGHT // 2}, 1, 1).data"
        return "#" + bytes(self.browser.value(f"[...{pixel}]")[:3]).hex()

    def colour(self, name: str) -> str:
        return str(self.browser.value(f"getComputedStyle(document.body).getPropertyValue('--{name}')"))

    def mouse(self, kind: str, **more: object) -> None:
        self.browser.call("Input.dispatchMouseEvent", **(CENTRE | {"type": kind} | more))

    def click(self, selector: str) -> None:
        box = self.browser.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, x=box["x"] + box["width"] / 2, y=box["y"] + box["height"] / 2, button="left", clickCount=1)

    def touch(self, *steps: list[float]) -> None:
        """Each step holds every finger's distance to the right of the centre."""
        for kind, fingers in zip(
            ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"], [*steps, []], strict=True
        ):
            points = [{"id": n, "x": CENTRE["x"] + offset, "y": CENTRE["y"]} for n, offset in enumerate(fingers)]
            self.browser.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def go_to_far_visit(self) -> dict[str, float]:
        self.browser.value("void (location.hash = '')")
        self.browser.value(f"void (location.hash = '{FAR_VIEW}')")
        return self.view()

    def set_scheme(self, scheme: str) -> None:
        self.browser.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])


def pixels_panned(before: dict[str, float], after: dict[str, float]) -> int:
    return round((before["x"] - after["x"]) * before["size"])


def check_mouse(page: MapPage) -> None:
    start = page.view()
    page.mouse("mouseWheel", deltaX=0, deltaY=-400)
    zoomed = page.view()
    expect(zoomed["size"] > 2 * start["size"], "the wheel zooms in")
    page.click("#zoom-out")
    expect(page.view()["size"] == zoomed["size"] / 2, "the minus button zooms out")
    page.click("#fit")
    expect(page.view() == start, "the third button shows everything again")

    close = page.go_to_far_visit()
    expect(close["resolution"] > start["resolution"], "cells get finer on zooming in")
    expect(page.colour_at_centre() == page.colour("heat-1"), "a visit of three days has its colour")
    page.mouse("mouseMoved")
    details = page.text("#details")
    expect(all(part in details for part in ("Sydney", "3 days", "May 2001")), "hovering shows town, days and dates")
    page.mouse("mouseMoved", x=WIDTH - 100)
    expect(page.text("#details") == "", "the details go when the mouse leaves")

    page.mouse("mousePressed", button="left", clickCount=1)
    page.mouse("mouseMoved", button="left", x=CENTRE["x"] + 120)
    page.mouse("mouseReleased", button="left", x=CENTRE["x"] + 120)
    expect(pixels_panned(close, page.view()) == 120, "dragging pans")
    page.browser.call("Input.dispatchKeyEvent", type="keyDown", key="ArrowRight")
    expect(pixels_panned(close, page.view()) == 20, "an arrow key pans")


def check_years(page: MapPage) -> None:
    page.go_to_far_visit()
    whole = page.text("#area")
    page.click("#years :nth-child(2)")
    expect(page.text("#summary") == "1 cell in 1 country" and page.text("#area") != whole, "a year has its own totals")
    page.click("#years :last-child")
    expect(page.colour_at_centre() in (page.colour("land"), page.colour("sea")), "another year hides the cell")
    page.click("#years :first-child")
    expect(page.text("#area") == whole and page.colour_at_centre() == page.colour("heat-1"), "All brings it back")


def check_touch(page: MapPage) -> None:
    page.browser.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=2)
    start = page.go_to_far_visit()
    page.touch([0])
    expect("Sydney" in page.text("#details"), "a tap shows the details")
    page.touch([0], [-40], [-80])
    expect(pixels_panned(start, page.view()) == -80, "one finger pans")
    page.touch([-100, 100], [-75, 75], [-50, 50])
    expect(abs(page.view()["size"] / start["size"] - 0.5) < 0.01, "two fingers zoom")


def check(browser: Browser, file: Path, screenshots: Path | None) -> None:
    browser.call("Emulation.setDeviceMetricsOverride", width=WIDTH, height=HEIGHT, deviceScaleFactor=1, mobile=False)
    browser.open(file.as_uri())
    page = MapPage(browser)
    errors = browser.seen("Runtime.exceptionThrown")
    expect(not errors, f"the page starts {errors or ''}".strip())
    colours = []
    for scheme in ("dark", "light"):
        page.set_scheme(scheme)
        colours.append(page.colour_at_centre())
        if screenshots:
            screenshots.mkdir(parents=True, exist_ok=True)
            (screenshots / f"{scheme}.png").write_bytes(
                base64.b64decode(browser.call("Page.captureScreenshot")["data"])
            )
    expect(colours[0] != colours[1], "the map follows the colour scheme")
    for part in (check_mouse, check_years, check_touch):
        part(page)
    urls = {event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")}
    expect({url for url in urls if not url.startswith("data:")} == {file.as_uri()}, "nothing else is requested")
    errors = browser.seen("Runtime.exceptionThrown")
    errors += [event for event in browser.seen("Log.entryAdded") if event["entry"]["level"] == "error"]
    expect(not errors, f"no script fails and nothing is blocked {errors or ''}".strip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wend", help="the binary")
    parser.add_argument("inputs", nargs="+", help="a history from after 2001, far from Sydney")
    parser.add_argument("--chromium", default="chromium")
    parser.add_argument("--screenshots", type=Path, help="a folder for light.png and dark.png")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        extra, file = Path(name, "far.jsonl"), Path(name, "map.html")
        extra.write_text(FAR_VISIT)
        subprocess.run([arguments.wend, "map", *arguments.inputs, extra, "-o", file, "--quiet"], check=True)
        browser = Browser(arguments.chromium, Path(name, "profile"))
        try:
            check(browser, file, arguments.screenshots)
        finally:
            browser.close()


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"map check failed: {failure}")
