// The tabs under the bars. The chosen tab stays chosen from step to step, wherever it applies.

const CODE_TAB = "pseudocode";

/** `part(key)` fetches what Python built; `draw(box, figure, options)` draws a figure. */
function createPane(root, part, draw) {
  const [tabRow, body, buttons] = [".dt-pane-tabs", ".dt-pane", ".dt-buttons"].map((s) => root.querySelector(s));
  let shown = null;
  let offerWanted = null;

  /** All that is needed to paint a pane, so that it appears in one go. */
  async function load(key, code, name) {
    const pane = await part(key);
    const tabs = [...pane.tabs, { name: CODE_TAB, title: "Algorithm", html: code }];
    const tab = tabs.find((each) => each.name === name) ?? tabs[0];
    return { key, tabs, name: tab.name, buttons: pane.buttons, content: tab.key ? await part(tab.key) : tab };
  }

  function paint(loaded) {
    const hadFocus = tabRow.contains(document.activeElement);
    const same = shown?.content === loaded.content;
    shown = loaded;
    tabRow.replaceChildren(
      ...loaded.tabs.map(({ name, title }) => {
        const button = Object.assign(document.createElement("button"), { textContent: title, value: name });
        button.dataset.tab = title;
        button.setAttribute("aria-pressed", name === loaded.name);
        return button;
      }),
    );
    if (hadFocus) tabRow.querySelector("[aria-pressed=true]").focus();
    buttons.innerHTML = loaded.buttons;
    for (const bar of root.querySelectorAll("[data-pane]")) {
      const chosen = bar.dataset.pane === loaded.key;
      bar.setAttribute("aria-pressed", chosen);
      if (chosen) reveal(bar);
    }
    if (!same) {
      body.querySelectorAll(".js-plotly-plot").forEach((plot) => Plotly.purge(plot));
      body.innerHTML = loaded.content.html;
      body.scrollTop = 0;
    }
    if (loaded.content.figure) draw(body.querySelector(".dt-chart"), loaded.content.figure, { onHover: showOffer });
  }

  /** Scrolls a bar into sight within its list, and never the page. */
  function reveal(bar) {
    const list = bar.parentElement;
    if (!bar.previousElementSibling) return list.scrollTo(0, 0);
    const bottom = bar.offsetTop + 1.5 * bar.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, bottom), bar.offsetTop);
  }

  /** Shows the working of one threshold or grouping. */
  async function showOffer(index) {
    const offers = body.querySelector("[data-try]");
    const key = (offerWanted = `${offers.dataset.try}/${index}`);
    const trial = await part(key);
    if (key !== offerWanted || !offers.isConnected) return;
    offers.querySelector(".dt-trial").innerHTML = trial.html;
    const slider = offers.querySelector(".dt-cut");
    if (!slider) return;
    slider.value = index;
    Plotly.relayout(offers.querySelector(".js-plotly-plot"), { "shapes[0].x0": trial.at, "shapes[0].x1": trial.at });
  }

  body.addEventListener("input", ({ target }) => {
    if (target.matches(".dt-cut")) return showOffer(target.value);
    // Ticked categories go into the action of the button beside them.
    const boxes = [...target.closest(".dt-boxes").querySelectorAll("input")];
    const categories = boxes.filter((box) => box.checked).map((box) => box.value);
    const button = body.querySelector(".dt-boxes button");
    button.disabled = !categories.length || categories.length === boxes.length;
    const action = JSON.parse(button.dataset.action);
    button.dataset.action = JSON.stringify({ ...action, choice: { ...action.choice, categories } });
  });

  body.addEventListener("click", async ({ target }) => {
    const { offer, list } = target.closest("button")?.dataset ?? {};
    if (offer) await showOffer(offer);
    if (offer) body.querySelector(".dt-trial").scrollIntoView({ block: "nearest" });
    if (list) target.closest(".dt-list").innerHTML = (await part(list)).html;
  });

  return { load, paint, shown: () => shown };
}
