import { html, nothing } from "lit-html";
import { pairPhraseOf } from "../../../../schemas/kind-phrases.js";
import { KINDS } from "../../../../schemas/kinds.js";
import type { RowOf } from "../../../queries/catalogue.js";
import { pairMap } from "../../charts/pair-map.js";
import { menu, SERIES_IN_A_MENU, tabs } from "../../parts/choices.js";
import { groupKey, JUNIOR_KINDS, pairName, pairRow, seniorFirst } from "../../parts/kinds.js";
import { card, empty, heading } from "../../parts/layout.js";
import { inColumns, pageOf, pager, rows } from "../../parts/lists.js";
import { Story } from "../../parts/story.js";
import { capitalised, plural } from "../../parts/wording.js";
import { all, first, source } from "../../server/queries.js";
import { here, to } from "../../shell/address.js";
import { missingScreen } from "../../shell/failures.js";
import type { Screen, View } from "../../shell/screen.js";

const PAIRS_SHOWN = 16;
const LEDE = "What each two characters are to each other, from what the text states, what they do and how they talk.";

const waitingScreen: Screen = {
  title: "Relations",
  body: html`${heading("Relations", "Who is what to whom", LEDE)}
  ${empty(html`No pair has been found yet. <a href="#/pipeline">The pipeline</a> shows what is still to be read.`)}`,
};

function archetypesCard(archetypes: RowOf<"archetypes">[], mapped: RowOf<"pair-map">[]) {
  const present = archetypes.filter(({ archetype }) => mapped.some((pair) => pair.archetype === archetype));
  const row = ({ archetype, label, size }: RowOf<"archetypes">) =>
    html`<div class="wide">
      <h3>${capitalised(label)} <span class="muted small">${plural(size, "pair")} in the archive</span></h3>
      <div class="leads small">
        ${mapped
          .filter((pair) => pair.archetype === archetype)
          .slice(0, 3)
          .map(seniorFirst)
          .map((pair) => html`<a href=${to.pair(pair)}>${pairName(pair)}</a>`)}
      </div>
    </div>`;
  const note = "Groups of like pairs from the whole archive, each with its busiest pairs here.";
  return card(5, "Archetypes", note, rows(present, row, "There are too few pairs to group."));
}

export const relationsView: View = async (values) => {
  const largest = await first(SERIES_IN_A_MENU, "relation-series", {});
  const series = values.series || largest[0]?.series;
  if (series === undefined) return waitingScreen;
  const kind = KINDS.find((each) => each === values.kind) ?? "";
  const [story, pairs, mapped, archetypes] = await Promise.all([
    Story.load(series),
    pageOf(source("pairs", { series, kind }), PAIRS_SHOWN),
    all("pair-map", { series }),
    all("archetypes", {}),
  ]);
  if (story.works.length === 0) return missingScreen("series", series);

  const titles = new Map([[series, story.title], ...largest.map((each) => [each.series, each.scopeTitle] as const)]);
  const scopes = [...titles]
    .map(([scope, name]) => ({ name, href: to.relations(scope), chosen: scope === series }))
    .toSorted((a, b) => a.name.localeCompare(b.name));
  const kinds = ["", ...KINDS.filter((each) => !JUNIOR_KINDS.includes(each))].map((each) => ({
    name: each ? capitalised(pairPhraseOf(each)) : "All",
    href: here({ series, kind: each, offset: undefined }),
    chosen: each === kind,
  }));
  const none = kind ? `No pair here is probably ${pairPhraseOf(kind)}.` : "No pair has been found here yet.";
  const body = html`
    ${heading("Relations", story.link(), LEDE, menu("Series", scopes))}
    <div class="grid">
      ${card(12, "Pairs", "Those with the most between them first.", [
        tabs("Kind of relationship", kinds),
        inColumns(rows(pairs.items, pairRow, none)),
        pager(pairs),
      ])}
      ${mapped.length > 2 ? [card(7, "Which pairs are alike", "Each dot is a pair. The closer two dots, the more alike the relationships.", [pairMap(mapped), groupKey(mapped)]), archetypesCard(archetypes, mapped)] : nothing}
    </div>
  `;
  return { title: `Relations in ${story.title}`, body };
};
