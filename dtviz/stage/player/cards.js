// The pictures' cards: the tree so far, the tree beside the regions, and the pinned tree.

import { all, fill, find } from "./dom.js";
import { drawPicture } from "./figures.js";

/** @import { Controls, Frame, Load, Opening, Picture } from "./parts.js" */

/**
 * @typedef {object} Pictures
 * @property {Picture} main
 * @property {Picture | null} beside
 * @property {Picture | null} pinned
 * @property {boolean} wide
 * @property {boolean} narrow
 */

const PHONE = 420; // pixels of the stage's width, as in frame.css

/**
 * @param {HTMLElement} root
 * @param {Load} part
 * @param {(value: any) => void} onClick
 */
export function createCards(root, part, onClick) {
  /** @type {WeakMap<Element, {picture: Picture, look: string}>} */
  const drawn = new WeakMap();

  /**
   * The keys are those of `Stage.picture_keys`, which sends the first ones ahead.
   * @param {Opening} opening
   * @param {Controls} controls
   * @param {Frame} frame
   * @param {string | null} opened The folded node that was last clicked.
   * @returns {Promise<Pictures>}
   */
  async function load(opening, { view, axes, enlarged, compare }, frame, opened) {
    const comparing = opening.pinned && compare;
    const phone = root.clientWidth < PHONE;
    const crowded = async () => view === "tree" && frame.widens && (await part(`picture/tree/${frame.state}`)).folded;
    const wide = !comparing && !phone && frame.kind !== "question" && (enlarged ?? (await crowded()));
    const narrow = !comparing && !wide && frame.unsplit && view !== "regions";
    const paired = wide && view === "regions" && opening.paired;
    const columns = view === "regions" ? axes.map((axis) => opening.columns.find(([, name]) => name === axis)?.[0]) : [];
    const size = phone || narrow ? "phone" : wide && !paired ? "wide" : "";
    const sized = size && frame.redrawable ? ["sized", size] : [];
    const open = opened === null ? [] : ["open", opened];
    const [main, beside, pinned] = await Promise.all([
      part([...(paired ? [] : open), ...sized, "picture", view, frame.state, ...columns].join("/")),
      paired ? part([...open, ...sized, "picture", "tree", frame.state].join("/")) : null,
      comparing ? part([...sized, "pinned", view].join("/")) : null,
    ]);
    return { main, beside, pinned, wide, narrow };
  }

  /**
   * Shows and hides the cards. This comes before anything is measured.
   * @param {Pictures} pictures
   */
  function arrange({ main, beside, pinned, wide, narrow }) {
    root.classList.toggle("dt-enlarged", wide);
    root.classList.toggle("dt-narrow", narrow);
    find(root, ".dt-beside").hidden = !beside;
    find(root, ".dt-pinned").hidden = !pinned;
    find(root, ".dt-numbers").hidden = wide || Boolean(pinned);
    fill(find(root, ".dt-crumbs"), main.crumbs ?? "");
    const selects = /** @type {HTMLSelectElement[]} */ (all(root, ".dt-axes select"));
    main.axes?.forEach((column, axis) => (selects[axis].value = String(column)));
  }

  /**
   * @param {string} selector
   * @param {Picture | null} picture
   * @param {import("./figures.js").Drawing} drawing
   */
  function paintCard(selector, picture, drawing) {
    if (!picture) return;
    const box = find(root, `${selector} .dt-chart`);
    fill(find(root, `${selector} .dt-legend`), picture.legend ?? "");
    const look = [box.clientWidth, box.clientHeight, root.dataset.theme].join();
    const before = drawn.get(box);
    if (before?.picture === picture && before.look === look) return;
    drawn.set(box, { picture, look });
    drawPicture(box, picture, { ...drawing, animate: drawing.animate && before?.look === look });
  }

  /**
   * @param {Pictures} pictures
   * @param {Record<string, string>} themed
   * @param {boolean} animate
   */
  function paint({ main, beside, pinned }, themed, animate) {
    paintCard(".dt-picture", main, { themed, animate, onClick });
    paintCard(".dt-beside", beside, { themed, animate, onClick });
    paintCard(".dt-pinned", pinned, { themed });
  }

  return { load, arrange, paint };
}
