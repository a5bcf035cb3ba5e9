// A quote, as the report shows it.

import { button, isolated, make } from "./dom.js";
import { state } from "./state.js";
import { openSource } from "./surroundings.js";

const STANCES = { supports: "Supports", refutes: "Refutes", neutral: "Related" };

export function quoteFigure(quote, { label = STANCES[quote.stance], action = null } = {}) {
  const isOutdated = state.review.outdated.includes(quote.text_sha256);
  const name = quote.source.includes("://") ? quote.source : quote.source.split(/[\\/]/).pop();
  const facts = [name, quote.page && `page ${quote.page}`, quote.location, quote.date].filter(Boolean);
  const open = button("button.link.open", "Open", () => openSource(quote), `Open the quote in ${name}`);
  return make(
    `figure.${quote.stance}`,
    {},
    make("blockquote", { dir: "auto", onclick: () => getSelection().isCollapsed && open.click() }, make("mark", {}, quote.quote)),
    make(
      "figcaption",
      { title: quote.source },
      make(
        "span",
        {},
        label && [make("b", {}, label), " · "],
        facts.map((fact, at) => [at > 0 && " · ", isolated(fact)]),
        isOutdated && make("b.problem", {}, " · The source has since changed, or is gone"),
      ),
      make("span.actions", {}, open, action),
    ),
  );
}
