// The list of claims, with what needs attention first.

import { $, make } from "./dom.js";
import { LOOKS, kindOf, stands } from "./standing.js";
import { choose, listed, onChange, state } from "./state.js";

const queue = $("#queue");
let kept = new Map();
let scrolledTo;

export function move(steps) {
  const keys = listed().map((each) => each.key);
  const next = keys[keys.indexOf(state.chosen) + steps];
  if (next) choose(next);
}

/** The next claim that has a verdict and no decision, going round. */
export function moveToUndecided() {
  const all = listed();
  const at = all.findIndex((each) => each.key === state.chosen);
  const next = [...all.slice(at + 1), ...all.slice(0, at)].find((each) => each.is_claim && !stands(each));
  if (next) choose(next.key);
}

function entry(sentence, kind, remark) {
  return make(
    `button.entry.${kind}`,
    { type: "button", onclick: () => choose(sentence.key) },
    make("b.symbol", { ariaHidden: "true" }, LOOKS[kind].sign),
    make("span.said", { dir: "auto", lang: sentence.language }, sentence.said),
    make("small", {}, [`${sentence.id} · ${LOOKS[kind].name}`, remark].filter(Boolean).join(" · ")),
  );
}

// Elements are kept while they look the same, so that hundreds stay quick and the focus stays put.
onChange(() => {
  const all = listed();
  const wanted = new Map();
  const add = (facts, build) => wanted.set(facts, kept.get(facts) ?? build()).get(facts);
  const hadFocus = queue.contains(document.activeElement);
  let current;
  for (const [group, sentences] of Map.groupBy(all, (each) => each.group)) {
    add(`${group} ${sentences.length}`, () => make("h2", {}, group, make("span.count", {}, sentences.length)));
    for (const sentence of sentences) {
      const kind = kindOf(sentence);
      const remark = stands(sentence) ? "decided" : sentence.reopened && "reopened";
      const element = add([sentence.key, sentence.id, kind, remark, sentence.said].join(), () => entry(sentence, kind, remark));
      const isChosen = sentence.key === state.chosen;
      Object.assign(element, { ariaCurrent: isChosen ? "true" : null, tabIndex: isChosen ? 0 : -1 });
      if (isChosen) current = element;
    }
  }
  if (!all.length) add("none", () => make("p.empty", {}, "No claims to list."));
  for (const [facts, element] of kept) if (!wanted.has(facts)) element.remove();
  let place = queue.firstChild;
  for (const element of wanted.values()) {
    if (element === place) place = place.nextSibling;
    else queue.insertBefore(element, place);
  }
  kept = wanted;
  if (hadFocus) current?.focus({ preventScroll: true });
  if (scrolledTo !== state.chosen) current?.scrollIntoView({ block: "nearest" });
  scrolledTo = state.chosen;
});
