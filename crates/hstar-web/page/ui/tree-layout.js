/**
 * Places a forest. Subtrees stand as close as their outlines allow, and a parent midway over its children.
 * @param {number[]} roots @param {(node: number) => number[]} childrenOf
 * @returns {Map<number, [column: number, depth: number]>} the least column is 0
 */
export function layOutTree(roots, childrenOf) {
  /** Each node's column, from its parent's. @type {Map<number, number>} */
  const offsets = new Map();

  /** Gives the left and right edge at each depth, around column 0. @param {number[]} siblings @returns {number[][]} */
  function pack(siblings) {
    /** @type {number[][]} */
    const outline = [];
    const shifts = siblings.map((node) => {
      const own = [[0, 0], ...pack(childrenOf(node))];
      const shift = Math.max(0, ...own.slice(0, outline.length).map(([left], depth) => outline[depth][1] + 1 - left));
      own.forEach(([left, right], depth) => (outline[depth] = [outline[depth]?.[0] ?? left + shift, right + shift]));
      return shift;
    });
    const middle = (shifts.at(-1) ?? 0) / 2;
    siblings.forEach((node, at) => offsets.set(node, shifts[at] - middle));
    return outline.map((edges) => edges.map((edge) => edge - middle));
  }

  const places = new Map();
  /** @param {number[]} siblings @param {number} around @param {number} depth */
  function place(siblings, around, depth) {
    for (const node of siblings) {
      const column = around + (offsets.get(node) ?? 0);
      places.set(node, [column, depth]);
      place(childrenOf(node), column, depth + 1);
    }
  }
  place(roots, -Math.min(0, ...pack(roots).map(([left]) => left)), 0);
  return places;
}
