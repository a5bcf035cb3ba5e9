// Saving a person's steps, and undoing them. "Saved" is shown only once the server has said so.

import { ask } from "./api.js";
import { $ } from "./dom.js";
import { complain, toast } from "./feedback.js";
import { choose, exchange, path, state } from "./state.js";

const taken = [];
const ownVersions = new Map();
let unsaved = 0;
/** Whether one of the steps that were under way together has failed. The others must not hide that. */
let hasFailed = false;

/** Gives whether it was saved. A step counts from the version shown, or from this tab's last step. */
export async function step(change, message, key = state.chosen) {
  const [address, review] = [path(`sentences/${key}`), state.review.id];
  const { version: shown, result_version, is_claim } = state.sentences.get(key);
  const run = path("run");
  hasFailed &&= unsaved > 0;
  unsaved += 1;
  $("#saving").textContent = "Saving…";
  try {
    await exchange(async () => {
      const version = Math.max(shown, ownVersions.get(address) ?? 0);
      ownVersions.set(address, await ask("POST", address, { json: { ...change, version, result_version } }));
      if (change.mark && !is_claim) await ask("POST", run);
    });
  } catch (error) {
    hasFailed = true;
    $("#saving").textContent = "Not saved";
    complain(error);
    return false;
  } finally {
    unsaved -= 1;
  }
  if (!change.undo) taken.push({ review, key });
  if (hasFailed) return true;
  if (!unsaved) $("#saving").textContent = "Saved";
  if (message) toast(message, { undo: !change.undo && undoLast });
  return true;
}

export async function undo(key) {
  const at = taken.findLastIndex((each) => each.review === state.review.id && each.key === key);
  if (at >= 0) taken.splice(at, 1);
  if (!state.sentences.get(key)?.can_undo) return;
  choose(key);
  await step({ undo: true }, "Undone.", key);
}

/** The last step in this tab, or else that of the chosen claim. */
export async function undoLast() {
  await exchange(() => {});
  if (state.review) await undo(taken.findLast((each) => each.review === state.review.id)?.key ?? state.chosen);
}

addEventListener("hashchange", () => ($("#saving").textContent = ""));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
