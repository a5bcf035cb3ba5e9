// Which screen the address shows: the start, or a review.

import { $ } from "./dom.js";
import { complain } from "./feedback.js";
import { closeReview, openReview } from "./state.js";
import { showStart } from "./start.js";
import "./claim.js";
import "./decide.js";
import "./draft.js";
import "./editor.js";
import "./finish.js";
import "./keys.js";
import "./queue.js";
import "./sources.js";
import "./toolbar.js";

async function route() {
  const id = location.hash.match(/^#(\w+)$/)?.[1];
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  closeReview();
  if (id) await openReview(id);
  $("#start").hidden = Boolean(id);
  $("#review").hidden = !id;
  if (!id) await showStart();
}

function navigate() {
  route().catch((error) => {
    complain(error);
    if (location.hash) location.hash = "";
  });
}

for (const closer of document.querySelectorAll("dialog .close")) {
  closer.onclick = () => closer.closest("dialog").close();
}
// A file that is dropped beside its place would replace the page.
for (const kind of ["dragover", "drop"]) {
  addEventListener(kind, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("hashchange", navigate);
navigate();
