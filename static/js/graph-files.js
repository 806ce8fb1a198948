// A drawing as a file.

const SHARPNESS = 3; // pixels for each of the drawing's, which is enough for print
const MOST_PIXELS = 16e6; // a phone's browser gives a blank canvas beyond these
const LONGEST_SIDE = 16e3;

export function svgFile(svg) {
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

// Painted shape by shape, as the page's policy lets no image be loaded from a blob.
export function pngFile(svg) {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const limits = [Math.sqrt(MOST_PIXELS / width / height), LONGEST_SIDE / Math.max(width, height)];
  const scale = Math.min(SHARPNESS, ...limits);
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  pen.translate(-x, -y);
  for (const shape of svg.children) paint(shape, pen, svg.getAttribute("font-family"));
  return canvas.convertToBlob();
}

function paint(shape, pen, font) {
  const value = (name) => shape.getAttribute(name);
  pen.save();
  for (const { matrix } of shape.transform.baseVal) pen.translate(matrix.e, matrix.f);
  pen.fillStyle = value("fill");
  if (shape.tagName === "text") {
    pen.font = `${value("font-weight")} ${value("font-size")}px ${font}`;
    pen.textAlign = value("text-anchor") === "middle" ? "center" : "left";
    pen.fillText(shape.textContent, value("x"), value("y"));
  } else if (shape.tagName === "path") {
    const path = new Path2D(value("d"));
    if (value("fill") !== "none") pen.fill(path);
    if (value("stroke")) {
      Object.assign(pen, { strokeStyle: value("stroke"), lineWidth: value("stroke-width") });
      pen.setLineDash(value("stroke-dasharray").match(/\d+/g) ?? []);
      pen.stroke(path);
    }
  }
  for (const part of shape.children) paint(part, pen, font);
  pen.restore();
}

export function save(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
