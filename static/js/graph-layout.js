// Gives boxes and arrows their places. ELK does the work, in a worker, so the page stays alive.

const SHARED = {
  "elk.algorithm": "layered",
  "elk.edgeRouting": "ORTHOGONAL",
  "elk.padding": "[top=0,left=0,bottom=0,right=0]",
  "elk.spacing.nodeNode": 10,
  "elk.spacing.edgeNode": 12,
  "elk.spacing.edgeEdge": 10,
  "elk.spacing.portPort": 12,
  "elk.spacing.portsSurrounding": "[top=12,left=12,bottom=12,right=12]", // off a box's corners
  "elk.layered.spacing.nodeNodeBetweenLayers": 24,
  "elk.layered.spacing.edgeNodeBetweenLayers": 16,
  "elk.layered.spacing.edgeEdgeBetweenLayers": 9,
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
  // Its last step forgets that boxes have grown, and would move arrows into them.
  "elk.layered.nodePlacement.favorStraightEdges": false,
  // Packed side by side, the parts of a long list would be wider than any page.
  "elk.separateConnectedComponents": false,
};
// The best attested links are given first. Keeping them so takes too long in a large graph.
const IN_ORDER = { "elk.layered.considerModelOrder.strategy": "PREFER_EDGES" };
const MOST_ARROWS_IN_ORDER = 50;
// A box with many arrows grows until they leave it straight, so that they need no lanes.
const GROWING = { "elk.layered.nodePlacement.networkSimplex.nodeFlexibility": "NODE_SIZE" };
const MOST_BOXES_DOWNWARD = 30;

let engine;

async function start() {
  await import("../vendor/elk-api.js");
  const worker = new Worker(new URL("../vendor/elk-worker.min.js", import.meta.url));
  // ELK itself would wait for ever for a worker that did not load.
  const failed = new Promise((_, reject) => worker.addEventListener("error", reject));
  const elk = new ELK({ workerFactory: () => worker, algorithms: ["layered"] });
  return (graph) => Promise.race([elk.layout(graph), failed]);
}

async function towards(direction, boxes, arrows) {
  const layout = await (engine ??= start());
  const hasMany = (id) =>
    ["source", "target"].some((end) => arrows.filter((arrow) => arrow[end] === id).length > 1);
  const placed = await layout({
    id: "diagram",
    layoutOptions: {
      ...SHARED,
      ...(arrows.length <= MOST_ARROWS_IN_ORDER && IN_ORDER),
      "elk.direction": direction,
    },
    children: boxes.map(({ id, width, height }) => ({
      id,
      width,
      height,
      layoutOptions: hasMany(id) ? GROWING : {},
    })),
    edges: arrows.map(({ source, target, caption, status }, number) => ({
      id: `arrow ${number}`,
      sources: [source],
      targets: [target],
      // Where ownership runs in a circle, a link that is not current is the one to point back.
      layoutOptions: { "elk.layered.priority.direction": status === "current" ? 10 : 1 },
      labels: caption ? [{ ...caption, text: "-", layoutOptions: { "elk.edgeLabels.inline": true } }] : [],
    })),
  });
  return {
    width: placed.width,
    height: placed.height,
    boxes: placed.children.map(({ x, y, width, height }, i) => ({ ...boxes[i], x, y, width, height })),
    arrows: placed.edges.map(({ sections: [way], labels }, i) => ({
      ...arrows[i],
      points: [way.startPoint, ...(way.bendPoints ?? []), way.endPoint],
      caption: labels?.[0],
    })),
  };
}

// Owners stand above their holdings where that fits the room, and else to their left.
export async function layOut(boxes, arrows, room) {
  const downward = boxes.length <= MOST_BOXES_DOWNWARD && (await towards("DOWN", boxes, arrows));
  if (downward && downward.width <= room) return downward;
  const sideways = await towards("RIGHT", boxes, arrows);
  return downward && downward.width < sideways.width ? downward : sideways;
}
