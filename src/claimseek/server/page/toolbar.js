// The top of a review: its title, the filters, the progress, and what the person has to know.

import { ask } from "./api.js";
import { $, counted, day, fill, isolated, make } from "./dom.js";
import { complain, sentenceCase } from "./feedback.js";
import { LOOKS, labelOf, progressOf, tally } from "./standing.js";
import { changed, exchange, onChange, path, state } from "./state.js";

const filters = new Map();
let shownBanners;

function filterFor(kind) {
  const box = make("input", { type: "checkbox" });
  box.onchange = () => {
    box.checked ? state.hidden.delete(kind) : state.hidden.add(kind);
    changed();
  };
  return make(`label.${kind}`, {}, box, `${labelOf(kind)} `, make("b"));
}

function showFilters(kinds) {
  for (const [kind, count] of kinds) {
    if (!filters.has(kind)) filters.set(kind, $("#filters").appendChild(filterFor(kind)));
    const filter = filters.get(kind);
    filter.hidden = !count;
    $("input", filter).checked = !state.hidden.has(kind);
    $("b", filter).textContent = count;
  }
}

function showProgress({ sentences, claims, decided, waiting, failed }) {
  const { is_running, is_loading, failure, sign_off } = state.review;
  const isChecking = is_running || (waiting > 0 && !sign_off);
  const [value, max] = isChecking ? [sentences - waiting, sentences] : [decided, claims];
  const text = !isChecking
    ? progressOf({ claims, decided })
    : is_running && is_loading
      ? "Loading the models…"
      : `${is_running ? "Checking" : "Stopped"}: ${value} of ${counted(max, "sentence")}`;
  if ($("#progress span").textContent !== text) $("#progress span").textContent = text;
  Object.assign($("#progress progress"), { max: max || 1, value });
  $("#stop").hidden = !is_running;
  $("#resume").hidden = is_running || Boolean(sign_off) || !(waiting || failed);
  $("#resume").textContent = failure || !waiting ? "Try again" : "Continue";
}

function showBanners() {
  const { failure, sign_off } = state.review;
  const facts = JSON.stringify([state.trouble, failure, sign_off, state.draft.unread]);
  if (facts === shownBanners) return;
  shownBanners = facts;
  fill(
    $("#banners"),
    state.trouble && make("p.banner.bad", {}, `${sentenceCase(state.trouble)} Nothing can be saved for now.`),
    failure && make("p.banner.bad", {}, `The check broke off: ${failure}.`),
    state.draft.unread.map((reason) => make("p.banner", {}, `Part of the draft was not read: ${reason}.`)),
    sign_off && make("p.banner.good", {}, `${LOOKS.supported.sign} Signed off by `, isolated(sign_off.name), ` on ${day(sign_off.date)}. To change anything, withdraw that under Finish.`),
  );
}

onChange(() => {
  const { title, uploads, uses_server_sources, sign_off } = state.review;
  const counts = tally(state.sentences);
  document.title = `${title} · claimseek`;
  $("#title").textContent = title;
  $("#open-sources .count").textContent = `${uploads.length || ""}${uses_server_sources ? (uploads.length ? " + server" : "server") : ""}`;
  for (const control of document.querySelectorAll(".changes, #sources .picker")) control.disabled = Boolean(sign_off);
  showFilters(counts.kinds);
  showProgress(counts);
  showBanners();
});

$("#stop").onclick = () => exchange(() => ask("DELETE", path("run"))).catch(complain);
$("#resume").onclick = () => exchange(() => ask("POST", path("run"))).catch(complain);
