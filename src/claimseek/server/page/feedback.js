// Telling the person that something is under way, has been done, or went wrong.

import { $, button, fill, make } from "./dom.js";

const SECONDS_SHOWN = 6;
let hiding;

/** A problem stays until it is dismissed, or another message comes. */
export function toast(message, { isProblem = false, undo = null } = {}) {
  const element = $("#toast");
  const hide = () => (element.hidden = true);
  element.hidden = false;
  element.classList.toggle("bad", isProblem);
  fill(
    element,
    make("span", {}, message),
    undo && button("button.link", "Undo", undo, "Undo the last step"),
    isProblem && button("button.link", "Dismiss", hide),
  );
  clearTimeout(hiding);
  if (!isProblem) hiding = setTimeout(hide, 1000 * SECONDS_SHOWN);
}

addEventListener("hashchange", () => ($("#toast").hidden ||= !$("#toast").matches(".bad")));

export const sentenceCase = (text) =>
  text.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.]$/, "$&.");

export const complain = (error) => toast(sentenceCase(error.message), { isProblem: true });

/** Runs `work` for a form or a dialog, one at a time, and shows its failure there. */
export async function attempt(place, work) {
  if (place.ariaBusy) return;
  const problem = $(".problem", place);
  problem.textContent = "";
  place.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    problem.textContent = sentenceCase(error.message);
  } finally {
    place.ariaBusy = null;
  }
}

export function openDialog(dialog) {
  for (const problem of dialog.querySelectorAll(".problem")) problem.textContent = "";
  dialog.showModal();
}
