// A click on a download also commits the field being typed in, so the file must wait for that.

const QUIET_MS = 250;

/** Resolves once Python has had nothing to do for a moment. */
async function caughtUp() {
  const idle = () => document.querySelector("[data-test-script-state=notRunning]") && !window.dtvizOutbox?.requests.length;
  for (let since = performance.now(); performance.now() - since < QUIET_MS; ) {
    await new Promise((resolve) => setTimeout(resolve, 25));
    if (!idle()) since = performance.now();
  }
}

/** Holds each click on a download button until Python has caught up, then clicks its successor. */
function holdDownloads() {
  if (window.dtvizHolding) return;
  window.dtvizHolding = true;
  const hold = async (event) => {
    const button = event.target.closest?.("[data-testid=stDownloadButton] button");
    if (!button || !event.isTrusted) return;
    event.stopPropagation();
    const key = button.closest("[class*=st-key-]").className.match(/st-key-\S+/)[0];
    await caughtUp();
    document.querySelector(`.${key} button`)?.click();
  };
  addEventListener("click", hold, { capture: true });
}
