// The cells of the row to predict. Enter, Tab and a click elsewhere all send what was typed.

/** @typedef {{name: string, text: string, categories: string[]}} Field */
/** @typedef {{number: number, name: string, text: string}} Edit */

const FIELD = `<label><span></span><input placeholder="Blank" autocomplete="off"></label>`;
const LIST = `<datalist></datalist><select tabindex="-1"></select>`;

/** @type {Edit[]} Sent again with each new edit until Python has them: quick reports merge. */
let waiting = [];
let count = 0;

/** @param {Field} field @param {number} index */
function build({ name, categories }, index) {
  const box = document.createElement("div");
  box.className = "ev-field";
  box.innerHTML = categories.length ? FIELD + LIST : FIELD;
  box.dataset.name = box.title = box.getElementsByTagName("span")[0].textContent = name;
  for (const list of box.querySelectorAll("datalist, select")) {
    list.append(...categories.map((label) => new Option(label, label)));
  }
  // The suggestions narrow as one types, so the arrow opens a list that always has them all.
  box.querySelector("datalist")?.setAttribute("id", `ev-categories-${index}`);
  box.querySelector("select")?.setAttribute("aria-label", "All its categories");
  if (categories.length) box.querySelector("input")?.setAttribute("list", `ev-categories-${index}`);
  return box;
}

/** @param {import("../../host/web/bridge.js").Mounted<{fields: Field[], done: number}>} mounted */
export default function ({ parentElement, data, setTriggerValue }) {
  const form = parentElement.querySelector("div") ?? parentElement.appendChild(document.createElement("div"));
  waiting = waiting.filter(({ number }) => number > data.done);
  count = Math.max(count, data.done);

  data.fields.forEach((field, index) => {
    // A field that stays is never replaced, so that it keeps the focus and its half-typed text.
    const shape = JSON.stringify([field.name, field.categories]);
    let box = /** @type {HTMLElement | undefined} */ (form.children[index]);
    if (box?.dataset.shape !== shape) {
      const old = box;
      box = build(field, index);
      box.dataset.shape = shape;
      if (old) old.replaceWith(box);
      else form.append(box);
    }
    const [input, list] = [box.getElementsByTagName("input")[0], box.querySelector("select")];
    const isBusy = input.dataset.typing || waiting.some(({ name }) => name === field.name);
    if (!isBusy && input.value !== field.text) input.value = field.text;
    if (list) list.value = field.text;

    const send = () => {
      delete input.dataset.typing;
      waiting.push({ number: ++count, name: field.name, text: input.value });
      setTriggerValue("typed", waiting);
    };
    input.onfocus = () => input.select();
    input.oninput = () => (input.dataset.typing = "yes");
    input.onchange = input.onblur = () => input.dataset.typing && send();
    if (list) {
      list.onchange = () => {
        input.value = list.value;
        send();
      };
    }
  });
  while (form.children.length > data.fields.length) form.lastChild?.remove();
}
