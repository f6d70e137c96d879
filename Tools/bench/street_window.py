"""Prints the median seconds from turning the day until Chromium has drawn a window of streets that it has not seen."""

import shutil
import sys
from statistics import median

from playwright.sync_api import sync_playwright

TURN_THE_DAY = """async (date) => {
  const canvas = document.querySelector(".leaflet-streets-pane canvas");
  const began = performance.now();
  location.hash = `#/day/${date}`;
  do await new Promise(requestAnimationFrame);
  while (canvas.dataset.streets !== "drawn" && performance.now() - began < 10000);
  // Reading a pixel waits until all is really painted.
  canvas.getContext("2d").getImageData(0, 0, 1, 1);
  return canvas.dataset.streets === "drawn" ? (performance.now() - began) / 1000 : null;
}"""


def main(address: str, *dates: str) -> None:
    seconds = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        for date in dates:
            # A day without a record shows the whole world, and a new page holds no tile.
            page.goto(address.partition("?")[0] + "#/day/1990-01-01")
            page.reload()
            page.get_by_text("Nothing is recorded").wait_for()
            page.wait_for_selector('canvas[data-streets="none"]', state="attached")
            seconds.append(page.evaluate(TURN_THE_DAY, date))
    if None in seconds:
        raise SystemExit("a day was drawn without streets")
    print(median(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
