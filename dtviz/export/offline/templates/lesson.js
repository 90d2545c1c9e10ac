
// Joins the player to the parts in this file. A bundle is unpacked when one of its parts is wanted.

const MOST_BUNDLES = 24;

/** The text that an element holds as gzip in Base64. */
function unpack(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

function partLoader(keys) {
  const addresses = new Map(keys.flatMap((own, bundle) => own.map((key, index) => [key, [bundle, index]])));
  const recent = new Map();
  return async (key) => {
    if (!addresses.has(key)) throw new Error("This part of the lesson is not in the file.");
    const [bundle, index] = addresses.get(key);
    const parts = recent.get(bundle) ?? unpack(`bundle-${bundle}`).then(JSON.parse);
    recent.delete(bundle);
    recent.set(bundle, parts);
    if (recent.size > MOST_BUNDLES) recent.delete(recent.keys().next().value);
    return (await parts)[index];
  };
}

/** In a notebook, light or dark is the notebook's choice and not the system's. */
function followNotebook() {
  const light = window.frameElement?.ownerDocument.body.dataset.jpThemeLight;
  if (light) document.body.style.setProperty("--st-background-color", light === "true" ? "#ffffff" : "#000000");
}

followNotebook();
applyTheme(document.body);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => applyTheme(document.body));

const [plotly, contents] = await Promise.all([unpack("plotly"), unpack("contents"), document.fonts.load('1em "Source Sans"')]);
document.head.append(Object.assign(document.createElement("script"), { textContent: plotly }));
const { opening, keys } = JSON.parse(contents);
document.getElementById("notice").remove();
document.querySelector(".dt-holder").hidden = false;
createPlayer(document.querySelector(".dt-stage"), { load: partLoader(keys) }).open(opening);
