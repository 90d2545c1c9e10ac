// The pictures' cards: the tree so far, the tree beside the regions, and the pinned tree.

import { all, fill, find } from "./dom.js";
import { drawAhead, drawPicture, sizeOf } from "./figures.js";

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
  const emptyBody = find(root, ".dt-body").cloneNode(true);

  /**
   * The keys are those of `Stage.picture_keys`, which sends the first ones ahead.
   * @param {Opening} opening
   * @param {Controls} controls
   * @param {Frame} frame
   * @param {string | null} opened The folded node that was last clicked.
   * @returns {Promise<Pictures>}
   */
  async function load(opening, { view, axes, enlarged, compare }, frame, opened) {
    const comparing = opening.pinned && compare && !frame.asking; // it could tell the answer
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
   * Shows and hides the cards, and writes around their pictures. This comes before anything is measured.
   * @param {Pictures} pictures
   */
  function arrange({ main, beside, pinned, wide, narrow }, stage = root) {
    stage.classList.toggle("dt-enlarged", wide);
    stage.classList.toggle("dt-narrow", narrow);
    find(stage, ".dt-beside").hidden = !beside;
    find(stage, ".dt-pinned").hidden = !pinned;
    find(stage, ".dt-numbers").hidden = wide || Boolean(pinned);
    fill(find(stage, ".dt-crumbs"), main.crumbs ?? "");
    for (const [card, picture] of Object.entries({ picture: main, beside, pinned })) {
      if (picture) fill(find(stage, `.dt-${card} .dt-legend`), picture.legend ?? "");
    }
    const selects = /** @type {HTMLSelectElement[]} */ (all(stage, ".dt-axes select"));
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
    const look = [...sizeOf(box), root.dataset.theme].join();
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

  /**
   * The size that the main picture's box will have, measured on an empty copy of the cards.
   * @param {Pictures} pictures
   */
  function sizeFor(pictures) {
    const copy = /** @type {HTMLElement} */ (root.cloneNode());
    copy.append(emptyBody.cloneNode(true));
    find(copy, ".dt-picture .dt-head").replaceWith(find(root, ".dt-picture .dt-head").cloneNode(true));
    const { width, height } = find(root, ".dt-body").getBoundingClientRect();
    copy.style.cssText = `position: fixed; width: ${width}px; height: ${height}px; min-height: 0; padding: 0`;
    arrange(pictures, copy);
    root.after(copy);
    const size = sizeOf(find(copy, ".dt-picture .dt-chart"));
    copy.remove();
    return size;
  }

  /**
   * Draws a neighbouring step's figure while the user reads this one. Plotly is most of a step's work.
   * @param {Pictures} pictures
   * @param {Record<string, string>} themed
   */
  async function prepare(pictures, themed) {
    if (pictures.main.svg) return;
    await drawAhead(find(root, ".dt-picture .dt-chart"), pictures.main, { themed, onClick }, sizeFor(pictures));
  }

  return { load, arrange, paint, prepare };
}
