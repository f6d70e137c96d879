// The slider that plays the route.

import { button } from "../app/controls.js";
import { el } from "../app/dom.js";
import { toWorld } from "../app/geometry.js";

/** @typedef {import("../app/api.js").LatLon} LatLon */

const STAY_SECONDS = 0.8;
const STEPS_A_SECOND = 20;

/**
 * A night would last ten times as long as a flight, so the slider goes by stages and not by the clock. A longer way
 * takes only a little longer.
 * @param {import("./data.js").Stage} stage
 */
const secondsOf = ({ kind, distance = 0 }) => (kind === "stay" ? STAY_SECONDS : 0.6 + Math.log10(1 + distance / 500));

/**
 * @param {LatLon[]} line
 * @param {number} part Of its length, from 0 to 1.
 * @returns {LatLon}
 */
export function positionAlong(line, part) {
  const spots = line.map(toWorld);
  const hops = spots.slice(1).map(({ x, y }, index) => Math.hypot(x - spots[index].x, y - spots[index].y));
  let left = part * hops.reduce((sum, hop) => sum + hop, 0);
  for (const [index, hop] of hops.entries()) {
    const [from, to] = [line[index], line[index + 1]];
    if (left < hop) return [from[0] + ((to[0] - from[0]) * left) / hop, from[1] + ((to[1] - from[1]) * left) / hop];
    left -= hop;
  }
  return line[line.length - 1];
}

export class Player {
  /**
   * @param {import("./data.js").Stage[]} stages
   * @param {(stage: number, part: number) => void} show
   */
  constructor(stages, show) {
    this.show = show;
    /** When each stage begins, and last when all end. */
    this.starts = [0];
    for (const stage of stages) this.starts.push(this.starts[this.starts.length - 1] + secondsOf(stage));
    this.length = this.starts[stages.length];
    this.time = 0;
    this.frame = 0;
    this.button = button("Play", () => (this.frame ? this.pause() : this.play()), { class: "button primary" });
    const range = { min: 0, max: Math.ceil(this.length * STEPS_A_SECOND), value: 0 };
    this.slider = el("input", { type: "range", "aria-label": "Position on the route", ...range });
    this.slider.addEventListener("input", () => {
      this.pause();
      this.seek(this.slider.valueAsNumber / STEPS_A_SECOND);
    });
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(time, this.length);
    this.slider.valueAsNumber = Math.round(this.time * STEPS_A_SECOND);
    const next = this.starts.findIndex((start) => start > this.time);
    const stage = (next < 0 ? this.starts.length - 1 : next) - 1;
    this.show(stage, (this.time - this.starts[stage]) / (this.starts[stage + 1] - this.starts[stage]));
  }

  /** @param {number} stage */
  goTo(stage) {
    this.pause();
    this.seek(this.starts[stage]);
  }

  play() {
    if (this.time >= this.length) this.time = 0;
    this.button.textContent = "Pause";
    let last = performance.now();
    const step = (/** @type {number} */ now) => {
      // A hidden tab draws no frames, and must not skip ahead when it is shown again.
      this.seek(this.time + Math.min(Math.max(now - last, 0) / 1000, 0.1));
      last = now;
      if (this.time < this.length) this.frame = requestAnimationFrame(step);
      else this.pause();
    };
    this.frame = requestAnimationFrame(step);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.button.textContent = "Play";
  }
}
