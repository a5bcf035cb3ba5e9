// The open review as the server last told it, and which of its claims is chosen.

import { ask } from "./api.js";
import { inOrder, kindOf, stands } from "./standing.js";

const RUNNING_MS = 400;
const IDLE_MS = 2500;

export const state = {
  review: null,
  draft: null,
  sentences: new Map(),
  chosen: null,
  hidden: new Set(),
  trouble: null,
};

const listeners = [];
let isChosenByHand, keepsItsPlace, polling;
let exchanges = Promise.resolve();

export const onChange = (listener) => listeners.push(listener);
export const chosen = () => state.sentences.get(state.chosen);
export const path = (rest) => `reviews/${state.review.id}/${rest}`;

/** The claims that pass the filters. One that has just been decided moves only when it is left. */
export const listed = () =>
  inOrder([...state.sentences.values()].filter((each) => !state.hidden.has(kindOf(each)) || each.key === state.chosen), keepsItsPlace && state.chosen);

export function changed() {
  if (!state.review) return;
  if (!isChosenByHand || !chosen()) {
    state.chosen = null;
    state.chosen = listed().find((each) => each.is_claim)?.key ?? null;
  }
  for (const listener of listeners) listener();
}

/** Until the person chooses or touches one, the claim that most needs attention is shown. */
export function choose(key) {
  if (isChosenByHand && key === state.chosen) return;
  state.chosen = key;
  isChosenByHand = true;
  keepsItsPlace = !stands(chosen());
  changed();
}

export async function openReview(id) {
  await ask("POST", `reviews/${id}/catch-up`);
  const view = await ask("GET", `reviews/${id}`);
  if (location.hash !== `#${id}`) return;
  Object.assign(state, { chosen: null, hidden: new Set(["skipped"]), trouble: null });
  isChosenByHand = keepsItsPlace = false;
  take(view);
  pollLater();
}

export function closeReview() {
  clearTimeout(polling);
  state.review = null;
}

/** Runs `work`, and then fetches what has changed. Exchanges wait for each other. */
export function exchange(work) {
  const outcome = exchanges.then(work).finally(refresh);
  exchanges = outcome.catch(() => {});
  return outcome;
}

/** A change of the draft or the sources, after which the sentences that wait are checked. */
export const changeAndCheck = (work) =>
  exchange(async () => {
    const run = path("run");
    await work();
    await ask("POST", run);
  });

async function refresh() {
  if (!state.review) return;
  const { id, revision, draft_version } = state.review;
  try {
    const view = await ask("GET", `reviews/${id}`, { query: { since: revision, draft: draft_version } });
    state.trouble = null;
    if (state.review?.id === id) take(view);
  } catch (error) {
    state.trouble = error.message;
    changed();
  }
  pollLater();
}

function pollLater() {
  clearTimeout(polling);
  if (state.review) polling = setTimeout(() => exchange(() => {}), state.review.is_running ? RUNNING_MS : IDLE_MS);
}

function take({ sentences, draft, ...review }) {
  state.review = review;
  if (draft) Object.assign(state, { draft, sentences: new Map() });
  for (const sentence of sentences) state.sentences.set(sentence.key, sentence);
  changed();
}
