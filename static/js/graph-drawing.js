// Draws a graph as one SVG with its legend and date. It needs no style sheet and has only paths
// and lines of text, so the page, the printer and a saved file all get the same picture.

import { layOut } from "./graph-layout.js";

// Most systems have one of these, and their letters are equally wide, so a saved SVG travels well.
const FONT = 'Arial, "Liberation Sans", Helvetica, sans-serif';
const NAME = { size: 13, weight: 400, widest: 136 };
const LABEL = { size: 12, weight: 700, widest: 104 };
const LEGEND = { size: 12, weight: 400 };
const TITLE = { size: 16, weight: 700 };
const LINE = 1.2; // times the size of the letters
const MARGIN = 12;
const NARROWEST = 560; // so that the legend has room under a small graph
const SMALLEST_ZOOM = 0.85;
const NAME_EVERY = 500; // in a tall box, so that one is always in sight

// For paper. On the screen, the style sheet puts the page's own colours in their place.
const COLOURS = {
  card: "#ffffff",
  ink: "#1d1f21",
  muted: "#5e6166",
  outline: "#8b887f",
  paper: "#faf8f3",
  accent: "#17507f",
  object: "#d5e8f7",
  current: "#1d6a45",
  planned: "#8f5400",
  former: "#5e6166",
  cancelled: "#ab2f2a",
};
const DASHES = { current: "none", planned: "8 5", former: "2 4", cancelled: "10 3 2 3" };

const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const round = (number) => Math.round(number * 10) / 10;

function widthOf(text, { size, weight }) {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

// Text in lines no wider than `widest`. It is never cut short, as two names may differ at the end.
function block(text, style, widest = style.widest) {
  const letters = (word) => Array.from(new Intl.Segmenter().segment(word), (each) => each.segment);
  const pieces = text
    .replace(/[\p{Cc}\ufffe\uffff]/gu, " ") // which XML does not allow
    .split(/(?<= )/)
    .flatMap((word) => (widthOf(word.trim(), style) > widest ? letters(word) : [word]));
  const lines = [""];
  for (const piece of pieces) {
    if (widthOf((lines.at(-1) + piece).trim(), style) > widest) lines.push("");
    lines[lines.length - 1] += piece;
  }
  const trimmed = lines.map((line) => line.trim());
  const width = Math.max(...trimmed.map((line) => widthOf(line, style)));
  return { lines: trimmed, width, height: lines.length * style.size * LINE };
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function painted(tag, { fill, stroke, ...attributes }, ...children) {
  const made = shape(tag, { fill: COLOURS[fill] ?? "none", ...attributes }, ...children);
  if (fill) made.classList.add(`fill-${fill}`);
  if (stroke) made.classList.add(`stroke-${stroke}`);
  if (stroke) made.setAttribute("stroke", COLOURS[stroke]);
  return made;
}

function writing(lines, style, fill, x, top, anchor = "middle") {
  const font = { "font-size": style.size, "font-weight": style.weight, "text-anchor": anchor };
  return lines.map((line, i) => {
    const y = round(top + style.size * (i * LINE + 0.95));
    return painted("text", { x: round(x), y, fill, ...font }, line);
  });
}

function rectangle({ x, y, width, height }, radius = 0) {
  const corner = (dx, dy) => `a${radius} ${radius} 0 0 1 ${dx * radius} ${dy * radius}`;
  const [across, down] = [width, height].map((side) => round(side - 2 * radius));
  const sides = [`h${across}`, corner(1, 1), `v${down}`, corner(-1, 1), `h${-across}`, corner(-1, -1)];
  return `M${round(x + radius)} ${round(y)}${sides.join("")}v${-down}${corner(1, -1)}z`;
}

// The point at a distance from one point, on the way to another.
function along(from, to, distance) {
  const part = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

const at = ({ x, y }) => `${round(x)} ${round(y)}`;

// Corners are round and crossings are not, so the eye can follow an arrow through others.
function route(points) {
  const corners = points.slice(1, -1).map((corner, i) => {
    const ends = [points[i], points[i + 2]];
    const radius = Math.min(6, ...ends.map(({ x, y }) => Math.hypot(x - corner.x, y - corner.y) / 2));
    const [before, after] = ends.map((end) => at(along(corner, end, radius)));
    return `L${before}Q${at(corner)} ${after}`;
  });
  return `M${at(points[0])}${corners.join("")}L${at(points.at(-1))}`;
}

function arrowhead([from, tip]) {
  const base = along(tip, from, 9);
  const [dx, dy] = [(tip.y - base.y) * 0.45, (base.x - tip.x) * 0.45];
  return `M${at(tip)}L${at({ x: base.x + dx, y: base.y + dy })}L${at({ x: base.x - dx, y: base.y - dy })}z`;
}

function line(d, status, stroke) {
  return painted("path", { class: "line", d, stroke, "stroke-width": 1.6, "stroke-dasharray": DASHES[status] ?? "none" });
}

function colourOf({ status, stale, ownership }) {
  if (status === "more") return "outline";
  return status === "current" && (stale || !ownership) ? "muted" : status;
}

function arrowShape(arrow) {
  const { points, caption } = arrow;
  const [d, colour] = [route(points), colourOf(arrow)];
  const group = shape("g", { class: "arrow", "data-id": arrow.id, "data-status": arrow.status });
  group.append(painted("path", { class: "reach", d }), line(d, arrow.status, colour));
  if (arrow.directed) group.append(painted("path", { d: arrowhead(points.slice(-2)), fill: colour }));
  if (caption) {
    const text = writing(caption.lines, LABEL, colour, caption.x + caption.width / 2, caption.y + 1);
    group.append(shape("g", { class: "label" }, painted("path", { d: rectangle(caption), fill: "card" }), ...text));
  }
  return group;
}

function boxShape(box) {
  const { id, kind, text, isFocus, isOpen } = box;
  const frame = painted("path", {
    d: rectangle(box, kind === "person" ? 15 : 3),
    fill: isFocus ? "object" : "paper",
    stroke: isFocus || isOpen ? "accent" : "outline",
    "stroke-width": isFocus || isOpen ? 2 : 1,
    "stroke-dasharray": kind === "more" ? "4 3" : "none",
  });
  const times = Math.ceil(box.height / NAME_EVERY);
  const names = Array.from({ length: times }, (_, i) => {
    const top = box.y + ((i + 0.5) * box.height) / times - text.height / 2;
    const ink = kind === "more" ? "accent" : "ink";
    return shape("g", { class: "name" }, ...writing(text.lines, NAME, ink, box.x + box.width / 2, top));
  });
  return shape("g", { class: "party", "data-id": id }, frame, ...names);
}

// A sample of each kind of line that is drawn, then how to read the arrows, then the date.
function legend({ nodes, links, date }, top, width) {
  const group = shape("g", { class: "legend" });
  const keys = Object.keys(DASHES).map((status) => ({ words: status, status, colour: status }));
  const held = links.filter((link) => link.status === "current");
  const greys = [
    held.some((link) => link.stale) && "an old or undated report",
    held.some((link) => !link.ownership) && "no holding",
  ].filter(Boolean);
  if (greys.length) keys.splice(1, 0, { words: greys.join(", or "), status: "current", colour: "muted" });
  let [x, y] = [0, top];
  for (const { words, status, colour } of keys) {
    const length = 38 + widthOf(words, LEGEND);
    if (x && x + length > width) [x, y] = [0, y + 18];
    group.append(line(`M${round(x)} ${round(y + 7)}h32`, status, colour));
    group.append(...writing([words], LEGEND, colour, x + 38, y, "start"));
    x += length + 16;
  }
  y += 21;
  const isMixed = links.some((link) => link.ownership === false);
  const notes = [
    `Arrows run from owner to owned${isMixed ? ", unless they name another relation" : ""}.`,
    "No size on an arrow: control. “Stake”: size not given.",
    nodes.some((node) => node.kind === "person") ? "Round boxes are people." : "",
  ];
  for (const note of [notes.join(" "), date]) {
    const { lines, height } = block(note, LEGEND, width);
    group.append(...writing(lines, LEGEND, "muted", 0, y, "start"));
    y += height + 3;
  }
  return { group, bottom: y };
}

// `room` is the width that it should keep to. A title is for a picture that leaves its page.
export async function drawGraph(graph, room, title = "") {
  const boxes = graph.nodes.map((node) => {
    const text = block(node.name, NAME);
    return { ...node, text, width: Math.ceil(Math.max(text.width + 20, 64)), height: Math.ceil(text.height + 16) };
  });
  const arrows = graph.links.map((link) => {
    const text = link.label && block(link.label, LABEL);
    return { ...link, caption: text && { ...text, width: text.width + 6, height: text.height + 2 } };
  });
  const inside = room - 2 * MARGIN;
  const placed = await layOut(boxes, arrows, inside / SMALLEST_ZOOM);
  const width = Math.ceil(Math.max(placed.width, Math.min(inside, NARROWEST)));
  const heading = block(title, TITLE, width);
  const top = title ? heading.height + 16 : 0;
  const key = legend(graph, top + placed.height + 20, width);
  const whole = { x: -MARGIN, y: -MARGIN, width: width + 2 * MARGIN, height: Math.ceil(key.bottom) + 2 * MARGIN };
  return shape(
    "svg",
    { class: "diagram", viewBox: Object.values(whole).join(" "), width: whole.width, height: whole.height, "font-family": FONT },
    painted("path", { d: rectangle(whole), fill: "card" }),
    ...(title ? writing(heading.lines, TITLE, "ink", 0, 0, "start") : []),
    shape(
      "g",
      { transform: `translate(${round((width - placed.width) / 2)} ${round(top)})` },
      ...placed.boxes.map(boxShape),
      ...placed.arrows.map(arrowShape),
    ),
    key.group,
  );
}

// Shrinks a drawing to the room, but not until its names are too small to read.
export function fit(svg, room) {
  const { width, height } = svg.viewBox.baseVal;
  const zoom = Math.max(SMALLEST_ZOOM, Math.min(1, room / width));
  svg.setAttribute("width", Math.floor(width * zoom));
  svg.setAttribute("height", Math.floor(height * zoom));
}
