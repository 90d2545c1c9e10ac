// Streamlit reconnects after a restart or a sleep, but runs nothing, so the page's files and frames would be gone.

import { alsoWaitFor, holdDownload, isConnected, watchConnection } from "./bridge.js";

/** @typedef {{remembered: object, restored: boolean, woken: number}} Session */

/** @type {import("./bridge.js").Mounted<Session>} */
let latest;
/** The values of `widgets.remembered` in the last session that had the user's work. */
let remembered = {};
let lost = false;
let woken = 0;

watchConnection(() => {
  if (isConnected() && lost) latest.setTriggerValue("back", { remembered, woken: ++woken });
  lost = !isConnected();
});
addEventListener("click", holdDownload, { capture: true });
alsoWaitFor("session", () => !latest.data.restored || latest.data.woken < woken);

/** @param {typeof latest} mounted */
export default function (mounted) {
  latest = mounted;
  if (mounted.data.restored && mounted.data.woken >= woken) remembered = mounted.data.remembered;
}
