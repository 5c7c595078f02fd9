import { html, nothing } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { to } from "../address.js";
import { all, first, one } from "../api.js";
import { byArrival, periodColumns } from "../charts/periods.js";
import { colourOf, swatch } from "../legend.js";
import { card, empty, gauge, heading, meter, named, rows, type View, wordsByRole } from "../parts.js";
import { dotted, featureName, percent, placeOf, plural, titleOf } from "../wording.js";

export const personasView: View = async () => {
  const personas = await all("personas", {});
  const tile = ({ persona, label, appearances, does, undergoes, described }: RowOf<"personas">) =>
    card(4, html`<a href=${to.persona(persona)}>${swatch(persona)}${label}</a>`, plural(appearances, "appearance"), [
      meter(appearances / (personas[0]!.appearances || 1), colourOf(persona)),
      wordsByRole((role) => ({ agent: does, patient: undergoes, attribute: described })[role]),
    ]);
  const lede =
    "Nobody wrote these down. Each is a pattern that the model found among the characters, named by its most telling words.";
  return {
    title: "Personas",
    body: html`${heading("Personas", "The kinds of character", lede)}
    ${personas.length > 0 ? html`<div class="grid">${personas.map(tile)}</div>` : empty("Personas appear once the first works have been read.")}`,
  };
};

function wordBars(words: RowOf<"persona">["features"], colour: string) {
  if (words.length === 0) return empty("Nothing stands out yet.");
  const strongest = Math.max(...words.map(({ weight }) => weight));
  return html`<ul class="bars">
    ${words.slice(0, 10).map(({ name, weight }) => html`<li><span>${name}</span>${meter(weight / strongest, colour)}</li>`)}
  </ul>`;
}

function runningTotal(shares: RowOf<"arrival-shares">[]) {
  let total = 0;
  return shares.map((share) => ({ ...share, appearances: (total += share.appearances) }));
}

export const personaView: View = async ({ persona = "" }) => {
  const [profile, sizes, exemplars, characters, story, arrival] = await Promise.all([
    one("persona", { persona }),
    all("personas", {}),
    first(6, "exemplars", { persona }),
    first(6, "characters", { persona }),
    all("story-shares", { persona }),
    all("arrival-shares", { persona }),
  ]);
  const colour = colourOf(profile.persona);
  const size = sizes.find((each) => each.persona === profile.persona)?.appearances ?? 0;
  const total = sizes.reduce((sum, { appearances }) => sum + appearances, 0);
  const features = profile.features.slice(0, 6).map(({ name }) => featureName(name));
  const lede = html`${plural(size, "appearance")}, ${percent(size / (total || 1))} of the archive.
  ${features.length > 0 ? `Commoner than usual in: ${features.join(", ")}.` : nothing}`;
  const nobody = "No character has this persona at present.";
  const body = html`
    ${heading(`Persona ${profile.persona}`, html`${swatch(profile.persona)}${profile.label}`, lede)}
    <div class="grid">
      ${card(4, "What they do", "The longer the bar, the more telling the word.", wordBars(profile.agent.words, colour))}
      ${card(4, "What is done to them", "Others do this to them, or with them.", wordBars(profile.patient.words, colour))}
      ${card(4, "How they are described", "What the text calls them.", wordBars(profile.attribute.words, colour))}
      ${card(
        6,
        "Best examples",
        "The surest fits, and how sure the model is.",
        rows(
          exemplars,
          (who) => [
            named(to.character(who, who.document), who.character, dotted(titleOf(who), placeOf(who))),
            gauge(who.probability, colour),
          ],
          nobody,
        ),
      )}
      ${card(
        6,
        "Principal characters",
        "Those with this persona now who have the largest parts.",
        rows(
          characters,
          (who) =>
            named(to.character(who), who.character, dotted(who.scopeTitle, plural(who.appearances, "appearance"))),
          nobody,
        ),
      )}
      ${card(6, "Growth", "Appearances so far, from the first work to arrive to the latest.", size > 0 ? periodColumns(runningTotal(byArrival(arrival)), "appearances") : empty(nobody))}
      ${card(6, "Through the years", "Its share of the characters, by year of release.", story.some(({ share }) => share > 0) ? periodColumns(story, "share") : empty("None of its works has a release date."))}
    </div>
  `;
  return { title: profile.label, body };
};
