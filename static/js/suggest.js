// Suggests names under a text box, as an ARIA combobox. The server decides which of the words
// typed so far are the start of a name, and sends the whole text with that name completed.

const PAUSE_MS = 80;

function suggestNames(input) {
  const list = document.createElement("ul");
  Object.assign(list, { id: `${input.id}-names`, className: "suggestions", hidden: true });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Names in this archive");
  input.after(list);
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);

  let suggestions = [];
  let active = -1;
  let timer;

  function activate(index) {
    active = index;
    [...list.children].forEach((option, i) => option.setAttribute("aria-selected", i === index));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[index].id);
  }

  function show(found) {
    suggestions = found;
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  function option(suggestion, index) {
    const item = document.createElement("li");
    const count = document.createElement("small");
    const documents = `${suggestion.documents} document${suggestion.documents === 1 ? "" : "s"}`;
    count.textContent = [suggestion.description, documents].filter(Boolean).join(" · ");
    item.id = `${list.id}-${index}`;
    item.setAttribute("role", "option");
    item.append(suggestion.name, " ", count);
    item.addEventListener("mousedown", (event) => {
      event.preventDefault(); // the box keeps the focus
      choose(index);
    });
    return item;
  }

  function choose(index) {
    input.value = suggestions[index].completion;
    clearTimeout(timer);
    show([]);
  }

  async function update() {
    const typed = input.value;
    const response = await fetch(`${input.dataset.suggest}?${new URLSearchParams({ q: typed })}`);
    const found = response.ok ? (await response.json()).suggestions : [];
    if (typed === input.value && document.activeElement === input) show(found);
  }

  input.addEventListener("input", () => {
    activate(-1);
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE_MS);
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    const count = suggestions.length;
    if (!count || event.isComposing) return;
    if (event.key === "ArrowDown") activate((active + 1) % count);
    else if (event.key === "ArrowUp") activate(active <= 0 ? count - 1 : active - 1);
    else if (event.key === "Escape") show([]);
    else if (event.key === "Tab" && active >= 0) choose(active);
    else {
      if (event.key === "Enter" && active >= 0) choose(active); // and the form is sent
      return;
    }
    event.preventDefault();
  });
  show([]);
}

document.querySelectorAll("input[data-suggest]").forEach(suggestNames);
