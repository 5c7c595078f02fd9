import { html, nothing } from "lit-html";
import type { NewsEvent } from "../../../../schemas/editorial/news.js";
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

const NEWCOMERS_NAMED = 6;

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

export const isChange = ({ type }: NewsEvent): boolean => type !== "new-character";

const eventRow = (badge: string, look: string, content: unknown) =>
  html`<li><span class="badge ${look}">${badge}</span><span>${content}</span></li>`;

/** A line for each shift and turn, and one for all the newcomers. */
export function newsEvents(events: NewsEvent[]) {
  const change = (event: NewsEvent) =>
    event.type === "turning-point"
      ? eventRow("Turn", "", html`<a href=${to.pair({ ...event, series: event.scope })}>${event.sentence}</a>`)
      : eventRow("Shift", "", html`<a href=${to.character(event, event)}>${event.sentence}</a>`);
  const newcomers = events.filter((event) => event.type === "new-character");
  const names = newcomers
    .slice(0, NEWCOMERS_NAMED)
    .map((event, index) => html`${index > 0 ? ", " : ""}<a href=${to.character(event, event)}>${event.name}</a>`);
  const unnamed = newcomers.length - names.length;
  return html`<ul class="events">
    ${events.filter(isChange).map(change)}
    ${names.length > 0 ? eventRow("New", "muted", [names, unnamed > 0 ? ` and ${unnamed} more` : ""]) : nothing}
    ${events.length === 0 ? html`<li class="muted">Nobody is new, and no shift or turn was found.</li>` : nothing}
  </ul>`;
}
