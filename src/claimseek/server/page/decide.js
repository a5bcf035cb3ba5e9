// The controls under a claim: confirm, change, mark, undo, and the note.

import { $, button, fill, make } from "./dom.js";
import { complain } from "./feedback.js";
import { move, moveToUndecided } from "./queue.js";
import { CHOICES, LOOKS, confirmable, labelOf, stands } from "./standing.js";
import { changed, choose, chosen, onChange, path, state } from "./state.js";
import { step, undo } from "./steps.js";

const note = $("#note");
/** By sentence: a note that is typed and not saved yet, and the saved one that it started from. */
const typed = new Map();
const slot = (key = state.chosen) => path(key);

function decide(verdict) {
  const { key, id } = chosen();
  choose(key);
  return step({ verdict }, `No. ${id}: ${LOOKS[verdict].name}.`);
}

/** It moves on at once, so that quick keys each meet their own claim. */
function confirm() {
  const { key } = chosen();
  decide(confirmable(chosen())).then((isSaved) => isSaved || choose(key));
  moveToUndecided();
}

async function saveNote(key) {
  const [name, saved] = [slot(key), state.sentences.get(key)?.note];
  const own = typed.get(name);
  if (!own || own.isSaving || saved === undefined) return;
  if (own.text === saved) return typed.delete(name);
  if (own.from !== saved) {
    own.from = saved;
    $("#saving").textContent = "Not saved";
    return complain(new Error(`another tab has changed this note to “${saved}”. Leave the field again to replace that with yours`));
  }
  const { text } = own;
  own.isSaving = true;
  const isSaved = await step({ note: text }, null, key);
  own.isSaving = false;
  if (isSaved) own.from = text;
  if (isSaved && own.text === text) typed.delete(name);
  else if (isSaved && state.review && slot(key) === name) await saveNote(key); // More was typed meanwhile.
  changed();
}

const choices = CHOICES.map((verdict, at) => {
  const choice = button(`button.choice.changes.${verdict}`, labelOf(verdict), () => decide(verdict));
  choice.append(make("kbd", { ariaHidden: "true" }, at + 1));
  return choice;
});
fill($("#choices"), choices);

onChange(() => {
  const sentence = chosen();
  if (!sentence) return;
  const verdict = confirmable(sentence);
  $("#confirm").hidden = !verdict;
  if (verdict) $("#confirm span").textContent = `Confirm: ${LOOKS[verdict].name.toLowerCase()}`;
  $("#mark").hidden = sentence.is_claim || sentence.is_waiting;
  $("#undo").hidden = !sentence.can_undo;
  choices.forEach((choice, at) => (choice.ariaPressed = stands(sentence) && sentence.decision.verdict === CHOICES[at]));
  const text = typed.get(slot())?.text ?? sentence.note;
  if (note.value !== text) note.value = text;
});

let noted;
note.onfocus = () => (noted = state.chosen);
note.oninput = () => {
  if (!typed.has(slot())) typed.set(slot(), { from: chosen().note });
  typed.get(slot()).text = note.value;
  $("#saving").textContent = "Note not saved yet";
};
note.onblur = () => state.review && saveNote(noted);
note.onkeydown = (event) => {
  const isDone = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
  if (!isDone || event.isComposing) return;
  event.preventDefault();
  $("#findings").focus();
};
$("#confirm").onclick = confirm;
$("#mark").onclick = () => step({ mark: true });
$("#undo").onclick = () => undo(state.chosen);
$("#previous").onclick = () => move(-1);
$("#next").onclick = () => move(1);
addEventListener("beforeunload", (event) => typed.size && event.preventDefault());
