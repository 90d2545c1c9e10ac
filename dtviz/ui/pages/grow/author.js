// The form for a lecturer's notes, title and notation. Python built it: see author.py.

import { all, find, hit } from "../../../stage/player/dom.js";

/** @import { Frame } from "../../../stage/player/parts.js" */

/**
 * @param {HTMLElement} root
 * @param {string} markup
 * @param {Frame} frame The step at hand.
 * @param {(written: object) => void} send Gets Python's `Written`, if anything was changed.
 */
export function openForm(root, markup, frame, send) {
  // It is in the page only while it is open, since the player leaves the keys to any role=dialog.
  const dialog = Object.assign(document.createElement("dialog"), { className: "au-dialog", role: "dialog", ariaLabel: "Your own lesson", innerHTML: markup });
  const form = /** @type {HTMLFormElement} */ (find(dialog, "form"));
  /** @type {(within: Element, selector: string) => HTMLTextAreaElement} */
  const field = (within, selector) => /** @type {HTMLTextAreaElement} */ (find(within, selector));
  const note = field(form, "[name=note]");

  find(form, ".au-step").textContent = frame.step.toLocaleString("en");
  note.defaultValue = frame.written?.own ?? "";
  const nearby = find(form, ".au-nearby");
  nearby.hidden = !frame.written?.others.length;
  for (const [index, label, text] of frame.written?.others ?? []) {
    nearby.insertAdjacentHTML("beforeend", find(nearby, "template").innerHTML);
    const row = find(nearby, ".au-other:last-child");
    find(row, "span").textContent = label;
    Object.assign(field(row, "textarea"), { defaultValue: text }).dataset.index = String(index);
  }

  /** @param {HTMLTextAreaElement} box */
  const changed = (box) => (box.value === box.defaultValue ? undefined : box.value);
  const notation = () => all(form, "select :checked").map((option) => option.textContent);
  const before = String(notation());

  form.addEventListener("submit", () => {
    const others = [...form.querySelectorAll("textarea")].filter((box) => box !== note && changed(box) !== undefined);
    const written = {
      note: changed(note),
      others: others.length ? Object.fromEntries(others.map((box) => [box.dataset.index, box.value])) : undefined,
      title: changed(field(form, "[name=title]")),
      notation: String(notation()) === before ? undefined : notation(),
    };
    if (Object.values(written).some((value) => value !== undefined)) send(written);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.preventDefault(), form.requestSubmit();
  });
  // `maxlength` stops only typing, and a note that was moved here may have passed it.
  const checkLength = () => note.setCustomValidity(note.value.length > note.maxLength ? `A note can have ${note.maxLength.toLocaleString("en")} characters. Shorten it.` : "");
  note.addEventListener("input", checkLength);
  form.addEventListener("click", (event) => {
    const button = hit(event, "button");
    const [does, row] = [button?.getAttribute("value"), button?.closest(".au-other")];
    if (does === "cancel") dialog.close();
    if (!row) return;
    const box = field(row, "textarea");
    if (does === "move") note.value = `${note.value} ${box.value}`.trim();
    box.value = "";
    row.setAttribute("hidden", "");
    checkLength();
    note.focus();
  });
  // At once: the `close` event comes a frame later, and a quick key would be lost.
  new MutationObserver(() => dialog.open || dialog.remove()).observe(dialog, { attributeFilter: ["open"] });
  root.append(dialog);
  dialog.showModal();
  note.setSelectionRange(note.value.length, note.value.length);
}
