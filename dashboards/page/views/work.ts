import { html, nothing } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { to } from "../address.js";
import { all, one } from "../api.js";
import { colourOf, Legend } from "../legend.js";
import { card, empty, heading, named, type View } from "../parts.js";
import { dotted, episodeOf, percent, placeOf, plural, titleOf } from "../wording.js";

export const workView: View = async ({ kind = "", document = "" }) => {
  const [work, legend, cast, kindred] = await Promise.all([
    one("work", { kind, document }),
    Legend.load(),
    all("cast", { kind, document }),
    all("kindred", { kind, document }),
  ]);
  const addressOf = ({ character }: RowOf<"cast">) => to.character({ scope: work.scope, character }, document);
  const personas = [...new Set(cast.flatMap(({ persona }) => persona ?? []))];
  const read = new Set(cast.filter(({ persona }) => persona !== null).map(({ character }) => character));
  const unread = cast.filter(({ character }) => !read.has(character));

  const memberRow = (member: RowOf<"cast">) =>
    named(
      addressOf(member),
      // A walk-on's name ends in the id of the one work that they are in.
      member.character.replace(` (${document})`, ""),
      `${percent(member.probability)} sure, from ${plural(member.tuples, "clue")}`,
    );
  const group = (persona: number) => {
    const others = kindred.filter((other) => other.persona === persona);
    return html`<li style="--colour: ${colourOf(persona)}">
      <div class="members">${cast.filter((member) => member.persona === persona).map(memberRow)}</div>
      <div class="bridge">${legend.chip(persona)}</div>
      <div class="kin">
        ${others.map((other) => named(to.character(other, other.document), other.character, dotted(titleOf(other), placeOf(other))))}
        ${others.length === 0 ? html`<span class="muted small">Nobody else yet</span>` : nothing}
      </div>
    </li>`;
  };

  const kicker = html`${work.kind === "script" ? "Script" : "Plot summary"}${work.series === null ? nothing : html` in <a href=${to.series(work.series)}>${work.series}</a>`}`;
  const lede = dotted(
    work.title !== null && episodeOf(work),
    work.released,
    work.genres.slice(0, 5).join(", "),
    plural(new Set(cast.map(({ character }) => character)).size, "character"),
    work.turns > 0 && plural(work.turns, "spoken turn"),
  );
  const kinship = html`<ul class="kinship">
    <li class="kicker" aria-hidden="true">
      <span>In this work</span><span>Persona</span><span>Kindred elsewhere</span>
    </li>
    ${personas.map(group)}
  </ul>`;
  const walkOns = html`<div class="leads">
    ${unread.map((member) => html`<a href=${addressOf(member)}>${member.name}</a>`)}
  </div>`;
  const body = html`
    ${heading(kicker, titleOf(work), lede)}
    <div class="grid">
      ${card(12, "The cast by persona", "Each persona links this work's characters to their like in other works.", personas.length > 0 ? kinship : empty("No character here has a persona yet."))}
      ${unread.length > 0 ? card(12, "Also appearing", "The text says too little about them to give a persona.", walkOns) : nothing}
    </div>
  `;
  return { title: titleOf(work), body };
};
