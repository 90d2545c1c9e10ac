// The keyboard. One listener on the window, in the capture phase, so that no widget can swallow a key.

import { hit } from "./dom.js";

/** @type {Record<string, string>} */
const KEYS = {
  ArrowRight: "next", PageDown: "next", " ": "next",
  ArrowLeft: "back", PageUp: "back",
  Home: "first", End: "last",
  ArrowDown: "below", ArrowUp: "above",
  k: "play", v: "view", t: "tab", d: "detail", a: "ask", c: "code", e: "enlarge", w: "unfold", n: "note", p: "present",
  Escape: "leave", "?": "keys",
};
const TEXT_FIELDS =
  "textarea, [contenteditable=true], [role=listbox], [role=menu], " +
  "input:not([type=range], [type=checkbox], [type=radio], [type=file], [type=button])";
const USE_SPACE = "button, summary, select, [type=checkbox], [type=radio], [role=combobox]";
const USE_ARROWS = "select, .dt-cut, .dt-size input, .dt-pane, .dt-guide, [type=radio], [role=radio], [role=slider], [role=combobox]";

/**
 * @param {(command: string) => unknown} run Gets each key's command. False leaves the key to the page.
 * @param {AbortSignal} signal Ends the listening.
 */
export function listenForKeys(run, signal) {
  // A control that was reached with Tab keeps its own keys. One that was clicked gives them up.
  let tabbing = false;
  // A field keeps the focus after Enter or a choice from its list, but the typing is over.
  /** @type {Element | null | undefined} */
  let finished = null;
  const finish = () => setTimeout(() => (finished = document.activeElement?.closest("input")));

  /** @param {KeyboardEvent} event */
  function belongsToControl({ target, key }) {
    if (document.querySelector("[role=dialog]")) return true;
    if (!(target instanceof Element)) return false;
    const closedList = target.matches("[role=combobox]:not([aria-expanded=true])");
    const resting = target === finished && !target.matches("[aria-expanded=true]");
    if (target.closest(TEXT_FIELDS) && !resting && !(closedList && (key.length > 1 || key === " "))) return true;
    if (!tabbing) return false;
    return key === " " ? target.matches(USE_SPACE) : /^(Arrow|Home|End)/.test(key) && target.matches(USE_ARROWS);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Tab") [tabbing, finished] = [true, null];
    if (event.key === "Enter" && hit(event, "input")) finish();
    const command = KEYS[event.key] ?? KEYS[event.key?.toLowerCase()];
    if (!command || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    if (run(command) === false) return;
    event.preventDefault();
    event.stopPropagation();
    // Firefox clicks a focused button when Space comes up, whatever happened when it went down.
    if (event.key === " ") hit(event, USE_SPACE)?.blur();
  }

  const options = { capture: true, signal };
  addEventListener("keydown", onKey, options);
  addEventListener("pointerdown", () => ([tabbing, finished] = [false, null]), options);
  addEventListener("pointerup", (event) => hit(event, "[role=option], button") && finish(), options);
  addEventListener("beforeinput", () => (finished = null), options);
}
