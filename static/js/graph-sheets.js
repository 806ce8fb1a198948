// Cuts a tall drawing into sheets of paper, as shrinking it to one would make it unreadable.

export const SHEET = { width: 670, height: 740 }; // the room for it on A4 and on Letter, in pixels
const SMALLEST_ZOOM = 0.66; // which gives letters of 6 points
const OVERLAP = 60; // so that what one edge cuts is whole on the next sheet

// The drawing must be in the page, to be measured.
export function sheetsOf(svg) {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const tallest = SHEET.height / Math.min(SMALLEST_ZOOM, SHEET.width / width);
  const count = Math.max(1, Math.ceil((height - OVERLAP) / (tallest - OVERLAP)));
  const step = (height - OVERLAP) / count;
  const parts = (drawing) => [...drawing.querySelectorAll("path, text")];
  const bounds = parts(svg).map((part) => part.getBBox());
  return Array.from({ length: count }, (_, number) => {
    const [top, tall] = [y + number * step, Math.ceil(step + OVERLAP)];
    const sheet = svg.cloneNode(true);
    sheet.setAttribute("viewBox", `${x} ${top} ${width} ${tall}`);
    sheet.setAttribute("height", tall);
    parts(sheet).forEach((part, i) => {
      const [from, to] = [bounds[i].y - top, bounds[i].y + bounds[i].height - top];
      // Half a figure could be misread.
      const isCut = part.tagName === "text" && (from < 0 || to > tall);
      if (isCut || to < 0 || from > tall) part.remove();
    });
    return sheet;
  });
}
