// Our own routes, beside Streamlit's. Relative, so that they work behind a proxy's prefix.

const route = (path) => new URL(`dtviz/${path}`, location.href).href;

function loadPlotly() {
  return (window.dtvizPlotly ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: route("plotly.js"), onload, onerror }));
  }));
}

/** The tab's own storage, which may be full or forbidden. Says whether the value is now there. */
function remember(key, value) {
  try {
    sessionStorage.removeItem(`dtviz.${key}`);
    if (value != null) sessionStorage.setItem(`dtviz.${key}`, typeof value === "string" ? value : JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
