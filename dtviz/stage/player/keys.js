// The keyboard. One listener on the window, in the capture phase, so that no widget can swallow a key.

const KEYS = {
  ArrowRight: "next", PageDown: "next", " ": "next",
  ArrowLeft: "back", PageUp: "back",
  Home: "first", End: "last",
  ArrowDown: "below", ArrowUp: "above",
  k: "play", v: "view", t: "tab", d: "detail", a: "ask", c: "code", p: "present",
  Escape: "leave", "?": "keys",
};
const TEXT_FIELDS =
  "textarea, [contenteditable=true], [role=listbox], [role=menu], " +
  "input:not([type=range], [type=checkbox], [type=radio], [type=file], [type=button])";
const USE_SPACE = "button, summary, select, [type=checkbox], [type=radio], [role=combobox]";
const USE_ARROWS = "select, .dt-cut, .dt-pane, [type=radio], [role=radio], [role=slider], [role=combobox]";

/** Calls `run` with the command of each key. Returns a function that stops listening. */
function listenForKeys(run) {
  // A control that was reached with Tab keeps its own keys. One that was clicked gives them up.
  let tabbing = false;
  // A field keeps the focus after Enter or a choice from its list, but the typing is over.
  let finished = null;
  const finish = () => setTimeout(() => (finished = document.activeElement?.closest("input")));

  function belongsToControl({ target, key }) {
    if (document.querySelector("[role=dialog]")) return true;
    if (!target.matches) return false;
    const closedList = target.matches("[role=combobox]:not([aria-expanded=true])");
    const resting = target === finished && !target.matches("[aria-expanded=true]");
    if (target.closest(TEXT_FIELDS) && !resting && !(closedList && (key.length > 1 || key === " "))) return true;
    if (!tabbing) return false;
    return key === " " ? target.matches(USE_SPACE) : /^(Arrow|Home|End)/.test(key) && target.matches(USE_ARROWS);
  }

  function onKey(event) {
    if (event.key === "Tab") [tabbing, finished] = [true, null];
    if (event.key === "Enter" && event.target.matches?.("input")) finish();
    const command = KEYS[event.key] ?? KEYS[event.key?.toLowerCase()];
    if (!command || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    if (run(command) === false) return;
    event.preventDefault();
    event.stopPropagation();
    // Firefox clicks a focused button when Space comes up, whatever happened when it went down.
    if (event.key === " " && event.target.matches?.(USE_SPACE)) event.target.blur();
  }

  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  addEventListener("keydown", onKey, options);
  addEventListener("pointerdown", () => ([tabbing, finished] = [false, null]), options);
  addEventListener("pointerup", ({ target }) => target.closest?.("[role=option], button") && finish(), options);
  addEventListener("beforeinput", () => (finished = null), options);
  return () => stop.abort();
}
