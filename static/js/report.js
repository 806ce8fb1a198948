// Draws a report's diagram, and saves the report with it.

import { drawGraph } from "./graph-drawing.js";
import { pngFile, save } from "./graph-files.js";
import { SHEET, sheetsOf } from "./graph-sheets.js";
import { load } from "./load.js";

const actions = document.querySelector(".actions");
const place = document.querySelector("#diagram");

async function drawDiagram() {
  const graph = JSON.parse(place.dataset.graph);
  const nodes = graph.nodes.map((node) => ({ ...node, isFocus: graph.focus.includes(node.id) }));
  const svg = await drawGraph({ nodes, links: graph.links, date: place.dataset.date }, SHEET.width);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", "A diagram of the links in the tables that follow");
  place.replaceWith(svg);
  const sheets = sheetsOf(svg);
  const paper = Object.assign(document.createElement("div"), { className: "sheets" });
  paper.append(...sheets);
  svg.after(paper);
  return sheets;
}

const drawing = place && drawDiagram();

async function ownPage() {
  const style = await (await load(document.querySelector("[rel=stylesheet]").href)).text();
  const parts = [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    ...["[name=viewport]", "title"].map((part) => document.querySelector(part).outerHTML),
    `<style>\n${style}</style>`,
    document.querySelector("main").outerHTML,
    "</html>\n",
  ];
  return new Blob([parts.join("\n")], { type: "text/html" });
}

async function inBase64(sheet) {
  const bytes = new Uint8Array(await (await pngFile(sheet)).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function wordFile(url, sheets) {
  const pictures = [];
  for (const sheet of sheets) pictures.push(await inBase64(sheet));
  const headers = { "X-CSRFToken": actions.dataset.token, "Content-Type": "application/json" };
  return (await load(url, { method: "POST", headers, body: JSON.stringify(pictures) })).blob();
}

function complain(text) {
  actions.querySelector("[role=alert]").textContent = text;
}

function offer(id, act) {
  const control = document.getElementById(id);
  control.hidden = false;
  control.addEventListener("click", async (event) => {
    event.preventDefault();
    const sheets = await drawing?.catch(() => null);
    if (sheets || !drawing) complain("");
    await act(sheets ?? [], control).catch((error) => complain(`The report could not be saved. ${error.message}`));
  });
}

drawing?.catch(() => {
  delete place.dataset.graph; // which holds this server's addresses
  complain("The diagram could not be drawn, so the report lacks it. Reload the page.");
});
offer("print", async () => print());
offer("save-page", async () => save(await ownPage(), `${actions.dataset.name}.html`));
offer("save-word", async (sheets, link) => save(await wordFile(link.href, sheets), `${actions.dataset.name}.docx`));
