import { html, nothing } from "lit-html";
import type { RowOf } from "../../../queries/catalogue.js";
import { card, empty, facts, heading, meter } from "../../parts/layout.js";
import { Legend, nameOf } from "../../parts/legend.js";
import { plural } from "../../parts/wording.js";
import { all } from "../../server/queries.js";
import { to } from "../../shell/address.js";
import type { View } from "../../shell/screen.js";

const LEDE =
  "A persona is a kind of character, learned from what characters do, how they are described and how they speak. One with no name goes by its most telling words.";

export const personasView: View = async () => {
  const personas = await all("personas", {});
  const legend = new Legend(personas);
  const tile = (each: RowOf<"personas">) => {
    const { persona, description, appearances, leads, does } = each;
    return card(
      4,
      html`<a href=${to.persona(persona)}>${legend.swatch(persona)}${nameOf(each)}</a>`,
      null,
      [
        description ? html`<p class="description">${description}</p>` : nothing,
        meter(appearances / (personas[0]!.appearances || 1), legend.colour(persona)),
        facts({ "Such as": [...new Set(leads)].join(", "), They: does.join(", ") }),
      ],
      html`<span class="muted small">${plural(appearances, "appearance")}</span>`,
    );
  };
  return {
    title: "Personas",
    body: html`${heading("Personas", "The kinds of character", LEDE)}
    ${personas.length > 0 ? html`<div class="grid">${personas.map(tile)}</div>` : empty("Personas appear once the first works have been read.")}`,
  };
};
