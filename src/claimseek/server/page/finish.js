// Signing off, and the exports.

import { ask, download } from "./api.js";
import { $, counted, day, fill, isolated, make } from "./dom.js";
import { attempt, openDialog } from "./feedback.js";
import { tally } from "./standing.js";
import { exchange, onChange, path, state } from "./state.js";

const dialog = $("#finish");
const form = $("form", dialog);

function show() {
  const { claims, decided, reopened, waiting } = tally(state.sentences);
  const { sign_off } = state.review;
  fill(
    $("#standing"),
    make("b", {}, `${decided} of ${counted(claims, "claim")} decided by a person.`),
    decided < claims && " The others keep the machine's verdict, and are marked so in every export.",
    reopened > 0 && ` Reopened and not decided again: ${reopened}.`,
    waiting > 0 && ` Not checked yet: ${counted(waiting, "sentence")}.`,
  );
  form.hidden = Boolean(sign_off);
  $("#signed").hidden = !sign_off;
  if (sign_off) fill($("#signed p"), "✓ Signed off by ", isolated(sign_off.name), ` on ${day(sign_off.date)}.`);
}

form.onsubmit = (event) => {
  event.preventDefault();
  const json = { name: form.signer.value, date: form.date.value, revision: state.review.revision };
  attempt(dialog, () => exchange(() => ask("PUT", path("sign-off"), { json })));
};
$("#signed button").onclick = () => {
  const query = { revision: state.review.revision };
  attempt(dialog, () => exchange(() => ask("DELETE", path("sign-off"), { query })));
};
for (const exporter of dialog.querySelectorAll("[data-form]")) {
  exporter.onclick = () => {
    const name = `${state.review.title.replace(/\.\w*$|…$/, "")}.review.${exporter.dataset.form}`;
    attempt(dialog, () => download(path(`export.${exporter.dataset.form}`), name));
  };
}
$("#open-finish").onclick = () => {
  form.date.value ||= new Date().toLocaleDateString("sv"); // Today, as YYYY-MM-DD.
  openDialog(dialog);
};
onChange(show);
