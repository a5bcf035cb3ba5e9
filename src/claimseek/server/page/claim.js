// The chosen claim: the verdicts on it, the machine's reason, and the quotes.

import { $, button, day, fill, isolated, make } from "./dom.js";
import { quoteFigure } from "./quote.js";
import { openSearch } from "./search.js";
import { LOOKS, labelOf, stands } from "./standing.js";
import { choose, chosen, onChange, state } from "./state.js";
import { step } from "./steps.js";

const findings = $("#findings");
let shown, wasSigned;

function personsVerdict({ decision, reopened, checked_as }) {
  if (!reopened) {
    return make(`p.verdict.${decision.verdict}`, {}, make("b", {}, labelOf(decision.verdict)), make("span", {}, `by a person, ${day(decision.at)}`));
  }
  const wording = decision.on !== checked_as && [" on “", isolated(decision.on), "”"];
  return make("p.banner", {}, make("b", {}, "Reopened. "), `${reopened} The decision was “${LOOKS[decision.verdict].name}”`, wording || ".");
}

function machinesVerdict({ verdict, confidence, is_waiting }) {
  const kind = is_waiting ? "waiting" : (verdict ?? "skipped");
  const sureness = is_waiting || confidence === null ? "" : `, ${Math.floor(100 * confidence)}% confidence`;
  return make(`p.verdict.${kind}`, {}, make("b", {}, labelOf(kind)), !is_waiting && make("span", {}, `by the machine${sureness}`));
}

function machinesFindings(sentence) {
  if (sentence.is_waiting) return make("p.note", {}, "It has not been checked against the present sources yet.");
  if (!sentence.verdict) return make("p.note", {}, "The detector saw nothing to check in this sentence.");
  const { reason, quotes, other_quotes, problems } = sentence;
  const folded = (summary, content) => content.length > 0 && make("details", {}, make("summary", {}, `${summary} (${content.length})`), content);
  return [
    make("p.reason", {}, reason),
    quotes.map((quote) => quoteFigure(quote)),
    folded("More from the sources", other_quotes.map((quote) => quoteFigure(quote))),
    folded("Sources that were not used", problems.map((each) => make("p.note", {}, isolated(each.source), `: ${each.reason}`))),
  ];
}

function attachedFigure(quote, number) {
  const remove = button("button.link", "Remove", () => step({ detach: number }, "Quote removed."), "Remove the quote");
  return quoteFigure(quote, { label: "Attached", action: !state.review.sign_off && remove });
}

function show(sentence) {
  const { said, checked_as, language, citations } = sentence;
  const isDecided = stands(sentence);
  fill(
    findings,
    sentence.reopened && personsVerdict(sentence),
    make("div.row", {}, isDecided ? personsVerdict(sentence) : machinesVerdict(sentence), make("span.note", {}, `No. ${sentence.id}`)),
    make("h2", { dir: "auto", lang: language }, said),
    checked_as !== said && make("p.note", {}, "Checked as: ", isolated(checked_as)),
    citations.map(({ mark, note, url }) => make("p.note", {}, "Cites ", isolated([mark, note, url].filter(Boolean).join(" · ")))),
    sentence.attached.map(attachedFigure),
    make(isDecided ? "div.on-record" : "div", {}, isDecided && machinesVerdict(sentence), machinesFindings(sentence)),
    !state.review.sign_off && button("button.small", "Search the sources", openSearch),
  );
}

function whyNothing() {
  const sentences = [...state.sentences.values()];
  if (sentences.some((each) => each.is_claim)) return "The filters hide every claim.";
  if (state.review.is_running) return "The verdicts appear here as they come.";
  if (sentences.some((each) => each.is_waiting)) return "No claim has been checked yet.";
  return "The detector found nothing to check. Choose a sentence in the draft to have it checked anyway.";
}

onChange(() => {
  const sentence = chosen();
  const isSigned = Boolean(state.review.sign_off);
  $("#claim").hidden = !sentence;
  $("#nothing").hidden = Boolean(sentence);
  if (!sentence) $("#nothing").textContent = whyNothing();
  else if (sentence !== shown || isSigned !== wasSigned) {
    const hadFocus = findings.contains(document.activeElement);
    show(sentence);
    if (sentence.key !== shown?.key) findings.scrollTop = 0;
    if (hadFocus) findings.focus();
  }
  [shown, wasSigned] = [sentence, isSigned];
});

// A claim that the person has turned to is not swapped for a more urgent one.
for (const kind of ["pointerenter", "focusin"]) $("#claim").addEventListener(kind, () => chosen() && choose(state.chosen));
