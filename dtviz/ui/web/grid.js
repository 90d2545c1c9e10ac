// The Table page's cells. Only the rows in sight are drawn, and one field moves from cell to cell,
// so an answer from Python never takes the focus or the scroll position away.

const ROW = 32; // pixels, as in table.css
const grids = new WeakMap();
// Requests that Python has not yet answered. They outlast the grid; memory.js repeats them.
const outbox = (window.dtvizOutbox ??= { requests: [], number: 0 });

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Keeps a request in the tab until memory.js has stored its result, so that a reload loses no edit. */
function journal(request) {
  try {
    remember("requests", [...(JSON.parse(recall("requests")) ?? []), request]);
  } catch {
    // the tab's storage is damaged, which the page has said
  }
}

function heading({ id, name, kind, facts, bars, use, chosen }) {
  const histogram = bars.map(([share, title]) => Object.assign(make("i", ""), { title, style: `height: ${100 * share}%` }));
  const role = make("small", "", kind, use ? make("em", "", use) : "");
  const button = make("button", chosen ? "tb-chosen" : "", make("b", "", name), role, make("span", "", ...histogram), make("small", "", facts));
  return Object.assign(button, { title: `${name}: ${facts}`, value: id });
}

/** Room for a column's heading and its first cells, in pixels. */
function widthOf({ name, facts, use, cells, remarks }) {
  const remarked = Object.entries(remarks).map(([row, remark]) => cells[row].length + remark.length);
  const letters = Math.max(name.length + 1, ...remarked, ...cells.slice(0, 50).map((text) => text.length));
  return Math.min(240, 16 + Math.max(8 * letters, 6 * facts.length, use ? 56 + 6 * use.length : 60));
}

/** Python's cells, with the unanswered requests shown as if they were done. */
function expected({ columns, sets }) {
  const cells = columns.map((column) => column.cells.map((text, row) => ({ text, remark: column.remarks[row], set: sets[row] })));
  for (const { do: action, row, column, text } of outbox.requests) {
    if (!columns.some(({ id }) => id === column)) continue;
    if (action === "delete") cells.forEach((each) => each.splice(row, 1));
    if (action === "set") cells.forEach((each, position) => (each[row] = columns[position].id === column ? { text } : (each[row] ?? { text: "" })));
  }
  return cells;
}

function mount(parentElement) {
  const field = Object.assign(make("input", ""), { spellcheck: false, autocomplete: "off" });
  const nameField = Object.assign(make("input", "tb-name"), { spellcheck: false, autocomplete: "off", hidden: true });
  const [head, rows, cursor] = [make("div", "tb-row tb-head", nameField), make("div", "tb-rows"), make("div", "tb-row tb-cursor", field)];
  const root = make("div", "tb-grid", make("div", "tb-sheet", head, make("div", "tb-body", rows, cursor)));
  parentElement.append(root);
  let data, trigger, cells, headings, layout;
  let naming = null; // the id of the column whose heading has the name field
  let [row, column, home] = [0, 0, 0]; // Enter goes back to the column where tabbing began
  let [typed, inText] = [false, false]; // whether the field was changed; whether arrows move within it

  const height = () => cells[0].length + (data.editable ? 1 : 0); // a spare row to type in
  const shown = () => cells[column][row]?.text ?? "";
  const send = () => outbox.requests.length && trigger("requests", outbox.requests);

  function ask(request) {
    outbox.number = Math.max(outbox.number + 1, data.done + 1, Date.now());
    request = { row, column: data.columns[column].id, ...request, number: outbox.number };
    outbox.requests = [...outbox.requests, request];
    journal(request);
    if (outbox.requests.length === 1) send(); // the others go when this one is answered
    refresh();
  }

  function drawRow(index) {
    const spare = index === cells[0].length;
    const label = make("span", "tb-number", spare ? "+" : `${index + 1}`);
    const set = cells[0][index]?.set;
    if (!spare) label.title = "Click to make it a validation row, then a test row";
    if (set) label.prepend(make("small", `tb-set tb-${set}`, set));
    if (data.editable && !spare) label.append(Object.assign(make("button", "", "×"), { title: "Delete this row (Ctrl+Delete)", tabIndex: -1 }));
    const line = make("div", spare ? "tb-row tb-spare" : "tb-row", label);
    data.columns.forEach(({ kind, target }, position) => {
      const { text, remark } = cells[position][index] ?? { text: position ? "" : "Add a row" };
      const cell = make("span", `tb-cell tb-${kind}-cell`, text);
      if (remark) cell.append(make("small", "", remark)), (cell.title = `${text} ${remark}`);
      cell.classList.toggle("tb-target", target);
      cell.dataset.column = position;
      line.append(cell);
    });
    line.dataset.row = index;
    line.style.top = `${index * ROW}px`;
    return line;
  }

  function drawRows() {
    const first = Math.max(0, Math.floor(root.scrollTop / ROW) - 10);
    const length = Math.min(height() - first, Math.ceil(innerHeight / ROW) + 20);
    rows.replaceChildren(...Array.from({ length }, (_, offset) => drawRow(first + offset)));
  }

  function drawField() {
    cursor.style.top = `${row * ROW}px`;
    field.style.gridColumn = column + 2;
    field.setAttribute("aria-label", `${data.columns[column].name}, row ${row + 1}`);
    if (typed || inText) return;
    field.value = shown();
    if (document.activeElement === field) field.select();
  }

  function refresh() {
    cells = expected(data);
    [row, column] = [Math.min(row, height() - 1), Math.min(column, cells.length - 1)];
    rows.style.height = `${height() * ROW}px`;
    root.classList.toggle("tb-marked", Object.keys(data.sets).length > 0);
    root.dataset.pending = outbox.requests.length;
    root.classList.toggle("tb-opening", outbox.requests.some((request) => request.do === "open"));
    drawRows();
    drawField();
  }

  function commit() {
    const changed = typed && field.value !== shown();
    typed = inText = false;
    if (changed) ask({ do: "set", text: field.value });
  }

  function go(toRow, toColumn, tabbing = false) {
    commit();
    row = Math.max(0, Math.min(toRow, height() - 1));
    column = Math.max(0, Math.min(toColumn, cells.length - 1));
    home = tabbing ? Math.min(home, column) : column;
    field.focus({ preventScroll: true });
    drawField();
    field.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A click on a heading selects its name at once, so that no letter waits for Python. */
  function openColumn(position) {
    commitName();
    const { id, name } = data.columns[position];
    const renamed = outbox.requests.findLast((request) => request.do === "rename" && request.column === id);
    naming = id;
    Object.assign(nameField, { hidden: false, defaultValue: renamed?.text ?? name, value: renamed?.text ?? name });
    drawNameField();
    nameField.focus();
    nameField.select();
    ask({ do: "open", column: id });
  }

  function drawNameField() {
    const position = data.columns.findIndex(({ id }) => id === naming);
    if (position < 0) return (naming = null), (nameField.hidden = true);
    nameField.style.gridColumn = `${position + 2} / span 1`;
    nameField.setAttribute("aria-label", `Heading ${position + 1}`);
  }

  function commitName() {
    const [id, text] = [naming, nameField.value];
    naming = null;
    if (id !== null && text !== nameField.defaultValue) ask({ do: "rename", column: id, text });
  }

  nameField.onblur = () => {
    if (document.activeElement === nameField) return; // only the window was left
    commitName();
    drawNameField();
    if (outbox.requests.length > 1) send(); // the next click may be on another page
  };
  nameField.onkeydown = (event) => {
    const position = data.columns.findIndex(({ id }) => id === naming);
    const next = position + (event.shiftKey ? -1 : 1);
    const leave = () => head.querySelectorAll("button")[position].focus();
    const down = (to) => (data.editable ? go(0, to) : leave());
    const action = event.ctrlKey || event.metaKey
      ? nameField.value === nameField.defaultValue && undoOrRedo(event)
      : {
        Tab: () => (data.columns[next] ? openColumn(next) : next < 0 ? leave() : down(0)),
        Enter: () => down(position),
        ArrowDown: () => down(position),
        Escape: () => ((nameField.value = nameField.defaultValue), leave()),
      }[event.key];
    if (action && !event.isComposing) event.preventDefault(), action();
  };

  function deleteRow(index) {
    commit();
    if (index < cells[0].length) ask({ do: "delete", row: index });
  }

  function undoOrRedo({ key, shiftKey }) {
    const action = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    return action && (() => ask({ do: action }));
  }

  /** What a key does, or nothing if it is the browser's to handle. */
  function actionOf({ key, shiftKey, ctrlKey, metaKey }) {
    const [step, page, writing] = [shiftKey ? -1 : 1, Math.floor(root.clientHeight / ROW) - 4, typed || inText];
    if (ctrlKey || metaKey) {
      if (writing) return null;
      return undoOrRedo({ key, shiftKey }) || { Delete: () => deleteRow(row), Home: () => go(0, 0), End: () => go(Infinity, 0) }[key];
    }
    const next = row * cells.length + column + step;
    const leaving = next < 0 || (next >= height() * cells.length && !typed);
    return {
      Tab: !leaving && (() => go(Math.floor(next / cells.length), next % cells.length, true)),
      Enter: () => go(row + step, home),
      ArrowDown: () => go(row + 1, column),
      ArrowUp: () => go(row - 1, column),
      ArrowLeft: !inText && (() => go(row, column - 1)),
      ArrowRight: !inText && (() => go(row, column + 1)),
      PageDown: () => go(row + page, column),
      PageUp: () => go(row - page, column),
      F2: () => ((inText = true), field.setSelectionRange(field.value.length, field.value.length)),
      Escape: () => (writing ? ((typed = inText = false), drawField()) : field.blur()),
    }[key];
  }

  field.onkeydown = (event) => {
    const action = !event.isComposing && actionOf(event);
    if (action) event.preventDefault(), action();
  };
  field.oninput = () => (typed = true);
  field.onfocus = drawField;
  field.onmousedown = () => (inText = true);
  field.onblur = () => {
    commit();
    if (outbox.requests.length > 1) send(); // the next click may be on another page
  };
  field.onpaste = (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    typed = inText = false;
    ask({ do: "paste", text });
  };
  // Not a click: the row may be drawn again between the press and the release.
  rows.onmousedown = (event) => {
    const line = event.target.closest(".tb-row");
    if (!line || event.button) return;
    if (event.target.closest(".tb-number") && !event.target.matches("button") && !line.matches(".tb-spare")) {
      return event.preventDefault(), commit(), ask({ do: "mark", row: +line.dataset.row });
    }
    if (!data.editable) return;
    event.preventDefault();
    if (!event.target.matches("button")) go(+line.dataset.row, +(event.target.closest(".tb-cell")?.dataset.column ?? 0));
    else if (event.detail < 2) deleteRow(+line.dataset.row); // a double click's second half is on the next row
  };
  head.onclick = ({ target }) => target.closest("button") && openColumn(data.columns.findIndex(({ id }) => id === target.closest("button").value));
  root.onscroll = drawRows;

  const closing = new AbortController();
  const listen = (type, listener) => addEventListener(type, listener, { capture: true, signal: closing.signal });
  listen("pagehide", () => {
    commit();
    commitName();
    // A new name goes by Streamlit's own field, which a reload would outrun.
    const [chosen, text] = [data.columns.find(({ chosen }) => chosen), document.querySelector(".st-key-column_name input")?.value];
    if (chosen && text && text !== chosen.name) ask({ do: "rename", column: chosen.id, text });
  });
  listen("click", (event) => event.detail > 1 && event.target.closest(".st-key-table_names, [class*=st-key-delete_]") && event.stopPropagation());
  // Undo and Redo work all over the page, but a text field keeps its own.
  listen("keydown", (event) => {
    const action = (event.ctrlKey || event.metaKey) && !event.target.closest("input, textarea, [role=dialog]") && undoOrRedo(event);
    if (action) event.preventDefault(), action();
  });

  function drawHead() {
    const now = JSON.stringify(data.columns.map(({ cells, ...about }) => about));
    if (now === headings) return;
    headings = now;
    while (head.firstChild !== nameField) head.firstChild.remove(); // the field keeps the focus
    head.prepend(make("span", "tb-number"), ...data.columns.map(heading));
    const named = data.columns.find(({ id }) => id === naming);
    const waiting = outbox.requests.some((request) => request.do === "rename");
    if (named && !waiting && nameField.value === nameField.defaultValue && nameField.value !== named.name) {
      nameField.value = nameField.defaultValue = named.name; // after an Undo
      nameField.select();
    }
    drawNameField();
    const shape = JSON.stringify(data.columns.map(({ id, name, remarks }) => [id, name, Math.max(0, ...Object.values(remarks).map((text) => text.length))]));
    if (shape !== layout) {
      layout = shape; // the widths stay put while cells are edited, unless a remark needs room
      const widths = data.columns.map(widthOf);
      root.style.setProperty("--columns", widths.map((width) => `minmax(0, ${width}fr)`).join(" "));
      root.style.setProperty("--width", `${widths.reduce((sum, width) => sum + width)}px`);
    }
    if (document.activeElement !== field) head.querySelector(".tb-chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  return {
    update(fresh, setTriggerValue) {
      // The field stays with its column, wherever that now is.
      const positionOf = (old) => fresh.columns.findIndex(({ id }) => id === old.id);
      if (data && positionOf(data.columns[column]) >= 0) column = positionOf(data.columns[column]);
      else typed = inText = false;
      if (data?.columns.every((old) => positionOf(old) < 0)) (row = column = home = 0), root.scrollTo(0, 0);
      [data, trigger] = [fresh, setTriggerValue];
      const waiting = outbox.requests.length;
      outbox.requests = outbox.requests.filter(({ number }) => number > data.done);
      if (outbox.requests.length < waiting) send();
      cursor.hidden = !data.editable;
      drawHead();
      refresh();
    },
    close() {
      commit();
      commitName();
      closing.abort();
      root.remove();
      grids.delete(parentElement);
    },
  };
}

export default function ({ parentElement, data, setTriggerValue }) {
  if (!grids.has(parentElement)) grids.set(parentElement, mount(parentElement));
  const grid = grids.get(parentElement);
  grid.update(data, setTriggerValue);
  return grid.close;
}
