// The controls that add sources, on the start screen and within a review.

import { setup } from "./api.js";
import { button, fill, isolated, make, onChoose, onDrop } from "./dom.js";

/** Calls `add` with Files and addresses. Gives the checkbox for the server's own sources. */
export function sourcePicker(holder, add) {
  const files = make("input", { type: "file", multiple: true, hidden: true, ariaLabel: "Source files" });
  const url = make("input", { type: "text", inputMode: "url", placeholder: "https://…", ariaLabel: "A source's address" });
  const serverSources = make("input", { type: "checkbox", checked: setup.server_sources.length > 0 });
  const addTyped = () => {
    const addresses = url.value.split(/\s+/).filter(Boolean);
    url.value = "";
    if (addresses.length) add(addresses);
  };
  url.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addTyped();
  };
  onChoose(files, add);
  onDrop(holder.closest(".target"), add);
  fill(
    holder,
    make(
      "fieldset.picker",
      {},
      button("button.dropzone", "Choose files, or drop them here", () => files.click()),
      files,
      make("div.row", {}, url, button("button", "Add", addTyped, "Add the address")),
      setup.server_sources.length > 0 &&
        make("label", {}, serverSources, " Use the server's sources: ", isolated(setup.server_sources.join(", "))),
    ),
  );
  return { serverSources, addTyped };
}
