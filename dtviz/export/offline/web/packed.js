// What the page holds as gzip in Base64. A bundle is unpacked when one of its parts is wanted.

import { find } from "../../../stage/player/dom.js";

const MOST_BUNDLES = 24;

/** @param {string} id Of the element that holds the text. */
export function unpack(id) {
  const text = atob(find(document, `#${id}`).textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * @param {string[][]} keys Of each bundle's parts.
 * @returns {import("../../../stage/player/parts.js").Load}
 */
export function partLoader(keys) {
  const addresses = new Map(keys.flatMap((own, bundle) => own.map((key, index) => [key, { bundle, index }])));
  /** @type {Map<number, Promise<{like?: string}[]>>} */
  const recent = new Map();
  /** @type {import("../../../stage/player/parts.js").Load} */
  const load = async (key) => {
    const address = addresses.get(key);
    if (!address) throw new Error("This part of the lesson is not in the file.");
    const { bundle, index } = address;
    const parts = recent.get(bundle) ?? unpack(`bundle-${bundle}`).then(JSON.parse);
    recent.delete(bundle);
    recent.set(bundle, parts);
    if (recent.size > MOST_BUNDLES) recent.delete(recent.keys().next().value ?? bundle);
    const part = (await parts)[index];
    return part.like ? { ...(await load(part.like)), ...part } : part; // see crawl.py
  };
  return load;
}
