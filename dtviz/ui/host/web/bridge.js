// What our components need of the server, the tab and Streamlit's page.

export * from "./storage.js";

/**
 * What Streamlit hands to a component's default export, at every run.
 * @template Data
 * @typedef {object} Mounted
 * @property {HTMLElement} parentElement
 * @property {Data} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 * @property {(name: string, value: unknown) => void} setStateValue
 */

const QUIET_MS = 250;
const PATIENCE_MS = 30_000;

/**
 * One of our own routes. Relative, so that it works behind a proxy's prefix.
 * @param {string} path
 */
export const route = (path) => new URL(`dtviz/${path}`, location.href).href;

/** @type {Promise<unknown> | undefined} */
let plotly;

export function loadPlotly() {
  return (plotly ??= new Promise((onload, reject) => {
    const onerror = () => {
      plotly = undefined; // the next call tries again
      reject(new Error("The charts could not be loaded."));
    };
    document.head.append(Object.assign(document.createElement("script"), { src: route("plotly.js"), onload, onerror }));
  }));
}

// These ask for the bad state, so that nothing waits for ever if Streamlit renames them.
export const isConnected = () => !document.querySelector("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])");
export const isIdle = () => isConnected() && !document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning])");

/** @param {() => void} changed Called when the connection is lost or is back. */
export function watchConnection(changed) {
  new MutationObserver(changed).observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });
}

/** @type {Map<string, () => unknown>} */
const unfinished = new Map();

/**
 * Downloads also wait while `isBusy` is true, such as for edits that Python has not yet taken.
 * @param {string} name A later call with this name takes the place of this one.
 * @param {() => unknown} isBusy
 */
export function alsoWaitFor(name, isBusy) {
  unfinished.set(name, isBusy);
}

/** Sent on `window` as a download starts to wait. */
export const CATCH_UP = "dtviz-catch-up";

/** Waits until Python has answered, and then had nothing to do for a moment. If that takes too long, tells the user and gives false. */
export async function caughtUp() {
  dispatchEvent(new Event(CATCH_UP));
  const deadline = performance.now() + PATIENCE_MS;
  for (let since = performance.now(); performance.now() - since < QUIET_MS;) {
    if (performance.now() > deadline) {
      tell(isConnected() ? "Nothing was downloaded: the app is still busy. Try again when it has finished." : "Nothing was downloaded: the app is not answering. Start it again; your work is kept in this tab.");
      return false;
    }
    await new Promise((resolve) => setTimeout(resolve, 25));
    if (!isConnected()) tell("Waiting for the app to answer…");
    if (!isIdle() || [...unfinished.values()].some((isBusy) => isBusy())) since = performance.now();
  }
  tell("");
  return true;
}

/**
 * A message that needs no server. A click takes it away, as does an empty text.
 * @param {string} text
 */
export function tell(text) {
  const shown = document.querySelector(".dt-notice");
  if (shown?.textContent === text) return;
  shown?.remove();
  if (!text) return;
  const notice = Object.assign(document.createElement("p"), { className: "dt-notice", role: "alert", textContent: text });
  notice.onclick = () => notice.remove();
  document.body.append(notice);
}

/**
 * Hands the user a file that was made in the page.
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Holds a click on a download button until Python has caught up, then clicks its successor. The click
 * may also have committed a field, and after a restart the button's file is not there until the next run.
 * @param {MouseEvent} event
 */
export async function holdDownload(event) {
  const button = event.target instanceof Element && event.target.closest("[data-testid=stDownloadButton] button");
  const key = button && button.closest("[class*=st-key-]")?.className.match(/st-key-\S+/)?.[0];
  if (!key || !event.isTrusted) return;
  event.stopPropagation();
  if (!(await caughtUp())) return;
  const successor = document.querySelector(`.${key} button`);
  if (successor instanceof HTMLElement) successor.click();
  else tell("Nothing was downloaded, because the page has changed. Ask for the file again.");
}
