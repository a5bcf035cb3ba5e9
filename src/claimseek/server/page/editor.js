// Editing the draft, or replacing it with a newer file.

import { ask } from "./api.js";
import { $, onChoose, onDrop } from "./dom.js";
import { attempt, openDialog, toast } from "./feedback.js";
import { changeAndCheck, chosen, path, state } from "./state.js";

const dialog = $("#editor");
const field = $("textarea", dialog);
/** The draft that the edit began from. An edit outlives the dialog until it is saved or discarded. */
let origin = null;

const isEdited = () => origin && field.value !== origin.text;

function open() {
  const { id, draft_version } = state.review;
  const goesOn = isEdited() && origin.id === id;
  if (!goesOn) {
    field.value = state.draft.text;
    origin = { id, version: draft_version, text: field.value };
  }
  openDialog(dialog);
  if (!goesOn && chosen()) select(chosen());
}

/** The field counts UTF-16 units, and a line break as one. */
function select({ start, end }) {
  const offset = (codePoints) => [...state.draft.text].slice(0, codePoints).join("").replaceAll("\r\n", "\n").length;
  field.setSelectionRange(offset(start), offset(start));
  field.blur();
  field.focus(); // Scrolls to the caret.
  field.setSelectionRange(offset(start), offset(end));
}

function discard() {
  origin = null;
  dialog.close();
}

function save(body) {
  attempt(dialog, async () => {
    const query = { version: origin.version, file: body.name ?? "" };
    try {
      await changeAndCheck(async () => {
        await ask("PUT", path("draft"), { query, body });
        discard();
      });
    } catch (error) {
      if (!origin) return toast(`The draft is saved, but not checked: ${error.message}.`, { isProblem: true });
      if (origin.version === state.review.draft_version) throw error;
      origin.version = state.review.draft_version;
      throw new Error(`${error.message}. Save again to replace that version with yours, or discard your changes`);
    }
    toast("The draft is saved.");
  });
}

$("#open-editor").onclick = open;
$("#discard").onclick = discard;
$("#revise").onclick = () => (isEdited() ? save(field.value) : discard());
$("#replace").onclick = () => $("input", dialog).click();
field.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("#revise").click();
};
onChoose($("input", dialog), ([file]) => save(file));
onDrop(dialog, ([file]) => save(file));
addEventListener("beforeunload", (event) => isEdited() && event.preventDefault());
