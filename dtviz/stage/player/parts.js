// The parts that Python builds (see stage.py), and a cache of them.

/**
 * Python's `Controls`: what the user wants to see.
 * @typedef {object} Controls
 * @property {number} step
 * @property {string} detail
 * @property {string} view
 * @property {boolean} ask_first
 * @property {boolean} pseudocode
 * @property {string[]} axes
 * @property {string | null} candidate
 * @property {string} tab
 * @property {boolean} compare
 * @property {boolean} unfolded
 * @property {boolean | null} enlarged
 */

/**
 * @typedef {object} Frame
 * @property {number} step
 * @property {number} steps
 * @property {Record<string, number>} numbers This step's number at each level of detail.
 * @property {"question" | "growing" | "pruning" | "done"} kind
 * @property {string} headline
 * @property {string} sentence
 * @property {string} guide The step's notes.
 * @property {{own: string, others: [number, string, string][]}} [written] The lecturer's, for the app's form: each with its index and step.
 * @property {string} panel
 * @property {string} pane
 * @property {string} code
 * @property {[string | null, string][]} candidates Each one's column and pane.
 * @property {string} state Of the tree: a part of its pictures' keys.
 * @property {boolean} widens Whether the Tree view takes the body's width, if it is folded without it.
 * @property {boolean} unsplit Whether the tree is still only its root, which needs little width.
 * @property {boolean} redrawable Whether its pictures can be had at other sizes.
 * @property {boolean} asking
 */

/**
 * @typedef {object} Picture
 * @property {any} figure
 * @property {string} [svg]
 * @property {string} [overlay] SVG to lay over the figure.
 * @property {[number, number]} [fit] The pixels that it was laid out for.
 * @property {string} description
 * @property {string} [legend]
 * @property {string} [crumbs]
 * @property {number[]} [axes]
 * @property {number[]} [opens] The folded nodes that a click opens in place.
 */

/**
 * @typedef {object} Start
 * @property {Controls} defaults
 * @property {Record<string, unknown>} parts Those of the first paint.
 * @property {[number, string][]} columns The possible axes, with the target last.
 * @property {string[]} views
 * @property {boolean} paired Whether the regions can stand beside the tree.
 * @property {boolean} pinned
 * @property {Record<string, string>} themed
 * @property {Record<string, string>} [slots] The host's own markup.
 * @property {number} noteLines The height that is kept for notes.
 * @property {string} [title] Where the host's page does not show it.
 * @property {boolean} [fixedAxes]
 * @property {object | null} [beforeFirst] The action of Back at step 1: a later part of a guide needs no question.
 * @property {object | null} [afterLast]
 * @property {{target: string, columns: string[]} | null} [guess]
 * @property {{value: number, least: number, most: number, text: string} | null} [size]
 * @typedef {Controls & Start} Opening
 */

/** @typedef {(key: string) => Promise<any>} Load */

const MOST_PARTS = 600;

/**
 * @param {Load} load
 * @param {Record<string, unknown>} known
 * @returns {Load}
 */
export function cached(load, known) {
  const parts = new Map(Object.entries(known).map(([key, part]) => [key, Promise.resolve(part)]));
  return (key) => {
    const part = parts.get(key) ?? load(key).catch((error) => (parts.delete(key), Promise.reject(error)));
    parts.set(key, part);
    if (parts.size > MOST_PARTS) parts.delete(parts.keys().next().value ?? key);
    return part;
  };
}
