// What the tab keeps over a reload.

const opened = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);
const framed = self !== top;

// A course page opens its frame's link anew at every visit, so each link keeps its own work.
// The player changes the frame's address, so the history entry holds the link for Back.
const scope = framed ? history.state?.dtviz ?? `dtviz${new URL(opened?.name ?? location.href).search}` : "dtviz";

/** @type {Map<string, string> | undefined} Stands in for storage that is denied, as to another site's frame. */
let standIn;
try {
  sessionStorage.getItem(scope);
} catch {
  standIn = new Map();
}

let spared = false;

/** Whether the user has just followed a link, which then says what to show, whatever the tab holds. */
export const followedLink = () => !framed && opened?.type === "navigate" && /[?&](example|guide|exercise)=/.test(location.search);

/** @param {boolean} on While it is, nothing is written: the tab holds work that could not be opened. */
export function spareStorage(on) {
  spared = on;
}

/**
 * The storage may be full. Says whether the value is now there.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  if (spared) return false;
  if (framed && !history.state?.dtviz) history.replaceState({ ...history.state, dtviz: scope }, "");
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null);
  if (standIn) return Boolean(text === "null" ? standIn.delete(key) : standIn.set(key, text));
  try {
    sessionStorage.removeItem(`${scope}.${key}`);
    if (text !== "null") sessionStorage.setItem(`${scope}.${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * What `remember` has kept, as text.
 * @param {string} key
 */
export const recall = (key) => (standIn ? standIn.get(key) ?? null : sessionStorage.getItem(`${scope}.${key}`));

const cookie = `${encodeURIComponent(scope)}=`;

/**
 * With no storage, a partitioned cookie is still allowed. It leads back to the work on the server.
 * @param {string} token
 */
export function rememberToken(token) {
  if (standIn && framed) document.cookie = `${cookie}${token}; Secure; SameSite=None; Partitioned`;
}

export const recallToken = () => (standIn && framed && document.cookie.split("; ").find((each) => each.startsWith(cookie))?.slice(cookie.length)) || "";
