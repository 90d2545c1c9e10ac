// The player: a step number, the controls, and the parts that Python built. It knows nothing of trees.

import { afterPaint, beforePaint, wire } from "../sorting/hooks.js";
import { createCards } from "./cards.js";
import { createChrome, keepingFocus } from "./chrome.js";
import { all, find, hit, mayMove } from "./dom.js";
import { applyTheme, drawFigure, purge } from "./figures.js";
import { listenForKeys } from "./keys.js";
import { CODE_TAB, createPane } from "./pane.js";
import { cached } from "./parts.js";

/** @import { Controls, Frame, Load, Opening } from "./parts.js" */

/**
 * @typedef {object} Host
 * @property {Load} load
 * @property {(controls: Controls) => void} [moved]
 * @property {(action: object, controls: Controls) => void} [act]
 * @property {(frame: Frame, controls: Controls) => void} [write] Opens the form for a note.
 * @property {(leaves: number, controls: Controls) => void} [resize] While the size slider moves.
 * @property {(controls: Controls) => void} [resized] When it is let go.
 */

const AHEAD = [1, -1, 2, 3, 4, -2]; // steps fetched before they are asked for
const PLAY_MS = 1600;
const REST_MS = 100; // before drawing ahead, which would slow a held key or a dragged slider
const HURRY_MS = 350; // steps that come quicker than this are not animated

/**
 * @template Item
 * @param {Item[]} items
 * @param {Item} item
 */
const following = (items, item) => items[(items.indexOf(item) + 1) % items.length];

/**
 * A point's `customdata` is a node's number, "open:N" if it is folded, or "open:" to fold it again. A pie wraps it in a list.
 * @param {unknown} value
 * @returns {[string, string | undefined]}
 */
function nodeOf(value) {
  const [first, folded] = String([value].flat()[0]).split(":");
  return [folded ?? first, folded];
}

/**
 * Brings the stage in `root` to life. Call `open` with `Stage.opening`.
 * @param {HTMLElement} root
 * @param {Host} host
 */
export function createPlayer(root, host) {
  /** @type {Opening} */ let opening;
  /** @type {Load} */ let parts;
  /** @type {Controls} What the user wants. */ let controls;
  /** @type {Frame} What is on screen. */ let frame;
  /** @type {string | null} The folded node that was last opened, in this step and view. */ let opened = null;
  /** @type {number | undefined} */ let playing;
  /** @type {number[]} The folded nodes on screen that can be opened. */ let openable = [];
  let ticket = 0;
  let lastPaint = 0;

  /** @type {Load} */
  const part = (key) => parts(key);
  const chrome = createChrome(root);
  const cards = createCards(root, part, (value) => pick(...nodeOf(value)));
  const pane = createPane(root, part, (box, figure, onHover) => drawFigure(box, figure, { themed: opening.themed, onHover }));
  const keys = /** @type {HTMLDialogElement} */ (find(root, ".dt-keys"));
  const story = () => `${controls.detail}/${Number(controls.ask_first)}`;
  const report = () => ({ ...controls });
  /** @type {(of: Frame, candidate: string | null) => string} */
  const paneOf = (of, candidate) => of.candidates.find(([name]) => name === candidate)?.[1] ?? of.pane;

  /**
   * @param {Controls} wanted
   * @param {string | null} open
   */
  async function gather(wanted, open) {
    const from = opening;
    /** @type {Frame} */
    const next = await part(`frame/${story()}/${wanted.step}`);
    const [pictures, loaded] = await Promise.all([
      cards.load(from, wanted, next, open),
      pane.load(next, paneOf(next, wanted.candidate), wanted.pseudocode ? CODE_TAB : wanted.tab),
    ]);
    return { next, pictures, loaded };
  }

  /** Paints what is wanted once all its parts are here. Until then the last frame stays: never a blank. */
  async function show(animate = false) {
    const mine = ++ticket;
    const slow = setTimeout(() => mine === ticket && (root.ariaBusy = "true"), 400);
    try {
      const gathered = await gather(report(), opened);
      if (mine !== ticket) return;
      keepingFocus(root, () => paint(gathered, animate && mayMove() && performance.now() - lastPaint > HURRY_MS));
      host.moved?.(report());
      // After the paint, so that fetching never delays it.
      requestAnimationFrame(() => setTimeout(() => mine === ticket && fetchAhead()));
      drawNeighbours(mine);
    } catch (error) {
      if (mine === ticket && error instanceof Error && error.message) chrome.showFault(error.message);
    } finally {
      clearTimeout(slow);
      if (mine === ticket) root.ariaBusy = null;
    }
  }

  async function fetchAhead() {
    const [from, tree] = [controls.step, opening];
    for (const step of AHEAD.map((offset) => from + offset)) {
      if (tree !== opening || chrome.sizing() || Math.abs(controls.step - from) > 1) return;
      await gatherAhead(step);
    }
  }

  /** @param {number} step */
  const gatherAhead = (step) => (step < 0 || step > frame.steps ? null : gather({ ...controls, step, candidate: null }, null).catch(() => null));

  /** @param {number} mine The ticket of the paint that this follows. */
  async function drawNeighbours(mine) {
    for (const offset of [1, -1]) {
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      const gathered = mine === ticket && !chrome.sizing() && (await gatherAhead(frame.step + offset));
      if (gathered && mine === ticket) await cards.prepare(gathered.pictures, opening.themed);
    }
  }

  /**
   * Writes all the markup before it measures or scrolls anything, so that the panel is laid out once.
   * @param {Awaited<ReturnType<typeof gather>>} gathered
   * @param {boolean} animate
   */
  function paint({ next, pictures, loaded }, animate) {
    const before = beforePaint(root);
    const panel = find(root, ".dt-panel");
    if (next.panel !== frame?.panel) Object.assign(panel, { scrollTop: 0, innerHTML: next.panel });
    panel.tabIndex = next.candidates.length ? -1 : 0; // with no button in it, keys could not scroll it
    frame = next;
    openable = (pictures.beside ?? pictures.main).opens ?? [];
    controls.step = frame.step;
    root.dataset.kind = frame.kind;
    chrome.paintWords(opening, frame);
    chrome.paintControls(opening, controls, frame, pictures);
    cards.arrange(pictures);
    const finishPane = pane.paint(loaded, controls.unfolded);
    chrome.fitWords();
    finishPane();
    cards.paint(pictures, opening.themed, animate);
    Object.assign(root.dataset, { step: frame.step, steps: frame.steps, view: controls.view });
    afterPaint(root, before, animate, loaded.groups);
    lastPaint = performance.now();
  }

  /** @param {number} step */
  function go(step) {
    if (!frame) return; // the controls are there a little before the first step
    const wanted = Math.min(Math.max(step, 0), frame.steps);
    if (wanted === controls.step && controls.candidate === null) return;
    [controls.step, controls.candidate, opened] = [wanted, null, null];
    show(true);
  }

  /**
   * A click on a node opens it in place if it is folded, and otherwise goes to its step.
   * @param {string | undefined} node
   * @param {string} [folded]
   */
  async function pick(node, folded) {
    pause();
    if (folded !== undefined && (!folded || openable.includes(Number(folded)))) {
      opened = folded || null;
      return show(true);
    }
    node ??= folded;
    if (node === undefined) return;
    /** @type {{steps: number[]}} */
    const { steps } = await part(`node/${story()}/${node}`);
    go(steps.findLast((step) => step <= frame.step) ?? steps[0]); // the one that made it what it is now
  }

  /**
   * Changes the detail or "ask first", and stays at the same node.
   * @param {Partial<Controls>} change
   */
  async function retell(change) {
    const now = await part(`frame/${story()}/${controls.step}`);
    Object.assign(controls, change);
    [controls.step, controls.candidate, opened] = [now.numbers[story()], null, null];
    show();
  }

  function pause() {
    clearInterval(playing);
    playing = undefined;
    chrome.showPlaying(false);
  }

  /** @param {number} by */
  function moveAmongCandidates(by) {
    const panes = frame.candidates.map(([, key]) => key);
    if (!panes.length) return false;
    const at = panes.indexOf(paneOf(frame, controls.candidate));
    choosePane(panes[Math.min(Math.max(at + by, 0), panes.length - 1)]);
  }

  /** @param {Partial<Controls>} change */
  const choose = (change) => (Object.assign(controls, change), show());
  /** @param {Partial<Controls>} change */
  const redraw = (change) => ((opened = null), choose(change));
  /** @param {string} key */
  const choosePane = (key) => choose({ candidate: key === frame.pane ? null : frame.candidates.find(([, own]) => own === key)?.[0] ?? null });
  /** @param {string} tab */
  const chooseTab = (tab) => choose(tab === CODE_TAB ? { pseudocode: true } : { tab, pseudocode: false });
  /** @param {object} action */
  const act = (action) => (pause(), host.act?.(action, report()));

  /** @type {Record<string, () => unknown>} */
  const commands = {
    next: () => (controls.step >= frame.steps && opening.afterLast ? act(opening.afterLast) : go(controls.step + 1)),
    back: () => (controls.step <= 1 && opening.beforeFirst ? act(opening.beforeFirst) : go(controls.step - 1)),
    first: () => go(0),
    last: () => go(frame.steps),
    above: () => moveAmongCandidates(-1),
    below: () => moveAmongCandidates(1),
    play() {
      if (playing) return pause();
      go(controls.step < frame.steps ? controls.step + 1 : 0);
      playing = setInterval(() => (controls.step < frame.steps ? go(controls.step + 1) : pause()), PLAY_MS);
      chrome.showPlaying(true);
    },
    pause,
    view: () => redraw({ view: following(opening.views, controls.view) }),
    enlarge: () => redraw({ enlarged: !root.classList.contains("dt-enlarged") }),
    tab: () => chooseTab(pane.nextTab()),
    unfold: () => choose({ unfolded: !controls.unfolded }),
    code: () => choose({ pseudocode: !controls.pseudocode }),
    detail: () => retell({ detail: following(all(root, ".dt-detail option").map((each) => each.getAttribute("value") ?? ""), controls.detail) }),
    ask: () => retell({ ask_first: !controls.ask_first }),
    compare: () => redraw({ compare: !controls.compare }),
    confirm: () => act({ do: "target", column: valueOf(".dt-guess select") }),
    note: () => Boolean(host.write) && (pause(), host.write?.(frame, { ...report(), step: frame.step })),
    present: () => chrome.present(!chrome.presenting()),
    menu: () => chrome.showMenu(!chrome.menuOpen()),
    keys: () => (keys.open ? keys.close() : keys.showModal()),
    leave: () => (keys.open ? keys.close() : chrome.menuOpen() ? chrome.showMenu(false) : chrome.presenting() && chrome.present(false)),
  };

  /** @param {string} command */
  function run(command) {
    if (!frame) return false;
    if (["next", "back", "first", "last"].includes(command)) pause();
    if (!["menu", "leave"].includes(command)) chrome.showMenu(false);
    return commands[command]();
  }

  /** @param {string} selector */
  const valueOf = (selector) => /** @type {HTMLInputElement} */ (find(root, selector)).value;
  /** @type {(selector: string, type: string, listener: () => unknown) => void} */
  const on = (selector, type, listener) => find(root, selector).addEventListener(type, () => frame && listener());

  root.addEventListener("click", (event) => {
    const target = frame && hit(event, "button, [data-node], [data-open]");
    if (!target) return;
    const data = target.dataset;
    if (data.command) run(data.command);
    if (data.view) redraw({ view: data.view });
    if (data.tab) chooseTab(target.getAttribute("value") ?? "");
    if ((data.node || data.open) && !target.closest(".dt-pinned")) pick(data.node, data.open);
    if (data.pane) choosePane(data.pane);
    if (data.action) act(JSON.parse(data.action));
  });
  on(".dt-slider", "input", () => (pause(), go(Number(valueOf(".dt-slider")))));
  on(".dt-detail", "change", () => (chrome.showMenu(false), retell({ detail: valueOf(".dt-detail") })));
  on(".dt-guess select", "change", commands.confirm);
  on(".dt-size", "input", () => (pause(), host.resize?.(Number(valueOf(".dt-size input")), report())));
  on(".dt-size", "change", () => host.resized?.(report()));
  on(".dt-axes", "change", () => redraw({ axes: all(root, ".dt-axes :checked").map((option) => option.textContent ?? "") }));

  function refresh() {
    applyTheme(root);
    if (frame) show();
  }

  const stop = new AbortController();
  const sizes = new ResizeObserver(refresh);
  sizes.observe(find(root, ".dt-body"));
  wire(root);
  listenForKeys((command) => root.isConnected && run(command), stop.signal);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh, stop);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || chrome.present(false), stop);
  document.addEventListener("pointerdown", (event) => hit(event, ".dt-more") || chrome.showMenu(false), stop);

  /** @param {Opening} next */
  function open(next) {
    [opening, opened, parts] = [next, null, cached(host.load, next.parts)];
    controls = /** @type {Controls} */ (Object.fromEntries(Object.entries(next).filter(([name]) => name in next.defaults)));
    chrome.open(next);
    applyTheme(root);
    return show();
  }

  function close() {
    pause(), stop.abort(), sizes.disconnect(), purge(root);
    ticket++;
  }

  return { open, refresh, close };
}
