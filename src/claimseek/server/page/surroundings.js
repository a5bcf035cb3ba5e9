// A quote in its source: the text around it and, for a PDF, the picture of its page.

import { ask } from "./api.js";
import { $, fill, isolated, make } from "./dom.js";
import { attempt, openDialog } from "./feedback.js";
import { choose, path, state } from "./state.js";
import { step } from "./steps.js";

const dialog = $("#source");
const text = make("div", { dir: "auto" });
let shown;
/** What was last selected in the text. The browser drops a selection on the way to the button. */
let selected;

export const placeOf = ({ text_sha256, start, end }) => ({ text_sha256, start, end });

export function openSource(quote) {
  choose(state.chosen);
  shown = selected = null;
  $("#source-name").textContent = quote.source;
  fill($("#surroundings"));
  fill($(".note", dialog));
  $("#picture").hidden = true;
  showAttach();
  openDialog(dialog);
  attempt(dialog, async () => {
    const around = await ask("GET", path("surroundings"), { query: placeOf(quote) });
    shown = { quote, start: around.start };
    $("#picture").hidden = !around.boxes;
    if (around.boxes) showPicture(quote, around.boxes);
    showText(around);
    showFacts(quote, around);
    showAttach();
  });
}

/** The line breaks stay in the text, as a selection is counted in it. */
const paragraphs = (words) => words.split(/(\n+)/).map((part, at) => (at % 2 ? make("span.gap", {}, part) : part));

function showText({ start, before, quote, after, goes_on, language }) {
  const mark = make("mark", {}, paragraphs(quote));
  text.lang = language;
  fill(text, paragraphs(before), mark, paragraphs(after));
  fill($("#surroundings"), start > 0 && make("p.note", {}, "…"), text, goes_on && make("p.note", {}, "…"));
  mark.scrollIntoView({ block: "center" });
}

function showPicture({ text_sha256, page }, boxes) {
  const highlights = boxes.map(([left, top, width, height]) => {
    const box = make("span.highlight");
    for (const [side, share] of Object.entries({ left, top, width, height })) box.style[side] = `${100 * share}%`;
    return box;
  });
  const image = make("img", {
    src: `desk/${path(`pictures/${text_sha256}/${page}`)}`,
    alt: `Page ${page}`,
    onload: () => highlights[0]?.scrollIntoView({ block: "center", inline: "center" }),
  });
  fill($("#picture"), make("div", {}, image, highlights));
}

function showFacts({ source, page, location, date }, { title, boxes }) {
  const facts = [!page && title, page && `page ${page}`, (page || location !== title) && location, date, boxes?.length === 0 && "the place could not be found on the picture"];
  const link = /^https?:\/\//i.test(source) && make("a", { href: source, target: "_blank", rel: "noreferrer" }, "Visit the page");
  fill($(".note", dialog), [...facts.filter(Boolean).map(isolated), link].filter(Boolean).map((fact, at) => [at > 0 && " · ", fact]));
}

/** The place of what is selected in the text. The server counts code points. */
function selectedPlace() {
  const selection = getSelection();
  const range = selection.rangeCount && selection.getRangeAt(0).cloneRange();
  if (!shown || !range) return null;
  // A drag may end beyond the text.
  if (!text.contains(range.startContainer)) range.setStart(text, 0);
  if (!text.contains(range.endContainer)) range.setEnd(text, text.childNodes.length);
  if (!range.toString().trim()) return null;
  const before = new Range();
  before.setStart(text, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = shown.start + [...before.toString()].length;
  return { ...placeOf(shown.quote), start, end: start + [...range.toString()].length };
}

function showAttach() {
  $("#attach").hidden = !shown;
  $("#attach").textContent = selected ? "Attach the selection" : "Attach this quote";
}

export function attach(place) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  step({ attach: place }, "Quote attached.");
}

document.addEventListener("selectionchange", () => {
  if (!text.contains(getSelection().anchorNode)) return;
  selected = selectedPlace();
  showAttach();
});
$("#attach").onclick = () => attach(selected ?? placeOf(shown.quote));
