// Copies a citation when its "Cite" fold is opened. The fold shows the text to copy by hand where
// there is no script, or no clipboard, which browsers withhold from plain HTTP.

document.addEventListener("click", async (event) => {
  const fold = event.target.closest(".cite > summary")?.parentElement;
  if (!fold || fold.open || !navigator.clipboard) return;
  const status = fold.querySelector("[role=status]");
  status.textContent = await navigator.clipboard
    .writeText(fold.querySelector(".citation").textContent.trim())
    .then(() => "Copied.", () => "Select the text to copy it.");
});
