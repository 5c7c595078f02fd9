import { html, nothing } from "lit-html";
import type { Page } from "../../../schemas/api.js";
import type { RowOf } from "../../queries/catalogue.js";
import { addressOf, here, to } from "../address.js";
import { all, first, one, page } from "../api.js";
import { byArrival, castRows, shareRows } from "../charts/periods.js";
import { heaviest } from "../charts/rows.js";
import { Legend, swatch } from "../legend.js";
import {
  card,
  characterRow,
  empty,
  figures,
  heading,
  menu,
  named,
  offsetOf,
  pager,
  rows,
  type View,
} from "../parts.js";
import { dateTime, dotted, moment, number, placeOf, plural, titleOf } from "../wording.js";

const WORKS_SHOWN = 5;
const CHARACTERS_SHOWN = 7;
const KEY_SIZE = 7;
const LEDE = "A persona is a kind of character, learned from what characters do and how they are described.";
const WAITING = "No character has a persona yet.";

const OTHERS = html`<span class="chip" style="--colour: var(--faint)">${swatch(null)}another persona</span>`;

const workRow = (work: RowOf<"works">, legend: Legend) => html`
  ${named(to.work(work), titleOf(work), dotted(placeOf(work), work.kind))}
  <time class="muted small" datetime=${work.time} title=${dateTime(work.time)}>${moment(work.time)}</time>
  <div class="leads small">
    ${work.leads.map(
      ({ character, persona }) =>
        html`<a href=${to.character({ scope: work.scope, character }, work.document)} title=${legend.label(persona)}
          >${swatch(persona)}${character}</a
        >`,
    )}
  </div>
`;

const nothingYet = (series: string, deadLetters: number) =>
  empty(
    html`${series ? "This series has no works" : "Nothing has been read"} yet. Add scripts or plot summaries with
      <code>dramatis ingest PATH</code>, and they will appear here by themselves.
      ${deadLetters > 0 ? html`<a href="#/pipeline">${plural(deadLetters, "document")} could not be read.</a>` : nothing}`,
  );

function castCard(series: string, parts: RowOf<"cast-periods">[], legend: Legend) {
  if (parts.length === 0) return nothing;
  const commonest = heaviest(
    parts.map(({ persona }) => [persona, 1]),
    KEY_SIZE,
  );
  const hasOthers = parts.some(({ persona }) => !commonest.includes(persona));
  return card(
    12,
    "The cast through the series",
    "Each colour is a persona. Choose a block to read the evidence for it.",
    [
      castRows(series, parts, commonest, legend),
      html`<p class="leads key">${commonest.map((persona) => legend.chip(persona))}${hasOthers ? OTHERS : nothing}</p>`,
    ],
  );
}

function worksCard(works: Page<RowOf<"works">>, offset: number, series: string, order: string, legend: Legend) {
  const [title, other, otherOrder] =
    order === "story"
      ? ["Episodes", "See what has just arrived", undefined]
      : ["Just arrived", "See the episodes in order", "story"];
  return card(5, title, series ? html`<a href=${here({ order: otherOrder, offset: undefined })}>${other}</a>` : null, [
    rows(works.items, (work) => workRow(work, legend), "No more works."),
    pager(works, offset, WORKS_SHOWN),
  ]);
}

export const overview: View = async ({ series = "", order = "arrival", offset: given, cast }) => {
  const [offset, castOffset] = [offsetOf(given), offsetOf(cast)];
  const [totals, allSeries, legend, works, characters, story, arrival, parts] = await Promise.all([
    one("totals", { series }),
    first(500, "series", {}),
    Legend.load(),
    page("works", { series, order, limit: WORKS_SHOWN, offset }),
    page("characters", { series, limit: CHARACTERS_SHOWN, offset: castOffset }),
    all("story-shares", { series }),
    all("arrival-shares", { series }),
    series ? all("cast-periods", { series }) : [],
  ]);
  const title = series || "The archive";
  const choices = [...new Set(["", series, ...allSeries.map((each) => each.series)])].map((name) => ({
    name: name || "Everything",
    href: to.series(name),
    chosen: name === series,
  }));
  const top = heading(
    series ? "Series" : "Overview",
    title,
    LEDE,
    choices.length > 1 ? menu("Series", choices) : nothing,
  );
  if (totals.works === 0) return { title, body: html`${top}${nothingYet(series, totals.deadLetters)}` };

  const principal = (who: RowOf<"characters">) =>
    characterRow(who, dotted(!series && who.scopeTitle, plural(who.appearances, "appearance")), legend);
  const body = html`
    ${top}
    ${figures({
      works: number(totals.works),
      characters: number(totals.characters),
      "personas in use": number(new Set(arrival.map(({ persona }) => persona)).size),
      "pairs in dialogue": number(totals.pairs),
    })}
    <div class="grid">
      ${castCard(series, parts, legend)} ${worksCard(works, offset, series, order, legend)}
      ${card(
        7,
        series ? "Personas through the series" : "Personas through the years",
        `The commonest personas. The taller the bar, the larger their share of the characters ${series ? "in those episodes" : "in works of those years"}.`,
        story.length > 0
          ? shareRows(story, legend)
          : empty(arrival.length > 0 ? "No work has a release date. Choose a series to follow its episodes." : WAITING),
      )}
      ${card(
        5,
        "Principal characters",
        series && totals.pairs > 0
          ? html`<a href=${addressOf("relations", { series })}>See who talks to whom</a>`
          : null,
        [rows(characters.items, principal, WAITING), pager(characters, castOffset, CHARACTERS_SHOWN, "cast")],
      )}
      ${card(7, "Personas as works arrived", "The same shares, from the first work to arrive to the latest.", arrival.length > 0 ? shareRows(byArrival(arrival), legend) : empty(WAITING))}
    </div>
  `;
  return { title, body };
};
