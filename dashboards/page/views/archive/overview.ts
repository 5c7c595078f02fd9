import { html, nothing } from "lit-html";
import type { RowOf } from "../../../queries/catalogue.js";
import { commonestFirst } from "../../charts/periods.js";
import { SERIES_IN_A_MENU, seriesMenu } from "../../parts/choices.js";
import { card, empty, figures, heading } from "../../parts/layout.js";
import { Legend } from "../../parts/legend.js";
import { named, pagedRows, pageOf } from "../../parts/lists.js";
import { number, plural } from "../../parts/wording.js";
import { all, first, one, source } from "../../server/queries.js";
import { to } from "../../shell/address.js";
import type { View } from "../../shell/screen.js";
import { arrivalSharesCard, NO_PERSONAS_YET, storySharesCard, workRow } from "./cards.js";

const TITLE = "The archive";
const LEDE = "Who its characters are, what they are to each other, and how that changes as works arrive.";
const SERIES_SHOWN = 12;

const nothingYet = (deadLetters: number) =>
  empty(
    html`Nothing has been read yet. Add scripts or plot summaries with <code>dramatis ingest PATH</code>, and they will
      appear here by themselves.
      ${deadLetters > 0 ? html`<a href="#/pipeline">${plural(deadLetters, "document")} could not be read.</a>` : nothing}`,
  );

const seriesLink = ({ series, works }: RowOf<"series">) =>
  html`<a href=${to.series(series)}>${series} <span class="muted">· ${plural(works, "work")}</span></a>`;

export const overview: View = async () => {
  const [totals, series, names, works, characters, story, arrival] = await Promise.all([
    one("totals", {}),
    first(SERIES_IN_A_MENU, "series", {}),
    Legend.load(),
    pageOf(source("works", {}), 5),
    pageOf(source("characters", {}), 7, "cast"),
    all("story-shares", {}),
    all("arrival-shares", {}),
  ]);
  const top = heading("Overview", TITLE, LEDE, seriesMenu(series, "", to.series));
  if (totals.works === 0) return { title: TITLE, body: html`${top}${nothingYet(totals.deadLetters)}` };

  const legend = names.tellingApart(commonestFirst(arrival));
  const principal = (who: RowOf<"characters">) => [
    named(to.character(who), who.displayName, who.scopeTitle),
    legend.chip(who.persona),
  ];
  const undated = "No work has a release date. Choose a series to follow its episodes.";
  const body = html`
    ${top}
    ${figures({
      works: number(totals.works),
      characters: number(totals.characters),
      "personas in use": number(new Set(arrival.map(({ persona }) => persona)).size),
      pairs: number(totals.pairs),
    })}
    ${series.length > 0 ? html`<nav class="tabs" aria-label="The largest series">${series.slice(0, SERIES_SHOWN).map(seriesLink)}</nav>` : nothing}
    <div class="grid">
      ${card(
        5,
        "Just arrived",
        null,
        pagedRows(works, (work) => workRow(work, false), ""),
      )}
      ${storySharesCard("Personas through the years", "works of those years", story, legend, arrival.length > 0 ? undated : NO_PERSONAS_YET)}
      ${card(5, "Principal characters", null, pagedRows(characters, principal, "No character has been found yet."))}
      ${arrivalSharesCard(arrival, legend)}
    </div>
  `;
  return { title: TITLE, body };
};
