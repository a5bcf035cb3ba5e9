// The draft, in the report's markup, with each sentence marked as it stands now.

import { $ } from "./dom.js";
import { LOOKS, kindOf, stands } from "./standing.js";
import { choose, onChange, state } from "./state.js";

const draft = $("#draft");
let shown, marks, scrolledTo;

function lay() {
  shown = state.draft;
  draft.innerHTML = shown.html; // The server's template has escaped the draft's own text.
  draft.lang = shown.language;
  marks = Map.groupBy(draft.querySelectorAll("a.claim"), (mark) => mark.hash.replace("#claim-", ""));
  // Within its mark, a sign would be underlined too.
  for (const sign of draft.querySelectorAll(".sign")) sign.parentNode.after(sign);
  for (const link of draft.querySelectorAll("a:not(.claim)")) link.target = "_blank";
  scrolledTo = null;
}

function paint(sentence, mark) {
  const kind = kindOf(sentence);
  const isChosen = sentence.key === state.chosen;
  const isDecided = stands(sentence);
  const classes = ["claim", kind, isDecided && "decided", isChosen && "chosen", state.hidden.has(kind) && "quiet"];
  const className = classes.filter(Boolean).join(" ");
  if (mark.className === className && mark.onclick) return;
  Object.assign(mark, {
    className,
    title: LOOKS[kind].name + (isDecided ? ", decided" : ""),
    tabIndex: isChosen ? 0 : -1,
    draggable: false,
    onclick(event) {
      event.preventDefault();
      choose(sentence.key);
    },
  });
  const sign = mark.nextSibling;
  if (!sign?.matches?.(".sign")) return;
  sign.className = className.replace("claim", "sign").replace(" chosen", "");
  sign.textContent = `${LOOKS[kind].sign}\u2009${sentence.id}`;
  sign.onclick = mark.onclick;
}

onChange(() => {
  if (shown !== state.draft) lay();
  for (const sentence of state.sentences.values()) {
    for (const mark of marks.get(sentence.id) ?? []) paint(sentence, mark);
  }
  if (scrolledTo !== state.chosen) requestAnimationFrame(() => $(".chosen", draft)?.scrollIntoView({ block: "nearest" }));
  scrolledTo = state.chosen;
});
