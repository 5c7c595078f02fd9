import { html, nothing } from "lit-html";
import type { EpisodeNews, NewsEvent } from "../../../../schemas/editorial/news.js";
import type { RowOf } from "../../../queries/catalogue.js";
import { byArrival, shareRows } from "../../charts/periods.js";
import { card, empty } from "../../parts/layout.js";
import type { Legend } from "../../parts/legend.js";
import { named, when } from "../../parts/lists.js";
import { dotted, numberedTitle, placeOf, titleOf } from "../../parts/wording.js";
import { to } from "../../shell/address.js";

// What the views of the archive, of a series and of a work have in common.

export const NO_PERSONAS_YET = "No character has a persona yet.";
export const NETWORK_NOTE = "The thicker the line, the more passes between the two. An arrow points to the junior.";
/** More than any network draws. */
export const NETWORK_PAIRS = 400;

const EVENTS_SHOWN = 4;
const EVENT_NAMES: Record<NewsEvent["type"], string> = {
  "turning-point": "Turn",
  "persona-shift": "Shift",
  "new-character": "New",
};

export const workRow = (work: RowOf<"works">, inSeries: boolean) => html`
  ${inSeries ? named(to.work(work), numberedTitle(work)) : named(to.work(work), titleOf(work), dotted(placeOf(work), work.kind))}
  ${when(work.time)}
  <div class="leads small">
    ${work.leads.map(
      ({ character, displayName }) =>
        html`<a href=${to.character({ scope: work.scope, character }, work)}>${displayName}</a>`,
    )}
  </div>
`;

type Shares = RowOf<"story-shares">[];

export const storySharesCard = (title: string, periods: string, shares: Shares, legend: Legend, whenEmpty: string) =>
  card(
    7,
    title,
    `The commonest personas. The taller the bar, the larger their share of those with a clear persona in ${periods}.`,
    shares.length > 0 ? shareRows(shares, legend) : empty(whenEmpty),
  );

export const arrivalSharesCard = (shares: Shares, legend: Legend) =>
  card(
    7,
    "Personas as works arrived",
    "The same shares, from the first work to arrive to the latest.",
    shares.length > 0 ? shareRows(byArrival(shares), legend) : empty(NO_PERSONAS_YET),
  );

/** Turns and shifts come before newcomers, of whom a first episode has many. */
export function newsEvents({ events }: EpisodeNews) {
  const order = Object.keys(EVENT_NAMES);
  const shown = events.toSorted((a, b) => order.indexOf(a.type) - order.indexOf(b.type)).slice(0, EVENTS_SHOWN);
  const addressOf = (event: NewsEvent) =>
    event.type === "turning-point" ? to.pair({ ...event, series: event.scope }) : to.character(event, event);
  const left = events.length - shown.length;
  return html`<ul class="events">
    ${shown.map(
      (event) =>
        html`<li>
          <span class="badge ${event.type}">${EVENT_NAMES[event.type]}</span
          ><a href=${addressOf(event)}>${event.sentence}</a>
        </li>`,
    )}
    ${left > 0 ? html`<li class="muted small">and ${left} more</li>` : nothing}
    ${events.length === 0 ? html`<li class="muted">Nobody new, and no shift or turn was found.</li>` : nothing}
  </ul>`;
}
