"""Finds text that overlaps, is clipped or is tiny, as a real browser draws it."""

import numpy as np

LEAST_FONT = 14

# Each letter is taken on its own, as a disc within its ink, since labels can be turned or curved.
FAULTS = """(root, least) => {
  const faults = new Set(), letters = [];
  const clippers = (element) => {
    const boxes = [];
    for (let each = element; each && root.contains(each); each = each.parentElement) {
      const style = getComputedStyle(each), box = each.getBoundingClientRect();
      const scrolls = /auto|scroll/.test(style.overflowY);
      const frames = each === root || each.matches("svg, .dt-chart");
      if (frames || style.overflowX !== "visible") boxes.push({ box, scrolls });
      if (scrolls) break;
    }
    return boxes;
  };
  const add = (owner, said, size, points) => {
    if (size < least - 0.05) faults.add(`tiny (${size.toFixed(1)} px): ${said}`);
    const boxes = clippers(owner), r = 0.3 * size;
    for (const { x, y } of points) {
      const out = boxes.map(({ box }) => ({
        across: x < box.left + 1 || x > box.right - 1,
        down: y - r < box.top || y + r > box.bottom,
      }));
      if (out.some(({ across, down }, i) => across || (down && !boxes[i].scrolls))) {
        faults.add(`clipped: ${said}`);
      }
      if (!out.some(({ across, down }) => across || down)) letters.push({ x, y, r, owner, said });
    }
  };
  const seen = (each) =>
    each.checkVisibility({ visibilityProperty: true, opacityProperty: true });

  for (const text of root.querySelectorAll("svg text")) {
    const said = text.textContent.trim().replace(/\\s+/g, " ");
    if (!said || !seen(text) || text.closest(".hoverlayer")) continue;
    const matrix = text.getScreenCTM(), points = [];
    for (let i = 0; i < text.getNumberOfChars(); i++) {
      const { x, y, width, height } = text.getExtentOfChar(i);
      const middle = new DOMPoint(x + width / 2, y + height / 2);
      if (width && height) points.push(middle.matrixTransform(matrix));
    }
    if (points.length < said.replaceAll(" ", "").length) faults.add(`clipped: ${said}`);
    const zoom = Math.hypot(matrix.a, matrix.b);
    add(text, said, zoom * parseFloat(getComputedStyle(text).fontSize), points);
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode()) {
    const node = walker.currentNode, owner = node.parentElement;
    if (!node.data.trim() || owner.closest("svg, select, math, sub, sup") || !seen(owner)) continue;
    if (owner.clientWidth === 1) continue; // for screen readers
    const points = [...node.data.matchAll(/\\S/gu)].map((letter) => {
      range.setStart(node, letter.index), range.setEnd(node, letter.index + letter[0].length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
    add(owner, node.data.trim(), parseFloat(getComputedStyle(owner).fontSize), points);
  }

  letters.sort((a, b) => a.x - b.x);
  letters.forEach((a, i) => {
    for (let j = i + 1; j < letters.length && letters[j].x - a.x < 2 * a.r; j++) {
      const b = letters[j], near = Math.hypot(a.x - b.x, a.y - b.y) < a.r + b.r;
      const inLine = !(a.owner instanceof SVGElement) && Math.abs(a.y - b.y) < 2 && b.x - a.x > 2;
      if (!near || a.owner === b.owner || inLine) continue;
      faults.add(`overlap: ${[a.said, b.said].sort().join(" | ")}`);
    }
  });
  return letters.length ? [...faults] : ["no text"];
}"""


def faults(locator):
    return locator.evaluate(FAULTS, LEAST_FONT)


def nineteen_classes():
    """A table of 760 plants, whose diseases have long names and much in common."""
    random = np.random.default_rng(19)
    parts = ["leaf", "stem", "root", "pod", "seed"]
    kinds = ["powdery-mildew", "bacterial-blight", "brown-spot", "charcoal-rot"]
    diseases = [f"{part}-{kind}" for part in parts for kind in kinds][:19]
    months = ["April", "May", "June", "July", "August"]
    lines = ["month,temperature,spot_diameter_mm,disease"]
    for code in np.arange(760) % 19:
        month = months[code // 4 if random.random() < 0.9 else random.integers(5)]
        warmth, spot = random.normal([15 + 8 * (code % 2), 3 + 4 * (code // 2 % 2)], [2.5, 1.2])
        lines.append(f"{month},{warmth:.1f},{abs(spot):.1f},{diseases[code]}")
    return "\n".join(lines)
