// Places owners above and holdings below. Many leaves of one node hang in pairs from trunks, like
// the teeth of a comb, so that each keeps a readable name and an arrow of its own for its stake.

export const NODE = { width: 148, height: 40 };
const GAP = 14;
const TOOTH = 52;
const ROW = NODE.height + 10;
const BETWEEN_LEVELS = 74;
const RUN = 30; // the straight end of an arrow, which carries its label
const COMB = 2 * (NODE.width + TOOTH) + GAP;

// Each node's level, and the neighbour through which it was first reached.
function walk(roots, links) {
  const nodes = new Map();
  const linksOf = new Map();
  for (const link of links) {
    for (const id of [link.source, link.target]) {
      if (!linksOf.has(id)) linksOf.set(id, []);
      linksOf.get(id).push(link);
    }
  }
  for (const root of [...roots, ...linksOf.keys()]) {
    if (nodes.has(root)) continue;
    nodes.set(root, { id: root, level: 0, links: linksOf.get(root) ?? [] });
    const queue = [nodes.get(root)];
    for (const parent of queue) {
      for (const link of parent.links) {
        const below = link.source === parent.id;
        const id = below ? link.target : link.source;
        if (nodes.has(id)) continue;
        const level = parent.level + (below ? 1 : -1);
        nodes.set(id, { id, level, parent, links: linksOf.get(id) });
        queue.push(nodes.get(id));
      }
    }
  }
  return nodes;
}

// A level's nodes in blocks that stand side by side: one node, or one comb.
function blocksOf(level, room) {
  const blocks = [];
  for (const parent of new Set(level.map((node) => node.parent))) {
    const family = level.filter((node) => node.parent === parent);
    const leaves = family.filter((node) => parent && node.links.length === 1);
    const fits = family.length <= Math.max(2, Math.floor(room / (NODE.width + GAP)));
    const combed = fits || leaves.length < 3 ? [] : leaves;
    const singles = family.filter((node) => !combed.includes(node));
    const free = room - singles.length * (NODE.width + GAP);
    const combs = Math.max(1, Math.min(Math.floor(free / COMB), Math.ceil(combed.length / 4)));
    blocks.push(...singles.map((node) => ({ parent, nodes: [node], width: NODE.width + GAP })));
    for (let comb = 0; combed.length && comb < combs; comb++) {
      const nodes = combed.filter((_, i) => Math.floor(i / 2) % combs === comb);
      blocks.push({ parent, nodes, width: COMB, comb: true });
    }
  }
  return blocks;
}

// Centres each family on its parent, as far as the others leave room.
function placeAcross(blocks) {
  const wanted = (block) => block.parent?.x ?? 0;
  blocks.sort((a, b) => wanted(a) - wanted(b));
  let edge = -Infinity;
  let pushed = 0;
  for (const block of blocks) {
    const family = blocks.filter((other) => other.parent === block.parent);
    const before = family.slice(0, family.indexOf(block));
    const left = wanted(block) - widthOf(family) / 2 + widthOf(before);
    block.left = Math.max(left, edge);
    pushed += block.left - left;
    edge = block.left + block.width;
  }
  for (const block of blocks) {
    const middle = block.left + block.width / 2 - pushed / blocks.length;
    block.nodes.forEach((node, i) => {
      node.trunk = block.comb ? middle : undefined;
      node.row = block.comb ? Math.floor(i / 2) : 0;
      node.x = middle + (block.comb ? (i % 2 ? 1 : -1) * (TOOTH + NODE.width / 2) : 0);
    });
  }
}

const widthOf = (blocks) => blocks.reduce((sum, block) => sum + block.width, 0);

function placeDown(levels) {
  let top = 0;
  for (const level of levels) {
    const height = Math.max(...level.map((node) => node.row)) * ROW + NODE.height;
    for (const node of level) {
      const upward = node.parent && node.parent.level > node.level;
      const offset = node.row * ROW + NODE.height / 2;
      Object.assign(node, { top, bottom: top + height });
      node.y = upward ? node.bottom - offset : top + offset;
    }
    top += height + BETWEEN_LEVELS;
  }
}

// The corners of an arrow between neighbouring levels, from `node` out to the height `y`.
function leave(node, y) {
  const x = node.trunk ?? node.x;
  return node.trunk === undefined ? [{ x, y }] : [{ x, y: node.y }, { x, y }];
}

// Gives each node a position, and each link its corners; a link without corners is an arc.
export function layOut(roots, links, room) {
  const nodes = walk(roots, links);
  const numbers = [...new Set([...nodes.values()].map((node) => node.level))].sort((a, b) => a - b);
  const levels = numbers.map((n) => [...nodes.values()].filter((node) => node.level === n));
  // From the roots' level outward, so that parents are placed before their families.
  const outward = [...levels].sort((a, b) => Math.abs(a[0].level) - Math.abs(b[0].level));
  for (const level of outward) placeAcross(blocksOf(level, room));
  placeDown(levels);

  const routes = new Map();
  const joined = new Set();
  for (const link of links) {
    const [source, target] = [nodes.get(link.source), nodes.get(link.target)];
    const pair = `${link.source} ${link.target}`;
    if (target.level !== source.level + 1 || joined.has(pair)) continue;
    joined.add(pair);
    // The label stands at the end that this arrow shares with no other.
    const alone = target.links.filter((other) => other.target === target.id).length === 1;
    const [out, into] = alone ? [8, RUN + 6] : [RUN, 16];
    routes.set(link.id, {
      corners: [...leave(source, source.bottom + out), ...leave(target, target.top - into).reverse()],
      labelled: alone ? "target" : "source",
    });
  }
  return { nodes, routes };
}
