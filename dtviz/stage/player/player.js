// The player: a step number, the controls, and the parts that Python built. It knows nothing of trees.

const AHEAD = [1, -1, 2, 3, 4, -2]; // steps fetched before they are asked for
const MOST_PARTS = 600;
const PLAY_MS = 1600;
const HURRY_MS = 350; // steps that come quicker than this are not animated

/**
 * Brings the stage in `root` to life. The host supplies `load(key)`, a promise of a part, and may
 * supply `moved(place)`, `act(action, place)` and `ownsKeys()`. Call `open` with `Stage.opening`.
 */
function createPlayer(root, host) {
  const find = (selector) => root.querySelector(selector);
  const all = (selector) => [...root.querySelectorAll(selector)];
  let opening, place, parts, frame; // `place` is what the user wants; `frame`, what is on screen
  let tab = null;
  let chosenPane = null;
  let comparing = false;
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
  const story = (at = place) => `${at.detail}/${Number(at.ask)}`;

  async function gather(step, paneKey) {
    const { view, axes } = place;
    const wanted = await part(`frame/${story()}/${step}`);
    const on = view === "regions" && axes ? `/${axes.join("/")}` : "";
    const loads = [
      part(`picture/${view}/${wanted.moment}${on}`),
      pane.load(paneKey ?? wanted.pane, wanted.code, tab),
      comparing ? part(`pinned/${view}`) : null,
    ];
    return [wanted, ...(await Promise.all(loads))];
  }

  /** Paints `place` once all its parts are here. Until then the last frame stays: never a blank. */
  async function show(animate = false) {
    const mine = ++ticket;
    const slow = setTimeout(() => mine === ticket && root.setAttribute("aria-busy", true), 400);
    try {
      const gathered = await gather(place.step, chosenPane);
      if (mine !== ticket) return;
      paint(...gathered, animate);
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
    const from = place.step;
    for (const step of AHEAD.map((offset) => from + offset)) {
      if (step >= 1 && step <= frame.steps && Math.abs(place.step - from) < 2) await gather(step).catch(() => {});
    }
  }

  function paint(next, picture, loadedPane, pinned, animate) {
    if (next !== frame) {
      find(".dt-sentence").innerHTML = next.sentence;
      find(".dt-panel").innerHTML = next.panel;
      Object.assign(find(".dt-guide"), { textContent: next.guide, hidden: !opening.guided });
    }
    frame = next;
    place.step = frame.step;
    paintControls();
    pane.paint(loadedPane);
    const now = performance.now();
    paintPicture(find(".dt-picture"), picture, { animate: animate && now - lastPaint > HURRY_MS, onClick: goToNode });
    find(".dt-crumbs").innerHTML = picture.crumbs;
    if (pinned) paintPicture(find(".dt-pinned"), pinned, {});
    lastPaint = now;
    Object.assign(root.dataset, { step: frame.step, steps: frame.steps, view: place.view });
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
    find(".dt-detail").value = place.detail;
    find("[data-command=ask]").setAttribute("aria-pressed", place.ask);
    const ended = { back: frame.step === 1, first: frame.step === 1, last: frame.step === frame.steps };
    ended.next = ended.last && !opening.afterLast;
    for (const [name, off] of Object.entries(ended)) find(`[data-command=${name}]`).setAttribute("aria-disabled", off);
    for (const button of all("[data-view]")) {
      button.setAttribute("aria-pressed", button.dataset.view === place.view);
      button.hidden = !opening.views.includes(button.dataset.view);
    }
    const choosing = place.view === "regions" && !opening.fixedAxes;
    find(".dt-axes").hidden = !choosing;
    find(".dt-crumbs").hidden = choosing;
    find(".dt-pinned").hidden = !comparing;
    find(".dt-numbers").hidden = comparing;
    find("[data-command=compare]")?.setAttribute("aria-pressed", comparing);
  }

  const report = () => ({ ...place, pseudocode: tab === CODE_TAB });

  function go(step) {
    if (!frame) return; // the controls are there a moment before the first step
    const wanted = Math.min(Math.max(step, 1), frame.steps);
    if (wanted === place.step && !chosenPane) return;
    [place.step, chosenPane] = [wanted, null];
    show(true);
  }

  async function goToNode(node) {
    pause();
    go((await part(`node/${story()}/${node}`)).step);
  }

  /** Changes the detail or "ask first", and keeps the place in the story. */
  async function retell(change) {
    const now = await part(`frame/${story()}/${place.step}`);
    Object.assign(place, change);
    [place.step, chosenPane] = [now.places[story()], null];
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
    const keys = all("[data-pane]").map((bar) => bar.dataset.pane);
    if (!keys.length) return false;
    const at = keys.indexOf(chosenPane ?? frame.pane);
    chosenPane = keys[Math.min(Math.max(at + by, 0), keys.length - 1)];
    show();
  }

  const following = (items, item) => items[(items.indexOf(item) + 1) % items.length];
  const chooseTab = (title) => ((tab = title), show());
  const chooseView = (view) => ((place.view = view), show());
  const presenting = () => root.classList.contains("dt-presenting");

  const commands = {
    next() {
      const atEnd = frame && place.step >= frame.steps && opening.afterLast;
      atEnd ? host.act(opening.afterLast, report()) : go(place.step + 1);
    },
    back: () => go(place.step - 1),
    first: () => go(1),
    last: () => go(frame.steps),
    above: () => moveAmongBars(-1),
    below: () => moveAmongBars(1),
    play() {
      if (playing) return pause();
      go(place.step < frame.steps ? place.step + 1 : 1);
      playing = setInterval(() => (place.step < frame.steps ? go(place.step + 1) : pause()), PLAY_MS);
      find(".dt-play").textContent = "Pause";
    },
    view: () => chooseView(following(opening.views, place.view)),
    tab: () => chooseTab(following(pane.shown().tabs.map((each) => each.title), pane.shown().title)),
    code: () => chooseTab(tab === CODE_TAB ? null : CODE_TAB),
    detail: () => retell({ detail: following(all(".dt-detail option").map((o) => o.value), place.detail) }),
    ask: () => retell({ ask: !place.ask }),
    compare: () => ((comparing = !comparing), show()),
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
    const data = target.closest("button")?.dataset ?? {};
    if (data.command) run(data.command);
    if (data.view) chooseView(data.view);
    if (data.tab) chooseTab(data.tab);
    if (data.node) goToNode(data.node);
    if (data.pane) (chosenPane = data.pane), show();
    if (data.action) pause(), host.act(JSON.parse(data.action), report());
  });
  find(".dt-slider").addEventListener("input", ({ target }) => (pause(), go(Number(target.value))));
  find(".dt-detail").addEventListener("change", ({ target }) => frame && retell({ detail: target.value }));
  find(".dt-axes").addEventListener("change", () => {
    place.axes = all(".dt-axes select").map((select) => Number(select.value));
    show();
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
    if (next.pinned !== opening?.pinned) comparing = next.pinned;
    opening = next;
    const { step, detail, view, ask, axes, pseudocode } = opening;
    place = { step, detail, view, ask, axes };
    parts = new Map(Object.entries(opening.parts).map(([key, value]) => [key, Promise.resolve(value)]));
    chosenPane = null;
    tab = pseudocode ? CODE_TAB : tab === CODE_TAB ? null : tab;
    for (const slot of ["status", "tools", "pinned-head"]) find(`.dt-${slot}`).innerHTML = opening.slots?.[slot] ?? "";
    all(".dt-axes select").forEach((select, axis) => {
      const columns = axis ? opening.columns : opening.columns.slice(0, -1); // the target only goes up
      select.replaceChildren(...columns.map(([value, name]) => new Option(name, value)));
      select.value = (axes ?? opening.defaultAxes)?.[axis];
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
