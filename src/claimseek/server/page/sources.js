// A review's sources: listing, adding and removing them.

import { addSource, ask } from "./api.js";
import { $, button, counted, day, fill, isolated, make } from "./dom.js";
import { attempt, openDialog } from "./feedback.js";
import { sourcePicker } from "./picker.js";
import { changeAndCheck, onChange, path, state } from "./state.js";

const dialog = $("#sources");
const { serverSources } = sourcePicker($("#sources-picker"), add);
let shown;

const change = (work) => attempt(dialog, () => changeAndCheck(work));

/** A source that cannot be read costs only itself. */
function add(sources) {
  const { id } = state.review;
  const failures = [];
  attempt(dialog, async () => {
    await changeAndCheck(async () => {
      for (const source of sources) await addSource(id, source).catch((error) => failures.push(error.message));
    });
    if (failures.length) throw new Error(failures.join("; "));
  });
}

function item({ name, words, fetched, unread }) {
  const remove = () => change(() => ask("DELETE", path("sources"), { query: { source: name } }));
  const facts = [counted(words, "word"), fetched && `fetched ${day(fetched)}`].filter(Boolean).join(" · ");
  return make(
    "li",
    {},
    make("div", {}, isolated(name), make("p.note", {}, facts), unread.map((reason) => make("p.problem", {}, `Not read: ${reason}.`))),
    !state.review.sign_off && [
      fetched && button("button.link", "Fetch again", () => add([name]), `Fetch ${name} again`),
      button("button.link", "Remove", remove, `Remove ${name}`),
    ],
  );
}

onChange(() => {
  const { uploads, uses_server_sources, sign_off } = state.review;
  if (!dialog.ariaBusy) serverSources.checked = uses_server_sources;
  const facts = JSON.stringify([uploads, sign_off]);
  if (facts !== shown) fill($("ul", dialog), uploads.map(item));
  shown = facts;
});

serverSources.onchange = () => {
  const query = { is_used: serverSources.checked };
  change(() => ask("PUT", path("server-sources"), { query }));
};
$("#open-sources").onclick = () => openDialog(dialog);
