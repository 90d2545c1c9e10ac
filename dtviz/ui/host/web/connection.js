// Streamlit reconnects after a restart or a sleep, but runs nothing, so the page's files and frames would be gone.

import { alsoWaitFor, CATCH_UP, holdDownload, isConnected, watchConnection } from "./bridge.js";

/** @typedef {{remembered: object, restored: boolean, woken: number, asked: number}} Session */

/** @type {import("./bridge.js").Mounted<Session>} */
let latest;
/** The values of `widgets.remembered` in the last session that had the user's work. */
let remembered = {};
let lost = false;
let woken = 0;
let asked = 0;

watchConnection(() => {
  if (isConnected() && lost) latest.setTriggerValue("back", { remembered, woken: ++woken });
  lost = !isConnected();
});
addEventListener("click", holdDownload, { capture: true });
alsoWaitFor("session", () => !latest.data.restored || latest.data.woken < woken);

// The page looks idle until a slow server starts to answer. Messages keep their order, so the run that echoes
// this number has every earlier change. It is state, since a trigger is lost if its run is cut short.
addEventListener(CATCH_UP, () => latest.setStateValue("asked", ++asked));
alsoWaitFor("echo", () => latest.data.asked !== asked);

/** @param {typeof latest} mounted */
export default function (mounted) {
  latest = mounted;
  if (mounted.data.restored && mounted.data.woken >= woken) remembered = mounted.data.remembered;
}
