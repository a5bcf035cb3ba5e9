// Searching the sources for a better quote.

import { ask } from "./api.js";
import { $, button, fill, make } from "./dom.js";
import { attempt, openDialog } from "./feedback.js";
import { quoteFigure } from "./quote.js";
import { choose, chosen, path, state } from "./state.js";
import { attach, placeOf } from "./surroundings.js";

const dialog = $("#search");
const form = $("form", dialog);

export function openSearch() {
  choose(state.chosen);
  form.query.value = chosen().checked_as;
  fill($("#found"), make("p.empty", {}, "Search with a few words, or with a whole sentence."));
  openDialog(dialog);
  form.query.select();
}

function result(quote) {
  const action = button("button.link", "Attach", () => attach(placeOf(quote)));
  return quoteFigure(quote, { label: null, action });
}

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(dialog, async () => {
    fill($("#found"));
    const quotes = await ask("POST", path("search"), { json: { query: form.query.value } });
    fill($("#found"), quotes.length ? quotes.map(result) : make("p.empty", {}, "Nothing was found."));
  });
};
