// Says so when the page's own scripts cannot run. It is written into the page, so it runs however they are served.
addEventListener("DOMContentLoaded", () => {
  const trouble = document.getElementById("trouble");
  for (const button of document.querySelectorAll("[data-reload]")) button.onclick = () => location.reload();
  if (document.body.dataset.started) return;
  const isFile = location.protocol === "file:";
  trouble.firstElementChild.textContent = isFile
    ? "The games cannot run from a file. Put this folder on a web host, or build it with: onelib site FOLDER --serve"
    : "The page's scripts did not run. The connection may have failed, the browser may be too old, or the host may not serve .js files as JavaScript.";
  trouble.hidden = false;
  trouble.lastElementChild.hidden = isFile;
  document.getElementById("loading").hidden = true;
});
