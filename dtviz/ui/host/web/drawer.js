// On a phone the sidebar covers the page, so it closes when the page has something new to show.

const PHONE = "(max-width: 767px)";

/** @typedef {{subject: string, refusal: string}} News */

/** @type {News | undefined} */
let last;

/** @param {import("./bridge.js").Mounted<News>} mounted */
export default function ({ data }) {
  const fresh = last && (data.subject !== last.subject || (data.refusal && data.refusal !== last.refusal));
  last = data;
  const close = document.querySelector("[data-testid=stSidebar][data-collapsed=false] [data-testid=stSidebarCollapseButton] button");
  if (fresh && close instanceof HTMLElement && matchMedia(PHONE).matches) close.click();
}
