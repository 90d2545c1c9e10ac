// The size slider's way to Python: a route while it moves, and one rerun once it rests.

import { route } from "../../host/web/bridge.js";

const REST_MS = 300; // arrow keys let go of the slider at every press

/**
 * @typedef {{ token: string, version: string }} Opening
 * @typedef {object} Stage
 * @property {Opening} data
 * @property {{ open: (opening: Opening) => Promise<void> }} player
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/**
 * Whether a rerun's opening has been overtaken by the slider's.
 * @param {Opening} fresh
 * @param {Opening | undefined} shown
 */
export function isOlder(fresh, shown) {
  const count = (/** @type {Opening} */ { version }) => Number(version.split("/")[1]);
  return fresh.token === shown?.token && count(fresh) < count(shown);
}

/**
 * @param {Stage} stage
 * @param {(controls: object) => object} reportOf
 */
export function createSizer(stage, reportOf) {
  /** @type {{ leaves: number, drag: number, controls: object }[]} The latest size of each drag. */
  const waiting = [];
  let [drag, resting] = [Date.now(), 0];
  /** @type {Promise<void> | null} */
  let sending = null;

  async function send() {
    for (let next; (next = waiting.shift());) {
      const body = JSON.stringify({ leaves: next.leaves, drag: next.drag, report: reportOf(next.controls) });
      try {
        const response = await fetch(route(`${stage.data.token}/size`), { method: "POST", body });
        const opening = response.status === 200 && (await response.json());
        // Not awaited, so that Python grows the next size while this one is painted.
        if (opening && !isOlder(opening, stage.data)) stage.player.open((stage.data = opening));
      } catch {
        // The rerun that follows shows the tree as it is, or that the app is not answering.
      }
    }
    sending = null;
  }

  return {
    /**
     * @param {number} leaves
     * @param {object} controls
     */
    resize(leaves, controls) {
      clearTimeout(resting);
      if (waiting.at(-1)?.drag === drag) waiting.pop();
      waiting.push({ leaves, drag, controls });
      sending ??= send();
    },
    /**
     * The rerun brings the sidebar and the tab's memory up to date.
     * @param {object} controls
     */
    resized(controls) {
      drag++;
      clearTimeout(resting);
      resting = setTimeout(async () => {
        await sending;
        stage.setTriggerValue("action", { do: "resized", report: reportOf(controls) });
      }, REST_MS);
    },
  };
}
