// Asking the server.

import { make } from "./dom.js";

/** The verdicts' looks, the server's own sources, and its size limit. */
export const setup = await ask("GET", "setup");

async function respond(method, path, { query, json, body } = {}) {
  if (body?.size && body.size > setup.most_bytes) {
    throw new Error(`${body.name} is larger than ${setup.most_bytes / 1e6} MB`);
  }
  const sent = json ? { body: JSON.stringify(json), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(`desk/${path}?${new URLSearchParams(query)}`, { method, ...sent }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: `the server answered ${response.status}` }));
  throw Object.assign(new Error(detail), { status: response.status });
}

export async function ask(method, path, options) {
  return (await respond(method, path, options)).json();
}

export async function download(path, name) {
  const content = await (await respond("GET", path)).blob();
  if (!content.size) throw new Error("there is nothing to export yet");
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Files and addresses. One that cannot be read costs only itself, and is named afterwards. */
export async function addSources(review, sources) {
  const failures = [];
  for (const source of sources) await addSource(review, source).catch((error) => failures.push(error.message));
  return failures.length ? new Error(failures.join(".\n")) : null;
}

const addSource = (review, source) =>
  source instanceof File
    ? ask("POST", `reviews/${review}/files`, { query: { file: source.name }, body: source })
    : ask("POST", `reviews/${review}/urls`, { json: { url: source } });
