// Sends files as soon as they are dropped or chosen, and follows the build that reads them.
// Without this script the form still works, and the page must be reloaded.

const POLL_MILLISECONDS = 700;
const form = document.querySelector("form.upload");
const zone = form.querySelector(".drop");
const chooser = form.elements.files;
const sending = zone.querySelector(".sending");
let isFollowing = false;

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function say(text, isError = false) {
  sending.textContent = text;
  sending.classList.toggle("failed", isError);
}

// What file managers and office programs leave in a folder, and a saved web page's pictures.
function isLitter(entry, siblings) {
  const page = entry.isDirectory && entry.name.match(/^(.*)_files$/)?.[1];
  if (page) return siblings.some(({ name }) => name === `${page}.html` || name === `${page}.htm`);
  return /^(\.|~\$|Thumbs\.db$|desktop\.ini$)/.test(entry.name);
}

async function* filesIn(entry) {
  if (entry.isFile) {
    yield await new Promise((resolve, reject) => entry.file(resolve, reject));
    return;
  }
  const reader = entry.createReader();
  const children = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    children.push(...some);
  }
  for (const child of children) if (!isLitter(child, children)) yield* filesIn(child);
}

async function dropped(transfer) {
  // The items can be read only while the event lasts.
  const items = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  for (const [entry, file] of items) {
    for await (const each of entry?.isDirectory ? filesIn(entry) : [file]) {
      if (files.push(each) > zone.dataset.files) return files;
    }
  }
  return files;
}

function send(files) {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const body = new FormData(form);
  chooser.value = "";
  if (!files.length) return say("There were no files in that.", true);
  if (files.length > zone.dataset.files || bytes > zone.dataset.bytes) {
    return say(zone.dataset.tooMuch, true);
  }
  body.delete("files");
  for (const file of files) body.append("files", file, file.name);
  const request = new XMLHttpRequest(); // fetch does not tell how much has been sent
  request.open("POST", form.action);
  request.upload.onprogress = ({ loaded, total }) => say(`Sending: ${Math.round((100 * loaded) / total)}%`);
  request.onerror = () => say("Nothing was added: a file could not be read, or Askwho has stopped.", true);
  request.onload = () => {
    if (request.status !== 200) {
      const reason = parse(request.responseText).querySelector(".lede")?.textContent;
      return say(reason ?? `Nothing was added: the server answered ${request.status}.`, true);
    }
    say("");
    form.reset(); // or the next files would be taken for notes, or for this company's, unnoticed
    form.querySelector("details").open = false;
    follow();
  };
  request.send(body);
}

async function fetched(url, id) {
  const response = await fetch(url).catch(() => null);
  return response?.ok ? parse(await response.text()).getElementById(id) : null;
}

async function follow() {
  if (isFollowing) return;
  isFollowing = true;
  let shown = document.getElementById("activity");
  for (;;) {
    const fresh = await fetched(shown.dataset.url, "activity");
    if (!fresh) {
      say("Askwho does not answer. What is waiting will be done when it is started again.", true);
      break;
    }
    if (!fresh.isEqualNode(shown)) {
      shown.replaceWith(fresh);
      shown = fresh;
    }
    if (!("busy" in fresh.dataset)) break;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
  isFollowing = false;
  await refreshList();
}

async function refreshList() {
  const old = document.getElementById("stored");
  const fresh = await fetched(old ? location.href : form.action, "stored");
  if (!fresh) return;
  if (!old) return location.assign(form.action); // the first build has made an index
  // What the user is typing meanwhile stays.
  const focused = document.activeElement;
  const twins = [...old.querySelectorAll("input:not([type=hidden]), select")].map((field) => [
    field,
    [...fresh.querySelectorAll("form")].find(({ action }) => action === field.form.action)?.elements[field.name],
  ]);
  old.replaceWith(fresh);
  for (const [field, twin] of twins.filter(([, twin]) => twin)) {
    twin.value = field.value;
    if (field === focused) twin.focus();
  }
}

form.querySelector("button").hidden = true;
chooser.addEventListener("change", () => chooser.files.length && send([...chooser.files]));
// The whole window takes the drop, as a near miss would open the file in place of the page.
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  zone.classList.remove("over");
  dropped(event.dataTransfer).then(send, () => say("Nothing was added: a file could not be read.", true));
});
if ("busy" in document.getElementById("activity").dataset) follow();
