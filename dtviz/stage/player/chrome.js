// All that stands around the pictures: the toolbar and its menu, the words, the size slider, the status.

import { all, fill, find } from "./dom.js";

/** @import { Controls, Frame, Opening } from "./parts.js" */

const FOCUS_GROUPS = ".dt-crumbs, .dt-tools, .dt-pinned-head, .dt-status, .dt-panel, .dt-guess, .dt-buttons, .dt-pane";

/**
 * A button that a repaint replaces hands the focus to its successor, its neighbour or Next.
 * @param {HTMLElement} root
 * @param {() => void} repaint
 */
export function keepingFocus(root, repaint) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const group = root.contains(focused) && focused.closest(FOCUS_GROUPS);
  if (!group) return repaint();
  const buttons = () => all(group, "button").filter((button) => button.checkVisibility());
  const index = buttons().indexOf(focused);
  repaint();
  if (focused.isConnected && focused.checkVisibility()) return;
  const left = buttons();
  const successor = left.find((button) => button.textContent === focused.textContent);
  (successor ?? left[index] ?? left.at(-1) ?? find(root, "[data-command=next]")).focus({ preventScroll: true });
}

/** @param {HTMLElement} root */
export function createChrome(root) {
  /** @param {string} name */
  const button = (name) => find(root, `[data-command=${name}]`);
  /** @param {string} selector */
  const field = (selector) => /** @type {HTMLInputElement} */ (find(root, selector));
  const [menu, size, guess] = [".dt-menu", ".dt-size", ".dt-guess"].map((each) => find(root, each));
  let sizing = false; // while the slider is held, a tree that arrives must not move it
  size.addEventListener("input", () => (sizing = true));
  size.addEventListener("change", () => (sizing = false));

  /**
   * What stays the same for one tree.
   * @param {Opening} opening
   */
  function open(opening) {
    all(root, ".dt-axes select").forEach((select, axis) => {
      const columns = axis ? opening.columns : opening.columns.slice(0, -1); // the target only goes up
      select.replaceChildren(...columns.map(([value, name]) => new Option(name, String(value))));
    });
    const { columns = [], target } = opening.guess ?? {};
    find(guess, "select").replaceChildren(...columns.map((name) => new Option(name, name, false, name === target)));
    if (!opening.size) return;
    const { value, least, most, text } = opening.size;
    find(size, "b").textContent = find(size, "input").ariaValueText = text;
    if (!sizing) Object.assign(find(size, "input"), { min: least, max: most, value });
  }

  /**
   * @param {Opening} opening
   * @param {Frame} frame
   */
  function paintWords(opening, frame) {
    fill(find(root, ".dt-headline"), frame.headline);
    fill(find(root, ".dt-sentence"), frame.sentence);
    const note = Object.assign(find(root, ".dt-guide"), { hidden: !opening.noteLines });
    if (note.textContent !== frame.guide) Object.assign(note, { textContent: frame.guide, scrollTop: 0 });
    note.style.setProperty("--lines", String(opening.noteLines));
    find(root, ".dt-title").textContent = frame.kind === "question" ? opening.title ?? "" : "";
    const slots = { ...opening.slots };
    if (frame.asking) slots.status = slots["status-asking"] ?? slots.status;
    for (const name of ["status", "tools", "pinned-head"]) fill(find(root, `.dt-${name}`), slots[name] ?? "");
    guess.hidden = !opening.guess || frame.kind !== "question";
    // A tree that is whole has no use for the slider until the end, unless the slider made it whole.
    const heldBack = opening.size && opening.size.value < opening.size.most;
    size.hidden = !opening.size || frame.asking || !(heldBack || frame.kind === "done" || size.matches(":focus-within, :active"));
  }

  /** @param {string} message Stands in for the sentence until the next paint. */
  function showFault(message) {
    fill(find(root, ".dt-sentence"), new Option(message).innerHTML);
  }

  /** Long words run on after the headline, so that the pictures below never move. */
  function fitWords() {
    const words = find(root, ".dt-words");
    words.classList.remove("dt-run-on");
    words.classList.toggle("dt-run-on", words.scrollHeight > words.clientHeight + 1);
  }

  /**
   * @param {Opening} opening
   * @param {Controls} controls
   * @param {Frame} frame
   * @param {import("./cards.js").Pictures} pictures
   */
  function paintControls(opening, controls, { step, steps, kind, asking }, { wide, pinned }) {
    Object.assign(field(".dt-slider"), { max: steps, value: step });
    find(root, ".dt-count").textContent = `${step.toLocaleString("en")} / ${steps.toLocaleString("en")}`;
    field(".dt-detail").value = controls.detail;
    button("ask").ariaPressed = String(controls.ask_first);
    const [first, last] = [step === 0, step === steps];
    const ended = { first, last, back: first && !opening.beforeFirst, next: last && !opening.afterLast };
    for (const [name, off] of Object.entries(ended)) button(name).ariaDisabled = String(off);
    for (const view of all(root, "[data-view]")) {
      view.ariaPressed = String(view.dataset.view === controls.view);
      view.hidden = !opening.views.includes(view.dataset.view ?? "");
    }
    const regions = controls.view === "regions";
    find(root, ".dt-axes").hidden = !regions || Boolean(opening.fixedAxes);
    find(root, ".dt-crumbs").hidden = !find(root, ".dt-axes").hidden;
    const compare = root.querySelector("[data-command=compare]");
    compare?.setAttribute("aria-pressed", String(Boolean(pinned)));
    compare?.toggleAttribute("hidden", asking);
    const larger = regions && opening.paired ? "Add tree" : "Enlarge";
    const smaller = kind === "done" ? "Show the rules" : "Show the numbers";
    Object.assign(button("enlarge"), { textContent: wide ? smaller : larger, hidden: Boolean(pinned) || kind === "question" });
  }

  /** @param {boolean} on */
  function showMenu(on) {
    if (!on && menu.contains(document.activeElement)) button("menu").focus();
    menu.hidden = !on;
    button("menu").ariaExpanded = String(on);
  }

  /** @param {boolean} on */
  function showPlaying(on) {
    button("pause").hidden = !on;
    button("play").hidden = on;
  }

  const presenting = () => root.classList.contains("dt-presenting");

  /** @param {boolean} on */
  function present(on) {
    root.classList.toggle("dt-presenting", on);
    button("present").textContent = on ? "Exit" : "Present";
    if (on) document.documentElement.requestFullscreen?.().catch(() => {}); // it still fills the window
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  return { open, paintWords, showFault, fitWords, paintControls, sizing: () => sizing, showMenu, menuOpen: () => !menu.hidden, showPlaying, present, presenting };
}
