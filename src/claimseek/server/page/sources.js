// A review's sources: listing, adding and removing them.

import { addSources, ask } from "./api.js";
import { $, button, counted, day, fill, isolated, make } from "./dom.js";
import { attempt, openDialog } from "./feedback.js";
import { sourcePicker } from "./picker.js";
import { changeAndCheck, onChange, path, state } from "./state.js";

const dialog = $("#sources");
const { serverSources } = sourcePicker($("#sources-picker"), add);
let shown;

const change = (work) => attempt(dialog, () => changeAndCheck(work));

function add(sources) {
  const { id } = state.review;
  attempt(dialog, async () => {
    let failure;
    await changeAndCheck(async () => (failure = await addSources(id, sources)));
    if (failure) throw failure;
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

/** Those that the review or any claim lists, once each. */
function unusedSources() {
  const problems = [...state.sentences.values()].flatMap((each) => (each.is_waiting ? [] : each.problems));
  return [...new Map([...state.review.problems, ...problems].map((each) => [`${each.source}\n${each.reason}`, each])).values()];
}

onChange(() => {
  const { uploads, uses_server_sources, sign_off } = state.review;
  if (!dialog.ariaBusy) serverSources.checked = uses_server_sources;
  const unused = unusedSources();
  const facts = JSON.stringify([uploads, sign_off, unused]);
  if (facts === shown) return;
  shown = facts;
  fill($("ul", dialog), uploads.map(item));
  fill(
    $("#unused"),
    unused.length > 0 && make("h3", {}, "Not used, or only in part"),
    unused.map(({ source, reason }) => make("p.note", {}, isolated(source), `: ${reason}`)),
  );
});

serverSources.onchange = () => {
  const query = { is_used: serverSources.checked };
  change(() => ask("PUT", path("server-sources"), { query }));
};
$("#open-sources").onclick = () => openDialog(dialog);
