// Keeps the work in this tab's storage, and hands it back to a new session.

function recalled() {
  // A link that was just opened says what to show. After a reload or a lost connection, the tab does.
  const fresh = !window.dtvizRunning && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (fresh && /[?&](example|guide)=/.test(location.search)) return {};
  try {
    const read = (key) => sessionStorage.getItem(`dtviz.${key}`);
    const [record, place] = [JSON.parse(read("record")), JSON.parse(read("place"))];
    return { record, table: read("table"), place: place?.version === read("version") ? place : null };
  } catch {
    return {};
  }
}

async function keepTable(path) {
  if (path === window.dtvizTable) return;
  window.dtvizTable = path;
  if (!path) return remember("table", null);
  const response = await fetch(route(path));
  const text = response.ok ? await response.text() : null;
  if (path === window.dtvizTable) remember("table", text);
}

export default function ({ data, setTriggerValue }) {
  loadPlotly(); // while Python starts up
  if (data.ask) return setTriggerValue("stored", recalled());
  window.dtvizRunning = true;
  remember("record", data.record);
  remember("version", data.version);
  keepTable(data.table).catch(() => (window.dtvizTable = undefined));
}
