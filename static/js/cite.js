// Each click on "Copy citation" copies it. The fold also shows the text, for a page without script.

// Browsers withhold the clipboard from plain HTTP, but still copy on the older command.
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

document.addEventListener("click", async (event) => {
  const fold = event.target.closest(".cite > summary")?.parentElement;
  if (!fold) return;
  // Only the last one is on the clipboard.
  for (const earlier of document.querySelectorAll(".copied")) earlier.textContent = "";
  const copied = await copy(fold.querySelector(".citation").textContent.trim());
  fold.nextElementSibling.textContent = copied ? "Copied." : "Select the text to copy it.";
  if (!copied) fold.open = true;
});
