// Where a sentence stands: whose verdict counts, how that looks, and how urgent it is.

import { setup } from "./api.js";
import { counted } from "./dom.js";

export const LOOKS = {
  ...setup.looks,
  no_claim: { name: "Not a claim", sign: "–" },
  waiting: { name: "Waiting", sign: "…" },
  skipped: { name: "Skipped", sign: "○" },
};
export const CHOICES = ["supported", "refuted", "conflicting", "not_enough_evidence", "no_claim"];
const URGENCY = ["refuted", "conflicting", "failed", "not_enough_evidence", "supported", "waiting", "skipped", "no_claim"];
const GROUPS = ["Needs attention", "Supported, to confirm", "Waiting", "Decided", "Skipped by the detector"];

export const labelOf = (kind) => `${LOOKS[kind].sign} ${LOOKS[kind].name}`;
export const stands = (sentence) => Boolean(sentence.decision && !sentence.reopened);

const machineKind = (sentence) => (sentence.is_waiting ? "waiting" : (sentence.verdict ?? "skipped"));
export const kindOf = (sentence) => (stands(sentence) ? sentence.decision.verdict : machineKind(sentence));

/** What the one-key confirmation would confirm, if anything. */
export const confirmable = (sentence) =>
  !stands(sentence) && CHOICES.includes(machineKind(sentence)) ? sentence.verdict : null;

/** Each with its group. Within one, the worst verdicts come first, and the least sure support. */
export function inOrder(sentences, keptInPlace) {
  const entries = sentences.map((sentence) => {
    const kind = machineKind(sentence);
    const isDecided = stands(sentence) && sentence.key !== keptInPlace;
    const group = isDecided ? 3 : sentence.reopened ? 0 : ({ supported: 1, waiting: 2, skipped: 4 }[kind] ?? 0);
    const urgency = isDecided ? 0 : sentence.reopened ? -1 : URGENCY.indexOf(kind);
    return { sentence, group, rank: [group, urgency, group === 1 ? (sentence.confidence ?? 0) : 0, Number(sentence.id)] };
  });
  entries.sort((a, b) => a.rank.map((value, at) => value - b.rank[at]).find(Boolean) ?? 0);
  return entries.map(({ sentence, group }) => ({ ...sentence, group: GROUPS[group] }));
}

export const progressOf = ({ claims, decided }) => (claims ? `${decided} of ${counted(claims, "claim")} decided` : "No claims");

export function tally(sentences) {
  const all = [...sentences.values()];
  const count = (test) => all.filter(test).length;
  return {
    sentences: all.length,
    claims: count((each) => each.is_claim),
    decided: count(stands),
    reopened: count((each) => each.reopened),
    waiting: count((each) => each.is_waiting),
    failed: count((each) => kindOf(each) === "failed"),
    kinds: URGENCY.map((kind) => [kind, count((each) => kindOf(each) === kind)]),
  };
}
