// What part of the world is shown, and the gestures that change it.

const EQUATOR_METRES = 40075017;
const LARGEST_SIZE = 2 ** 24;

class View {
  /** The centre, and the width of the whole world in CSS pixels. */
  x = 0.5;
  y = 0.5;
  size = 1024;

  constructor(element, onChange) {
    this.element = element;
    this.onChange = onChange;
  }

  get width() {
    return this.element.clientWidth;
  }

  get height() {
    return this.element.clientHeight;
  }

  get metresPerPixel() {
    return EQUATOR_METRES / Math.cosh((0.5 - this.y) * 2 * Math.PI) / this.size;
  }

  worldAt(left, top) {
    return [this.x + (left - this.width / 2) / this.size, this.y + (top - this.height / 2) / this.size];
  }

  moveTo(x, y, size) {
    this.size = this.allowedSize(size);
    const half = Math.min(0.5, this.height / 2 / this.size);
    this.x = x - Math.floor(x);
    this.y = Math.min(Math.max(y, half), 1 - half);
    this.onChange();
  }

  allowedSize(size) {
    return Math.min(Math.max(size, Math.min(this.width, 1024), 256), LARGEST_SIZE);
  }

  pan(right, down) {
    this.moveTo(this.x - right / this.size, this.y - down / this.size, this.size);
  }

  /** What lies under the given pixel stays there. */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const [x, y] = this.worldAt(left, top);
    const size = this.allowedSize(this.size * factor);
    this.moveTo(x - (left - this.width / 2) / size, y - (top - this.height / 2) / size, size);
  }

  /** Shows all the cells, leaving out the widest stretch of longitudes that has none. */
  fit(cells) {
    if (cells.length === 0) return this.moveTo(0.5, 0.5, 0);
    const xs = Float64Array.from(cells, (cell) => cell.left - Math.floor(cell.left)).sort();
    let [left, span] = [xs[0], xs.at(-1) - xs[0]];
    for (let index = 1; index < xs.length; index++) {
      const other = 1 - (xs[index] - xs[index - 1]);
      // The familiar world, cut in the Pacific, stays unless another cut is much better.
      if (other < Math.min(span, 0.8 * (xs.at(-1) - xs[0]))) [left, span] = [xs[index], other];
    }
    span += cells[0].right - cells[0].left;
    const top = cells.reduce((least, cell) => Math.min(least, cell.top), 1);
    const bottom = cells.reduce((most, cell) => Math.max(most, cell.bottom), 0);
    const size = Math.min((0.8 * this.width) / span, (0.65 * this.height) / (bottom - top), LARGEST_SIZE / 8);
    this.moveTo(left + span / 2, (top + bottom) / 2, size);
  }
}

/** `onPoint` gets the pixel that the mouse is over or a finger tapped, or nothing. */
function followGestures(view, onPoint) {
  const { element } = view;
  const pointers = new Map();
  let travelled = 0;

  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    if (pointers.size === 0) travelled = 0;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  element.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return onPoint(event.clientX, event.clientY);
    const before = grip();
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    view.pan(after.x - before.x, after.y - before.y);
    if (before.spread > 0 && after.spread > 0) view.zoom(after.spread / before.spread, after.x, after.y);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled < 8) onPoint(event.clientX, event.clientY);
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && onPoint());
  element.addEventListener("dblclick", (event) => view.zoom(event.shiftKey ? 0.5 : 2, event.clientX, event.clientY));

  function turnWheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    // A pinch on a touchpad arrives as small turns with the Control key.
    view.zoom(2 ** Math.min(Math.max(-pixels / (event.ctrlKey ? 60 : 200), -2), 2), event.clientX, event.clientY);
  }
  element.addEventListener("wheel", turnWheel, { passive: false });

  const keys = {
    ArrowLeft: () => view.pan(100, 0),
    ArrowRight: () => view.pan(-100, 0),
    ArrowUp: () => view.pan(0, 100),
    ArrowDown: () => view.pan(0, -100),
    "+": () => view.zoom(2),
    "=": () => view.zoom(2),
    "-": () => view.zoom(0.5),
  };
  addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.altKey || keys[event.key]?.());
}

