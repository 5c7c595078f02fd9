import { html, nothing } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { to } from "../address.js";
import { page } from "../api.js";
import { Legend } from "../legend.js";
import { card, heading, named, offsetOf, pager, rows, type View } from "../parts.js";
import { dotted } from "../wording.js";

const SHOWN = 20;

function addressOf({ type, name, scope, kind, document, persona }: RowOf<"search">): string {
  if (type === "series") return to.series(name);
  if (type === "persona") return to.persona(persona!);
  return type === "work"
    ? to.work({ kind: kind!, document: document! })
    : to.character({ scope: scope!, character: name });
}

export const searchView: View = async ({ text = "", offset: given }) => {
  const offset = offsetOf(given);
  const [found, legend] = await Promise.all([page("search", { text, limit: SHOWN, offset }), Legend.load()]);
  const row = (match: RowOf<"search">) => [
    named(addressOf(match), match.name, dotted(match.type, match.context)),
    match.persona === null ? nothing : legend.chip(match.persona),
  ];
  const body = html`
    ${heading("Search", `“${text}”`)}
    <div class="grid">
      ${card(8, "Matches", null, [rows(found.items, row, "No series, persona, work or character has that in its name."), pager(found, offset, SHOWN)])}
    </div>
  `;
  return { title: `Search for ${text}`, body };
};
