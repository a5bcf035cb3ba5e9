// The keys of a review. Each presses a control that the page shows.

import { $, fill, make } from "./dom.js";
import { openDialog } from "./feedback.js";
import { openSearch } from "./search.js";
import { CHOICES, LOOKS } from "./standing.js";
import { chosen, state } from "./state.js";
import { undoLast } from "./steps.js";

const press = (selector) => () => $(selector)?.checkVisibility() && $(selector).click();

const KEYS = {
  j: ["Next claim", () => $("#next").click()],
  k: ["Previous claim", () => $("#previous").click()],
  c: ["Confirm the machine's verdict, and go on", press("#confirm")],
  ...Object.fromEntries(CHOICES.map((verdict, at) => [at + 1, [LOOKS[verdict].name, press(`.choice.${verdict}`)]])),
  n: ["Write a note; Enter saves it", () => $("#note").focus()],
  o: ["Open the first quote in its source", press("#findings .open")],
  "/": ["Search the sources", () => chosen() && !state.review.sign_off && openSearch()],
  m: ["Check a sentence that was skipped", press("#mark")],
  u: ["Undo", undoLast],
  e: ["Edit the draft", press("#open-editor")],
  s: ["Sources", press("#open-sources")],
  f: ["Finish", press("#open-finish")],
  "?": ["These keys", () => openDialog($("#keys"))],
};
const IN_THE_LIST = { ArrowDown: "j", ArrowUp: "k" };

const inOrder = [...new Set(["j", "k", "c", ...Object.keys(KEYS)])]; // An object lists digits first.
fill($("#keys dl"), inOrder.map((key) => [make("dt", {}, make("kbd", {}, key)), make("dd", {}, KEYS[key][0])]));
$("#open-keys").onclick = KEYS["?"][1];

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input[type=text]");
  if (!state.review || isTyping || $("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = (event.target.closest("#queue") && IN_THE_LIST[event.key]) || event.key;
  // A key that is held down only ever moves.
  if (!Object.hasOwn(KEYS, key) || (event.repeat && !"jk".includes(key))) return;
  event.preventDefault();
  KEYS[key][1]();
});
