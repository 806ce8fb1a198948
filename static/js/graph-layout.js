// Places owners above and holdings below. Many leaves of one node hang in pairs from trunks, like
// the teeth of a comb, so that each keeps a readable name and an arrow of its own for its stake.

export const NODE = { width: 148, height: 42 };
const GAP = 14;
const TOOTH = 56;
const ROW = NODE.height + 8;
const BETWEEN_LEVELS = 78;
const LANE = 54;
const RUN = 36; // the straight end of an arrow, which carries its label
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

// Lowers nodes until each stands below all its owners. Where ownership runs in a circle, a link
// that is not current is the one to point up.
function settle(nodes, links) {
  const below = new Map([...nodes.values()].map((node) => [node, []]));
  // Those under `tops` and then the tops themselves, each after all that it holds.
  function bottomUp(tops, found = new Set()) {
    for (const node of tops) if (!found.has(node)) bottomUp(below.get(node), found).add(node);
    return found;
  }
  const isCurrent = (link) => link.status === "current";
  for (const link of links.toSorted((a, b) => isCurrent(b) - isCurrent(a))) {
    const [owner, held] = [nodes.get(link.source), nodes.get(link.target)];
    if (!bottomUp([held]).has(owner)) below.get(owner).push(held);
  }
  const owners = [...bottomUp(nodes.values())].filter((node) => below.get(node).length);
  for (const owner of owners.toReversed()) {
    for (const held of below.get(owner)) held.level = Math.max(held.level, owner.level + 1);
  }
  for (const owner of owners) {
    owner.level = Math.min(...below.get(owner).map((held) => held.level)) - 1;
  }
}

// It hangs from one node alone: by one link, or by a stake and a bid.
function isLeaf({ links }) {
  const isLikeFirst = (link) => link.source === links[0].source && link.target === links[0].target;
  return links.length <= 2 && links.every(isLikeFirst);
}

// A level's nodes in blocks that stand side by side: one node, or one comb.
function blocksOf(level, wholeRoom) {
  const blocks = [];
  const parents = new Set(level.map((node) => node.parent));
  const room = wholeRoom / parents.size;
  for (const parent of parents) {
    const family = level.filter((node) => node.parent === parent);
    const leaves = family.filter((node) => parent && isLeaf(node));
    const inOneRow = Math.max(parents.size > 1 ? 3 : 2, room / (NODE.width + GAP));
    const combed = family.length <= inOneRow || leaves.length < 3 ? [] : leaves;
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

// An arrow's way from a node's edge out to the height `y`. Each of the arrows that meet one side
// of a node has its own lane, in the order of their far ends; those of one trunk share theirs.
function leave(node, y, arrow, arrows, farEnd) {
  if (node.trunk !== undefined) {
    const x = node.x + (Math.sign(node.trunk - node.x) * NODE.width) / 2;
    const tooth = node.y + ((arrows.indexOf(arrow) - (arrows.length - 1) / 2) * NODE.height) / 2;
    return [{ x, y: tooth }, { x: node.trunk, y: tooth }, { x: node.trunk, y }];
  }
  const across = (each) =>
    each[farEnd].trunk ?? each[farEnd].x + arrows.indexOf(each) / arrows.length;
  const lanes = [...new Set(arrows.map(across))].sort((a, b) => a - b);
  const width = Math.min(LANE, (NODE.width - 40) / lanes.length);
  const x = node.x + (lanes.indexOf(across(arrow)) - (lanes.length - 1) / 2) * width;
  return [{ x, y: node.y + (Math.sign(y - node.y) * NODE.height) / 2 }, { x, y }];
}

function route(arrow, arrows) {
  const { upper, lower, pointsUp } = arrow;
  const fromUpper = arrows.filter((other) => other.upper === upper);
  const toLower = arrows.filter((other) => other.lower === lower);
  // The label stands where no other arrow could be meant.
  let labelAt;
  if (fromUpper.every((other) => other.lower === lower)) labelAt = upper;
  if (toLower.every((other) => other.upper === upper) && upper.trunk === undefined) labelAt = lower;
  const run = (end) => (labelAt === end ? RUN : 16);
  const points = [
    ...leave(upper, upper.bottom + run(upper), arrow, fromUpper, "lower"),
    ...leave(lower, lower.top - run(lower), arrow, toLower, "upper").reverse(),
  ];
  const source = pointsUp ? lower : upper;
  return {
    points: pointsUp ? points.reverse() : points,
    labelled: labelAt ? (labelAt === source ? "source" : "target") : "middle",
  };
}

// Gives each node a position, and each link between neighbouring levels its route.
export function layOut(roots, links, room) {
  const nodes = walk(roots, links);
  settle(nodes, links);
  const numbers = [...new Set([...nodes.values()].map((node) => node.level))].sort((a, b) => a - b);
  const levels = numbers.map((n) => [...nodes.values()].filter((node) => node.level === n));
  // From the roots' level outward, so that parents are placed before their families.
  const [root] = nodes.values();
  const distance = ([node]) => Math.abs(node.level - root.level);
  const outward = levels.toSorted((a, b) => distance(a) - distance(b));
  for (const level of outward) placeAcross(blocksOf(level, room));
  placeDown(levels);

  const arrows = links.flatMap(({ id, source, target }) => {
    const [upper, lower] = [nodes.get(source), nodes.get(target)].sort((a, b) => a.level - b.level);
    const pointsUp = upper.id === target;
    return lower.level === upper.level + 1 ? [{ id, upper, lower, pointsUp }] : [];
  });
  return { nodes, routes: new Map(arrows.map((arrow) => [arrow.id, route(arrow, arrows)])) };
}
