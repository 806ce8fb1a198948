// Works the review page by keyboard. Each decision is an ordinary form, whose address says where
// in the list it stood, so the page that follows opens on the item that took its place.

const items = [...document.querySelectorAll(".item")];
const current = () => document.activeElement.closest(".item");

function move(step) {
  const next = items[items.indexOf(current()) + step];
  if (next) {
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  } else if (current()) {
    document.querySelector(`.pages [rel=${step > 0 ? "next" : "prev"}]`)?.click();
  }
}

function act(key) {
  if (key === "j") move(1);
  else if (key === "k") move(-1);
  else if (key === "u") document.querySelector("main > .notice button")?.click();
  else if (key === "o") current()?.querySelector(".open, .source")?.click();
  else if (/^[ynm1-9]$/.test(key)) current()?.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
}

let isSent = false;
document.addEventListener("submit", () => (isSent = true));
window.addEventListener("pageshow", () => (isSent = false));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select")) return;
  // A key that is held down, or pressed again early, must not decide what the user has not read.
  if (!isSent && (!event.repeat || "jk".includes(event.key))) act(event.key);
});

const query = new URLSearchParams(location.search);
const first = items[Math.min(Number(query.get("at")) || 0, items.length - 1)];
first?.focus({ preventScroll: true });
if (query.has("at")) first?.scrollIntoView({ block: "center" });
