// Cuts a tall drawing into sheets of paper, as shrinking it to one would make it unreadable.

// The room on A4 and on Letter, in pixels. The first sheet has the report's title too.
export const SHEET = { width: 670, first: 740, later: 900 };
const SMALLEST_ZOOM = 0.66; // which gives letters of 6 points
const OVERLAP = 60; // so that what one edge cuts is whole on the next sheet
const WORDS = ".name, .label, .legend > text";

// The drawing must be in the page, to be measured.
export function sheetsOf(svg) {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const zoom = Math.min(1, SHEET.width / width, Math.max(SMALLEST_ZOOM, SHEET.first / height));
  const sheets = [];
  for (let top = y, room = SHEET.first; top < y + height - OVERLAP; room = SHEET.later) {
    const bottom = Math.min(y + height, top + Math.ceil(room / zoom));
    const sheet = partOf(svg, top, bottom);
    sheet.setAttribute("viewBox", `${x} ${top} ${width} ${bottom - top}`);
    sheet.setAttribute("width", width * zoom);
    sheet.setAttribute("height", (bottom - top) * zoom);
    sheets.push(sheet);
    top = bottom - OVERLAP;
  }
  return sheets;
}

function partOf(svg, top, bottom) {
  const sheet = svg.cloneNode(true);
  const copies = sheet.querySelectorAll(WORDS);
  svg.querySelectorAll(WORDS).forEach((words, i) => {
    const { y, height } = words.getBBox();
    const box = words.matches(".name") && words.parentNode.firstChild.getBBox();
    // Whatever part of a box is on this sheet has the name once, in its middle.
    const from = box ? Math.max(top, box.y) : top;
    const to = box ? Math.min(bottom, box.y + box.height) : bottom;
    // Half a figure could be misread, so words are whole or not there.
    const fits = box ? !words.nextSibling && to - from >= height : from <= y && y + height <= to;
    if (!fits) copies[i].remove();
    else if (box) copies[i].setAttribute("transform", `translate(0 ${(from + to - height) / 2 - y})`);
  });
  return sheet;
}
