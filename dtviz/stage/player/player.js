// The player: a step number, the controls, and the parts that Python built. It knows nothing of trees.

const AHEAD = [1, -1, 2, 3, 4, -2]; // steps fetched before they are asked for
const MOST_PARTS = 600;
const PLAY_MS = 1600;
const HURRY_MS = 350; // steps that come quicker than this are not animated
const FOCUS_GROUPS = ".dt-crumbs, .dt-tools, .dt-pinned-head, .dt-status, .dt-panel, .dt-buttons, .dt-pane";

/**
 * Brings the stage in `root` to life. The host supplies `load(key)`, a promise of a part, and may
 * supply `moved(controls)`, `act(action, controls)` and `ownsKeys()`. Call `open` with `Stage.opening`.
 */
function createPlayer(root, host) {
  const find = (selector) => root.querySelector(selector);
  const all = (selector) => [...root.querySelectorAll(selector)];
  let opening, parts, frame; // `frame` is what is on screen
  let controls; // what the user wants: the fields of Python's `Controls`
  let ticket = 0;
  let lastPaint = 0;
  let playing = null;

  function part(key) {
    const cache = parts;
    if (!cache.has(key)) {
      if (cache.size > MOST_PARTS) cache.delete(cache.keys().next().value);
      cache.set(key, host.load(key).catch((error) => (cache.delete(key), Promise.reject(error))));
    }
    return cache.get(key);
  }

  const draw = (box, figure, options) => drawFigure(box, figure, { themed: opening.themed, ...options });
  const pane = createPane(root, part, draw);
  const story = () => `${controls.detail}/${Number(controls.ask_first)}`;
  const comparing = () => opening.pinned && controls.compare;
  const paneOf = (of, candidate) => of.candidates.find(([name]) => name === candidate)?.[1] ?? of.pane;

  async function gather(step, candidate = null) {
    const { view, axes, pseudocode, tab } = controls;
    const wanted = await part(`frame/${story()}/${step}`);
    const columns = axes.map((axis) => opening.columns.find(([, name]) => name === axis)[0]);
    const loads = [
      part(["picture", view, wanted.moment, ...(view === "regions" ? columns : [])].join("/")),
      pane.load(paneOf(wanted, candidate), wanted.code, pseudocode ? CODE_TAB : tab),
      comparing() ? part(`pinned/${view}`) : null,
    ];
    return [wanted, ...(await Promise.all(loads))];
  }

  /** Paints what is wanted once all its parts are here. Until then the last frame stays: never a blank. */
  async function show(animate = false) {
    const mine = ++ticket;
    const slow = setTimeout(() => mine === ticket && root.setAttribute("aria-busy", true), 400);
    try {
      const gathered = await gather(controls.step, controls.candidate);
      if (mine !== ticket) return;
      keepingFocus(() => paint(...gathered, animate));
      host.moved?.(report());
      // After the paint, so that fetching never delays it.
      requestAnimationFrame(() => setTimeout(() => mine === ticket && fetchAhead()));
    } catch (error) {
      if (mine === ticket && error.message) find(".dt-sentence").textContent = error.message;
    } finally {
      clearTimeout(slow);
      if (mine === ticket) root.removeAttribute("aria-busy");
    }
  }

  async function fetchAhead() {
    const from = controls.step;
    for (const step of AHEAD.map((offset) => from + offset)) {
      if (step >= 1 && step <= frame.steps && Math.abs(controls.step - from) < 2) await gather(step).catch(() => {});
    }
  }

  /** A button that a repaint replaces hands the focus to its successor, its neighbour or Next. */
  function keepingFocus(repaint) {
    const focused = document.activeElement;
    const group = root.contains(focused) && focused.closest(FOCUS_GROUPS);
    const buttons = () => [...group.querySelectorAll("button")].filter((button) => button.checkVisibility());
    const index = group && buttons().indexOf(focused);
    repaint();
    if (!group || (focused.isConnected && focused.checkVisibility())) return;
    const left = buttons();
    const successor = left.find((button) => button.textContent === focused.textContent);
    (successor ?? left[index] ?? left.at(-1) ?? find("[data-command=next]")).focus({ preventScroll: true });
  }

  function paint(next, picture, loadedPane, pinned, animate) {
    if (next !== frame) {
      find(".dt-sentence").innerHTML = next.sentence;
      find(".dt-panel").innerHTML = next.panel;
      Object.assign(find(".dt-guide"), { textContent: next.guide, hidden: !opening.guided });
    }
    paintSlots(next.asking);
    frame = next;
    controls.step = frame.step;
    paintControls();
    pane.paint(loadedPane);
    const now = performance.now();
    paintPicture(find(".dt-picture"), picture, { animate: animate && now - lastPaint > HURRY_MS, onClick: goToNode });
    find(".dt-crumbs").innerHTML = picture.crumbs;
    picture.axes?.forEach((column, axis) => (all(".dt-axes select")[axis].value = column));
    if (pinned) paintPicture(find(".dt-pinned"), pinned, {});
    lastPaint = now;
    Object.assign(root.dataset, { step: frame.step, steps: frame.steps, view: controls.view });
  }

  /** The host's own HTML. It is left alone while it is the same, or a screen reader would repeat it. */
  function paintSlots(asking) {
    const slots = { ...opening.slots };
    if (asking) slots.status = slots["status-asking"] ?? slots.status;
    for (const name of ["status", "tools", "pinned-head"]) {
      const slot = find(`.dt-${name}`);
      if (slot.html !== slots[name]) slot.innerHTML = (slot.html = slots[name]) ?? "";
    }
  }

  function paintPicture(card, picture, options) {
    const box = card.querySelector(".dt-chart");
    card.querySelector(".dt-legend").innerHTML = picture.legend;
    const look = [box.clientWidth, box.clientHeight, root.dataset.theme].join();
    if (box.picture === picture && box.look === look) return;
    options.animate &&= box.look === look;
    Object.assign(box, { picture, look });
    box.setAttribute("aria-label", picture.description);
    draw(box, picture.figure, { fit: picture.fit, ...options });
  }

  function paintControls() {
    Object.assign(find(".dt-slider"), { max: frame.steps, value: frame.step });
    find(".dt-count").textContent = `${frame.step.toLocaleString("en")} / ${frame.steps.toLocaleString("en")}`;
    find(".dt-detail").value = controls.detail;
    find("[data-command=ask]").setAttribute("aria-pressed", controls.ask_first);
    const ended = { first: frame.step === 1, last: frame.step === frame.steps };
    ended.back = ended.first && !opening.beforeFirst;
    ended.next = ended.last && !opening.afterLast;
    for (const [name, off] of Object.entries(ended)) find(`[data-command=${name}]`).setAttribute("aria-disabled", off);
    for (const button of all("[data-view]")) {
      button.setAttribute("aria-pressed", button.dataset.view === controls.view);
      button.hidden = !opening.views.includes(button.dataset.view);
    }
    const choosing = controls.view === "regions" && !opening.fixedAxes;
    find(".dt-axes").hidden = !choosing;
    find(".dt-crumbs").hidden = choosing;
    find(".dt-pinned").hidden = !comparing();
    find(".dt-numbers").hidden = comparing();
    find("[data-command=compare]")?.setAttribute("aria-pressed", comparing());
  }

  const report = () => ({ ...controls });

  function go(step) {
    if (!frame) return; // the controls are there a moment before the first step
    const wanted = Math.min(Math.max(step, 1), frame.steps);
    if (wanted === controls.step && controls.candidate === null) return;
    [controls.step, controls.candidate] = [wanted, null];
    show(true);
  }

  async function goToNode(node) {
    pause();
    const { steps } = await part(`node/${story()}/${node}`);
    go(steps.findLast((step) => step <= frame.step) ?? steps[0]); // the one that made it what it is now
  }

  /** Changes the detail or "ask first", and stays at the same node. */
  async function retell(change) {
    const now = await part(`frame/${story()}/${controls.step}`);
    Object.assign(controls, change);
    [controls.step, controls.candidate] = [now.numbers[story()], null];
    show();
  }

  function pause() {
    playing = clearInterval(playing);
    find(".dt-play").textContent = "Play";
  }

  function present(on) {
    root.classList.toggle("dt-presenting", on);
    find(".dt-present").textContent = on ? "Exit" : "Present";
    if (on) document.documentElement.requestFullscreen?.().catch(() => {}); // it still fills the window
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  function moveAmongBars(by) {
    const panes = frame.candidates.map(([, key]) => key);
    if (!panes.length) return false;
    const at = panes.indexOf(paneOf(frame, controls.candidate));
    choosePane(panes[Math.min(Math.max(at + by, 0), panes.length - 1)]);
  }

  const following = (items, item) => items[(items.indexOf(item) + 1) % items.length];
  const choose = (change) => (Object.assign(controls, change), show());
  const choosePane = (key) => choose({ candidate: key === frame.pane ? null : frame.candidates.find(([, own]) => own === key)[0] });
  const chooseTab = (tab) => choose(tab === CODE_TAB ? { pseudocode: true } : { tab, pseudocode: false });
  const chooseView = (view) => choose({ view });
  const presenting = () => root.classList.contains("dt-presenting");

  const commands = {
    next() {
      const atEnd = frame && controls.step >= frame.steps && opening.afterLast;
      atEnd ? host.act(opening.afterLast, report()) : go(controls.step + 1);
    },
    back: () => (controls.step === 1 && opening.beforeFirst ? host.act(opening.beforeFirst, report()) : go(controls.step - 1)),
    first: () => go(1),
    last: () => go(frame.steps),
    above: () => moveAmongBars(-1),
    below: () => moveAmongBars(1),
    play() {
      if (playing) return pause();
      go(controls.step < frame.steps ? controls.step + 1 : 1);
      playing = setInterval(() => (controls.step < frame.steps ? go(controls.step + 1) : pause()), PLAY_MS);
      find(".dt-play").textContent = "Pause";
    },
    view: () => chooseView(following(opening.views, controls.view)),
    tab: () => chooseTab(following(pane.shown().tabs.map((each) => each.name), pane.shown().name)),
    code: () => choose({ pseudocode: !controls.pseudocode }),
    detail: () => retell({ detail: following(all(".dt-detail option").map((o) => o.value), controls.detail) }),
    ask: () => retell({ ask_first: !controls.ask_first }),
    compare: () => choose({ compare: !controls.compare }),
    present: () => present(!presenting()),
    leave: () => (find(".dt-keys").open ? commands.keys() : presenting() && present(false)),
    keys: () => (find(".dt-keys").open ? find(".dt-keys").close() : find(".dt-keys").showModal()),
  };

  function run(command) {
    if (!frame) return false;
    if (["next", "back", "first", "last"].includes(command)) pause();
    return commands[command]();
  }

  root.addEventListener("click", ({ target }) => {
    if (!frame) return;
    const button = target.closest("button");
    const data = button?.dataset ?? {};
    if (data.command) run(data.command);
    if (data.view) chooseView(data.view);
    if (data.tab) chooseTab(button.value);
    if (data.node) goToNode(data.node);
    if (data.pane) choosePane(data.pane);
    if (data.action) pause(), host.act(JSON.parse(data.action), report());
  });
  find(".dt-slider").addEventListener("input", ({ target }) => (pause(), go(Number(target.value))));
  find(".dt-detail").addEventListener("change", ({ target }) => frame && retell({ detail: target.value }));
  find(".dt-axes").addEventListener("change", () => {
    const nameOf = ({ value }) => opening.columns.find(([column]) => column === Number(value))[1];
    choose({ axes: all(".dt-axes select").map(nameOf) });
  });

  function refresh() {
    applyTheme(root);
    if (frame) show();
  }

  const stop = new AbortController();
  const stopKeys = listenForKeys((command) => root.isConnected && (host.ownsKeys?.() ?? true) && run(command));
  const sizes = new ResizeObserver(refresh);
  sizes.observe(find(".dt-body"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh, stop);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false), stop);

  function open(next) {
    opening = next;
    controls = Object.fromEntries(Object.keys(opening.defaults).map((name) => [name, opening[name]]));
    parts = new Map(Object.entries(opening.parts).map(([key, value]) => [key, Promise.resolve(value)]));
    all(".dt-axes select").forEach((select, axis) => {
      const columns = axis ? opening.columns : opening.columns.slice(0, -1); // the target only goes up
      select.replaceChildren(...columns.map(([value, name]) => new Option(name, value)));
    });
    root.style.setProperty("--bars", opening.bars);
    applyTheme(root);
    return show();
  }

  function close() {
    pause(), stop.abort(), stopKeys(), sizes.disconnect();
    ticket++;
    all(".js-plotly-plot").forEach((plot) => Plotly.purge(plot));
  }

  return { open, refresh, close };
}
