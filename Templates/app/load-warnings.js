// Tells under the bar what was wrong with the inputs, as the terminal does.

import { iconButton } from "./controls.js";
import { byId, el, fill } from "./dom.js";
import { counted } from "./format.js";
import { session } from "./session.js";

/** The same warnings are shown once, also when the history is read again. */
let told = "";

export function showLoadWarnings() {
  const { warnings = [] } = session.status;
  if (warnings.join() === told) return;
  told = warnings.join();
  const texts = warnings.map((warning) => el("p", {}, warning));
  const summary = el("summary", {}, `${counted(warnings.length, "warning")} from reading your history`);
  fill(byId("warnings"), warnings.length > 0 && [
    el("details", { open: warnings.length === 1 }, summary, texts),
    iconButton("close", "Dismiss the warnings", () => fill(byId("warnings"))),
  ]);
}
