// Keeps the work in this tab's storage, and hands it back to a new session.

function recalled() {
  const linked = !window.dtvizRunning && followedLink(); // not after a lost connection
  try {
    const [record, place, closed, requests] = ["record", "place", "closed", "requests"].map((key) => JSON.parse(recall(key)));
    return { linked, record, token: recallToken(), table: recall("table"), report: place?.version === recall("version") ? place : null, closed: closed ?? [], requests: requests ?? [] };
  } catch {
    return { record: "damaged", table: recall("table") }; // the table may still be whole
  }
}

/** The settings are stored together with their table, so that a reload never finds a mixed pair. */
async function keep(data) {
  window.dtvizKeeping = data;
  rememberToken(data.record.token);
  if (data.table !== window.dtvizTable) {
    const response = data.table && (await fetch(route(data.table)));
    if (response?.status === 404) return; // the session has ended, and the tab has the only copy
    const text = response?.ok ? await response.text() : null;
    if (data !== window.dtvizKeeping) return;
    window.dtvizTable = data.table;
    remember("table", text);
  }
  // If the table leaves no room for its settings, it is the table that is asked for again.
  if (!remember("record", data.record)) remember("table", null), remember("record", data.record);
  remember("version", data.version);
  // The stored table now holds these edits, so a reload need not make them again.
  const requests = JSON.parse(recall("requests")) ?? [];
  remember("requests", requests.filter(({ number }) => number > data.record.done));
}

/** Repeat the grid's unanswered requests, on any page: a lost connection or a change of page drops them. */
function repeatRequests(done, send) {
  window.dtvizRepeating = setInterval(() => {
    const outbox = window.dtvizOutbox;
    // Repeating during a run would start the run again.
    if (!outbox || !isIdle()) return;
    const waiting = outbox.requests.filter(({ number }) => number > done);
    if (!document.querySelector(".tb-grid")) outbox.requests = waiting; // else the grid does this
    if (waiting.length) send("requests", waiting);
  }, 400);
}

export default function ({ data, setTriggerValue }) {
  spareStorage(Boolean(data.spare));
  if (data.closed) return void remember("closed", data.closed);
  loadPlotly(); // while Python starts up
  alsoWaitFor("edits", () => window.dtvizOutbox?.requests.length);
  clearInterval(window.dtvizRepeating);
  if (data.ask) return setTriggerValue("stored", recalled());
  window.dtvizRunning = true;
  repeatRequests((data.record ?? data).done, setTriggerValue);
  if (!data.spare) keep(data).catch(() => {}); // the next run tries again
}
