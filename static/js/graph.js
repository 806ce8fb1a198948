// The ownership graph. What is drawn follows from the page's links and from the nodes that were
// opened, which the URL keeps. The page scrolls it, so it never traps a wheel or a finger.

import { layOut } from "./graph-layout.js";
import { FONT, graphImage, graphStyle } from "./graph-style.js";

const FIRST_LINKS = 7; // on each side of a node, until the rest are asked for
const LONGEST_LABEL = 40;
const SMALLEST_ZOOM = 0.8;
const MARGIN = 14;
const ARC = 220; // how far a link that skips a level bends, to clear the node in between

const figure = document.querySelector(".graph");
const [frame, canvas, detail] = [".graph-frame", ".graph-canvas", ".graph-detail"].map((part) =>
  figure.querySelector(part),
);
const start = JSON.parse(figure.dataset.graph);
const entities = new Map(start.nodes.map((node) => [node.id, node]));
const opened = new Map(); // an entity's id -> its own graph
const query = new URLSearchParams(location.search);
const unfolded = new Set(query.getAll("all")); // the sides that show all their links

const cy = cytoscape({
  container: canvas,
  style: graphStyle(),
  pixelRatio: 2,
  autoungrabify: true,
  boxSelectionEnabled: false,
  userPanningEnabled: false,
  userZoomingEnabled: false,
});

// The links to draw. Past the first few on a side, one "more" node stands for the rest.
function visibleLinks() {
  const links = new Map();
  const folds = new Map();
  for (const graph of [start, ...opened.values()]) {
    const folded = new Set();
    for (const id of graph.focus) {
      for (const [near, far] of [["source", "target"], ["target", "source"]]) {
        const side = `${far}s:${id}`;
        const rest = graph.links.filter((link) => link[near] === id).slice(FIRST_LINKS);
        if (rest.length < 3 || unfolded.has(side)) continue;
        rest.forEach((link) => folded.add(link));
        folds.set(side, { rest, stub: { id: side, [near]: id, [far]: side, status: "more" } });
      }
    }
    // The page's own version of a link wins: its question may be about an earlier time.
    for (const link of graph.links) {
      if (!folded.has(link) && !links.has(link.id)) links.set(link.id, link);
    }
  }
  for (const [side, { rest, stub }] of folds) {
    const hidden = rest.filter((link) => !links.has(link.id)).length;
    entities.set(side, { id: side, name: `${hidden} more…`, kind: "more" });
    if (hidden) links.set(side, stub);
  }
  return [...links.values()];
}

function nodeElement({ id, x, y }) {
  const { name, kind } = entities.get(id);
  const label = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL).trim()}…` : name;
  const classes = [kind, start.focus.includes(id) && "focus", opened.has(id) && "opened"];
  return { data: { id, label }, position: { x, y }, classes: classes.filter(Boolean) };
}

function edgeElement(link, from, to, route, rank) {
  const data = { id: `link ${link.id}`, source: link.source, target: link.target, link };
  const classes = [link.status, link.ownership || "other", link.directed || "mutual"];
  if (link.stale) classes.push("stale");
  const element = (more, ...style) => ({
    data: { ...data, label: link.label ?? "", ...more },
    classes: [...classes.filter((name) => name !== true), ...style],
  });
  if (!route) return element({ bend: ARC + 60 * rank }, "arc", "label-middle");
  // Cytoscape wants each corner as a distance along, and away from, the straight line.
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const corners = route.points.slice(1, -1).map(({ x, y }) => [x - from.x, y - from.y]);
  const offset = (point, node) => `${point.x - node.x}px ${point.y - node.y}px`;
  const geometry = {
    weights: corners.map(([x, y]) => (x * dx + y * dy) / length ** 2),
    distances: corners.map(([x, y]) => (y * dx - x * dy) / length),
    start: offset(route.points[0], from),
    end: offset(route.points.at(-1), to),
  };
  return element(geometry, "routed", `label-${route.labelled}`);
}

function draw(keepInView = start.focus[0]) {
  const links = visibleLinks();
  const room = frame.clientWidth - 2 * MARGIN;
  const { nodes, routes } = layOut(start.focus, links, room / 0.9);
  const arcs = links.filter((link) => !routes.has(link.id));
  cy.elements().remove();
  cy.add([...nodes.values()].map(nodeElement));
  cy.add(
    links.map((link) => {
      const twins = arcs.filter((arc) => arc.source === link.source && arc.target === link.target);
      const [from, to] = [nodes.get(link.source), nodes.get(link.target)];
      return edgeElement(link, from, to, routes.get(link.id), twins.indexOf(link));
    }),
  );

  const box = cy.elements().boundingBox();
  const zoom = Math.max(SMALLEST_ZOOM, Math.min(1, room / box.w));
  const width = Math.max(room, box.w * zoom) + 2 * MARGIN;
  canvas.style.width = `${Math.floor(width)}px`;
  canvas.style.height = `${Math.ceil(box.h * zoom) + 2 * MARGIN}px`;
  cy.resize();
  const pan = { x: (width - box.w * zoom) / 2 - box.x1 * zoom, y: MARGIN - box.y1 * zoom };
  cy.viewport({ zoom, pan });
  frame.scrollLeft = (nodes.get(keepInView)?.x ?? 0) * zoom + pan.x - frame.clientWidth / 2;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function entityLink(id) {
  const { name, url } = entities.get(id);
  return element("a", { href: url }, name);
}

// The table lists what the graph holds, also after a node was opened.
function listOpenedLinks() {
  const body = figure.querySelector("tbody");
  body.querySelectorAll(".opened").forEach((row) => row.remove());
  const listed = new Set(start.links.map((link) => link.id));
  for (const link of [...opened.values()].flatMap((graph) => graph.links)) {
    if (listed.has(link.id)) continue;
    listed.add(link.id);
    const cells = [
      entityLink(link.source),
      element("a", { href: link.url }, link.relation),
      entityLink(link.target),
      link.status,
      link.when,
    ];
    body.append(element("tr", { className: "opened" }, ...cells.map((c) => element("td", {}, c))));
  }
}

function update(keepInView) {
  draw(keepInView);
  listOpenedLinks();
  const url = new URL(location.href);
  for (const [name, values] of [["open", opened.keys()], ["all", unfolded]]) {
    url.searchParams.delete(name);
    for (const value of values) url.searchParams.append(name, value);
  }
  history.replaceState(null, "", url);
}

async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

async function open(id) {
  const graph = await (await get(`${figure.dataset.url}?${new URLSearchParams({ id })}`)).json();
  for (const node of graph.nodes) entities.set(node.id, node);
  opened.set(id, graph);
}

async function toggle(id) {
  if (entities.get(id).kind === "more") {
    unfolded.add(id);
    return update(id.slice(id.indexOf(":") + 1));
  }
  const before = cy.edges().length;
  if (!opened.delete(id)) await open(id);
  update(id);
  tell(element("p", {}, entityLink(id), ": ", news(opened.get(id), cy.edges().length > before)));
}

function news(graph, grew) {
  if (!graph) return "closed.";
  const { links, total } = graph;
  if (links.length < total) return `the best ${links.length} of ${total} links.`;
  return grew ? "its owners and holdings were added." : "no further owners or holdings.";
}

// The server sets and escapes the evidence, as it does on every other page.
async function showEvidence(link) {
  const html = await (await get(link.card)).text();
  tell(...new DOMParser().parseFromString(html, "text/html").body.children);
}

function tell(...content) {
  const close = element("button", { className: "plain", onclick: () => detail.replaceChildren() });
  close.append("Close");
  detail.replaceChildren(close, ...content);
}

function report() {
  tell(element("p", {}, "That could not be loaded. Reload the page."));
}

cy.on("tap", "node", (event) => toggle(event.target.id()).catch(report));
cy.on("tap", "edge", (event) => showEvidence(event.target.data("link")).catch(report));
cy.on("mouseover mouseout", "*", ({ type, target }) => {
  const over = type === "mouseover";
  canvas.style.cursor = over ? "pointer" : "";
  canvas.title = over && target.isNode() ? entities.get(target.id()).name : "";
});
figure.querySelector(".graph-save").addEventListener("click", async () => {
  const href = URL.createObjectURL(await graphImage(cy));
  element("a", { href, download: "askwho-graph.png" }).click();
  URL.revokeObjectURL(href);
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => cy.style(graphStyle()));

let drawnWidth = frame.clientWidth;
addEventListener("resize", () => {
  if (frame.clientWidth !== drawnWidth) draw();
  drawnWidth = frame.clientWidth;
});

await Promise.allSettled([document.fonts.load(`1em ${FONT}`), ...query.getAll("open").map(open)]);
update();
