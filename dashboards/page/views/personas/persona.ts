import { html, nothing } from "lit-html";
import type { RowOf } from "../../../queries/catalogue.js";
import { byArrival, periodColumns } from "../../charts/periods.js";
import { editorsMark } from "../../editing/dialog.js";
import { renamePersonaButton } from "../../editing/forms.js";
import { SERIES_IN_A_MENU, seriesMenu } from "../../parts/choices.js";
import { card, empty, gauge, heading, meter, stack } from "../../parts/layout.js";
import { Legend, nameOf } from "../../parts/legend.js";
import { inColumns, named, type Paged, pagedRows, pageOf, rows } from "../../parts/lists.js";
import { strongestPoles } from "../../parts/traits.js";
import { dotted, featureName, number, percent, placeOf, plural, titleOf } from "../../parts/wording.js";
import { all, first, one, source, unlessMissing } from "../../server/queries.js";
import { here, to } from "../../shell/address.js";
import { missingScreen } from "../../shell/failures.js";
import type { View } from "../../shell/screen.js";

type Profile = RowOf<"persona">;

const MEMBERS_SHOWN = 12;
const NOBODY = "No character has this persona at present.";

function wordBars(words: Profile["features"], colour: string) {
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

function ledeOf({ description, features }: Profile, size: number, total: number) {
  const company = features.slice(0, 6).map(({ name }) => featureName(name));
  return html`${description ? html`<span class="description">${description}</span>` : nothing}
  ${plural(size, "appearance")}, which is ${percent(size / (total || 1))} of the ${number(total)} that have a clear
  persona. ${company.length > 0 ? `Typical of: ${company.join(", ")}.` : nothing}`;
}

function filterByName(event: SubmitEvent): void {
  event.preventDefault();
  location.assign(
    here({ text: (event.target as HTMLFormElement).querySelector("input")!.value.trim(), offset: undefined }),
  );
}

function membersCard(
  members: Paged<RowOf<"characters">>,
  largest: RowOf<"series">[],
  series: string,
  text: string,
  colour: string,
) {
  const row = (who: RowOf<"characters">) => [
    named(to.character(who), who.displayName, dotted(who.scopeTitle, strongestPoles(who.traits, 2).join(", "))),
    who.probability > 0 ? gauge(who.probability, colour, percent(who.probability)) : nothing,
  ];
  const filters = html`<form class="filters" @submit=${filterByName}>
    <input type="search" aria-label="Name" placeholder="Filter by name" maxlength="200" .value=${text} />
    <button class="quiet">Filter</button>
    ${seriesMenu(largest, series, (each) => here({ series: each, offset: undefined }))}
  </form>`;
  const none = series || text ? "No member passes that filter." : NOBODY;
  return card(7, "Members", "Those who have this persona now, largest part first, and how sure it is.", [
    filters,
    pagedRows(members, row, none),
  ]);
}

export const personaView: View<"persona"> = async ({ persona, series = "", text = "" }) => {
  const [profile, exemplars, members, largest, story, arrival] = await Promise.all([
    unlessMissing(one("persona", { persona })),
    first(4, "exemplars", { persona }),
    pageOf(source("characters", { persona, series, text }), MEMBERS_SHOWN),
    first(SERIES_IN_A_MENU, "series", {}),
    all("story-shares", { persona }),
    all("arrival-shares", { persona }),
  ]);
  if (!profile) return missingScreen("persona");
  const legend = new Legend([profile]);
  const colour = legend.colour(profile.persona);
  const size = arrival.reduce((sum, { appearances }) => sum + appearances, 0);
  const total = arrival.reduce((sum, { everyone }) => sum + everyone, 0);
  const exemplar = (who: RowOf<"exemplars">) =>
    named(to.character(who, who), who.displayName, dotted(titleOf(who), placeOf(who)));
  const controls = [editorsMark(profile.corrections, ["persona-name"]), renamePersonaButton(profile)];
  const body = html`
    ${heading("Persona", html`${legend.swatch(profile.persona)}${nameOf(profile)}`, ledeOf(profile, size, total), controls)}
    <div class="grid">
      ${stack(7, membersCard(members, largest, series, text, colour), card(7, "Best examples", "The appearances that fit it best.", inColumns(rows(exemplars, exemplar, "None has been chosen yet."))))}
      ${stack(
        5,
        card(
          5,
          "What they do",
          "The longer the bar, the more telling the word.",
          wordBars(profile.agent.words, colour),
        ),
        card(
          5,
          "What is done to them",
          "Others do this to them, or with them.",
          wordBars(profile.patient.words, colour),
        ),
        card(5, "How they are described", "What stories call them.", wordBars(profile.attribute.words, colour)),
      )}
      ${card(6, "Growth", "Appearances so far, from the first work to arrive to the latest.", size > 0 ? periodColumns(runningTotal(byArrival(arrival)), "appearances", colour) : empty(NOBODY))}
      ${card(6, "Through the years", "Its share of those with a clear persona, by year of release.", story.some(({ share }) => share > 0) ? periodColumns(story, "share", colour) : empty("None of its works has a release date."))}
    </div>
  `;
  return { title: nameOf(profile), body };
};
