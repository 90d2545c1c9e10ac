// The tabs under the candidates. The chosen tab stays chosen from step to step, wherever it applies.

import { all, fill, find, hit } from "./dom.js";
import { plotly, purge } from "./figures.js";

/**
 * @typedef {{name: string, title: string, key?: string, html: string, figure?: unknown}} Tab
 * @typedef {{key: string, tabs: Tab[], name: string, buttons: string, groups?: string, content: Tab}} Pane
 */

export const CODE_TAB = "pseudocode";

/**
 * @param {HTMLElement} root
 * @param {import("./parts.js").Load} part
 * @param {(box: HTMLElement, figure: unknown, onHover: (index: string) => void) => void} draw
 */
export function createPane(root, part, draw) {
  const [tabRow, body, buttons] = [".dt-pane-tabs", ".dt-pane", ".dt-buttons"].map((each) => find(root, each));
  /** @type {Pane | undefined} */
  let painted;
  let trialWanted = "";

  /**
   * All that is needed to paint a pane, so that it appears in one go.
   * @param {import("./parts.js").Frame} frame
   * @param {string} key
   * @param {string} name The tab that is wanted.
   * @returns {Promise<Pane>}
   */
  async function load({ code }, key, name) {
    const pane = await part(key);
    const tabs = [...pane.tabs, { name: CODE_TAB, title: "Algorithm", html: code }];
    const tab = tabs.find((/** @type {Tab} */ each) => each.name === name) ?? tabs[0];
    return { key, tabs, name: tab.name, buttons: pane.buttons, groups: pane.groups, content: tab.key ? await part(tab.key) : tab };
  }

  /**
   * @param {Pane} pane
   * @param {boolean} unfolded
   * @returns {() => void} The rest of the work, which needs the page laid out.
   */
  function paint(pane, unfolded) {
    const hadFocus = tabRow.contains(document.activeElement);
    const same = painted?.content === pane.content;
    painted = pane;
    body.dataset.name = pane.name;
    tabRow.replaceChildren(
      ...pane.tabs.map(({ name, title }) => {
        const button = Object.assign(document.createElement("button"), { textContent: title, value: name });
        button.dataset.tab = title;
        button.ariaPressed = String(name === pane.name);
        return button;
      }),
    );
    fill(buttons, pane.buttons);
    if (!same) {
      purge(body);
      body.innerHTML = pane.content.html;
    }
    body.querySelector(".dt-unfold")?.setAttribute("aria-expanded", String(unfolded));
    for (const bar of all(root, "[data-pane]")) bar.ariaPressed = String(bar.dataset.pane === pane.key);
    return () => {
      if (hadFocus) find(tabRow, "[aria-pressed=true]").focus();
      if (!same) body.scrollTop = 0;
      if (pane.content.figure) draw(find(body, ".dt-chart"), pane.content.figure, showTrial);
    };
  }

  /**
   * Shows the working of one threshold or grouping.
   * @param {string} index
   */
  async function showTrial(index) {
    const splits = find(body, "[data-try]");
    const key = (trialWanted = `${splits.dataset.try}/${index}`);
    const trial = await part(key);
    if (key !== trialWanted || !splits.isConnected) return;
    find(splits, ".dt-trial").innerHTML = trial.html;
    const slider = splits.querySelector(".dt-cut");
    if (!(slider instanceof HTMLInputElement)) return;
    slider.value = index;
    plotly().relayout(find(splits, ".js-plotly-plot"), { "shapes[0].x0": trial.at, "shapes[0].x1": trial.at });
  }

  /** Ticked categories go into the action of the button beside them. */
  function groupTicked() {
    const boxes = /** @type {HTMLInputElement[]} */ (all(body, ".dt-boxes input"));
    const categories = boxes.filter((box) => box.checked).map((box) => box.value);
    const button = /** @type {HTMLButtonElement} */ (find(body, ".dt-boxes button"));
    button.disabled = !categories.length || categories.length === boxes.length;
    const action = JSON.parse(button.dataset.action ?? "");
    button.dataset.action = JSON.stringify({ ...action, choice: { ...action.choice, categories } });
  }

  body.addEventListener("input", (event) => {
    const slider = hit(event, ".dt-cut");
    if (slider instanceof HTMLInputElement) showTrial(slider.value);
    if (hit(event, ".dt-boxes")) groupTicked();
  });

  body.addEventListener("click", async (event) => {
    const { trial, list } = hit(event, "button")?.dataset ?? {};
    if (trial) {
      await showTrial(trial);
      body.querySelector(".dt-trial")?.scrollIntoView({ block: "nearest" });
    }
    if (list) find(body, ".dt-list").innerHTML = (await part(list)).html;
  });

  /** The name of the tab after the one on show. */
  function nextTab() {
    const names = painted?.tabs.map((each) => each.name) ?? [];
    return names[(names.indexOf(painted?.name ?? "") + 1) % names.length];
  }

  return { load, paint, nextTab };
}
