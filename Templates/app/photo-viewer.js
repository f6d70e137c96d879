// Paints photos: small ones once they come into view, and one large over the page.

import * as api from "./api.js";
import { iconButton } from "./controls.js";
import { el, fill } from "./dom.js";
import { fullDate, joined, number } from "./format.js";
import { icon } from "./icons.js";

/** @typedef {import("./api.js").Photo} Photo */

/** In pixels of the canvas: twice the largest tile, for dense screens. */
const THUMBNAIL_SIZE = 176;

/** A photo without a thumbnail is decoded whole, which takes much memory. So they take turns. */
let lastPainting = Promise.resolve();

/**
 * The browser turns it as its EXIF says. Nothing if there is no picture, or if this browser cannot decode it.
 * @param {Photo} photo
 * @param {"small" | "large"} size
 */
async function decoded(photo, size) {
  try {
    return await createImageBitmap(await api.picture(photo.id, size));
  } catch {
    return undefined;
  }
}

/** @param {Photo} photo */
export function thumbnail(photo) {
  const frame = el("span", { class: "frame" });
  async function paint() {
    if (!frame.isConnected) return;
    const picture = await decoded(photo, "small");
    if (!picture) return fill(frame, icon("photo"), el("small", {}, photo.name.split(".").at(-1)));
    const canvas = el("canvas", { width: THUMBNAIL_SIZE, height: THUMBNAIL_SIZE });
    // Cameras pad their thumbnails with black bars, which a slightly smaller square leaves out.
    const side = Math.min(picture.width, picture.height, Math.max(picture.width, picture.height) * 0.65);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, (picture.width - side) / 2, (picture.height - side) / 2, side, side,
      0, 0, THUMBNAIL_SIZE, THUMBNAIL_SIZE);
    picture.close();
    fill(frame, canvas);
  }
  const observer = new IntersectionObserver((changes) => {
    if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    lastPainting = lastPainting.then(paint);
  });
  observer.observe(frame);
  return frame;
}

/**
 * @param {Photo[]} photos
 * @param {number} first The index of the one to begin with.
 */
export function showPhotos(photos, first) {
  let index = first;
  const caption = el("p", { "aria-live": "polite" });
  const stage = el("div", { class: "picture" });
  const previous = iconButton("previous", "Previous photo", () => turn(-1));
  const next = iconButton("next", "Next photo", () => turn(1));
  const close = iconButton("close", "Close", () => dialog.close(), { autofocus: true });
  const dialog = el("dialog", { class: "viewer", "aria-label": "Photo" },
    el("header", {}, caption, photos.length > 1 && previous, photos.length > 1 && next, close), stage);

  /** @param {number} step */
  async function turn(step) {
    index = (index + step + photos.length) % photos.length;
    const photo = photos[index];
    const place = photos.length > 1 && `${number(index + 1)} of ${number(photos.length)}`;
    fill(caption, el("strong", {}, photo.name), el("small", {}, joined(fullDate(photo.date), photo.clock, place)));
    stage.setAttribute("aria-busy", "true");
    const picture = await decoded(photo, "large") ?? await decoded(photo, "small");
    if (photo !== photos[index]) return picture?.close();
    stage.removeAttribute("aria-busy");
    if (!picture) return fill(stage, el("p", {}, icon("photo"), "This file holds no picture that the page can show."));
    const { width, height } = picture;
    const canvas = el("canvas", { width, height, role: "img", "aria-label": photo.name });
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    fill(stage, canvas);
  }

  dialog.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") turn(key === "ArrowLeft" ? -1 : 1);
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  turn(0);
}
