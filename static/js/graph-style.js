// How the graph looks. Its colours are the page's, so that it follows light and dark.

import { NODE } from "./graph-layout.js";

const DASHES = { current: [], planned: [8, 5], former: [2, 4], cancelled: [10, 3, 2, 3] };
export const FONT = '"Source Sans 3", system-ui, sans-serif';

const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

export function graphStyle() {
  const text = { "font-family": FONT, "font-size": 12.5, "text-wrap": "wrap" };
  const line = (name) => ({
    "line-color": colour(name),
    "target-arrow-color": colour(name),
    color: colour(name),
  });
  const styles = {
    core: { "active-bg-opacity": 0 },
    node: {
      ...text,
      ...NODE,
      shape: "round-rectangle",
      "corner-radius": 4,
      label: "data(label)",
      "text-valign": "center",
      "text-margin-y": 1.5,
      "text-max-width": NODE.width - 12,
      color: colour("ink"),
      "background-color": colour("paper"),
      "border-width": 1,
      "border-color": colour("outline"),
    },
    "node.person": { "corner-radius": NODE.height / 2 },
    "node.opened": { "border-width": 2, "border-color": colour("accent") },
    "node.focus": { color: colour("card"), "background-color": colour("accent") },
    "node.more": { color: colour("accent"), "border-style": "dashed", "background-opacity": 0 },
    edge: {
      ...text,
      "font-size": 11.5,
      "font-weight": "bold",
      "text-background-color": colour("card"),
      "text-background-opacity": 1,
      "text-background-padding": 2,
      "text-events": "yes",
      "text-max-width": 130,
      width: 1.6,
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.9,
    },
    "edge.routed": {
      "curve-style": "round-segments",
      "edge-distances": "node-position",
      "segment-radii": 6,
      "segment-weights": "data(weights)",
      "segment-distances": "data(distances)",
      "source-endpoint": "data(start)",
      "target-endpoint": "data(end)",
    },
    // Over the nodes, so that it never seems to end at one that it only passes.
    "edge.arc": {
      "curve-style": "unbundled-bezier",
      "control-point-distances": "data(bend)",
      "z-compound-depth": "top",
    },
    "edge.label-middle": { label: "data(label)" },
    // The straight end of an arrow is short, so "9%, as of 1987" must wrap to stay off the boxes.
    "edge.label-source, edge.label-target": { "text-max-width": 38 },
    "edge.label-source": { "source-label": "data(label)", "source-text-offset": 19 },
    "edge.label-target": { "target-label": "data(label)", "target-text-offset": 24 },
  };
  Object.entries(DASHES).forEach(([status, dashes], order) => {
    const dashed = dashes.length ? { "line-style": "dashed", "line-dash-pattern": dashes } : {};
    styles[`edge.${status}`] = { ...line(status), ...dashed, "z-index": 9 - order };
  });
  styles["edge.other, edge.stale"] = line("muted");
  styles["edge.mutual"] = { "target-arrow-shape": "none" };
  styles["edge.more"] = { ...line("outline"), "target-arrow-shape": "none", events: "no" };
  styles["edge:selected"] = { width: 3.2, "z-index": 10 };
  return Object.entries(styles).map(([selector, style]) => ({ selector, style }));
}

// The whole graph as a PNG, with its legend, since a dashed bid must not pass for ownership.
export async function graphImage(cy) {
  const [scale, margin, footer] = [2, 24, 44];
  const graph = await createImageBitmap(cy.png({ output: "blob", full: true, scale }));
  const [width, height] = [Math.max(graph.width / scale, 480), graph.height / scale];
  const canvas = new OffscreenCanvas(
    (width + 2 * margin) * scale,
    (height + 2 * margin + footer) * scale,
  );
  const pen = canvas.getContext("2d");
  pen.fillStyle = colour("card");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(graph, (canvas.width - graph.width) / 2, margin * scale);
  pen.scale(scale, scale);
  Object.assign(pen, { font: `12.5px ${FONT}`, textBaseline: "middle", lineWidth: 1.6 });
  Object.entries(DASHES).forEach(([status, dashes], order) => {
    const [x, y] = [margin + order * 120, height + margin + footer];
    pen.strokeStyle = pen.fillStyle = colour(status);
    pen.setLineDash(dashes);
    pen.stroke(new Path2D(`M${x} ${y}h30`));
    pen.fillText(status, x + 38, y);
  });
  return canvas.convertToBlob();
}
