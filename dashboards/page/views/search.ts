import { html, nothing } from "lit-html";
import type { Match } from "../../../schemas/editorial/search.js";
import { card, heading } from "../parts/layout.js";
import { Legend } from "../parts/legend.js";
import { named, pagedRows, pageOf } from "../parts/lists.js";
import { capitalised, dotted } from "../parts/wording.js";
import { matches } from "../server/editorial.js";
import { to } from "../shell/address.js";
import type { View } from "../shell/screen.js";

const SHOWN = 20;

function addressOf({ type, name, character, scope, kind, document, persona }: Match): string {
  if (type === "series") return to.series(name);
  if (type === "persona") return to.persona(persona!);
  return type === "work"
    ? to.work({ kind: kind!, document: document! })
    : to.character({ scope: scope!, character: character! });
}

export const searchView: View<"text"> = async ({ text }) => {
  const [found, legend] = await Promise.all([pageOf(matches(text), SHOWN), Legend.load()]);
  const row = (match: Match) => [
    named(addressOf(match), match.name, dotted(capitalised(match.type), match.context)),
    match.type === "character" ? legend.chip(match.persona) : nothing,
  ];
  const none = html`No series, persona, work or character has that name. To look by what characters do or are, use
    <a href="#/find">Find</a>.`;
  const body = html`
    ${heading("Search", `“${text}”`)}
    <div class="grid">${card(8, "Matches", null, pagedRows(found, row, none))}</div>
  `;
  return { title: `Search for ${text}`, body };
};
