// The first screen: a new review, and the list of those that there are.

import { addSources, ask, download } from "./api.js";
import { $, button, counted, day, fill, isolated, make, onChoose, onDrop } from "./dom.js";
import { attempt, complain, openDialog, toast } from "./feedback.js";
import { sourcePicker } from "./picker.js";
import { progressOf } from "./standing.js";

const form = $("#new");
const sources = new Map();
const picker = sourcePicker($("#new-picker"), addToList);
let draftFile = null;

export async function showStart() {
  document.title = "claimseek";
  const reviews = await ask("GET", "reviews");
  $("#labels").hidden = !reviews.length;
  fill($("#reviews"), reviews.length ? reviews.map(reviewItem) : make("li.empty", {}, "No reviews yet. They are kept here until you delete them."));
}

function reviewItem({ id, title, updated, claims, decided, waiting, sign_off }) {
  const standing = sign_off
    ? ["✓ Signed off by ", isolated(sign_off.name)]
    : [progressOf({ claims, decided }), waiting > 0 && ` · ${counted(waiting, "sentence")} not checked`];
  return make(
    "li",
    {},
    make("a", { href: `#${id}` }, isolated(title)),
    make("span.note", {}, standing),
    make("span.note", {}, day(updated)),
    button("button.link", "Delete", () => confirmDeletion(id, title), `Delete ${title}`),
  );
}

function confirmDeletion(id, title) {
  const dialog = $("#deleting");
  $("bdi", dialog).textContent = title;
  $(".danger", dialog).onclick = () =>
    attempt(dialog, async () => {
      await ask("DELETE", `reviews/${id}`);
      dialog.close();
      await showStart();
    });
  openDialog(dialog);
}

function addToList(added) {
  for (const source of added) {
    const name = source.name ?? source;
    if (sources.has(name)) toast(`${name} replaces the source of the same name.`);
    sources.set(name, source);
  }
  showChosen();
}

function chooseDraft([file = null, ...more]) {
  if (more.length) return complain(new Error("a review has one draft: drop the sources under Sources"));
  draftFile = file;
  showChosen();
}

function showChosen() {
  const item = (name, remove) => make("li", {}, isolated(name), button("button.link", "Remove", remove, `Remove ${name}`));
  $("#new-text").hidden = Boolean(draftFile);
  fill($("#new-draft-file"), draftFile && item(draftFile.name, () => chooseDraft([])));
  fill($("#new-list"), [...sources.keys()].map((name) => item(name, () => sources.delete(name) && showChosen())));
}

/** A review is kept only if all its sources could be read. */
async function create() {
  picker.addTyped();
  const body = draftFile ?? $("#new-text").value.trim();
  if (!body) throw new Error("paste a draft, or choose its file");
  if (!sources.size && !picker.serverSources.checked) throw new Error("add a source to check the draft against");
  const query = { file: draftFile?.name ?? "", server_sources: picker.serverSources.checked };
  const id = await ask("POST", "reviews", { query, body });
  const failure = await addSources(id, sources.values());
  if (failure) {
    await ask("DELETE", `reviews/${id}`);
    throw failure;
  }
  $("#new-text").value = "";
  sources.clear();
  chooseDraft([]);
  await begin(id);
}

async function begin(id) {
  await ask("POST", `reviews/${id}/run`).catch(complain);
  location.hash = id;
}

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(form, create);
};
$("#example").onclick = () => attempt(form, async () => begin(await ask("POST", "example")));
$("#labels").onclick = () => download("decisions.jsonl", "decisions.jsonl").catch(complain);
$("#new-choose").onclick = () => $("#new-file").click();
onChoose($("#new-file"), chooseDraft);
onDrop($("#new-draft"), chooseDraft);
