// The ownership graph. What is drawn follows from the page's links and from the nodes that were
// opened, which the URL keeps. The page scrolls it, so it never traps a wheel or a finger.

import { drawGraph, fit } from "./graph-drawing.js";
import { pngFile, save, svgFile } from "./graph-files.js";
import { load } from "./load.js";

const FIRST_LINKS = 7; // on each side of a node, until the rest are asked for
const SAVED_WIDTH = 1100; // that a picture should keep to, whatever the window's

const figure = document.querySelector(".graph");
const [frame, detail] = [".graph-frame", ".graph-detail"].map((part) => figure.querySelector(part));
const start = JSON.parse(figure.dataset.graph);
const entities = new Map(start.nodes.map((node) => [node.id, node]));
const opened = new Map(); // an entity's id -> its own graph
const query = new URLSearchParams(location.search);
const unfolded = new Set(query.getAll("all")); // the sides that show all their links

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
        folds.set(side, { rest, stub: { id: `to ${side}`, [near]: id, [far]: side, status: "more" } });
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

function visibleGraph() {
  const links = visibleLinks();
  const ids = new Set(links.flatMap((link) => [link.source, link.target]));
  const nodes = [...ids].map((id) => ({
    ...entities.get(id),
    isFocus: start.focus.includes(id),
    isOpen: opened.has(id),
  }));
  return { nodes, links, date: figure.dataset.date };
}

const partOf = (id) => frame.querySelector(`[data-id="${CSS.escape(id)}"]`);

function makeButton(id, label, act) {
  const part = partOf(id);
  const attributes = { role: "button", tabindex: 0, "aria-label": label };
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
  part.addEventListener("click", act);
  part.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  });
}

let latestDrawing;

// The box with the given id stays where the eye is, and keeps the keyboard's focus.
async function draw(id) {
  const graph = visibleGraph();
  frame.ariaBusy = true;
  const drawing = (latestDrawing = drawGraph(graph, frame.clientWidth));
  const svg = await drawing.catch(() => null);
  if (drawing !== latestDrawing) return;
  frame.ariaBusy = false;
  if (!svg) {
    figure.querySelector(".graph-table").open = true;
    const excuse = "The diagram could not be drawn. The table below has the same facts.";
    return frame.replaceChildren(element("p", { role: "alert" }, excuse));
  }
  const before = id && partOf(id)?.querySelector("text").getBoundingClientRect();
  fit(svg, frame.clientWidth);
  frame.replaceChildren(svg);
  for (const node of graph.nodes) makeButton(node.id, node.name, () => toggle(node));
  for (const link of graph.links.filter((each) => each.card)) {
    makeButton(link.id, link.text, () => showEvidence(link));
  }
  const part = partOf(id ?? start.focus[0] ?? "");
  if (!part) return;
  const after = part.querySelector("text").getBoundingClientRect();
  const { left, width } = frame.getBoundingClientRect();
  frame.scrollLeft += after.x + after.width / 2 - left - width / 2;
  if (!before) return;
  scrollBy(0, after.y - before.y);
  part.focus({ preventScroll: true });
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
      link.standing,
      link.when,
    ];
    body.append(element("tr", { className: "opened" }, ...cells.map((c) => element("td", {}, c))));
  }
}

// A report shows the diagram as the user has opened it.
function linkToReport() {
  for (const link of document.querySelectorAll(".report-link")) {
    const url = new URL(link.href);
    const drawn = visibleLinks().filter((each) => each.card);
    if (opened.size || unfolded.size) url.searchParams.set("drawn", drawn.map((each) => each.id).join(" "));
    else url.searchParams.delete("drawn");
    link.href = url;
  }
}

function update(keepInView) {
  listOpenedLinks();
  linkToReport();
  const url = new URL(location.href);
  for (const [name, values] of [["open", opened.keys()], ["all", unfolded]]) {
    url.searchParams.delete(name);
    for (const value of values) url.searchParams.append(name, value);
  }
  history.replaceState(null, "", url);
  return draw(keepInView);
}

async function graphAround(id) {
  return (await load(`${figure.dataset.url}?${new URLSearchParams({ id })}`)).json();
}

function open(id, graph) {
  for (const node of graph.nodes) entities.set(node.id, node);
  opened.set(id, graph);
}

async function toggle({ id, name, kind }) {
  if (kind === "more") {
    unfolded.add(id);
    return update(id.slice(id.indexOf(":") + 1));
  }
  const before = visibleLinks().length;
  try {
    if (!opened.delete(id)) open(id, await graphAround(id));
  } catch (error) {
    return complain(`The links of ${name} could not be loaded.`, error);
  }
  await update(id);
  tell(element("p", {}, entityLink(id), ": ", news(opened.get(id), visibleLinks().length > before)));
}

function news(graph, grew) {
  if (!graph) return "closed.";
  const { links, total } = graph;
  if (links.length < total) return `the best ${links.length} of ${total} links.`;
  return grew ? "its owners and holdings were added." : "no further owners or holdings.";
}

// The server sets and escapes the evidence, as it does on every other page.
async function showEvidence(link) {
  try {
    const html = await (await load(link.card)).text();
    tell(...new DOMParser().parseFromString(html, "text/html").body.children);
    partOf(link.id)?.classList.add("chosen");
  } catch (error) {
    complain("The evidence for this link could not be loaded.", error);
  }
}

function tell(...content) {
  frame.querySelector(".chosen")?.classList.remove("chosen");
  const close = element("button", { className: "plain", onclick: () => tell() }, "Close");
  detail.replaceChildren(...(content.length ? [close, ...content] : []));
}

function complain(what, error) {
  tell(element("p", { role: "alert" }, `${what} ${error.message ?? ""}`));
}

for (const [type, fileOf] of Object.entries({ svg: svgFile, png: pngFile })) {
  figure.querySelector(`.graph-save[value=${type}]`).addEventListener("click", async () => {
    try {
      const title = document.querySelector("h1").textContent;
      const svg = await drawGraph(visibleGraph(), Math.max(SAVED_WIDTH, frame.clientWidth), title);
      save(await fileOf(svg), `askwho-graph.${type}`);
    } catch (error) {
      complain("The picture could not be made.", error);
    }
  });
}

let drawnWidth = frame.clientWidth;
addEventListener("resize", () => {
  if (frame.clientWidth !== drawnWidth) draw();
  drawnWidth = frame.clientWidth;
});

// In the URL's order and not in that of the replies, so that one URL always gives one picture.
const wanted = query.getAll("open");
const replies = await Promise.allSettled(wanted.map(graphAround));
replies.forEach(({ value }, i) => value && open(wanted[i], value));
const failures = replies.filter((reply) => reply.reason);
if (failures.length) {
  const names = `${failures.length} of the names that this address opens`;
  complain(`The diagram is incomplete: the links of ${names} could not be loaded.`, failures[0].reason);
}
listOpenedLinks();
linkToReport();
draw();
