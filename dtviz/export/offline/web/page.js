// An offline lesson's page: the player and the practice, joined to the parts that the page holds.

import { all, find } from "../../../stage/player/dom.js";
import { applyTheme, plotly } from "../../../stage/player/figures.js";
import { createPlayer } from "../../../stage/player/player.js";
import { createMemory } from "./memory.js";
import { partLoader, unpack } from "./packed.js";
import { startPractice } from "./practice.js";

/** In a notebook, light or dark is the notebook's choice and not the system's. */
function followTheme() {
  const light = window.frameElement?.ownerDocument.body.dataset.jpThemeLight;
  if (light) document.body.style.setProperty("--st-background-color", light === "true" ? "#ffffff" : "#000000");
  applyTheme(document.body);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => applyTheme(document.body));
}

/** A site's pages share it. A single file holds its own. */
async function loadPlotly() {
  if (!plotly()) document.head.append(Object.assign(document.createElement("script"), { textContent: await unpack("plotly") }));
}

/** What a link asks for, as in `#practise` or `#step=5`. It is then dropped, so that a reload resumes. */
function takeLink() {
  const [, practise, step] = location.hash.match(/^#(?:(practise)|step=(\d{1,9}))$/) ?? [];
  if (practise || step) history.replaceState(null, "", location.href.split("#")[0]);
  return { section: practise ?? (step && "lesson"), step: step ? Number(step) : undefined };
}

export async function start() {
  followTheme();
  const [contents] = await Promise.all([unpack("contents"), loadPlotly(), document.fonts.load('1em "Source Sans"')]);
  const { opening, keys, identity, section } = JSON.parse(contents);
  const [load, memory] = [partLoader(keys), createMemory(identity)];
  const [main, holder, practice, score] = ["main", ".dt-holder", ".ol-practice", ".ol-score"].map((each) => find(document, each));
  const player = createPlayer(find(holder, ".dt-stage"), {
    load,
    moved: (controls) => memory.keep({ controls }),
    act: (action) => "link" in action && location.assign(String(action.link)),
  });
  let [playing, practising] = [false, false];

  /**
   * The section that is not wanted leaves the page, and so takes no keys.
   * @param {string} name
   * @param {number} [step]
   */
  async function enter(name, step) {
    const practise = name === "practise" && Boolean(practice);
    const questions = practise && (await load("practice/run"));
    main.replaceChildren(practise ? practice : holder);
    for (const tab of all(document, "[data-section]")) tab.ariaPressed = String((tab.dataset.section === "practise") === practise);
    if (score) score.hidden = !practise;
    memory.keep({ section: name });
    if (practise && !practising) startPractice(practice, score, questions, memory);
    else if (practise) find(practice, "input").focus({ preventScroll: true });
    else if (!playing || step !== undefined) await resume(step);
    [playing, practising] = [playing || !practise, practising || practise];
  }

  /** @param {number} [wanted] */
  async function resume(wanted) {
    const controls = { ...opening, ...(wanted === undefined ? memory.progress.controls : { step: wanted }) };
    const { steps } = await load(`frame/${controls.detail}/${Number(controls.ask_first)}/0`);
    await player.open({ ...controls, step: Math.min(controls.step, steps) });
  }

  for (const tab of all(document, "[data-section]")) tab.addEventListener("click", () => enter(tab.dataset.section ?? ""));
  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link.section) enter(link.section, link.step);
  });
  find(document, "#notice").remove();
  main.replaceChildren();
  for (const part of all(document, "header, main")) part.hidden = false;
  const link = takeLink();
  await enter(link.section ?? memory.progress.section ?? section, link.step);
}
