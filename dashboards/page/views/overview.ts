import { html, nothing } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { addressOf, to } from "../address.js";
import { all, first, one, page } from "../api.js";
import { shareGrid } from "../charts/shares.js";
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
const CHARACTERS_SHOWN = 6;
const LEDE =
  "A persona is a kind of character, learned from what characters do, what is done to them and how they are described.";
const WAITING = "No character has a persona yet.";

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

export const overview: View = async ({ series = "", offset: given, cast }) => {
  const [offset, castOffset] = [offsetOf(given), offsetOf(cast)];
  const [totals, allSeries, legend, works, characters, story, arrival] = await Promise.all([
    one("totals", { series }),
    first(500, "series", {}),
    Legend.load(series),
    page("works", { series, limit: WORKS_SHOWN, offset }),
    page("characters", { series, limit: CHARACTERS_SHOWN, offset: castOffset }),
    all("story-shares", { series }),
    all("arrival-shares", { series }),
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
      "personas in use": number(totals.personas),
      "pairs in dialogue": number(totals.pairs),
    })}
    <div class="grid">
      ${card(5, "Just arrived", null, [rows(works.items, (work) => workRow(work, legend), "No more works."), pager(works, offset, WORKS_SHOWN)])}
      ${card(
        7,
        series ? "Personas through the series" : "Personas through the years",
        `The commonest personas. The deeper the colour, the larger their share of the characters ${series ? "in those episodes" : "released then"}.`,
        story.length > 0
          ? shareGrid(story, legend)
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
      ${card(7, "Personas as works arrived", "The same shares, in the order that the archive received its works.", arrival.length > 0 ? shareGrid(arrival, legend, moment) : empty(WAITING))}
    </div>
  `;
  return { title, body };
};
