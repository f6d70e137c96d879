// Connects the data, the view and the controls.

const byId = (id) => document.getElementById(id);
const data = readData(byId("data").textContent);
const view = new View(byId("map"), () => highlight(null));
const painter = new Painter(view);
const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
let selection;
let highlighted = null;
let isPaintDue = false;

function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

function repaint() {
  if (isPaintDue) return;
  isPaintDue = true;
  requestAnimationFrame(() => {
    isPaintDue = false;
    const level = levelFor(view, selection.levels);
    painter.paint(data, level, selection.labels, highlighted);
    showScale();
    // For Tools/map_check.py.
    Object.assign(view.element.dataset, { x: view.x, y: view.y, size: view.size, resolution: level.resolution });
  });
}

function showScale() {
  const [small, large] = data.units === "metric" ? [["m", 1], ["km", 1000]] : [["ft", 0.3048], ["mi", 1609.344]];
  const room = 100 * view.metresPerPixel;
  const [unit, metres] = room < large[1] ? small : large;
  const power = 10 ** Math.floor(Math.log10(room / metres));
  const length = power * [5, 2, 1].find((digit) => digit === 1 || digit * power * metres <= room);
  byId("scale").textContent = `${length.toLocaleString("en")} ${unit}`;
  byId("scale").style.width = `${(length * metres) / view.metresPerPixel}px`;
}

function showYear({ year, area }, button) {
  selection = select(data, year);
  const { cells } = selection.levels[0];
  const countries = new Set(cells.map((cell) => data.places[cell.place].country).filter(Boolean));
  const where = counted(countries.size, "country", "countries");
  byId("area").textContent = area;
  byId("summary").textContent = `${counted(cells.length, "cell")} in ${where}`;
  for (const other of byId("years").children) other.setAttribute("aria-pressed", other === button);
  highlight(null);
}

function highlight(cell) {
  highlighted = cell;
  byId("details").hidden = !cell;
  repaint();
}

/** The cell at a pixel, or else one within a fingertip of it. */
function cellAt(left, top) {
  const [x, y] = view.worldAt(left, top);
  let [nearest, least] = [null, 12 / view.size];
  for (const cell of levelFor(view, selection.levels).cells) {
    const [middleX, middleY] = [(cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2];
    const nearX = x - Math.round(x - middleX);
    if (nearX >= cell.left && nearX <= cell.right && holds(cell, nearX, y)) return cell;
    if (Math.abs(y - middleY) > least) continue;
    const distance = Math.hypot(nearX - middleX, y - middleY);
    if (distance < least) [nearest, least] = [cell, distance];
  }
  return nearest;
}

function showDetails(left, top) {
  const cell = left === undefined ? null : cellAt(left, top);
  if (cell !== highlighted) highlight(cell);
  if (!cell) return;
  const { town, region, country } = data.places[cell.place];
  const details = byId("details");
  const [title, days, period] = details.children;
  title.textContent = [...new Set([town || region, country])].filter(Boolean).join(", ") || "At sea";
  days.textContent = counted(cell.days, "day");
  period.textContent = dates.formatRange(dateOf(cell.first), dateOf(cell.last));
  const x = Math.max(8, Math.min(left + 14, view.width - details.offsetWidth - 8));
  const y = top - details.offsetHeight - 14;
  details.style.translate = `${x}px ${y < 8 ? top + 20 : y}px`;
}

function addControls() {
  for (const choice of [{ year: null, area: data.area }, ...data.years]) {
    const button = byId("years").appendChild(document.createElement("button"));
    button.textContent = choice.year ?? "All";
    button.addEventListener("click", () => showYear(choice, button));
  }
  HEAT_STEPS.forEach((days, heat) => {
    const item = byId("legend").appendChild(document.createElement("li"));
    item.textContent = heat === HEAT_STEPS.length - 1 ? `${days}+` : days;
    item.style.borderColor = `var(--heat-${heat})`;
  });
  byId("zoom-in").addEventListener("click", () => view.zoom(2));
  byId("zoom-out").addEventListener("click", () => view.zoom(0.5));
  byId("fit").addEventListener("click", () => view.fit(selection.levels[0].cells));
  addEventListener("resize", () => view.pan(0, 0));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  followGestures(view, showDetails);
}

/** An address may end in `#zoom/latitude/longitude`. The page never writes one, as browsers sync their history. */
function showAddress() {
  const numbers = location.hash.slice(1).split("/").map(Number);
  const [zoom, latitude, longitude] = numbers;
  if (numbers.length !== 3 || !numbers.every(Number.isFinite)) return view.fit(selection.levels[0].cells);
  const north = Math.atanh(Math.sin((latitude * Math.PI) / 180));
  view.moveTo(0.5 + longitude / 360, 0.5 - north / (2 * Math.PI), 256 * 2 ** zoom);
}

addControls();
byId("years").firstChild.click();
addEventListener("hashchange", showAddress);
showAddress();
