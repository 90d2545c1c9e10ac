// Joins the player to the app: parts come from our routes, and actions go to Streamlit.

const { createSizer, isOlder } = await import(new URL("dtviz/modules/ui/pages/grow/sizer.js", location.href));
const { openForm } = await import(new URL("dtviz/modules/ui/pages/grow/author.js", location.href));

const stages = new WeakMap();

function mount(parentElement, shell) {
  const holder = Object.assign(document.createElement("div"), { className: "dt-holder" });
  const root = Object.assign(document.createElement("div"), { className: "dt dt-stage", innerHTML: shell });
  holder.append(root);
  parentElement.append(holder);
  const stage = {};

  /** Python's `Report`. */
  const reportOf = (controls) => ({ ...controls, version: stage.data.version, move: Date.now() });

  function linkTo(controls) {
    if (!stage.data.link) return location.pathname;
    const query = new URLSearchParams(stage.data.link);
    const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
    query.set("step", controls.step);
    for (const [name, usual] of Object.entries(stage.data.defaults)) {
      if (JSON.stringify(controls[name]) !== JSON.stringify(usual)) query.set(name, text(controls[name]));
    }
    return `?${query}`;
  }

  let linking;
  const sizer = createSizer(stage, reportOf);
  const act = (action, controls) => stage.setTriggerValue("action", { ...action, report: reportOf(controls) });
  stage.player = createPlayer(root, {
    async load(key) {
      const response = await fetch(route(`${stage.data.version}/${key}`)).catch(() => null);
      if (response?.status === 200) return response.json();
      throw new Error(response ? await response.text() : "The app is not answering. Start it again; your work is kept in this tab.");
    },
    moved(controls) {
      const report = reportOf(controls);
      remember("place", report);
      fetch(route(`${stage.data.token}/place`), { method: "POST", body: JSON.stringify(report) }).catch(() => {});
      clearTimeout(linking); // browsers ration changes of address
      linking = setTimeout(() => root.isConnected && history.replaceState(history.state, "", linkTo(controls)), 120);
    },
    resize: sizer.resize,
    resized: sizer.resized,
    act,
    write: (frame, controls) => openForm(root, stage.data.form, frame, (written) => act({ do: "write", written }, controls)),
  });
  stage.close = () => (stage.player.close(), holder.remove(), stages.delete(parentElement));
  return stage;
}

export default function ({ parentElement, data, setTriggerValue }) {
  if (!stages.has(parentElement)) stages.set(parentElement, mount(parentElement, data.shell));
  const stage = stages.get(parentElement);
  stage.setTriggerValue = setTriggerValue;
  loadPlotly().then(() => {
    if (isOlder(data, stage.data)) return; // a rerun that the size slider has overtaken
    // Streamlit also calls this for a new theme or an idle rerun, when the player knows its place best.
    if (stage.data?.version === data.version) return stage.player.refresh();
    stage.data = data;
    stage.player.open(data);
  });
  return stage.close;
}
